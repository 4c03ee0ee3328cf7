-- Who appended a message: an agent's name, or '' for the user. NULL for what was read from a file.
ALTER TABLE passages ADD COLUMN appended_by TEXT;
-- The id that an appended message has in its own channel.
ALTER TABLE passages ADD COLUMN given_id TEXT;
CREATE UNIQUE INDEX passages_by_given_id ON passages (document, given_id) WHERE given_id IS NOT NULL;
CREATE INDEX appended_passages ON passages (document, at) WHERE appended_by IS NOT NULL;
CREATE INDEX passages_by_time ON passages (at) WHERE at IS NOT NULL;

-- Words are now kept by their stems and in one script. SQL cannot make those, so the passages with keys from `first` to
-- `last` wait for the program, which removes the row when it is through.
CREATE TABLE unindexed (first INTEGER NOT NULL, last INTEGER NOT NULL);
INSERT INTO unindexed SELECT min(key), max(key) FROM passages HAVING count(*) > 0;
INSERT INTO words (words) VALUES ('delete-all');
