-- The user's own listings. One that has been taken down stays, since deals name it.
CREATE TABLE listings (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    listing TEXT NOT NULL,
    is_listed INTEGER NOT NULL DEFAULT TRUE,
    is_sold_out INTEGER NOT NULL DEFAULT FALSE
);

-- What searches have found. Anyone may claim any id, so the owner is part of the key.
CREATE TABLE seen_listings (
    id TEXT NOT NULL,
    owner TEXT NOT NULL,
    -- As the directory gave it.
    owner_name TEXT NOT NULL,
    listing TEXT NOT NULL,
    -- Whether it came from its owner's client, and not only from a line in the directory.
    is_full INTEGER NOT NULL DEFAULT FALSE,
    is_listed INTEGER NOT NULL DEFAULT TRUE,
    seen_at INTEGER NOT NULL,
    asked_at INTEGER,
    PRIMARY KEY (id, owner)
) WITHOUT ROWID;

-- When we described a listing to whom, for a day.
CREATE TABLE descriptions (peer TEXT NOT NULL, at INTEGER NOT NULL);

CREATE TABLE payment_code (only INTEGER PRIMARY KEY CHECK (only = 1), code TEXT NOT NULL);
