"""Records and cards that Ocean Chat itself never writes."""

from dataclasses import replace

from conversing import updates
from conversing.groups import Group, cards_body
from conversing.records import Record
from sealing.cards import Card
from sealing.encoding import b64
from sealing.keys import Keys, current_period, safety_number
from sealing.ledger import milliseconds, new_message
from support.groups import GroupCase, expected_outline, records_in

ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\r\u202e"
HIGHEST_CLOCK = 2**50
MOST_RECORDS = 5000


class Records(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.bob, self.as_bob = self.new_member("Bob")
        self.group = self.python_creates(self.as_bob.member())

    def test_a_wrong_signature_counts_for_nothing_and_does_not_shut_out_the_right_one(self) -> None:
        before = expected_outline(self.group)
        renamed = self.group.rename(self.creator, "发布")
        forged = [Record.sign(self.bob.keys, renamed.fields), replace(renamed, signature="")]
        self.bob.tell(self.group.records_body(forged))
        self.assertEqual(self.alice_sees(self.group), before)
        self.python_shares(self.group, renamed)
        self.assert_agreed(self.group)

    def test_a_member_cannot_act_as_an_admin(self) -> None:
        before = expected_outline(self.group)
        grant = self.group.first.id
        for signer in [self.as_bob, replace(self.creator, keys=self.bob.keys)]:
            promotion = self.group.promote(signer, self.as_bob.member(), grant=grant)
            self.group.rename(signer, "Mine", grant=grant)
            self.group.rename(self.as_bob, "Mine", grant=promotion.id)
            self.group.add(signer, self.new_author("Friend").member(), grant=grant)
            self.group.remove(signer, self.alice_member, grant=grant)
        self.group.leave(replace(self.creator, keys=self.bob.keys))
        self.bob.tell(self.group.records_body(self.group.records))
        self.assertEqual(self.alice_sees(self.group), before)
        self.assert_agreed(self.group)

    def test_an_admin_cannot_promote_or_remove_the_creator(self) -> None:
        self.group.promote(self.creator, self.as_bob.member())
        before = expected_outline(self.group)
        self.group.promote(self.as_bob, self.alice_member)
        self.group.demote(self.as_bob, self.python.openid)
        self.group.remove(self.as_bob, self.creator.member())
        self.bob.tell(self.group.records_body(self.group.records))
        self.assertEqual(self.alice_sees(self.group), before)

    def test_a_removed_admin_gains_nothing_by_a_false_date(self) -> None:
        grant = self.group.promote(self.creator, self.as_bob.member())
        self.group.rename(self.as_bob, "Honest")
        removal = self.group.remove(self.creator, self.as_bob.member())
        self.python_shares(self.group, *self.group.records)
        dated = {"grant": grant.id, "clock": removal["clock"] - 1, "time": grant["time"]}
        self.group.rename(self.as_bob, "Backdated", **dated)
        self.group.add(self.as_bob, self.as_bob.member(2), **dated)
        self.group.remove(self.as_bob, self.alice_member, **dated)
        self.bob.tell(self.group.records_body(self.group.records))
        self.assertEqual(self.alice_sees(self.group), ("Honest", {self.python.openid: True, self.address: False}))

    def test_a_removed_admin_cannot_leave_in_the_creators_name(self) -> None:
        grant = self.group.promote(self.creator, self.as_bob.member())
        self.group.remove(self.creator, self.as_bob.member())
        self.python_shares(self.group, *self.group.records)
        before = self.alice_sees(self.group)
        impostor = replace(self.creator, keys=self.bob.keys)
        self.group.add(self.as_bob, impostor.member(2), grant=grant.id)
        self.group.leave(impostor, 2, kept=[])
        self.bob.tell(self.group.records_body(self.group.records))
        self.assertEqual(self.alice_sees(self.group), before)
        self.assert_agreed(self.group)

    def test_a_former_admin_cannot_take_their_acts_back_by_leaving(self) -> None:
        self.group.promote(self.creator, self.as_bob.member())
        self.group.add(self.as_bob, self.new_author("Carol").member())
        self.group.remove(self.creator, self.as_bob.member())
        self.python_shares(self.group, *self.group.records)
        before = self.alice_sees(self.group)
        self.bob.tell(self.group.records_body([self.group.leave(self.as_bob, kept=[])]))
        self.assertEqual(self.alice_sees(self.group), before)

    def test_a_record_of_another_group_counts_for_nothing(self) -> None:
        other = Group.create(self.creator, "Other", [self.alice_member, self.as_bob.member()])
        self.bob.tell(
            self.group.records_body([other.first, other.rename(self.creator, "X"), other.leave(self.creator)])
        )
        self.assert_agreed(self.group)
        self.assertEqual(len(self.alice.json("group", "list")), 1)

    def test_a_message_cannot_take_the_place_of_a_changes_notice(self) -> None:
        added = self.group.add(self.creator, self.new_author("Carol").member())
        self.python.deliver(replace(new_message("nothing to see", self.group.header()), id=f"chg_{added.id}"))
        self.python_shares(self.group, added)
        self.assert_agreed(self.group)
        self.assertIn("Carol", self.alice.run("history", self.group.id))

    def test_limits(self) -> None:
        self.python_shares(self.group, self.group.rename(self.creator, "陈" * 100, padding=""))
        spare = 60_000 - len(self.group.records[-1].text.encode())
        self.python_shares(self.group, self.group.rename(self.creator, "王" * 100, padding="x" * spare))
        self.python_shares(self.group, self.group.add(self.creator, self.new_author("王" * 100).member(1_000_000)))
        before = expected_outline(self.group)
        self.assertEqual(self.alice_sees(self.group), before)
        for record in [
            self.group.rename(self.creator, "大" * 100, padding="x" * (spare + 1)),
            self.group.rename(self.creator, "x" * 101),
            self.group.add(self.creator, self.new_author("Too often").member(1_000_001)),
            self.group.rename(self.creator, ""),
            self.group.add(self.creator, self.new_author("王" * 101).member()),
            self.group.add(self.creator, self.new_author("No seat").member(0)),
            self.group.add(self.creator, replace(self.new_author("No key").member(), identity="AAAA")),
            self.group.add(self.creator, replace(self.new_author("No address").member(), address=ESCAPES)),
            self.group.rename(self.creator, "Too late", clock=HIGHEST_CLOCK + milliseconds() + 600_000),
        ]:
            with self.subTest(record.text[-200:]):
                self.python_shares(self.group, record)
                self.assertEqual(self.alice_sees(self.group), before)

    def test_the_members_past_100_are_left_out(self) -> None:
        for _ in range(2):
            members = [self.new_author("Crowd").member() for _ in range(50)]
            self.python_shares(self.group, self.group.add(self.creator, *members))
        self.assertEqual(len(self.group.state.members), 100)
        self.assert_agreed(self.group)

    def test_names_with_escape_sequences_stay_text(self) -> None:
        self.python_shares(self.group, self.group.add(self.creator, self.new_author(f"Carol{ESCAPES}").member()))
        self.python_shares(self.group, self.group.rename(self.creator, f"Launch{ESCAPES}"))
        self.bob.tell(updates.name(f"Bob{ESCAPES}"), self.group.header())
        message = self.bob.write("hello", self.group.header())
        self.bob.tell(updates.react(updates.reference(message.id), "\x1b"), self.group.header())
        for command in [("check",), ("group", "list"), ("group", "show", self.group.id), ("history", self.group.id)]:
            printed = self.alice.run(*command)
            self.assertIn("Launch", printed)
            self.assertEqual(set(printed) & set("\x1b\x07\x9b\r\u202e"), set(), command)


class CreatorsPowers(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.alice.json("group", "create", "Launch", "Python")
        self.group = Group.of(records_in(self.python.messages()))

    def test_a_flood_of_records_does_not_make_a_member_unremovable(self) -> None:
        digest = self.group.state.digest
        flood = [self.group.rename(self.creator, "Mine", grant=self.group.first.id) for _ in range(MOST_RECORDS)]
        for start in range(0, MOST_RECORDS, 150):
            self.python.tell(Group(self.group.first).records_body(flood[start : start + 150], digest=digest))
        self.alice.json("check")
        self.alice.json("--yes", "group", "remove", self.group.id, "Python")
        self.assertEqual(self.alice_sees(self.group), ("Launch", {self.address: True}))

    def test_an_admin_cannot_fix_the_name_for_good(self) -> None:
        self.alice.json("group", "admin", self.group.id, "Python")
        self.group.learn(records_in(self.python.messages()))
        self.python_shares(self.group, self.group.rename(self.creator, "Stuck", clock=2**53 - 1))
        self.alice.json("check")
        self.assertEqual(self.alice.json("group", "rename", self.group.id, "Free")["name"], "Free")

    def test_the_highest_clock_does_not_take_the_creators_powers(self) -> None:
        group = self.group
        self.python.write("from the end of time", group.header(clock=2**53 - 1))
        self.alice.json("check")
        for name in "ABCDEFGH":
            self.assertEqual(self.alice.json("group", "rename", group.id, name)["name"], name)
        self.alice.json("group", "admin", group.id, "Python")
        self.alice.json("group", "admin", group.id, "Python", "--remove")
        self.assertEqual(self.alice_sees(group), ("H", {self.address: True, self.python.openid: False}))


class Impostors(GroupCase):
    def test_a_strangers_group_in_a_friends_name_is_no_more_than_a_request(self) -> None:
        stranger, as_stranger = self.new_member("Stranger")
        impostor = replace(self.creator, keys=stranger.keys)
        group = Group.create(impostor, "From your friend", [self.alice_member, as_stranger.member()])
        stranger.tell(group.records_body(group.records, fresh=True))
        stranger.write("trust me", group.header())
        [notice] = [message for message in self.alice.json("check") if message["contact"] == "Python"]
        self.assertIn("unverified", notice)
        self.assertEqual([each for each in self.alice.json("group", "list") if not each["request"]], [])
        self.assertNotIn(self.python.openid, [each["openid"] for each in self.alice.json("requests")])
        self.assertEqual(stranger.messages() + self.python.messages(), [])

    def test_a_false_key_for_a_third_person_does_not_replace_their_pin(self) -> None:
        self.alice_says("hello")
        self.introduce_python_falsely()
        self.alice_says("private")
        self.assertEqual([message.body for message in self.python.messages()], ["hello", "to all", "private"])
        self.assertFalse(self.alice.json("verify", "Python")["key_changed"])

    def test_a_false_key_that_the_hub_contradicts_raises_the_alarm(self) -> None:
        self.introduce_python_falsely()
        with self.assertRaisesRegex(AssertionError, "exited 75"):
            self.alice_says("private")
        trust = self.alice.json("verify", "Python")
        expected = safety_number(self.python.keys.identity, self.python.their_card.identity)
        self.assertEqual((trust["safety_number"], trust["key_changed"]), (expected, True))
        # What was for the group has gone to the adder's key.
        self.python.agent.fetch()
        self.alice.json("--yes", "verify", "Python", "--accept-new-key")
        self.alice.json("check")
        self.assertIn("private", [message.body for message in self.python.messages()])

    def introduce_python_falsely(self) -> None:
        bob, as_bob = self.new_member("Bob")
        self.alice.json("add", "Bob", bob.openid)
        false = replace(self.creator, keys=Keys.generate(current_period()))
        group = Group.create(as_bob, "Launch", [self.alice_member, false.member()])
        card = Card.make(false.keys, false.address, current_period())
        bob.tell(group.records_body(group.records, fresh=True))
        bob.tell(cards_body({false.address: b64(bytes(card))}), group.header())
        self.alice.json("check")
        self.alice.json("send", "Launch", "to all")
