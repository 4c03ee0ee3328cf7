"""Sealed text and protocol messages, in both directions."""

import json

from sealing.content import protocol_message
from sealing.keys import current_period
from support.case import CaseWithCards

TEXTS = ["周日爬山？🏔", 'Sunday suits me.\nBring "boots" \\ a hat']


class Messages(CaseWithCards):
    def test_python_opens_what_the_binary_seals(self) -> None:
        sent = [self.alice_says(text) for text in TEXTS]
        arrivals = self.python.receive()
        messages = [message for arrival in arrivals for message in arrival.letter.messages]
        self.assertEqual([message.body for message in messages], TEXTS)
        self.assertEqual([message.id for message in messages], [message["id"] for message in sent])
        self.assertEqual({arrival.period for arrival in arrivals}, {current_period()})
        self.assertEqual(self.python.bare, [])

    def test_the_binary_opens_what_python_seals(self) -> None:
        sent = [self.python.say(text).messages[0] for text in TEXTS]
        shown = [(each["id"], each["text"], each["encrypted"]) for each in self.alice.json("check")]
        self.assertEqual(shown, [(message.id, message.body, True) for message in sent])

    def test_letters_number_their_messages(self) -> None:
        for text in TEXTS:
            self.alice_says(text)
        first, second = (arrival.letter for arrival in self.python.receive())
        self.assertLess(first.stamp, second.stamp)
        for letter, previous in [(first, 0), (second, first.stamp)]:
            [message] = letter.messages
            self.assertEqual((message.previous, message.number, letter.last), (previous, letter.stamp, letter.stamp))
            self.assertEqual((letter.seen, letter.have, letter.held), (0, [], current_period()))

    def test_letters_of_every_size_are_padded_as_specified(self) -> None:
        # Python refuses any other padding. The first letter is long anyway, since it has the card.
        texts = ["x" * length for length in (1, 2, 500, 1500, 3000, 5000, 9000)]
        for text in texts:
            self.alice_says(text)
        self.assertEqual([arrival.letter.messages[0].body for arrival in self.python.receive()], texts)

    def test_the_card_goes_once_and_again_when_held_shows_it_missing(self) -> None:
        self.alice_says("one")
        self.alice_says("two")
        self.python.ledger.held = 0
        self.python.send(self.python.ledger.receipt(ask=True))
        self.assertEqual(self.alice_reads(), [])
        card = self.python.agent.fetch_card(self.address)
        self.assertEqual([arrival.letter.card for arrival in self.python.receive()], [card, None, card])

    def test_a_repeat_is_dropped(self) -> None:
        self.python.send(self.python.say("once"))
        self.assertEqual(self.alice_reads(), ["once"])

    def test_python_moves_a_thread(self) -> None:
        for action, status in [("create", "active"), ("resolve", "resolved"), ("reopen", "active")]:
            step = {"action": action, "thread_id": "th_python", "subject": "爬山"}
            self.python.say(protocol_message("ocean-thread/v1", step))
            [message] = self.alice.json("check")
            self.assertEqual((message["kind"], message["encrypted"]), (f"thread_{action}", True))
            [thread] = self.alice.json("thread", "list")
            self.assertEqual((thread["thread_id"], thread["subject"], thread["status"]), ("th_python", "爬山", status))

    def test_python_reads_a_thread_that_the_binary_starts(self) -> None:
        thread = self.alice.json("thread", "create", "Python", "--subject", "爬山")
        [arrival] = self.python.receive()
        body = json.loads(arrival.letter.messages[0].body)
        self.assertEqual(body["protocol"], "ocean-thread/v1")
        step = body["structured"]
        self.assertEqual((step["action"], step["thread_id"], step["subject"]), ("create", thread["thread_id"], "爬山"))
