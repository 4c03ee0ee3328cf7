-- How the end of a seat was heard of, which decides what mail from it still counts.
CREATE TABLE seat_endings (
    group_id TEXT NOT NULL,
    address TEXT NOT NULL,
    number INTEGER NOT NULL,
    -- Both by the server's clock.
    ended_at INTEGER NOT NULL,
    heard_at INTEGER NOT NULL,
    -- Late mail has come since the members were last asked about it.
    has_late_mail INTEGER NOT NULL DEFAULT 0,
    -- A digest of the last question, and how many sends all of them have taken.
    asked TEXT,
    sends INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (group_id, address, number)
) WITHOUT ROWID;
CREATE INDEX endings_with_late_mail ON seat_endings (has_late_mail) WHERE has_late_mail;

INSERT INTO seat_endings (group_id, address, number, ended_at, heard_at)
SELECT group_id, address, number, min(ended_at, unixepoch() * 1000), unixepoch() * 1000
FROM seats WHERE ended_at IS NOT NULL;

-- Other members' messages that the user has deleted, and not their authors.
CREATE TABLE deleted_for_me (
    message INTEGER PRIMARY KEY REFERENCES messages ON UPDATE CASCADE ON DELETE CASCADE
);
