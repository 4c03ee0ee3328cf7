-- Encrypted files. Their bytes are in `files/`, under the id.
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    size INTEGER NOT NULL,
    -- How many bytes are safely on disk. The file is whole when this is its size.
    received INTEGER NOT NULL,
    -- When it last grew, on the hub's own clock.
    stored_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_agent ON files (agent, size);
CREATE INDEX files_by_age ON files (stored_at);
CREATE INDEX unfinished_files ON files (stored_at) WHERE received < size;

ALTER TABLE hub ADD COLUMN file_bytes INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER file_added AFTER INSERT ON files BEGIN
    UPDATE hub SET file_bytes = file_bytes + new.size;
END;

CREATE TRIGGER file_deleted AFTER DELETE ON files BEGIN
    UPDATE hub SET file_bytes = file_bytes - old.size;
END;
