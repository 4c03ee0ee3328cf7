-- The signed records from which a group's name and members follow.
CREATE TABLE group_records (
    group_id TEXT NOT NULL,
    id TEXT NOT NULL,
    signature TEXT NOT NULL,
    json TEXT NOT NULL,
    UNIQUE (group_id, id)
);

-- What the records come to.
CREATE TABLE groups (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The address by which the members know us.
    own_address TEXT NOT NULL,
    digest TEXT NOT NULL,
    -- The highest that we have seen or given out.
    clock INTEGER NOT NULL,
    added_by TEXT,
    -- 0 while it waits in Requests.
    accepted INTEGER NOT NULL
);

-- A member has a new seat each time they are added.
CREATE TABLE seats (
    group_id TEXT NOT NULL,
    address TEXT NOT NULL,
    number INTEGER NOT NULL,
    identity TEXT NOT NULL,
    name TEXT NOT NULL,
    -- 'creator', 'admin', 'member', or 'former' for any seat that does not count now.
    role TEXT NOT NULL,
    since_clock INTEGER NOT NULL,
    since_at INTEGER NOT NULL,
    ended_clock INTEGER,
    ended_at INTEGER,
    UNIQUE (group_id, address, number)
);
CREATE INDEX seats_by_address ON seats (address);

-- Comparing records with one address.
CREATE TABLE group_digests (
    group_id TEXT NOT NULL,
    address TEXT NOT NULL,
    -- One of theirs that was not ours, until that is dealt with.
    shown TEXT,
    -- Ours when we last sent them all records.
    told TEXT,
    -- Ours and theirs when we last answered a difference.
    answered TEXT,
    PRIMARY KEY (group_id, address)
) WITHOUT ROWID;
CREATE INDEX differing_digests ON group_digests (group_id) WHERE shown IS NOT NULL;

-- Members' cards, which are not trusted until the user accepts the group.
CREATE TABLE group_cards (
    group_id TEXT NOT NULL,
    address TEXT NOT NULL,
    card TEXT NOT NULL,
    UNIQUE (group_id, address)
);

-- The secrets in our invitations into groups.
CREATE TABLE group_invitations (
    secret TEXT PRIMARY KEY,
    group_id TEXT NOT NULL,
    made_at INTEGER NOT NULL
) WITHOUT ROWID;
