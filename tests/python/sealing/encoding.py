"""The specification's notation for bytes, and JSON as it travels."""

import base64
import json
from typing import Any

Json = dict[str, Any]


class Refused(Exception):
    """What was read breaks the specification."""


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def b64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_b64(text: str) -> bytes:
    data = base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))
    # Python's decoder also takes padding, the other alphabet and stray characters.
    if b64(data) != text:
        raise Refused("not unpadded base64url")
    return data


def listed(*parts: bytes | str) -> bytes:
    encoded = (part.encode() if isinstance(part, str) else part for part in parts)
    return b"".join(len(part).to_bytes(8, "big") + part for part in encoded)


def split(data: bytes, *sizes: int) -> list[bytes]:
    """Parts of these sizes, and then the rest."""
    if len(data) < sum(sizes):
        raise Refused("cut short")
    parts = []
    for size in sizes:
        parts.append(data[:size])
        data = data[size:]
    return [*parts, data]
