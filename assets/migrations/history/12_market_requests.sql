-- What agents have asked the user to confirm, outside any deal. A key is never used twice, so that a dialog that is
-- still open cannot approve what has replaced its request.
CREATE TABLE market_requests (
    key     INTEGER PRIMARY KEY AUTOINCREMENT,
    agent   TEXT NOT NULL,
    subject TEXT NOT NULL,
    wish    TEXT NOT NULL,
    at      INTEGER NOT NULL,
    UNIQUE (agent, subject)
) STRICT;
