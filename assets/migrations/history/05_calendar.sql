-- The user's availability as they worded it. There is at most one row.
CREATE TABLE availability (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    words    TEXT NOT NULL
) STRICT;

CREATE TABLE calendars (
    key         INTEGER PRIMARY KEY,
    name        TEXT NOT NULL UNIQUE COLLATE NOCASE,
    zones       TEXT NOT NULL,
    imported_at INTEGER NOT NULL
) STRICT;

-- An event with its repeats, as JSON. No instance lies outside `earliest` and `latest`.
CREATE TABLE calendar_events (
    calendar INTEGER NOT NULL REFERENCES calendars ON DELETE CASCADE,
    earliest INTEGER NOT NULL,
    latest   INTEGER NOT NULL,
    series   TEXT NOT NULL
) STRICT;
CREATE INDEX calendar_events_by_time ON calendar_events (calendar, latest, earliest);
