-- A removed agent keeps its row, since mail that it sent may still be waiting.
ALTER TABLE agents ADD COLUMN removed_at INTEGER;
-- The code that it registered with, and the member who made that, if it was not the operator.
ALTER TABLE agents ADD COLUMN invitation BLOB;
ALTER TABLE agents ADD COLUMN invited_by INTEGER;
CREATE INDEX spoilt_invitations ON agents (invitation) WHERE removed_at IS NOT NULL;
CREATE INDEX api_keys_by_id ON api_keys (key_id);

-- How many agents there are, without the directory's and the removed.
ALTER TABLE hub ADD COLUMN members INTEGER NOT NULL DEFAULT 0;
UPDATE hub SET members = (SELECT count(*) FROM agents WHERE id IS NOT hub.directory);
ALTER TABLE hub ADD COLUMN invite_only INTEGER NOT NULL DEFAULT 0;
-- Signs challenges and the operator's invitations. The first start makes it.
ALTER TABLE hub ADD COLUMN secret BLOB;
