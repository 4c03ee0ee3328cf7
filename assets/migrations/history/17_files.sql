-- One row for each message with a file. It outlives the message, until the file has been removed too.
CREATE TABLE files (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    message INTEGER UNIQUE REFERENCES messages ON UPDATE CASCADE ON DELETE SET NULL,
    -- Its name in `files/`. NULL until it is decided whether to fetch it unasked.
    id TEXT,
    -- How many bytes have moved, and why it has failed.
    done INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    -- For one that comes as messages: how often the sender was asked in vain, and when to ask again.
    asks INTEGER NOT NULL DEFAULT 0,
    ask_at INTEGER NOT NULL DEFAULT 0,
    -- The hub may have ours, and nobody is to fetch it any more.
    is_on_hub INTEGER NOT NULL DEFAULT 0,
    is_withdrawn INTEGER NOT NULL DEFAULT 0,
    -- An upload has begun, so another would use the same key and nonces again.
    was_sealed INTEGER NOT NULL DEFAULT 0,
    -- It comes from a backup, after which its message may have gone out.
    is_restored INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX files_by_id ON files (id);

-- The hub's copies of our messages that are deleted only here, which may yet be deleted for everyone.
CREATE TABLE files_left_on_hub (
    message INTEGER PRIMARY KEY REFERENCES messages ON UPDATE CASCADE ON DELETE CASCADE,
    id TEXT
);

-- Sealed chunks that came as messages. They come before their offer.
CREATE TABLE file_chunks (
    sender TEXT NOT NULL,
    id TEXT NOT NULL,
    number INTEGER NOT NULL,
    is_strangers INTEGER NOT NULL,
    at INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (sender, id, number)
);
CREATE INDEX file_chunks_by_age ON file_chunks (at);
CREATE INDEX strangers_file_chunks ON file_chunks (at) WHERE is_strangers;

-- Our files as they go to each recipient in chunks.
CREATE TABLE file_pushes (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    address TEXT NOT NULL,
    -- JSON: the numbers of the chunks that are still to go.
    wanted TEXT NOT NULL,
    -- How many have gone, repeats included, and the outbox row that has the latest.
    sent INTEGER NOT NULL DEFAULT 0,
    outbox INTEGER,
    PRIMARY KEY (file, address)
) WITHOUT ROWID;
CREATE INDEX unfinished_file_pushes ON file_pushes (file) WHERE wanted != '[]';

-- The row is passed over until its file has gone.
ALTER TABLE outbox ADD COLUMN waits_for_file INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER file_attached AFTER INSERT ON messages WHEN new.file_state IS NOT NULL BEGIN
    INSERT INTO files (message) VALUES (new.position);
END;

CREATE TRIGGER file_erased AFTER UPDATE OF file_state ON messages
WHEN new.file_state IS NULL AND old.file_state IS NOT NULL BEGIN
    REPLACE INTO files_left_on_hub
    SELECT message, id FROM files WHERE message = new.position AND is_on_hub AND NOT is_withdrawn;
    UPDATE files SET message = NULL WHERE message = new.position;
    UPDATE outbox SET waits_for_file = 0 WHERE message = new.position;
END;

CREATE TRIGGER file_deleted_for_everyone AFTER INSERT ON updates WHEN new.kind = 'deletion' BEGIN
    UPDATE files SET is_withdrawn = is_on_hub
    WHERE message IN (SELECT position FROM messages WHERE id = new.about AND author IS NULL);
    INSERT INTO files (id, is_on_hub, is_withdrawn) SELECT id, 1, 1 FROM files_left_on_hub
    WHERE message IN (SELECT position FROM messages WHERE id = new.about AND author IS NULL);
    DELETE FROM files_left_on_hub
    WHERE message IN (SELECT position FROM messages WHERE id = new.about AND author IS NULL);
END;

CREATE TRIGGER file_discarded BEFORE DELETE ON messages WHEN old.file_state IS NOT NULL BEGIN
    UPDATE files SET is_withdrawn = is_on_hub AND NOT is_restored
    WHERE message = old.position AND NOT EXISTS (SELECT 1 FROM sent_messages WHERE message = old.position);
END;

-- For a member of whom we hear while the file is on its way.
CREATE TRIGGER file_awaited AFTER INSERT ON outbox
WHEN (SELECT file_state FROM messages WHERE position = new.message) IN ('sending', 'failed') BEGIN
    UPDATE outbox SET waits_for_file = 1 WHERE key = new.key;
    UPDATE messages SET file_state = 'sending' WHERE position = new.message;
END;

-- The file of a message that fails, or is tried again, does the same.
CREATE TRIGGER file_follows_message AFTER UPDATE OF failure ON outbox WHEN new.waits_for_file BEGIN
    UPDATE messages SET file_state = iif(new.failure IS NULL, 'sending', 'failed') WHERE position = new.message;
END;
