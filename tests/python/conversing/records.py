"""The signed records from which a group's members follow."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from sealing import suite
from sealing.encoding import Json, b64, compact, from_b64, listed
from sealing.keys import Keys

LABEL = "ocean-chat group record v1"


@dataclass(frozen=True)
class Member:
    address: str
    identity: str
    name: str
    seat: int = 1


@dataclass(frozen=True)
class Record:
    text: str
    signature: str

    @classmethod
    def sign(cls, keys: Keys, fields: Json) -> Self:
        text = compact(fields)
        return cls(text, b64(suite.sign(keys.signing, listed(LABEL, text))))

    @classmethod
    def read(cls, signed: Json) -> Self:
        record = cls(signed["record"], signed["signature"])
        suite.verify(from_b64(record["identity"]), from_b64(record.signature), listed(LABEL, record.text))
        return record

    def signed(self) -> Json:
        return {"record": self.text, "signature": self.signature}

    @cached_property
    def id(self) -> str:
        return short_hash(self.text)

    @cached_property
    def fields(self) -> Json:
        return dict(json.loads(self.text))

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]

    @cached_property
    def offered(self) -> list[Member]:
        """The seats that it names."""
        match self["change"]:
            case "create" | "add":
                return [Member(**member) for member in self["members"]]
            case "promote":
                return [Member(**self["member"])]
        return []

    def ends(self, seat: Member) -> bool:
        match self["change"]:
            case "remove":
                return bool(self["address"] == seat.address and seat.seat <= self["seat"])
            case "leave":
                return self.is_by(seat) and seat.seat <= self["seat"]
        return False

    def is_by(self, member: Member) -> bool:
        return (self["author"], self["identity"]) == (member.address, member.identity)


def in_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record["clock"], record.id))


def digest(records: Iterable[Record]) -> str:
    return short_hash("".join(sorted(record.id for record in records)))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).digest()[:16].hex()
