-- For a negotiation that would move a meeting: the key of the one with which their series began.
ALTER TABLE meetings ADD COLUMN series INTEGER;
CREATE INDEX meetings_by_series ON meetings (series) WHERE series IS NOT NULL;

-- What the steps of a group's poll come to. It can always be worked out again from those messages.
CREATE TABLE polls (
    key          INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations,
    poll_id      TEXT NOT NULL,
    -- The same for a meeting and each poll that would move it. NULL while only votes have come.
    series       TEXT,
    -- NULL until it is decided.
    starts       INTEGER,
    -- The end of the decided time, or else of the last one on offer.
    ends         INTEGER,
    -- The terms, the votes and the decision, as JSON.
    tally        TEXT NOT NULL,
    UNIQUE (conversation, poll_id)
) STRICT;
CREATE INDEX polls_by_series ON polls (series);
CREATE INDEX polls_by_time ON polls (ends, starts);

-- The user has been reminded of this meeting at this time.
CREATE TABLE reminders (
    starts  INTEGER NOT NULL,
    meeting TEXT NOT NULL,
    PRIMARY KEY (starts, meeting)
) STRICT, WITHOUT ROWID;

-- Each meeting as it was last exported, so that the next export can number a change, and call off what has gone.
CREATE TABLE exported_meetings (
    meeting TEXT PRIMARY KEY,
    event   TEXT NOT NULL
) STRICT;
