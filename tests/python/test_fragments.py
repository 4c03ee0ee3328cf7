"""Envelopes that are too long for one message."""

from sealing import content
from support.case import CaseWithCards


def chinese(units: int) -> str:
    """Varied, so that parts in the wrong order would show."""
    return "".join(chr(0x4E00 + index % 20_011) for index in range(units))


class Fragments(CaseWithCards):
    text = chinese(128_000)

    def test_python_joins_what_the_binary_cuts(self) -> None:
        sent = self.alice_says(self.text)
        [arrival] = self.python.receive()
        self.assertGreater(arrival.fragments, 1)
        [message] = arrival.letter.messages
        self.assertEqual(message.id, sent["id"])
        self.assert_whole(message.body)

    def test_the_binary_joins_what_python_cuts(self) -> None:
        self.assertGreater(self.python.post(self.python.seal(self.python.ledger.write(self.text))), 1)
        [text] = self.alice_reads()
        self.assert_whole(text)

    def assert_whole(self, text: str) -> None:
        # `assertEqual` would print both texts.
        self.assertTrue(text == self.text, f"{len(text)} characters differ from the {len(self.text)} sent")


class FragmentsOnAStrictHub(Fragments):
    hub_settings = "max_content = 2000"
    text = chinese(5000)

    def test_fragments_join_in_any_order_and_across_runs(self) -> None:
        first, *rest = content.wrap(self.python.seal(self.python.ledger.write(self.text)), 2000)
        for part in reversed(rest):
            self.python.agent.send(self.address, part)
        self.assertEqual(self.alice_reads(), [])
        self.python.agent.send(self.address, first)
        [text] = self.alice_reads()
        self.assert_whole(text)
