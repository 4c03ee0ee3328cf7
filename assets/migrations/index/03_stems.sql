-- Words are now kept by their stems and in one script, and with their phrases, so the index is built again.
INSERT INTO words (words) VALUES ('delete-all');
DELETE FROM days;
UPDATE progress SET through = 0, witness = 0, witness_id = '', revised = 0;
