"""Groups that Python and the binary share."""

import base64
import json

from conversing import updates
from conversing.groups import Group, cards_body, join_body
from conversing.updates import reference
from sealing.cards import Card
from sealing.content import protocol_message
from sealing.encoding import from_b64
from sealing.ledger import milliseconds
from support.groups import GroupCase, author, records_in, steps


class MadeByTheBinary(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.bob = self.new_peer()
        self.alice.json("add", "Bob", self.bob.openid)
        self.shown = self.alice.json("group", "create", "发布", "Python")
        self.welcome = self.python.messages()
        self.group = Group.of(records_in(self.welcome))

    def test_python_comes_to_the_same_group(self) -> None:
        [step] = steps(self.welcome, "records")
        self.assertEqual((step["group"], step["digest"]), (self.group.id, self.group.state.digest))
        self.assertEqual(self.shown["id"], self.group.id)
        self.assertEqual(list(self.group.state.members.values()), [self.alice_member, self.creator.member()])
        self.assert_agreed(self.group)

    def test_every_change_gives_the_same_digest(self) -> None:
        for command, *rest in [
            ("add", "Bob"),
            ("rename", "Launch"),
            ("admin", "Bob"),
            ("admin", "Bob", "--remove"),
            ("remove", "Bob"),
            ("add", "Bob"),
            ("leave",),
        ]:
            self.alice.json("--yes", "group", command, self.group.id, *rest)
            messages = self.python.messages()
            self.group.learn(records_in(messages))
            step = steps(messages, "records")[-1]
            self.assertEqual((step["digest"], step["fresh"]), (self.group.state.digest, True), command)
            self.assert_agreed(self.group)
        self.assertEqual(self.group.state.members[self.bob.openid].seat, 2)
        self.assertEqual(list(self.group.state.admins), [self.python.openid])

    def test_a_newcomer_gets_records_cards_and_the_timer_but_no_history(self) -> None:
        self.alice.json("send", self.group.id, "before Bob")
        self.alice.json("disappear", self.group.id, "1h")
        self.alice.json("group", "add", self.group.id, "Bob")
        welcome = self.bob.messages()
        self.assert_agreed(Group.of(records_in(welcome)))
        self.assertTrue(all(message.aside for message in welcome))
        *_, timer = [body for message in welcome if "update" in (body := json.loads(message.body))]
        self.assertEqual(timer, json.loads(updates.timer(3600, timer["set_at"])))
        for messages, other in [(welcome, self.python), (self.python.messages(), self.bob)]:
            [step] = steps(messages, "cards")
            card = Card.read(from_b64(dict(step["cards"])[other.openid]), other.openid)
            self.assertEqual(card.identity, other.keys.identity)

    def test_both_write_there(self) -> None:
        sent = self.alice.json("send", self.group.id, "@Python 几点？")["id"]
        [message] = self.python.messages()
        place = message.header["group"]
        self.assertEqual((message.id, message.header["mentions"]), (sent, [self.python.openid]))
        self.assertEqual((place["id"], place["seat"], place["digest"]), (self.group.id, 1, self.group.state.digest))

        header = {"reply_to": reference(sent, self.address), "mentions": [self.address]}
        answer = self.python.write("@Alice 七点", self.group.header() | header)
        self.python.tell(updates.edit(answer.id, "@Alice 八点"), self.group.header())
        self.python.tell(updates.react(reference(sent, self.address), "👍"), self.group.header())
        self.assertEqual(self.alice_shows("text", self.group.id), ["@Python 几点？", "@Alice 八点"])
        hers, his = self.alice.json("history", self.group.id)[-2:]
        self.assertEqual(hers["reactions"], [{"emoji": "👍", "by": [self.python.openid]}])
        self.assertEqual((his["author"], his["reply_to"], his["mentions_me"]), (self.python.openid, sent, True))
        self.assertEqual(self.alice_shows("text"), [])

    def test_python_acts_as_an_admin_and_leaves(self) -> None:
        self.alice.json("group", "admin", self.group.id, "Python")
        self.group.learn(records_in(self.python.messages()))
        added = self.group.add(self.creator, author(self.bob, "Bob").member())
        self.python_shares(self.group, added, self.group.rename(self.creator, "Launch"))
        self.python_shares(self.group, self.group.leave(self.creator))
        self.assertEqual(self.alice_sees(self.group), ("Launch", {self.address: True, self.bob.openid: False}))

    def test_a_removed_member_is_told_and_gets_nothing_more(self) -> None:
        self.alice.json("group", "add", self.group.id, "Bob")
        self.alice.json("--yes", "group", "remove", self.group.id, "Bob")
        self.alice.json("send", self.group.id, "without Bob")
        messages = self.bob.messages()
        self.assertNotIn(self.bob.openid, Group.of(records_in(messages)).state.members)
        self.assertEqual([message for message in messages if not message.aside], [])

    def test_an_invitation_leads_into_it(self) -> None:
        guest = self.new_peer()
        secret = secret_in(self.alice.json("group", "invite", self.group.id)["link"])
        guest.tell(join_body(bytes(16), "Guesser"))
        self.alice.json("check")
        self.assertEqual(guest.messages(), [])
        guest.tell(join_body(secret, "Guest"))
        self.alice.json("check")
        joined = Group.of(records_in(guest.messages()))
        self.assertEqual(joined.state.members[guest.openid], author(guest, "Guest").member())


class MadeByPython(GroupCase):
    def test_the_binary_joins_and_writes_to_a_member_whose_card_was_passed_on(self) -> None:
        bob = self.new_peer(publish=False)
        group = self.python_creates(author(bob, "老王").member())
        self.python.tell(cards_body({bob.openid: bob.card()}), group.header())
        self.assert_agreed(group)
        self.alice.json("send", "Launch", "hello")
        for peer in [self.python, bob]:
            [message] = [message for message in peer.messages() if not message.aside]
            self.assertEqual((message.body, message.header["group"]["digest"]), ("hello", group.state.digest))

    def test_another_digest_brings_all_records_once(self) -> None:
        group = self.python_creates()
        behind = Group(group.first)
        self.python_shares(group, group.rename(self.creator, "发布"))
        for expected in [group.records, []]:
            self.python.write("hello", behind.header())
            self.alice.json("check")
            self.assertCountEqual(records_in(self.python.messages()), expected)

    def test_a_message_from_an_unknown_seat_asks_for_records_and_waits_for_them(self) -> None:
        group = self.python_creates()
        bob, as_bob = self.new_member("Bob")
        group.add(self.creator, as_bob.member())
        bob.write("I am new", group.header())
        self.assertEqual(self.alice_shows("text", group.id), [])
        [request] = steps(bob.messages(), "records")
        self.assertEqual((request["group"], request["records"]), (group.id, []))
        bob.tell(group.records_body(group.records))
        self.assertEqual(self.alice_shows("text", group.id), ["I am new"])

    def test_records_come_in_parts_and_in_any_order(self) -> None:
        group = Group.create(self.creator, "Launch", [])
        group.add(self.creator, self.alice_member)
        group.rename(self.creator, "发布")
        self.python.write("early", group.header())
        for record in reversed(group.records):
            self.python.tell(group.records_body([record], digest=None if record != group.first else group.state.digest))
        self.assert_agreed(group)
        self.assertEqual(self.alice_shows("text", group.id), ["early"])

    def test_a_member_who_appears_gets_what_was_written_since_their_seat(self) -> None:
        group = self.python_creates()
        bob, as_bob = self.new_member("Bob")
        self.alice.json("check")
        self.alice.json("send", group.id, "before")
        added = group.add(self.creator, as_bob.member())
        self.alice.json("send", group.id, "since")
        self.python_shares(group, added)
        self.python.tell(cards_body({bob.openid: bob.card()}), group.header())
        self.alice.json("check")
        self.assertEqual([message.body for message in bob.messages() if not message.aside], ["since"])

    def test_a_newcomer_takes_the_timer(self) -> None:
        group = self.python_creates()
        self.python.tell(updates.timer(600, milliseconds()), group.header())
        self.alice.json("check")
        self.assertEqual(self.alice.json("send", group.id, "for ten minutes")["lifetime"], 600)

    def test_the_move_with_the_highest_clock_decides_a_thread(self) -> None:
        group = self.python_creates()
        for action, clock, status in [
            ("create", 1, "active"),
            ("resolve", 3, "resolved"),
            ("reopen", 2, "resolved"),
            ("reopen", 3, "active"),
        ]:
            step = protocol_message("ocean-thread/v1", {"action": action, "thread_id": "th_python", "subject": "爬山"})
            self.python.write(step, group.header(clock=group.first["clock"] + clock))
            self.alice.json("check")
            self.assertEqual([thread["status"] for thread in self.alice.json("thread", "list")], [status])


def secret_in(link: str) -> bytes:
    """Follows docs/reference/invitations.md."""
    text = link.removeprefix("oceanchat://join/1")
    data = base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)
    fields = data[2 + int.from_bytes(data[:2], "big") + 5 + 2 : -5]
    while fields[0] != 3:
        fields = fields[2 + fields[1] :]
    return fields[2:18]
