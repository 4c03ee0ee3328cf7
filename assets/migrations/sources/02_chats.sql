-- Which of its channel's chats an archived message belongs to. Exports name a chat in different ways, so the title
-- cannot tell. Messages from before this column are grouped by their titles, under positive numbers.
ALTER TABLE passages ADD COLUMN chat INTEGER;
UPDATE passages SET chat = chats.first
FROM (SELECT source, title, min(key) AS first FROM passages WHERE fingerprint IS NOT NULL GROUP BY source, title) AS chats
WHERE fingerprint IS NOT NULL AND passages.source = chats.source AND passages.title = chats.title;
CREATE INDEX passages_by_chat ON passages (source, chat, at, speaker) WHERE chat IS NOT NULL;
