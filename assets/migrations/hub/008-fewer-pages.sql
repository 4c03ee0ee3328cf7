-- Each page that a message touches is written and flushed, so these two no longer take one for every message.

-- `store/sqlite/receipts.rs` shows both tables as `receipts`.
CREATE TABLE filed_receipts (
    sender INTEGER NOT NULL,
    digest BLOB NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (sender, digest)
) STRICT, WITHOUT ROWID;
INSERT INTO filed_receipts SELECT sender, digest, number FROM receipts ORDER BY sender, digest;
DROP TABLE receipts;
CREATE TABLE receipt_log (sender INTEGER NOT NULL, digest BLOB NOT NULL, number INTEGER NOT NULL) STRICT;

-- The policy begins a backlog's row once its sender is near enough to the limit for it to matter.
DROP TRIGGER backlog_grown;
DROP TRIGGER mail_stored;
CREATE TRIGGER mail_stored AFTER INSERT ON mail BEGIN
    UPDATE agents SET unfetched_bytes = unfetched_bytes + new.size WHERE id = new.sender;
    UPDATE backlogs SET bytes = bytes + new.size WHERE sender = new.sender AND recipient = new.recipient;
END;
