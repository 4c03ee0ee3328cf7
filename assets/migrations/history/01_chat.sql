-- Times are milliseconds since 1970.

-- Small facts by name: the mailbox cursor, a rate limit's end, a named reader's position.
CREATE TABLE facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE peers (
    key INTEGER PRIMARY KEY,
    openid TEXT NOT NULL UNIQUE,
    claimed_name TEXT,
    blocked INTEGER NOT NULL DEFAULT 0,
    -- Whether the user has written to this address.
    written_to INTEGER NOT NULL DEFAULT 0,
    -- Kept by the triggers below, so that the list of conversations never counts messages.
    unread INTEGER NOT NULL DEFAULT 0,
    last_message INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE threads (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    peer INTEGER NOT NULL REFERENCES peers,
    thread_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    status TEXT NOT NULL,
    -- Kept by the triggers below.
    replies INTEGER NOT NULL DEFAULT 0,
    unread INTEGER NOT NULL DEFAULT 0,
    last_message INTEGER NOT NULL DEFAULT 0,
    payload TEXT NOT NULL,
    UNIQUE (thread_id, peer)
);
CREATE INDEX threads_by_activity ON threads (peer, last_message);
CREATE INDEX active_threads ON threads (peer, last_message) WHERE status = 'active';

CREATE TABLE messages (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    peer INTEGER NOT NULL REFERENCES peers,
    thread INTEGER REFERENCES threads,
    direction TEXT NOT NULL,
    kind TEXT NOT NULL,
    unread INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- The content as it travelled, or NULL when that is the text itself.
    raw TEXT
);
CREATE INDEX messages_by_peer ON messages (peer);
CREATE INDEX messages_outside_threads ON messages (peer) WHERE thread IS NULL;
CREATE INDEX messages_by_thread ON messages (thread) WHERE thread IS NOT NULL;
CREATE INDEX unread_messages ON messages (peer, thread) WHERE unread;

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    UPDATE peers SET unread = unread + new.unread, last_message = new.position WHERE key = new.peer;
    UPDATE threads
    SET unread = unread + new.unread, replies = replies + (new.kind = 'text'), last_message = new.position
    WHERE key = new.thread;
END;

CREATE TRIGGER message_read AFTER UPDATE OF unread ON messages BEGIN
    UPDATE peers SET unread = unread + new.unread - old.unread WHERE key = new.peer;
    UPDATE threads SET unread = unread + new.unread - old.unread WHERE key = new.thread;
END;

CREATE TRIGGER message_removed AFTER DELETE ON messages BEGIN
    UPDATE peers
    SET unread = unread - old.unread,
        last_message = coalesce((SELECT max(position) FROM messages WHERE peer = old.peer), 0)
    WHERE key = old.peer;
    UPDATE threads
    SET unread = unread - old.unread, replies = replies - (old.kind = 'text'),
        last_message = coalesce((SELECT max(position) FROM messages WHERE thread = old.thread), 0)
    WHERE key = old.thread;
END;

-- What the server has not taken. One of our messages is sent exactly when it has no row here.
CREATE TABLE outbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    client_msg_id TEXT NOT NULL UNIQUE,
    -- NULL for what is not history, such as a status.
    message INTEGER UNIQUE REFERENCES messages ON DELETE CASCADE,
    from_openid TEXT NOT NULL,
    to_openid TEXT NOT NULL,
    -- JSON, once the server has refused it for good.
    failure TEXT,
    content TEXT NOT NULL
);
CREATE INDEX outbox_queues ON outbox (to_openid) WHERE failure IS NULL;

CREATE TABLE events (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    peer TEXT,
    message INTEGER,
    payload TEXT
);

-- Changes to the roster file, recorded before the file is written.
CREATE TABLE roster_changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    roster TEXT NOT NULL,
    applied INTEGER NOT NULL DEFAULT 0,
    -- JSON that describes it for undo, or NULL if it cannot be undone.
    about TEXT,
    patch TEXT NOT NULL
);
CREATE INDEX unapplied_roster_changes ON roster_changes (roster) WHERE NOT applied;

-- `thread` is 0 outside threads.
CREATE TABLE drafts (
    peer INTEGER NOT NULL REFERENCES peers,
    thread INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (peer, thread)
);

-- When a peer was last told that we do not support a protocol.
CREATE TABLE protocol_notices (
    peer TEXT NOT NULL,
    protocol TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (peer, protocol)
) WITHOUT ROWID;
