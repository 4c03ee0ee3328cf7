-- Notes and the archives of other channels. Times are milliseconds since 1970.

CREATE TABLE sources (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- A folder's path, or empty for an archive.
    path TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    -- Kept up to date, so that nothing has to count them.
    passages INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, name, path)
);

-- One file of a source.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources,
    path TEXT NOT NULL,
    -- Differs once the file has changed.
    stamp TEXT NOT NULL,
    UNIQUE (source, path)
);

CREATE TABLE passages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL,
    document INTEGER NOT NULL REFERENCES documents,
    at INTEGER,
    speaker TEXT NOT NULL,
    title TEXT NOT NULL,
    fingerprint INTEGER,
    text TEXT NOT NULL
);
CREATE INDEX passages_by_document ON passages (document);
CREATE UNIQUE INDEX known_passages ON passages (source, fingerprint) WHERE fingerprint IS NOT NULL;

-- A row's id is a passage's key. No trigger writes here, since FTS5 would flush its buffer for every row.
CREATE VIRTUAL TABLE words USING fts5 (tokens, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii');
