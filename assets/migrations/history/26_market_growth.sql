-- How many of a listing's deals are in each state, kept by triggers so that no move has to count them.
CREATE TABLE deal_counts (
    listing_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    state TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (listing_id, owner, state)
) WITHOUT ROWID;
INSERT INTO deal_counts SELECT listing_id, owner, state, count(*) FROM deals GROUP BY listing_id, owner, state;

CREATE TRIGGER deal_added AFTER INSERT ON deals BEGIN
    INSERT INTO deal_counts VALUES (new.listing_id, new.owner, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER deal_moved AFTER UPDATE OF state ON deals WHEN old.state != new.state BEGIN
    UPDATE deal_counts SET count = count - 1 WHERE (listing_id, owner, state) = (old.listing_id, old.owner, old.state);
    INSERT INTO deal_counts VALUES (new.listing_id, new.owner, new.state, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER deal_removed AFTER DELETE ON deals BEGIN
    UPDATE deal_counts SET count = count - 1 WHERE (listing_id, owner, state) = (old.listing_id, old.owner, old.state);
END;

-- A page of deals is found and counted here, without reading any deal.
CREATE INDEX deals_by_activity ON deals (last_message, state, conversation);

-- A request to the directory has a row for as long as somebody waits for its answer.
CREATE TABLE directory_answers (
    request_id TEXT PRIMARY KEY,
    asked_at INTEGER NOT NULL,
    -- As it travelled, once it has come.
    content TEXT
);
-- The answers used to be kept in the event log.
DELETE FROM events WHERE kind = 'directory.answered';
