-- The gateway's tokens. `hash` is the SHA-256 of the secret, and `scopes` is a JSON list.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    scopes TEXT NOT NULL,
    hash BLOB NOT NULL,
    created_at INTEGER NOT NULL
);

-- Changes that must not be made twice. `request` is a hash of what was asked, and `result` is JSON.
CREATE TABLE markers (
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    kept_until INTEGER NOT NULL,
    request BLOB NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (owner, key)
);
CREATE INDEX markers_by_end ON markers (kept_until);

-- The agent that sent one of our messages for the user.
ALTER TABLE messages ADD COLUMN agent TEXT;
