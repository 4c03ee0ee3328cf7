-- The id of the event that led to this one, and how many events lie behind it in that chain.
ALTER TABLE events ADD COLUMN cause TEXT;
ALTER TABLE events ADD COLUMN depth INTEGER NOT NULL DEFAULT 0;
CREATE INDEX caused_messages ON events (message) WHERE cause IS NOT NULL AND message IS NOT NULL;

-- What an `event.published` entry stands for. It is apart so that the log's other readers never load it.
CREATE TABLE published (
    position INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    type TEXT NOT NULL,
    source TEXT NOT NULL,
    -- As its publisher gave it.
    timestamp INTEGER NOT NULL,
    metadata TEXT NOT NULL,
    payload TEXT NOT NULL
);

-- What workflows and agents share. `value` is JSON.
CREATE TABLE context (key TEXT PRIMARY KEY, updated_at INTEGER NOT NULL, value TEXT NOT NULL);

-- `capabilities`, `events` and `permissions` are JSON.
CREATE TABLE agents (
    name TEXT PRIMARY KEY,
    registered_at INTEGER NOT NULL,
    capabilities TEXT NOT NULL,
    events TEXT NOT NULL,
    program TEXT,
    permissions TEXT NOT NULL
);

-- What ran and what was refused.
CREATE TABLE audit (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    agent TEXT,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    outcome TEXT NOT NULL,
    detail TEXT NOT NULL
);

-- The agent whose permissions bind a token.
ALTER TABLE tokens ADD COLUMN agent TEXT;
