-- The rows that may go while a recipient's others are held.
CREATE INDEX passing_outbox_rows ON outbox (to_openid)
    WHERE failure IS NULL AND handling IN ('bare', 'upkeep', 'greeting');
CREATE INDEX refused_outbox_rows ON outbox (message) WHERE failure IS NOT NULL;

-- How many replies and reopens each side has made in a thread. A reply that has disappeared still counts.
DROP TRIGGER reply_expired;
ALTER TABLE threads ADD COLUMN replies_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN replies_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN reopens_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN reopens_out INTEGER NOT NULL DEFAULT 0;
UPDATE threads SET (replies_in, replies_out, reopens_in, reopens_out) = (
    SELECT threads.expired_in + count(*) FILTER (WHERE kind = 'text' AND direction = 'in'),
           threads.expired_out + count(*) FILTER (WHERE kind = 'text' AND direction = 'out'),
           count(*) FILTER (WHERE kind = 'thread_reopen' AND direction = 'in'),
           count(*) FILTER (WHERE kind = 'thread_reopen' AND direction = 'out')
    FROM messages WHERE topic = threads.key);
ALTER TABLE threads DROP COLUMN expired_in;
ALTER TABLE threads DROP COLUMN expired_out;

CREATE TRIGGER move_added AFTER INSERT ON messages WHEN new.topic IS NOT NULL BEGIN
    UPDATE threads
    SET replies_in = replies_in + (new.kind = 'text' AND new.direction = 'in'),
        replies_out = replies_out + (new.kind = 'text' AND new.direction = 'out'),
        reopens_in = reopens_in + (new.kind = 'thread_reopen' AND new.direction = 'in'),
        reopens_out = reopens_out + (new.kind = 'thread_reopen' AND new.direction = 'out')
    WHERE key = new.topic;
END;

CREATE TRIGGER move_removed AFTER DELETE ON messages WHEN old.topic IS NOT NULL AND old.expires_at IS NULL BEGIN
    UPDATE threads
    SET replies_in = replies_in - (old.kind = 'text' AND old.direction = 'in'),
        replies_out = replies_out - (old.kind = 'text' AND old.direction = 'out'),
        reopens_in = reopens_in - (old.kind = 'thread_reopen' AND old.direction = 'in'),
        reopens_out = reopens_out - (old.kind = 'thread_reopen' AND old.direction = 'out')
    WHERE key = old.topic;
END;

CREATE INDEX latest_threads ON threads (last_message, status);
