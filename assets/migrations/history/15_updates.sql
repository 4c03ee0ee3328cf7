-- JSON: what travels beside the content, such as the message that it replies to.
ALTER TABLE messages ADD COLUMN header TEXT;
-- By its author's clock, or 0.
ALTER TABLE messages ADD COLUMN edited_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN expires_at INTEGER;
ALTER TABLE messages ADD COLUMN mentions_user INTEGER NOT NULL DEFAULT 0;
-- For one of ours in a group: how many members it is for.
ALTER TABLE messages ADD COLUMN recipients INTEGER;
ALTER TABLE messages ADD COLUMN file_state TEXT;
CREATE INDEX expiring_messages ON messages (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX messages_with_files ON messages (file_state) WHERE file_state IS NOT NULL;

-- The seconds after which new messages disappear, or 0, and the time by which the latest setting wins.
ALTER TABLE conversations ADD COLUMN lifetime INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN lifetime_set_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE peers ADD COLUMN named_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN group_id TEXT;

-- In a group: the clock of the move that its status comes from.
ALTER TABLE threads ADD COLUMN clock INTEGER NOT NULL DEFAULT 0;
-- Replies that have disappeared. Each side loses them at its own time, and both must go on counting them.
ALTER TABLE threads ADD COLUMN expired_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN expired_out INTEGER NOT NULL DEFAULT 0;

-- What we have sent that is not history and has to arrive, such as an edit. What is lost is sealed again from here.
CREATE TABLE updates (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    conversation INTEGER NOT NULL REFERENCES conversations,
    -- 'edit', 'deletion', 'reaction' or 'other'.
    kind TEXT NOT NULL,
    -- The id of our message that an edit or deletion is about.
    about TEXT,
    at INTEGER NOT NULL,
    header TEXT NOT NULL,
    -- Empty once it is superseded.
    content TEXT NOT NULL
);
CREATE INDEX updates_by_message ON updates (about) WHERE about IS NOT NULL;

ALTER TABLE outbox ADD COLUMN update_key INTEGER;
-- JSON, for a row that belongs to no message.
ALTER TABLE outbox ADD COLUMN header TEXT;
-- Its `message` is 0 when it has one of these.
ALTER TABLE sent_messages ADD COLUMN update_key INTEGER;
ALTER TABLE sent_messages ADD COLUMN is_read INTEGER NOT NULL DEFAULT 0;
-- Its recipient left the group before confirming it, so a repair may have gone without its words.
ALTER TABLE sent_messages ADD COLUMN is_cut_off INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sent_by_message ON sent_messages (message, update_key);
CREATE INDEX unread_by_peer ON sent_messages (peer) WHERE NOT is_read AND message > 0;

-- It names its message by id, since it may come first. One that was taken back stays, with the time of that.
CREATE TABLE reactions (
    message_id TEXT NOT NULL,
    conversation INTEGER NOT NULL REFERENCES conversations,
    -- The message's author among the peers, or 0 for the user.
    author INTEGER NOT NULL,
    -- Empty for the user.
    reactor TEXT NOT NULL,
    emoji TEXT NOT NULL,
    is_on INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (message_id, conversation, author, reactor, emoji)
) WITHOUT ROWID;

-- The latest message of each author that the user has read in a topic, until that author is told.
CREATE TABLE unreported_reads (
    conversation INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    author INTEGER NOT NULL,
    message INTEGER NOT NULL REFERENCES messages ON UPDATE CASCADE ON DELETE CASCADE,
    PRIMARY KEY (conversation, topic, author)
) WITHOUT ROWID;

-- Mail that cannot take effect yet.
CREATE TABLE withheld (
    key INTEGER PRIMARY KEY,
    -- The id of the message that it edits or deletes, or of the group whose members it waits for.
    awaits TEXT NOT NULL,
    sender TEXT NOT NULL,
    kept_until INTEGER NOT NULL,
    mail TEXT NOT NULL
);
CREATE INDEX withheld_by_cause ON withheld (awaits, sender);

-- A message that had not arrived when one that follows it did.
CREATE TABLE awaited (
    id TEXT NOT NULL,
    conversation INTEGER NOT NULL,
    -- Where history and the event log stood then.
    follower INTEGER NOT NULL,
    last_event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (id, conversation)
) WITHOUT ROWID;

CREATE TRIGGER message_moved AFTER UPDATE OF position ON messages BEGIN
    UPDATE conversations SET last_message = new.position WHERE key = new.conversation;
    UPDATE threads SET last_message = new.position WHERE key = new.topic;
    UPDATE outbox SET message = new.position WHERE message = old.position;
    UPDATE sent_messages SET message = new.position WHERE message = old.position;
END;

CREATE TRIGGER reply_expired AFTER DELETE ON messages WHEN old.expires_at IS NOT NULL BEGIN
    UPDATE threads
    SET expired_in = expired_in + (old.direction = 'in'), expired_out = expired_out + (old.direction = 'out')
    WHERE key = old.topic;
END;
