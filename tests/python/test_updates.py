"""Replies, edits, deletions, reactions, read receipts and timers between two people, in both directions."""

import json
import time
from dataclasses import replace

from conversing import updates
from conversing.updates import reference
from sealing.content import protocol_message
from sealing.encoding import Json
from sealing.ledger import milliseconds, new_message
from support.case import CaseWithCards
from support.user import PATIENCE_SECONDS


class FromPython(CaseWithCards):
    def test_a_reply(self) -> None:
        question = self.alice_says("几点？")["id"]
        answer = self.python.write("八点", {"reply_to": reference(question, self.address)})
        self.python.write("sharp", {"reply_to": reference(answer.id), "forwarded": True})
        self.assertEqual(self.alice_shows("reply_to"), [None, question, answer.id])
        self.assertEqual(self.alice_shows("forwarded"), [False, False, True])

    def test_the_edit_with_the_highest_time_wins(self) -> None:
        message = self.python.write("七点")
        self.python.tell(updates.edit(message.id, "九点", at=message.time + 2))
        self.python.tell(updates.edit(message.id, "八点", at=message.time + 1))
        self.assertEqual(self.alice_shows("text"), ["九点"])
        self.assertEqual(self.alice_shows("edited"), [True])

    def test_an_edited_reply_stays_in_its_thread(self) -> None:
        step = {"action": "reply", "thread_id": "th_python", "subject": "爬山", "payload": {"text": "七点"}}
        message = self.python.write(protocol_message("ocean-thread/v1", step))
        self.python.tell(updates.edit(message.id, "八点"))
        self.assertEqual(self.alice_shows("text"), ["八点"])
        self.assertEqual(self.alice_shows("thread_id"), ["th_python"])

    def test_a_deletion_is_for_good(self) -> None:
        question = self.alice_says("几点？")["id"]
        message = self.python.write("八点", {"reply_to": reference(question, self.address)})
        self.python.tell(updates.react(reference(message.id), "👍"))
        self.python.tell(updates.delete(message.id))
        self.python.tell(updates.edit(message.id, "back again"))
        self.python.tell(updates.react(reference(message.id), "🎉"))
        for field, value in [("deleted", True), ("text", ""), ("reply_to", None), ("reactions", [])]:
            self.assertEqual(self.alice_shows(field)[1], value, field)

    def test_a_reaction_is_given_and_taken_back(self) -> None:
        message = reference(self.alice_says("八点")["id"], self.address)
        now = milliseconds()
        self.python.tell(updates.react(message, "👍", at=now))
        self.assertEqual(self.alice_reads(), [])
        self.assertEqual(self.alice_shows("reactions"), [[{"emoji": "👍", "by": [self.python.openid]}]])
        self.python.tell(updates.react(message, "👍", on=False, at=now + 2))
        self.python.tell(updates.react(message, "👍", at=now + 1))
        self.assertEqual(self.alice_shows("reactions"), [[]])

    def test_a_read_receipt_covers_the_earlier_messages(self) -> None:
        _, second, _ = (self.alice_says(text)["id"] for text in ["one", "two", "three"])
        self.python.receive()
        self.python.deliver(new_message(updates.read(second), aside=True), numbered=False)
        self.assertEqual(self.alice_shows("receipt"), ["read", "read", "delivered"])

    def test_of_two_timers_set_at_once_the_longer_wins(self) -> None:
        now = milliseconds()
        for set_at, seconds in [(now, 60), (now, 3600), (now, 600), (now - 1, 86_400)]:
            self.python.write("a new timer", {"timer": {"set_at": set_at, "seconds": seconds}})
        self.alice.json("check")
        self.assertEqual(self.alice_says("for an hour")["lifetime"], 3600)

    def test_a_message_disappears_and_is_not_stored_again(self) -> None:
        self.python.write("gone soon", {"lifetime": 1})
        self.assertEqual(self.alice_reads(), ["gone soon"])
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.alice_shows("text"):
            self.assertLess(time.monotonic(), deadline)
        self.python.send(replace(self.python.ledger.receipt(), messages=self.python.ledger.written))
        self.assertEqual(self.alice_shows("text"), [])

    def test_a_repeat_comes_as_it_is_now(self) -> None:
        self.python.deliver(replace(new_message("八点"), edited=milliseconds()))
        self.python.tell("")
        self.python.deliver(replace(new_message(""), deleted=True))
        self.assertEqual(self.alice_shows("text"), ["八点", ""])
        self.assertEqual(self.alice_shows("edited"), [True, False])
        self.assertEqual(self.alice_shows("deleted"), [False, True])

    def test_an_answer_moves_below_its_late_question(self) -> None:
        question = new_message("question")
        late = self.python.ledger.carry(question)
        answer = self.python.write("answer", {"reply_to": reference(question.id)})
        self.python.write("unrelated")
        self.python.write("afterthought", {"after": [answer.id]})
        self.assertEqual(self.alice_shows("text"), ["answer", "unrelated", "afterthought"])
        self.python.send(late)
        self.assertEqual(self.alice_shows("text"), ["unrelated", "question", "answer", "afterthought"])


