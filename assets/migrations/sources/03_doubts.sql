-- Whether a later import may correct the messages of this file: its dates were in doubt, or it was read before readers
-- reported what they could not read.
ALTER TABLE documents ADD COLUMN is_doubtful INTEGER NOT NULL DEFAULT 0;
UPDATE documents SET is_doubtful = 1 WHERE source IN (SELECT key FROM sources WHERE kind = 'archive');
