-- Moves the oldest messages that are left. Deleting them lets the next ones reuse their pages.
INSERT INTO messages
SELECT position, coalesce(id, ''), coalesce(peer, 0), iif(direction = 'out', NULL, peer), coalesce(direction, ''),
    thread, coalesce(kind, ''), coalesce(unread, 0), coalesce(at, 0), agent,
    CASE
        WHEN thread IS NOT NULL THEN 'thread'
        WHEN move IS NOT NULL THEN 'meeting'
        WHEN deal_note IS NOT NULL THEN 'deal'
    END,
    coalesce(meeting, deal),
    coalesce(move, deal_note, (SELECT json_quote(CAST(thread_id AS TEXT)) FROM threads WHERE key = thread)),
    coalesce(text, ''), raw
FROM old_messages ORDER BY position LIMIT 10000;

DELETE FROM old_messages WHERE position <= (SELECT max(position) FROM messages);
