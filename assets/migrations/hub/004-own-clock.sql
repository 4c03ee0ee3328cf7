-- The hub's own clock, in milliseconds. `store/clock.rs` explains the three readings.
ALTER TABLE hub ADD COLUMN clock_wall INTEGER;
ALTER TABLE hub ADD COLUMN clock_likely INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hub ADD COLUMN clock_sure INTEGER NOT NULL DEFAULT 0;

-- Times on that clock. What is already here starts its life again, because its dates may be wrong.
ALTER TABLE mail ADD COLUMN stored_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE listings ADD COLUMN renewed_at INTEGER NOT NULL DEFAULT 0;
DROP INDEX mail_by_age;
DROP INDEX listings_by_heartbeat;
CREATE INDEX listings_by_renewal ON listings (renewed_at);

-- The higher number under which a message was given to a client whose cursor was past its own.
CREATE TABLE renumbered (
    seq INTEGER PRIMARY KEY,
    recipient INTEGER NOT NULL,
    number INTEGER NOT NULL
) STRICT;
CREATE INDEX renumbered_by_number ON renumbered (recipient, number);

CREATE TRIGGER renumbered_mail_deleted AFTER DELETE ON mail BEGIN
    DELETE FROM renumbered WHERE seq = old.seq;
END;

-- Mail that counts as deleted, but whose row is too damaged to remove.
CREATE TABLE undeletable (seq INTEGER PRIMARY KEY) STRICT;
