"""The JSON inside an envelope."""

import json
import re
from dataclasses import asdict, dataclass, field, fields
from itertools import pairwise
from typing import Any, Self

from .encoding import Json, Refused, compact

Range = tuple[int, int]
"""`(above, through)`."""


@dataclass(frozen=True)
class Message:
    id: str
    time: int
    body: str
    number: int = 0
    previous: int = 0
    was_clear: bool = False
    header: Json = field(default_factory=dict)
    aside: bool = False
    edited: int = 0
    deleted: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", self.id):
            raise Refused("a malformed id")
        check_numbers(self.time, self.number, self.previous)

    def as_json(self) -> Json:
        return {name: value for name, value in asdict(self).items() if value or name in ("time", "body")}


@dataclass(frozen=True)
class Letter:
    to: str
    stamp: int
    last: int
    seen: int
    have: list[Range]
    held: int
    ask: bool = False
    card: str | None = None
    messages: list[Message] = field(default_factory=list)

    def __post_init__(self) -> None:
        bounds = [bound for pair in self.have for bound in pair]
        check_numbers(self.stamp, self.last, self.seen, self.held, *bounds)
        if any(earlier >= later for earlier, later in pairwise(bounds)):
            raise Refused("ranges that touch or are out of order")

    @classmethod
    def read(cls, data: bytes) -> Self:
        letter = known_fields(cls, json.loads(data))
        letter["have"] = [(above, through) for above, through in letter["have"]]
        letter["messages"] = [Message(**known_fields(Message, message)) for message in letter.get("messages", [])]
        return cls(**letter)

    def confirms(self, number: int) -> bool:
        return any(above < number <= through for above, through in self.have)

    def __bytes__(self) -> bytes:
        letter = {name: value for name, value in asdict(self).items() if value is not None}
        letter["messages"] = [message.as_json() for message in self.messages]
        return compact(letter).encode()


def known_fields(kind: type[Any], value: Json) -> Json:
    return {known.name: value[known.name] for known in fields(kind) if known.name in value}


def check_numbers(*numbers: int) -> None:
    if not all(type(number) is int and 0 <= number < 2**53 for number in numbers):
        raise Refused("a number out of range")
