-- A message gets a conversation and an author, and the outbox a row for each of its recipients.
DROP TRIGGER message_added;
DROP TRIGGER message_read;
DROP TRIGGER message_removed;

-- Renaming makes threads, drafts, meetings and deals refer to conversations, which keep the keys of the old peers.
ALTER TABLE peers RENAME TO conversations;
ALTER TABLE threads RENAME COLUMN peer TO conversation;
ALTER TABLE meetings RENAME COLUMN peer TO conversation;
ALTER TABLE deals RENAME COLUMN peer TO conversation;
ALTER TABLE drafts RENAME COLUMN peer TO conversation;
ALTER TABLE drafts RENAME COLUMN thread TO topic;

-- What is known of an address, in whichever conversation it writes.
CREATE TABLE peers (
    key INTEGER PRIMARY KEY,
    openid TEXT NOT NULL UNIQUE,
    claimed_name TEXT,
    blocked INTEGER NOT NULL DEFAULT 0,
    -- Whether the user has written to this address.
    written_to INTEGER NOT NULL DEFAULT 0
);
INSERT INTO peers SELECT key, openid, claimed_name, blocked, written_to FROM conversations;

CREATE TABLE new_conversations (
    key INTEGER PRIMARY KEY,
    -- 'person' or 'group'.
    kind TEXT NOT NULL,
    -- The person's OpenID, or the group's id.
    address TEXT NOT NULL,
    muted INTEGER NOT NULL DEFAULT 0,
    pinned INTEGER NOT NULL DEFAULT 0,
    -- It is out of Requests while its last message is no later than this one.
    ignored_through INTEGER NOT NULL DEFAULT -1,
    -- Kept by triggers, so that the list of conversations never counts messages.
    unread INTEGER NOT NULL DEFAULT 0,
    last_message INTEGER NOT NULL DEFAULT 0,
    UNIQUE (address, kind)
);
INSERT INTO new_conversations
SELECT key, 'person', openid, muted, pinned, ignored_through, unread, last_message FROM conversations;
DROP TABLE conversations;
ALTER TABLE new_conversations RENAME TO conversations;

DROP INDEX messages_by_peer;
DROP INDEX messages_outside_threads;
DROP INDEX messages_by_thread;
DROP INDEX unread_messages;
DROP INDEX messages_by_meeting;
DROP INDEX meeting_moves;
DROP INDEX messages_by_deal;
DROP INDEX outbox_queues;
ALTER TABLE messages RENAME TO old_messages;
ALTER TABLE outbox RENAME TO old_outbox;

CREATE TABLE messages (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Its author chooses it, so it names a message only together with the conversation and the author.
    id TEXT NOT NULL,
    conversation INTEGER NOT NULL REFERENCES conversations,
    -- NULL for the user's own.
    author INTEGER REFERENCES peers,
    direction TEXT NOT NULL,
    topic INTEGER REFERENCES threads,
    kind TEXT NOT NULL,
    unread INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- The agent that sent one of our messages for the user.
    agent TEXT,
    -- The protocol that has read it, the key of what it is about there, and what that protocol noted, as JSON.
    protocol TEXT,
    object INTEGER,
    note TEXT,
    text TEXT NOT NULL,
    -- The content as it travelled, or NULL when that is the text itself.
    raw TEXT
);
CREATE INDEX messages_by_id ON messages (id);
CREATE INDEX messages_by_conversation ON messages (conversation);
CREATE INDEX messages_outside_topics ON messages (conversation) WHERE topic IS NULL;
CREATE INDEX messages_by_topic ON messages (topic) WHERE topic IS NOT NULL;
CREATE INDEX messages_by_protocol ON messages (protocol, conversation) WHERE protocol IS NOT NULL;
CREATE INDEX messages_by_object ON messages (protocol, object) WHERE object IS NOT NULL;
CREATE INDEX unread_messages ON messages (conversation, topic) WHERE unread;

-- What the server has not taken. One of our messages is sent exactly when it has no row here.
CREATE TABLE outbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    client_msg_id TEXT NOT NULL UNIQUE,
    -- NULL for what is not history, such as a status.
    message INTEGER REFERENCES messages ON DELETE CASCADE,
    from_openid TEXT NOT NULL,
    to_openid TEXT NOT NULL,
    -- JSON, once the server has refused it for good.
    failure TEXT,
    -- What may take it back while it waits, such as a mandate, and when it is no longer to be sent.
    held_by TEXT,
    expires_at INTEGER,
    content TEXT NOT NULL,
    UNIQUE (message, to_openid)
);
CREATE INDEX outbox_queues ON outbox (to_openid) WHERE failure IS NULL;

-- A request to the directory is given up after 30 s.
INSERT INTO outbox
SELECT key, client_msg_id, message, from_openid, to_openid, failure, mandate,
    coalesce(expires_at, (SELECT value + 30000 FROM facts WHERE name = 'directory_request:' || client_msg_id)),
    content
FROM old_outbox;
DROP TABLE old_outbox;

-- Mail that was sent more than a day after a takeover cannot be among what was taken over.
INSERT INTO facts
SELECT 'imported_until', max(unixepoch() * 1000, max(updated_at)) + 86400000 FROM taken_over_threads
HAVING count(*) > 0;
