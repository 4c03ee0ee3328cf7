"""What the tests of groups start with: Alice on the real binary, and members that Python plays."""

import json
from collections.abc import Iterable
from functools import cached_property

from conversing.groups import PROTOCOL, Author, Group
from conversing.records import Member, Record
from sealing.encoding import Json, b64
from sealing.keys import Keys, current_period
from sealing.letters import Message

from .agent import Agent
from .case import CaseThatGoesOn
from .peer import Peer


class GroupCase(CaseThatGoesOn):
    def setUp(self) -> None:
        super().setUp()
        self.creator = author(self.python, "Python")
        self.alice_member = Member(self.address, b64(self.python.their_card.identity), "Alice")

    @cached_property
    def unread_mailbox(self) -> Agent:
        return Agent(self.url)

    def new_peer(self, publish: bool = True) -> Peer:
        """Someone whom Alice has not saved."""
        peer = Peer(self.url, self.address)
        if publish:
            peer.agent.publish_card(peer.card())
        peer.fetch_card()
        return peer

    def new_author(self, name: str) -> Author:
        """Someone who signs records, and neither sends nor reads mail."""
        return Author(self.unread_mailbox.new_openid(), Keys.generate(current_period()), name)

    def new_member(self, name: str) -> tuple[Peer, Author]:
        peer = self.new_peer()
        return peer, author(peer, name)

    def python_creates(self, *others: Member) -> Group:
        group = Group.create(self.creator, "Launch", [self.alice_member, *others])
        self.python_shares(group, group.first)
        return group

    def python_shares(self, group: Group, *records: Record) -> None:
        self.python.tell(group.records_body(records, fresh=True))

    def alice_sees(self, group: Group) -> tuple[str, dict[str, bool]]:
        self.alice.json("check")
        return outline(self.alice.json("group", "show", group.id))

    def assert_agreed(self, group: Group) -> None:
        self.assertEqual(self.alice_sees(group), expected_outline(group))


def author(peer: Peer, name: str) -> Author:
    return Author(peer.openid, peer.keys, name)


def outline(shown: Json) -> tuple[str, dict[str, bool]]:
    """A group's name, and whether each member is an admin."""
    return shown["name"], {member["openid"]: member["admin"] for member in shown["members"]}


def expected_outline(group: Group) -> tuple[str, dict[str, bool]]:
    state = group.state
    return state.name, {address: address in state.admins for address in state.members}


def steps(messages: Iterable[Message], action: str) -> list[Json]:
    """The steps of the group protocol with this action."""
    bodies = [json.loads(message.body) for message in messages if message.aside and message.body]
    found = [body["structured"] for body in bodies if body.get("protocol") == PROTOCOL]
    return [step for step in found if step["action"] == action]


def records_in(messages: Iterable[Message]) -> list[Record]:
    return [Record.read(signed) for step in steps(messages, "records") for signed in step["records"]]
