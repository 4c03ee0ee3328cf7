"""Envelopes as the content of messages: whole, or in fragments."""

import json
import secrets
from collections import defaultdict

from .encoding import b64, compact, from_b64

PROTOCOL = "ocean-sealed/v1"
LIMITS = [128_000 >> halvings for halvings in range(7)]
MOST_FRAGMENTS = 800


def hello_to(recipient: str) -> dict[str, str]:
    return {"type": "status", "status": "done", "content": "", "ocean_sealed": recipient[-8:]}


def protocol_message(protocol: str, structured: object) -> str:
    return compact({"type": "protocol", "protocol": protocol, "structured": structured})


def wrap(envelope: bytes, limit: int) -> list[str]:
    """The contents that carry an envelope, each of at most `limit` units."""
    whole = protocol_message(PROTOCOL, {"data": b64(envelope)})
    if len(whole) <= limit:
        return [whole]
    name = secrets.token_hex(8)

    def fragment(index: int, count: int, part: bytes) -> str:
        return protocol_message(PROTOCOL, {"set": name, "index": index, "count": count, "data": b64(part)})

    size = (limit - len(fragment(MOST_FRAGMENTS, MOST_FRAGMENTS, b""))) // 4 * 3
    parts = [envelope[start : start + size] for start in range(0, len(envelope), size)]
    return [fragment(index, len(parts), part) for index, part in enumerate(parts)]


def is_wrapped(content: str) -> bool:
    try:
        message = json.loads(content)
    except ValueError:
        return False
    return isinstance(message, dict) and message.get("type") == "protocol" and message.get("protocol") == PROTOCOL


class Joiner:
    def __init__(self) -> None:
        self.sets: defaultdict[tuple[str, str, int], dict[int, bytes]] = defaultdict(dict)

    def add(self, sender: str, content: str) -> bytes | None:
        """The envelope that this content holds or completes."""
        structured = json.loads(content)["structured"]
        data = from_b64(structured["data"])
        if "set" not in structured:
            return data
        count = structured["count"]
        key = (sender, structured["set"], count)
        self.sets[key][structured["index"]] = data
        if len(self.sets[key]) < count:
            return None
        parts = self.sets.pop(key)
        return b"".join(parts[index] for index in range(count))
