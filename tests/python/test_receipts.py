"""Receipts, and the repair of messages that the server lost."""

from support.case import CaseWithCards


class Receipts(CaseWithCards):
    def test_a_receipt_from_python_makes_a_message_delivered(self) -> None:
        self.alice_says("one")
        self.python.receive()
        self.alice_says("two")
        self.python.send(self.python.ledger.receipt())
        self.assertEqual(self.alice_receipts(), [None, None])
        self.assertEqual(self.alice_reads(), [])
        self.assertEqual(self.alice_receipts(), ["delivered", None])

    def test_the_binary_confirms_what_it_has_received(self) -> None:
        self.python.say("one")
        last = self.python.say("two")
        self.assertEqual(self.alice_reads(), ["one", "two"])
        receipt = self.python.receive()[0].letter
        self.assertEqual((receipt.have, receipt.seen), ([(0, last.stamp)], last.stamp))
        self.assertEqual((receipt.last, self.python.ledger.have), (0, []))

    def test_python_repairs_a_gap_that_the_binary_shows(self) -> None:
        first = self.python.say("one")
        lost = self.python.ledger.write("丢了")
        third = self.python.say("three")
        self.assertEqual(self.alice_reads(), ["one", "three"])
        gap = self.python.receive()[-1]
        self.assertEqual(gap.letter.have, [(0, first.stamp), (lost.stamp, third.stamp)])

        repair = self.python.ledger.repair(gap.letter)
        self.assertEqual(repair.messages, lost.messages)
        self.python.send(repair)
        self.assertEqual(self.alice_reads(), ["丢了"])
        receipt = self.python.receive()[-1]
        self.assertEqual(receipt.letter.have, [(0, third.stamp)])

    def test_the_binary_learns_from_last_that_the_latest_message_is_lost(self) -> None:
        self.python.ledger.write("丢了")
        self.python.send(self.python.ledger.receipt())
        self.assertEqual(self.alice_reads(), [])
        [gap] = self.python.receive()
        self.python.send(self.python.ledger.repair(gap.letter))
        self.assertEqual(self.alice_reads(), ["丢了"])

    def test_the_binary_repairs_a_gap_that_python_shows(self) -> None:
        self.alice_says("one")
        self.python.receive()
        lost = self.alice_says("丢了")
        self.python.agent.fetch()
        self.alice_says("three")
        [third] = self.python.receive()
        (_, before), (number, _) = self.python.ledger.have

        self.python.send(self.python.ledger.receipt())
        self.assertEqual(self.alice_reads(), [])
        [repair] = self.python.receive()
        [message] = repair.letter.messages
        self.assertEqual((message.id, message.body), (lost["id"], "丢了"))
        self.assertEqual((message.previous, message.number), (before, number))
        self.assertEqual(self.python.ledger.have, [(0, third.letter.stamp)])

        self.python.send(self.python.ledger.receipt())
        self.assertEqual(self.alice_reads(), [])
        self.assertEqual(self.alice_receipts(), ["delivered"] * 3)

    def test_ask_brings_a_message_that_nothing_came_after(self) -> None:
        lost = self.alice_says("丢了")
        self.python.agent.fetch()
        self.python.send(self.python.ledger.receipt(ask=True))
        self.assertEqual(self.alice_reads(), [])
        messages = [message for arrival in self.python.receive() for message in arrival.letter.messages]
        self.assertEqual([(message.id, message.body) for message in messages], [(lost["id"], "丢了")])
