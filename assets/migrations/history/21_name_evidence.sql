-- What the mentions say together, as JSON. `count` is how many of them count, which is 0 for a name in doubt.
ALTER TABLE name_tallies ADD COLUMN evidence TEXT NOT NULL DEFAULT '{}';
UPDATE name_tallies SET evidence = json_object('sure', count);
