-- The arrivals that have left the log while a reader had yet to pass them, under their positions there.
CREATE TABLE kept_mail (
    position INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    message INTEGER NOT NULL REFERENCES messages ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX kept_mail_by_message ON kept_mail (message);

-- The files that were put beside the queue folder, each with its time of writing. No others are ever deleted there.
CREATE TABLE filed (path TEXT PRIMARY KEY, written_at INTEGER NOT NULL, kept_until INTEGER NOT NULL) STRICT;
CREATE INDEX filed_by_end ON filed (kept_until);

CREATE INDEX approvals_by_state ON approvals (state, at);

-- Every group has a conversation, so that one table orders all chats.
INSERT OR IGNORE INTO conversations (kind, address) SELECT 'group', id FROM groups;
CREATE INDEX latest_conversations ON conversations (kind, last_message, address);
