-- One version of a workflow or subscription. It never changes, and lasts while a run needs it.
CREATE TABLE definitions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    -- The agent whose permissions bind it. NULL for the user's own.
    owner TEXT,
    -- The types, filter and handler of a subscription.
    subscription TEXT
);

CREATE TABLE workflows (
    id TEXT PRIMARY KEY,
    definition INTEGER NOT NULL REFERENCES definitions,
    enabled INTEGER NOT NULL,
    added_at INTEGER NOT NULL,
    -- It gets the events past this position, and the scheduled times past this time.
    after_position INTEGER NOT NULL,
    after_time INTEGER NOT NULL,
    -- Totals, which outlast the runs.
    completed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    milliseconds INTEGER NOT NULL DEFAULT 0
);

-- An event that started runs, kept once for all of them and for longer than the log keeps it.
CREATE TABLE run_events (
    id TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    -- The first event of its chain. That one counts the runs far down the chain.
    chain TEXT NOT NULL,
    later_runs INTEGER NOT NULL DEFAULT 0,
    envelope TEXT NOT NULL
);
CREATE INDEX later_events ON run_events (chain) WHERE chain != id;

CREATE TABLE runs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    workflow TEXT NOT NULL,
    definition INTEGER NOT NULL,
    event TEXT NOT NULL,
    -- The lowest goes first.
    rank INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- The workflows whose starting or ending led to this run.
    lineage TEXT NOT NULL,
    queued_at INTEGER NOT NULL,
    started_at INTEGER,
    finished_at INTEGER,
    wake_at INTEGER,
    is_unseen INTEGER NOT NULL DEFAULT 0,
    failed_step TEXT,
    error TEXT,
    result TEXT,
    progress TEXT
);
CREATE INDEX runs_by_state ON runs (state, rank, key);
CREATE INDEX runs_by_workflow ON runs (workflow, key);
CREATE INDEX runs_by_event ON runs (event);
CREATE INDEX unseen_runs ON runs (key) WHERE is_unseen;
