-- Every agent that has acted, and what the user has decided about it. `rights` is JSON.
CREATE TABLE agent_rights (
    name       TEXT PRIMARY KEY COLLATE NOCASE,
    first_seen INTEGER NOT NULL,
    rights     TEXT NOT NULL
) STRICT;

-- Whether it was registered with permissions, which then also decide whether it reads and sends messages.
ALTER TABLE agents ADD COLUMN has_permissions INTEGER NOT NULL DEFAULT 0;
UPDATE agents SET has_permissions = 1
WHERE NOT json_valid(permissions) OR EXISTS (SELECT 1 FROM json_tree(permissions) WHERE type = 'text');

-- What agents have asked the user for. `request` is JSON, and is emptied once there is an answer.
CREATE TABLE approvals (
    key             INTEGER PRIMARY KEY,
    id              TEXT NOT NULL UNIQUE,
    agent           TEXT NOT NULL COLLATE NOCASE,
    kind            TEXT NOT NULL,
    state           TEXT NOT NULL,
    at              INTEGER NOT NULL,
    idempotency_key TEXT,
    request         TEXT,
    result          TEXT,
    error           TEXT
) STRICT;
CREATE INDEX approvals_by_agent ON approvals (agent, idempotency_key);

CREATE INDEX audit_by_agent ON audit (agent COLLATE NOCASE);

-- The loop guard's counts for an address or a group, as JSON.
CREATE TABLE loop_guards (conversation TEXT PRIMARY KEY, counts TEXT NOT NULL) STRICT, WITHOUT ROWID;
DELETE FROM facts WHERE name GLOB 'streak:*';
