-- The conversation among whose runs this one takes its turn. NULL for one that waits for no other.
ALTER TABLE runs ADD COLUMN conversation TEXT;
CREATE INDEX unfinished_runs_by_conversation ON runs (conversation, key)
    WHERE conversation IS NOT NULL AND state IN ('queued', 'running', 'waiting');

-- The JSON Schema that the payloads of a type must fit.
CREATE TABLE event_schemas (type TEXT PRIMARY KEY, schema TEXT NOT NULL);

-- The example counted on `ne` being false of a missing value.
UPDATE definitions SET source = json_set(source, '$.trigger.conditions."context.away".exists', json('true'))
WHERE CASE WHEN json_valid(source) THEN
    source ->> '$.workflow_id' = 'out-of-office' AND source ->> '$.trigger.conditions."context.away".ne' = ''
END;
