-- A stranger is out of Requests while their last message is no later than this one.
ALTER TABLE peers ADD COLUMN ignored_through INTEGER NOT NULL DEFAULT -1;

-- What was copied from the Node client, so that a server which keeps mail does not repeat it.
CREATE TABLE taken_over_threads (
    thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
    updated_at INTEGER NOT NULL,
    last_seq INTEGER NOT NULL
);
CREATE TABLE taken_over_mail (seq INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (seq, text)) WITHOUT ROWID;
