"""One copy of a group: its records, its clock, and what its members write."""

import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Self

from sealing.content import protocol_message
from sealing.encoding import Json, b64
from sealing.keys import Keys
from sealing.ledger import milliseconds

from .evaluation import State, evaluate
from .records import Member, Record

PROTOCOL = "ocean-group/v1"


@dataclass(frozen=True)
class Author:
    address: str
    keys: Keys
    name: str

    def member(self, seat: int = 1) -> Member:
        return Member(self.address, b64(self.keys.identity), self.name, seat)

    def sign(self, fields: Json) -> Record:
        return Record.sign(self.keys, {"author": self.address, "identity": b64(self.keys.identity), **fields})


class Group:
    """Each change takes further fields by name, which replace those that an honest client would write."""

    def __init__(self, first: Record) -> None:
        self.first = first
        self.id = "grp_" + first.id
        self.later: dict[str, Record] = {}
        self.clock: int = first["clock"]

    @classmethod
    def create(cls, creator: Author, name: str, others: Iterable[Member], /, **fields: object) -> Self:
        now = milliseconds()
        members = [asdict(member) for member in [creator.member(), *others]]
        change = {"change": "create", "name": name, "nonce": secrets.randbits(32), "members": members}
        return cls(creator.sign({"clock": now, "time": now, **change, **fields}))

    @classmethod
    def of(cls, records: list[Record]) -> Self:
        [first] = {record for record in records if "group" not in record.fields}
        group = cls(first)
        group.learn(records)
        return group

    @property
    def records(self) -> list[Record]:
        return [self.first, *self.later.values()]

    @property
    def state(self) -> State:
        return evaluate(self.first, self.later.values())

    def learn(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.fields.get("group") == self.id:
                self.later[record.id] = record
                self.clock = max(self.clock, record["clock"])

    def add(self, admin: Author, /, *members: Member, **fields: object) -> Record:
        return self.act(admin, {"change": "add", "members": [asdict(member) for member in members], **fields})

    def remove(self, admin: Author, member: Member, /, **fields: object) -> Record:
        ending = {"address": member.address, "seat": member.seat, "kept": self.acts_of(member.address)}
        return self.act(admin, {"change": "remove", **ending, **fields})

    def rename(self, admin: Author, name: str, /, **fields: object) -> Record:
        return self.act(admin, {"change": "rename", "name": name, **fields})

    def promote(self, creator: Author, member: Member, /, **fields: object) -> Record:
        return self.act(creator, {"change": "promote", "member": asdict(member), **fields})

    def demote(self, creator: Author, address: str, /, **fields: object) -> Record:
        return self.act(creator, {"change": "demote", "address": address, "kept": self.acts_of(address), **fields})

    def leave(self, author: Author, seat: int = 1, /, **fields: object) -> Record:
        return self.write(author, {"change": "leave", "seat": seat, "kept": self.acts_of(author.address), **fields})

    def acts_of(self, address: str) -> list[str]:
        return [each.id for each in self.later.values() if each["author"] == address and "grant" in each.fields]

    def act(self, admin: Author, fields: Json) -> Record:
        if "grant" not in fields:
            fields = {"grant": self.state.admins[admin.address].record.id, **fields}
        return self.write(admin, fields)

    def write(self, author: Author, fields: Json) -> Record:
        record = author.sign({"group": self.id, **self.tick(), **fields})
        self.learn([record])
        return record

    def header(self, seat: int = 1, /, **fields: object) -> Json:
        """What places a message in this group."""
        return {"group": {"id": self.id, "seat": seat, **self.tick(), "digest": self.state.digest, **fields}}

    def tick(self) -> Json:
        now = milliseconds()
        self.clock = max(now, self.clock + 1)
        return {"clock": self.clock, "time": now}

    def records_body(self, records: Iterable[Record], /, **fields: object) -> str:
        signed = [record.signed() for record in records]
        step = {"action": "records", "group": self.id, "records": signed, "digest": self.state.digest}
        return protocol_message(PROTOCOL, {**step, **fields})


def cards_body(cards: dict[str, str]) -> str:
    return protocol_message(PROTOCOL, {"action": "cards", "cards": list(cards.items())})


def join_body(secret: bytes, name: str) -> str:
    return protocol_message(PROTOCOL, {"action": "join", "secret": b64(secret), "name": name})
