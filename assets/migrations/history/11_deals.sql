CREATE TABLE mandates (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    deadline INTEGER,
    -- The limits and the listings, as JSON.
    mandate TEXT NOT NULL
);
CREATE INDEX running_mandates ON mandates (deadline) WHERE state = 'running';

-- What the deal messages with one person come to.
CREATE TABLE deals (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    deal_id TEXT NOT NULL UNIQUE,
    peer INTEGER NOT NULL REFERENCES peers,
    listing_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    mandate TEXT,
    state TEXT NOT NULL,
    needs_user INTEGER NOT NULL,
    opened_at INTEGER NOT NULL,
    -- When this client cancels an order that is still unconfirmed.
    lapses_at INTEGER,
    last_message INTEGER NOT NULL,
    -- The listing and the moves, as JSON.
    course TEXT NOT NULL
);
CREATE INDEX deals_by_peer ON deals (peer, opened_at);
CREATE INDEX deals_by_listing ON deals (listing_id, owner, state);
CREATE INDEX deals_by_mandate ON deals (mandate) WHERE mandate IS NOT NULL;
CREATE INDEX deals_needing_user ON deals (last_message) WHERE needs_user;
CREATE INDEX lapsing_deals ON deals (lapses_at) WHERE lapses_at IS NOT NULL;

ALTER TABLE messages ADD COLUMN deal INTEGER;
-- What the message did to its deal, or why it did nothing, as JSON.
ALTER TABLE messages ADD COLUMN deal_note TEXT;
CREATE INDEX messages_by_deal ON messages (deal) WHERE deal IS NOT NULL;

-- A move that a mandate made is not sent once that has stopped.
ALTER TABLE outbox ADD COLUMN mandate TEXT;
ALTER TABLE outbox ADD COLUMN expires_at INTEGER;
