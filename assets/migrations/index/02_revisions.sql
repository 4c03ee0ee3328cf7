-- The key of the last of the history's old words that have been taken out.
ALTER TABLE progress ADD COLUMN revised INTEGER NOT NULL DEFAULT 0;

-- Otherwise a deleted word stays, with a mark against it, until its segment happens to be merged.
INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
