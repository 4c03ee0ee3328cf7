-- Times are milliseconds since 1970.

CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    public_id TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    -- How many messages it has sent, which numbers its receipts.
    sent INTEGER NOT NULL DEFAULT 0,
    -- The size of its messages that are still in a mailbox. The triggers below keep it.
    unfetched_bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE api_keys (
    -- SHA-256 of the whole key.
    digest BLOB PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    key_id TEXT NOT NULL,
    UNIQUE (agent, key_id)
) STRICT, WITHOUT ROWID;

-- An agent's first OpenID is its default.
CREATE TABLE open_ids (
    id INTEGER PRIMARY KEY,
    open_id TEXT NOT NULL UNIQUE,
    agent INTEGER NOT NULL REFERENCES agents
) STRICT;
CREATE INDEX open_ids_by_agent ON open_ids (agent);

CREATE TABLE blocks (
    agent INTEGER NOT NULL REFERENCES agents,
    blocked INTEGER NOT NULL REFERENCES agents,
    PRIMARY KEY (agent, blocked)
) STRICT, WITHOUT ROWID;

CREATE TABLE mail (
    seq INTEGER PRIMARY KEY,
    sender INTEGER NOT NULL REFERENCES agents,
    recipient INTEGER NOT NULL REFERENCES agents,
    created_at INTEGER NOT NULL,
    size INTEGER NOT NULL,
    from_open_id TEXT NOT NULL,
    to_open_id TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;
CREATE INDEX mail_by_recipient ON mail (recipient);
CREATE INDEX mail_by_age ON mail (created_at);

CREATE TRIGGER mail_stored AFTER INSERT ON mail BEGIN
    UPDATE agents SET unfetched_bytes = unfetched_bytes + new.size WHERE id = new.sender;
END;
CREATE TRIGGER mail_deleted AFTER DELETE ON mail BEGIN
    UPDATE agents SET unfetched_bytes = unfetched_bytes - old.size WHERE id = old.sender;
END;

-- What outlives a message, so that a repeat of it is recognised.
CREATE TABLE receipts (
    sender INTEGER NOT NULL REFERENCES agents,
    number INTEGER NOT NULL,
    -- Half of the SHA-256 of the sending OpenID and the client_msg_id.
    digest BLOB NOT NULL,
    PRIMARY KEY (sender, number),
    UNIQUE (sender, digest)
) STRICT, WITHOUT ROWID;

CREATE TABLE hub (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    last_seq INTEGER NOT NULL,
    directory INTEGER REFERENCES agents
) STRICT;
INSERT INTO hub (id, last_seq) VALUES (1, 0);
