-- The size of one sender's mail in one mailbox. A row lasts only while there is some.
CREATE TABLE backlogs (
    sender INTEGER NOT NULL,
    recipient INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (sender, recipient)
) STRICT, WITHOUT ROWID;
INSERT INTO backlogs SELECT sender, recipient, sum(size) FROM mail GROUP BY sender, recipient;

CREATE TRIGGER backlog_grown AFTER INSERT ON mail BEGIN
    INSERT INTO backlogs VALUES (new.sender, new.recipient, new.size)
    ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes;
END;
CREATE TRIGGER backlog_shrunk AFTER DELETE ON mail BEGIN
    UPDATE backlogs SET bytes = bytes - old.size WHERE sender = old.sender AND recipient = old.recipient;
    DELETE FROM backlogs WHERE sender = old.sender AND recipient = old.recipient AND bytes = 0;
END;
