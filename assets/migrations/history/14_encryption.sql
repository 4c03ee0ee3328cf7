-- How a message travelled. NULL is bare content from or to an address without a key.
ALTER TABLE messages ADD COLUMN protection TEXT;
-- 'delivered', once the recipient has said so.
ALTER TABLE messages ADD COLUMN receipt TEXT;

-- It comes of a message that a restore had lost, and so may have started its workflows before.
ALTER TABLE events ADD COLUMN is_repeat INTEGER NOT NULL DEFAULT 0;

ALTER TABLE outbox ADD COLUMN handling TEXT NOT NULL DEFAULT 'usual';
-- An attempt to send it unsealed has begun, so the server may have read it whatever happens later.
ALTER TABLE outbox ADD COLUMN tried_clear INTEGER NOT NULL DEFAULT 0;
-- While it goes out in fragments: JSON, with what to note when the last has gone.
ALTER TABLE outbox ADD COLUMN letter TEXT;
UPDATE outbox SET handling = 'bare' WHERE client_msg_id GLOB 'req_*';

-- They are stored, since fragments of two sealings of one letter do not fit together.
CREATE TABLE outbox_fragments (
    key INTEGER PRIMARY KEY,
    outbox TEXT NOT NULL REFERENCES outbox (client_msg_id) ON DELETE CASCADE,
    client_msg_id TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX outbox_fragments_by_row ON outbox_fragments (outbox);

CREATE TABLE peer_keys (
    address TEXT PRIMARY KEY,
    identity BLOB,
    new_identity BLOB,
    verified INTEGER NOT NULL,
    allows_clear INTEGER NOT NULL,
    addressed INTEGER NOT NULL,
    -- These three follow from the rest, and are here for the queries of the outbox and of upkeep.
    waits_for TEXT,
    has_our_card INTEGER NOT NULL,
    due_at INTEGER,
    -- JSON: counters and budgets.
    notes TEXT NOT NULL,
    card BLOB,
    new_card BLOB
);
CREATE INDEX peer_keys_due ON peer_keys (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX changed_keys ON peer_keys (address) WHERE waits_for = 'decision';

-- Our messages to a pinned identity, from which what it lacks is sealed again.
CREATE TABLE sent_messages (
    peer INTEGER NOT NULL REFERENCES peers,
    -- The end of the address that it came from. Each pair of addresses has its own numbers.
    via TEXT NOT NULL,
    number INTEGER NOT NULL,
    previous INTEGER NOT NULL,
    -- No reference: the row outlives its message, or the recipient would miss its number for ever.
    message INTEGER NOT NULL,
    was_clear INTEGER NOT NULL,
    -- Of the latest letter that carried it.
    stamp INTEGER NOT NULL,
    -- 'sent', 'delivered', or 'lost' until it has gone again.
    state TEXT NOT NULL,
    PRIMARY KEY (peer, via, number)
) WITHOUT ROWID;
CREATE INDEX unconfirmed_messages ON sent_messages (peer, via, number) WHERE state = 'sent';
CREATE INDEX lost_messages ON sent_messages (peer, via, number) WHERE state = 'lost';

-- Envelopes of which only some fragments have arrived.
CREATE TABLE fragment_sets (
    key INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    is_strangers INTEGER NOT NULL,
    arrived INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    at INTEGER NOT NULL,
    UNIQUE (address, name, count)
);
CREATE TABLE fragments (
    fragment_set INTEGER NOT NULL REFERENCES fragment_sets ON DELETE CASCADE,
    place INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (fragment_set, place)
);

-- Steps that arrived before a message that they may depend on.
CREATE TABLE early_messages (
    address TEXT NOT NULL,
    via TEXT NOT NULL,
    number INTEGER NOT NULL,
    arrived_at INTEGER NOT NULL,
    -- JSON.
    message TEXT NOT NULL,
    PRIMARY KEY (address, via, number)
);
