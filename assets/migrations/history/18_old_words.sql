-- What a message said before it was edited, deleted, removed or moved. A row lasts only until the index and the other
-- copies have been cleared, which takes the very words to do.
CREATE TABLE old_words (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    conversation INTEGER NOT NULL,
    topic INTEGER,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    header TEXT,
    -- 'edited', 'gone' or 'moved'.
    fate TEXT NOT NULL,
    author INTEGER
);

CREATE TRIGGER words_changed AFTER UPDATE OF text, deleted, position ON messages
WHEN new.text IS NOT old.text OR new.deleted IS NOT old.deleted OR new.position != old.position BEGIN
    INSERT INTO old_words VALUES (
        NULL, old.position, old.id, old.conversation, old.topic, old.kind, old.text, old.header,
        CASE WHEN new.position != old.position THEN 'moved' WHEN new.deleted THEN 'gone' ELSE 'edited' END,
        old.author);
END;

CREATE TRIGGER words_removed AFTER DELETE ON messages BEGIN
    INSERT INTO old_words
    VALUES (NULL, old.position, old.id, old.conversation, old.topic, old.kind, old.text, old.header, 'gone', old.author);
END;

-- It has used words that have left the history, so it keeps no data once it has ended.
ALTER TABLE runs ADD COLUMN forgets INTEGER NOT NULL DEFAULT 0;
CREATE INDEX forgetting_runs ON runs (key) WHERE forgets;
CREATE INDEX events_by_cause ON events (cause) WHERE cause IS NOT NULL;
CREATE INDEX failed_steps ON audit (key) WHERE outcome = 'failed';
