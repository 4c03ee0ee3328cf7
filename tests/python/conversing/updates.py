"""The bodies of asides that change a message or a conversation."""

from hashlib import sha256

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


def mark(*lines: str) -> str:
    """What members compare of the mail from a seat that has ended."""
    return sha256("\n".join(lines).encode()).hexdigest()[:32]


def ask(address: str, seat: int, ended: int, marks: list[str], held: list[str]) -> str:
    return compact({"update": "ask", "address": address, "seat": seat, "ended": ended, "marks": marks, "held": held})


def vouch(address: str, seat: int, ended: int, marks: list[str]) -> str:
    return compact({"update": "vouch", "address": address, "seat": seat, "ended": ended, "marks": marks})


def copy(address: str, message_id: str, header: Json, text: str, edited: int = 0) -> str:
    """For plain text, which is its own body."""
    message = {"id": message_id, "header": header, "edited": edited, "body": text, "text": text}
    return compact({"update": "copy", "address": address, **message})
