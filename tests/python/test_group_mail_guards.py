"""Messages and updates in a group that Ocean Chat itself never writes."""

from dataclasses import replace

from conversing import updates
from conversing.updates import reference
from sealing.content import protocol_message
from sealing.encoding import compact
from sealing.ledger import milliseconds, new_message
from support.groups import GroupCase, records_in


class Mail(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.bob, self.as_bob = self.new_member("Bob")
        self.group = self.python_creates(self.as_bob.member())
        self.alice.json("check")

    def test_updates_wait_for_another_members_message(self) -> None:
        edited, deleted = (new_message(text, self.group.header()) for text in ["七点", "regretted"])
        self.python.tell(updates.edit(edited.id, "八点"), self.group.header())
        self.python.tell(updates.delete(deleted.id), self.group.header())
        self.bob.tell(updates.react(reference(edited.id, self.python.openid), "👍"), self.group.header())
        self.assertEqual(self.texts(), [])
        self.python.deliver(edited)
        self.python.deliver(deleted)
        self.assertEqual(self.texts(), ["八点", ""])
        self.assertEqual(self.alice_shows("reactions", "Launch"), [[{"emoji": "👍", "by": [self.bob.openid]}], []])

    def test_nobody_changes_anothers_message_before_or_after_it_comes(self) -> None:
        hers = self.alice.json("send", "Launch", "hers")["id"]
        early = self.python.write("early", self.group.header())
        late = new_message("late", self.group.header())
        for target in [hers, early.id, late.id]:
            self.bob.tell(updates.edit(target, "forged"), self.group.header())
            self.bob.tell(updates.delete(target), self.group.header())
        self.python.deliver(late)
        self.assertEqual(self.texts(), ["hers", "early", "late"])

    def test_nobody_takes_back_anothers_reaction(self) -> None:
        message = reference(self.alice.json("send", "Launch", "hers")["id"], self.address)
        self.python.tell(updates.react(message, "👍"), self.group.header())
        self.bob.tell(updates.react(message, "👍", on=False), self.group.header())
        self.assertEqual(self.alice_shows("reactions", "Launch"), [[{"emoji": "👍", "by": [self.python.openid]}]])

    def test_an_update_stays_in_its_conversation(self) -> None:
        private = self.python.write("private")
        public = self.python.write("public", self.group.header())
        self.python.tell(updates.edit(private.id, "moved"), self.group.header())
        self.python.tell(updates.edit(public.id, "moved"))
        self.bob.tell(updates.react(reference(private.id, self.python.openid), "👀"), self.group.header())
        self.assertEqual(self.texts(), ["public"])
        self.assertEqual((self.alice_shows("text"), self.alice_shows("reactions")), (["private"], [[]]))

    def test_a_reused_id_neither_hides_nor_captures_the_original(self) -> None:
        original = new_message("original", self.group.header())
        self.bob.deliver(replace(original, body="copy"))
        self.python.deliver(original)
        self.python.tell(updates.react(reference(original.id), "👍"), self.group.header())
        self.assertEqual(self.texts(), ["copy", "original"])
        self.assertEqual([len(each) for each in self.alice_shows("reactions", "Launch")], [0, 1])
        self.bob.tell(updates.delete(original.id), self.group.header())
        self.assertEqual(self.texts(), ["", "original"])

    def test_the_user_still_edits_a_message_whose_id_was_reused(self) -> None:
        hers = self.alice.json("send", "Launch", "七点")["id"]
        self.bob.deliver(replace(new_message("copy", self.group.header()), id=hers))
        self.assertEqual(self.texts(), ["七点", "copy"])
        self.alice.json("edit", hers, "八点")
        self.assertEqual(self.texts(), ["八点", "copy"])

    def test_a_stranger_is_not_heard_and_learns_no_records(self) -> None:
        hers = self.alice.json("send", "Launch", "hers")["id"]
        stranger = self.new_peer()
        stranger.write("let me in", self.group.header(digest="0" * 32))
        stranger.tell(updates.react(reference(hers, self.address), "👍"), self.group.header())
        stranger.tell(updates.timer(1, milliseconds()), self.group.header())
        stranger.tell(self.group.records_body([], digest="1" * 32))
        self.assertEqual(self.alice_shows("reactions", "Launch"), [[]])
        self.assertNotIn("lifetime", self.alice.json("send", "Launch", "for good"))
        self.assertEqual(records_in(stranger.messages()), [])

    def test_a_seat_that_was_never_offered_is_not_heard(self) -> None:
        self.bob.write("from seat 2", self.group.header(2))
        self.assertEqual(self.texts(), [])

    def test_a_removed_member_is_heard_only_from_before(self) -> None:
        before = self.group.header()
        removal = self.group.remove(self.creator, self.as_bob.member())
        after = self.group.header(time=removal["time"] + 1)
        self.bob.write("overtook the removal", after)
        self.assertEqual(self.texts(), ["overtook the removal"])
        self.bob.write("before", before)
        self.python_shares(self.group, removal)
        self.alice.json("check")
        self.bob.write("after", after)
        self.bob.write("backdated", before)
        self.assertEqual(self.alice_reads(), [])
        self.assertEqual(self.texts(), ["before"])

    def test_a_removed_member_cannot_set_the_timer_with_a_false_date(self) -> None:
        before = self.group.header()
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        self.alice.json("check")
        self.bob.write("a second", before | {"timer": {"set_at": milliseconds(), "seconds": 1}})
        self.bob.tell(updates.timer(2, milliseconds()), before)
        self.alice.json("check")
        self.assertIsNone(self.alice.json("send", "Launch", "for good").get("lifetime"))

    def test_a_removed_member_learns_nothing_new_by_asking(self) -> None:
        before = self.group.header()
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        renamed = self.group.rename(self.creator, "Secret")
        self.python_shares(self.group, renamed)
        self.bob.write("anyone?", before)
        self.bob.tell(self.group.records_body([], digest="0" * 32))
        self.alice.json("check")
        self.assertNotIn(renamed, records_in(self.bob.messages()))

    def test_a_meeting_is_a_protocol_that_is_not_known(self) -> None:
        proposal = {"type": "proposal", "payload": {"time": "2099-01-01T19:00:00+08:00", "location": "Café"}}
        self.python.write(protocol_message("ocean-date/negotiate/v1", proposal), self.group.header())
        self.assertEqual(
            [(each["kind"], each["group"]) for each in self.alice.json("check")], [("protocol", self.group.id)]
        )
        self.assertEqual(self.alice.json("meetings"), [])

    def test_a_status_is_nothing_as_an_aside_and_text_otherwise(self) -> None:
        status = compact({"type": "status", "status": "typing_start", "content": ""})
        self.python.deliver(new_message(status, self.group.header(), aside=True), numbered=False)
        self.assertEqual(self.texts(), [])
        self.python.write(status, self.group.header())
        self.assertEqual(self.texts(), [status])

    def texts(self) -> list[str]:
        return self.alice_shows("text", self.group.id)