class FromTheBinary(CaseWithCards):
    def test_a_reply(self) -> None:
        question = self.python.write("几点？")
        self.alice_reads()
        self.alice.json("send", "Python", "八点", "--reply-to", question.id)
        [answer] = [message for message in self.python.messages() if not message.aside]
        self.assertEqual(answer.body, "八点")
        answered = reference(question.id, self.python.openid)
        self.assertEqual(answer.header, {"after": [question.id], "reply_to": answered, "automatic": False})

    def test_an_edit_and_a_deletion(self) -> None:
        sent = self.alice_says("七点")["id"]
        self.alice.json("edit", sent, "八点")
        self.alice.json("edit", sent, "九点")
        self.alice.json("delete", sent)
        first, second, deletion = self.numbered_updates()
        self.assertEqual(first, json.loads(updates.edit(sent, "八点", first["at"])))
        self.assertEqual(second, json.loads(updates.edit(sent, "九点", second["at"])))
        self.assertLess(first["at"], second["at"])
        self.assertEqual(deletion, json.loads(updates.delete(sent)))

    def test_a_reaction(self) -> None:
        message = self.python.write("八点")
        self.alice_reads()
        self.alice.json("react", message.id, "👍")
        self.alice.json("react", message.id, "👍", "--remove")
        given, taken = self.numbered_updates()
        named = reference(message.id, self.python.openid)
        self.assertEqual(given, json.loads(updates.react(named, "👍", True, given["at"])))
        self.assertEqual(taken, json.loads(updates.react(named, "👍", False, taken["at"])))
        self.assertLess(given["at"], taken["at"])

    def test_a_read_receipt_names_the_latest_message_and_has_no_number(self) -> None:
        self.python.write("one")
        latest = self.python.write("two")
        self.alice_reads()
        [receipt] = self.python.messages()
        self.assertEqual(json.loads(receipt.body), json.loads(updates.read(latest.id)))
        self.assertEqual((receipt.aside, receipt.number), (True, 0))

    def test_a_timer_outdoes_one_from_a_clock_that_is_ahead(self) -> None:
        ahead = milliseconds() + 600_000
        self.python.write("a minute", {"timer": {"set_at": ahead, "seconds": 60}})
        self.alice.json("check")
        self.alice.json("disappear", "Python", "1h")
        self.alice_says("for an hour")
        notice, text = (message for message in self.python.messages() if not message.aside)
        self.assertEqual(notice.header["timer"], {"set_at": ahead + 1, "seconds": 3600})
        self.assertEqual(text.header["lifetime"], 3600)

    def test_a_new_name(self) -> None:
        self.alice_says("hello")
        self.alice.json("set-name", "小陈")
        [update] = self.numbered_updates()
        self.assertEqual(update, json.loads(updates.name("小陈", update["at"])))

    def test_a_repeat_goes_as_it_is_now(self) -> None:
        edited = self.alice_says("old words")["id"]
        deleted = self.alice_says("regretted words")["id"]
        self.alice.json("edit", edited, "other words")
        self.alice.json("edit", edited, "new words")
        self.alice.json("edit", deleted, "more regretted words")
        self.alice.json("delete", deleted)
        self.python.agent.fetch()
        self.python.send(self.python.ledger.receipt(ask=True))
        self.alice_reads()
        first, second, *asides = self.python.messages()
        self.assertEqual((first.id, first.body, first.edited > 0), (edited, "new words", True))
        self.assertEqual((second.id, second.body, second.deleted), (deleted, "", True))
        self.assertEqual([asides[0].body, asides[2].body], ["", ""])
        self.assertEqual(self.python.ledger.have, [(0, asides[-1].number)])

    def numbered_updates(self) -> list[Json]:
        return [json.loads(message.body) for message in self.python.messages() if message.aside and message.number]
