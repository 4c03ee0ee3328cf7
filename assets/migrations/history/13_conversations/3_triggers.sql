-- A position is never given out twice, even if its message was discarded.
DELETE FROM sqlite_sequence WHERE name = 'messages';
UPDATE sqlite_sequence SET name = 'messages' WHERE name = 'old_messages';
DROP TABLE old_messages;

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    UPDATE conversations SET unread = unread + new.unread, last_message = new.position WHERE key = new.conversation;
    UPDATE threads
    SET unread = unread + new.unread, replies = replies + (new.kind = 'text'), last_message = new.position
    WHERE key = new.topic;
END;

CREATE TRIGGER message_read AFTER UPDATE OF unread ON messages BEGIN
    UPDATE conversations SET unread = unread + new.unread - old.unread WHERE key = new.conversation;
    UPDATE threads SET unread = unread + new.unread - old.unread WHERE key = new.topic;
END;

CREATE TRIGGER message_removed AFTER DELETE ON messages BEGIN
    UPDATE conversations
    SET unread = unread - old.unread,
        last_message = coalesce((SELECT max(position) FROM messages WHERE conversation = old.conversation), 0)
    WHERE key = old.conversation;
    UPDATE threads
    SET unread = unread - old.unread,
        replies = replies - (old.kind = 'text'),
        last_message = coalesce((SELECT max(position) FROM messages WHERE topic = old.topic), 0)
    WHERE key = old.topic;
END;
