-- What a person's meeting moves come to. It can always be worked out again from those messages.
CREATE TABLE meetings (
    -- The position of the proposal.
    key INTEGER PRIMARY KEY,
    peer INTEGER NOT NULL REFERENCES peers,
    meeting_id TEXT NOT NULL,
    state TEXT NOT NULL,
    -- The latest offer's span, or NULL when its time cannot be read.
    starts INTEGER,
    ends INTEGER,
    last_message INTEGER NOT NULL,
    -- The rounds and the ending, as JSON.
    course TEXT NOT NULL
);
CREATE INDEX meetings_by_peer ON meetings (peer);
CREATE INDEX meetings_by_id ON meetings (meeting_id);
CREATE INDEX meetings_by_state ON meetings (state, ends);

ALTER TABLE messages ADD COLUMN meeting INTEGER;
-- The move as it was read when it came, and what it did, as JSON.
ALTER TABLE messages ADD COLUMN move TEXT;
CREATE INDEX messages_by_meeting ON messages (meeting) WHERE meeting IS NOT NULL;
CREATE INDEX meeting_moves ON messages (peer) WHERE move IS NOT NULL;
