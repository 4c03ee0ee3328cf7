-- All of this is worked out from history.db, and may be deleted at any time.

-- A row's id is a message's position. Text is folded and split before it gets here.
CREATE VIRTUAL TABLE words USING fts5 (tokens, content = '', columnsize = 0, detail = none, tokenize = 'ascii');

-- How far the index goes, and a message by which it knows its own history from a restored one.
CREATE TABLE progress (through INTEGER NOT NULL, witness INTEGER NOT NULL, witness_id TEXT NOT NULL);
INSERT INTO progress VALUES (0, 0, '');

-- Between which positions the messages of each day since 1970 lie. Times do not always rise with positions.
CREATE TABLE days (day INTEGER PRIMARY KEY, first INTEGER NOT NULL, last INTEGER NOT NULL);
