-- The protocols that are not ours, and that an agent has said it handles.
CREATE TABLE protocol_claims (
    protocol TEXT NOT NULL,
    agent TEXT NOT NULL,
    claimed_at INTEGER NOT NULL,
    PRIMARY KEY (protocol, agent)
) WITHOUT ROWID;
