CREATE TABLE listings (
    -- Never reused, because it is the cursor of `discover`.
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    agent INTEGER NOT NULL UNIQUE REFERENCES agents,
    open_id TEXT NOT NULL UNIQUE,
    -- A JSON list.
    tags TEXT NOT NULL,
    description TEXT NOT NULL,
    public_key TEXT NOT NULL,
    registered_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    last_heartbeat INTEGER NOT NULL
) STRICT;
CREATE INDEX listings_by_heartbeat ON listings (last_heartbeat);
