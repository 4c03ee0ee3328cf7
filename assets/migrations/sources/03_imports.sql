-- How each archive file that was imported whole was last read. A document cannot tell, since many files pass through one path.
CREATE TABLE imports (
    -- Rises with time.
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources,
    digest TEXT NOT NULL,
    -- What the user said of it, as JSON.
    options TEXT NOT NULL,
    -- The order in which its dates were read, if it has any such as 05/01/24.
    date_order TEXT,
    UNIQUE (source, digest)
);
