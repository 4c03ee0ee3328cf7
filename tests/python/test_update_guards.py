"""Updates and headers that Ocean Chat itself never writes."""

from conversing import updates
from conversing.updates import reference
from sealing.content import protocol_message
from sealing.encoding import Json
from sealing.ledger import new_message
from support.case import CaseThatGoesOn

LARGEST_NUMBER = 2**53 - 1
LONGEST_LIFETIME = 31_622_400


class Updates(CaseThatGoesOn):
    def test_updates_wait_for_their_messages(self) -> None:
        edited, deleted, liked = (new_message(text) for text in ["七点", "regretted", "liked"])
        self.python.tell(updates.edit(edited.id, "九点", at=edited.time + 2))
        self.python.tell(updates.edit(edited.id, "八点", at=edited.time + 1))
        self.python.tell(updates.delete(deleted.id))
        self.python.tell(updates.edit(deleted.id, "back again"))
        self.python.tell(updates.react(reference(liked.id), "👍"))
        self.assertEqual(self.alice_shows("text"), [])
        for message in [edited, deleted, liked]:
            self.python.deliver(message)
        self.assertEqual([text for text in self.alice_reads() if text], ["九点", "liked"])
        self.assertEqual(self.alice_shows("deleted"), [False, True, False])
        self.assertEqual(self.alice_shows("reactions"), [[], [], [{"emoji": "👍", "by": [self.python.openid]}]])

    def test_the_recipients_message_cannot_be_changed(self) -> None:
        hers = self.alice_says("mine")["id"]
        self.python.tell(updates.edit(hers, "forged"))
        self.python.tell(updates.delete(hers))
        self.python.tell(updates.react(reference(hers), "👍"))
        self.assertEqual(self.alice_shows("text"), ["mine"])
        self.assertEqual(self.alice_shows("reactions"), [[]])

    def test_an_edit_cannot_turn_text_into_a_protocol_message(self) -> None:
        step = protocol_message("ocean-thread/v1", {"action": "create", "thread_id": "th_python", "subject": "爬山"})
        self.python.tell(updates.edit(self.python.write("text").id, step))
        self.assertEqual(self.alice_shows("text"), [step])
        self.assertEqual(self.alice.json("thread", "list"), [])

    def test_a_reaction_is_one_grapheme_of_at_most_64_bytes(self) -> None:
        message = reference(self.python.write("text").id)
        longest = "é" + "\u0301" * 31
        for emoji in ["", "👍👍", "ok", "\x1b[2J", longest + "\u0301", longest]:
            self.python.tell(updates.react(message, emoji))
        self.assertEqual(self.alice_shows("reactions"), [[{"emoji": longest, "by": [self.python.openid]}]])

    def test_one_person_has_at_most_20_reactions_on_a_message(self) -> None:
        message = reference(self.python.write("text").id)
        for offset in range(21):
            self.python.tell(updates.react(message, chr(ord("😀") + offset)))
        [reactions] = self.alice_shows("reactions")
        self.assertEqual(len(reactions), 20)

    def test_an_aside_that_makes_no_sense_is_confirmed_and_shows_nothing(self) -> None:
        for body in ["words", "[]", '{"update":"pin"}', '{"update":"edit"}', '{"update":"delete","id":7}', "[" * 9000]:
            self.python.tell(body)
        self.assertEqual(self.alice_reads(), [])
        self.assertEqual(self.alice.json("history", "Python"), [])
        self.assertEqual(self.python.receive()[-1].letter.have, [(0, self.python.ledger.last)])

    def test_a_timer_from_the_end_of_time_can_be_turned_off(self) -> None:
        self.python.write("a minute", {"timer": {"set_at": LARGEST_NUMBER, "seconds": 60}})
        self.alice.json("check")
        self.alice.json("disappear", "Python", "off")
        self.assertNotIn("lifetime", self.alice_says("for good"))
        [timer] = [message.header["timer"] for message in self.python.messages() if "timer" in message.header]
        self.assertLessEqual(timer["set_at"], LARGEST_NUMBER)

    def test_messages_that_follow_each_other_in_a_circle_all_show(self) -> None:
        first, second = new_message("first"), new_message("second")
        first.header.update(after=[first.id, second.id], reply_to=reference(first.id))
        second.header.update(after=[first.id])
        self.python.deliver(first)
        self.python.deliver(second)
        self.assertCountEqual(self.alice_shows("text"), ["first", "second"])


class Headers(CaseThatGoesOn):
    def test_at_their_limits(self) -> None:
        headers: list[Json] = [
            {"after": [letter * 64 for letter in "abcd"]},
            {"mentions": [self.address] * 100},
            {"lifetime": LONGEST_LIFETIME},
            {"reply_to": reference("x" * 64, "anyone")},
            {"from_a_later_version": {"is": "ignored"}},
        ]
        for header in headers:
            with self.subTest(header):
                self.python.write("fits", header)
                self.assertEqual(self.alice_reads(), ["fits"])

    def test_past_their_limits(self) -> None:
        before = self.python.say("fits")
        self.alice_reads()
        headers: list[Json] = [
            {"after": list("abcde")},
            {"after": ["x" * 65]},
            {"mentions": [self.address] * 101},
            {"mentions": ["x" * 5000]},
            {"lifetime": 0},
            {"lifetime": -1},
            {"lifetime": LONGEST_LIFETIME + 1},
            {"reply_to": reference("\x1b[2J")},
            {"reply_to": "msg_1"},
            {"timer": {"set_at": 1, "seconds": LONGEST_LIFETIME + 1}},
            {"timer": {"set_at": LARGEST_NUMBER + 1, "seconds": 60}},
            {"group": {"id": "../x", "seat": 1, "clock": 1, "time": 1, "digest": "0" * 32}},
        ]
        for header in headers:
            with self.subTest(header):
                self.python.write("does not fit", header)
                self.assertEqual(self.alice_reads(), [])
        self.assertEqual({message["kind"] for message in self.alice.json("history", "Python")[1:]}, {"unreadable"})
        self.assertEqual(self.python.receive()[-1].letter.have, [(0, before.stamp)])
