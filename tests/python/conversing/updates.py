"""The bodies of asides that change a message or a conversation."""

from sealing.encoding import Json, compact
from sealing.ledger import milliseconds


def reference(message_id: str, by: str | None = None) -> Json:
    """Without `by`, it names a message of whoever writes it."""
    return {"id": message_id} if by is None else {"id": message_id, "by": by}


def edit(message_id: str, text: str, at: int | None = None) -> str:
    return compact({"update": "edit", "id": message_id, "text": text, "at": at or milliseconds()})


def delete(message_id: str) -> str:
    return compact({"update": "delete", "id": message_id})


def react(message: Json, emoji: str, on: bool = True, at: int | None = None) -> str:
    return compact({"update": "react", "message": message, "emoji": emoji, "on": on, "at": at or milliseconds()})


def read(message_id: str) -> str:
    return compact({"update": "read", "id": message_id})


def timer(seconds: int, set_at: int) -> str:
    return compact({"update": "timer", "set_at": set_at, "seconds": seconds})


def name(claimed: str, at: int | None = None) -> str:
    return compact({"update": "name", "name": claimed, "at": at or milliseconds()})
