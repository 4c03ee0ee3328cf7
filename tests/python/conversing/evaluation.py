"""What a set of records comes to, in the page's four steps."""

from collections.abc import Iterable
from dataclasses import dataclass

from .records import Member, Record, digest, in_order

MOST_MEMBERS = 100
ACTS_OF_ADMINS = {"add", "remove", "rename"}
ACTS_OF_THE_CREATOR = ACTS_OF_ADMINS | {"promote", "demote"}


@dataclass(frozen=True)
class Grant:
    record: Record

    @property
    def holder(self) -> Member:
        return self.record.offered[0]

    def allows(self, act: Record) -> bool:
        changes = ACTS_OF_THE_CREATOR if self.record["change"] == "create" else ACTS_OF_ADMINS
        return act.fields.get("grant") == self.record.id and act["change"] in changes and act.is_by(self.holder)

    def endings(self, valid: list[Record]) -> list[Record]:
        return [record for record in valid if record.ends(self.holder) or self.is_demoted_by(record)]

    def is_demoted_by(self, record: Record) -> bool:
        is_named = record["change"] == "demote" and record["address"] == self.holder.address
        return bool(is_named and self.record["change"] == "promote" and self.record["clock"] < record["clock"])


@dataclass(frozen=True)
class State:
    name: str
    members: dict[str, Member]
    admins: dict[str, Grant]
    counted: list[Record]

    @property
    def digest(self) -> str:
        return digest(self.counted)


def evaluate(first: Record, later: Iterable[Record]) -> State:
    records = in_order(later)
    grants = find_grants(first, records)
    acts = [record for record in records if any(grant.allows(record) for grant in grants)]
    offered = [seat for record in [first, *acts] for seat in record.offered]
    leaves = [record for record in records if any(is_leave_of(record, seat) for seat in offered)]
    valid = in_order(take_turns(grants, acts, [first, *leaves]))

    names = [record["name"] for record in valid if record["change"] == "rename"]
    standing = [grant for grant in reversed(grants) if not grant.endings(valid)]
    members = find_members(valid, standing)
    admins = {grant.holder.address: grant for grant in standing if grant.holder.address in members}
    return State(names[-1] if names else first["name"], members, admins, in_order([first, *acts, *leaves]))


def find_grants(first: Record, records: list[Record]) -> list[Grant]:
    creator = Grant(first)
    leaves = [record for record in records if is_leave_of(record, creator.holder)]
    promotions = [record for record in records if record["change"] == "promote" and creator.allows(record)]
    return [creator, *(Grant(each) for each in promotions if all(each.id in leave["kept"] for leave in leaves))]


def take_turns(grants: list[Grant], acts: list[Record], valid: list[Record]) -> list[Record]:
    for turn, grant in enumerate(grants):
        endings = grant.endings(valid)
        seniors = [earlier.holder for earlier in grants[:turn] if not earlier.endings(valid)]
        kept = [act for act in acts if grant.allows(act) and all(act.id in ending["kept"] for ending in endings)]
        valid = valid + [act for act in kept if not oversteps(act, seniors)]
    return valid


def oversteps(act: Record, seniors: list[Member]) -> bool:
    return act["change"] == "remove" and (act["address"] == act["author"] or any(map(act.ends, seniors)))


def find_members(valid: list[Record], standing: list[Grant]) -> dict[str, Member]:
    seats: dict[tuple[str, int], Member] = {}
    for record in valid:
        for seat in record.offered:
            seats.setdefault((seat.address, seat.seat), seat)
    seats |= {(grant.holder.address, grant.holder.seat): grant.holder for grant in standing}
    members: dict[str, Member] = {}
    for seat in seats.values():
        if len(members) < MOST_MEMBERS and not any(record.ends(seat) for record in valid):
            members.setdefault(seat.address, seat)
    return members


def is_leave_of(record: Record, seat: Member) -> bool:
    return bool(record["change"] == "leave" and record.is_by(seat) and record["seat"] == seat.seat)
