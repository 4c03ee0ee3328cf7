-- The public keys that an agent has published for one of its OpenIDs. The hub does not read them.
CREATE TABLE cards (
    -- Rises with each publication, so an agent's lowest is its oldest.
    number INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    open_id TEXT NOT NULL UNIQUE,
    card TEXT NOT NULL
) STRICT;
CREATE INDEX cards_by_agent ON cards (agent);
