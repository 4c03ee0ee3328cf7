-- How often each name has been mentioned. `key` is the name folded.
CREATE TABLE name_tallies (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    first_at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    -- Whether anyone but a stranger has mentioned it.
    vouched INTEGER NOT NULL,
    -- A JSON list, the latest last.
    quotes TEXT NOT NULL
);
