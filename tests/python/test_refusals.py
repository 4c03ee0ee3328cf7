"""Envelopes that were not meant for this conversation, or were changed on the way."""

from sealing import envelopes
from sealing.keys import Keys, current_period
from support.case import CaseWithCards

SECRET = "not for this conversation"


class Refusals(CaseWithCards):
    def setUp(self) -> None:
        super().setUp()
        self.letter = bytes(self.python.ledger.write(SECRET))

    def test_sealed_to_us_but_signed_for_another_identity(self) -> None:
        other = Keys.generate(current_period()).identity
        inside = envelopes.signed_for(self.python.keys, self.python.openid, other, self.letter)
        self.assert_shows_nothing(envelopes.encrypt(inside, self.python.their_card, current_period()))

    def test_sealed_as_from_another_address(self) -> None:
        other, card = self.python.agent.new_openid(), self.python.their_card
        self.assert_shows_nothing(envelopes.seal(self.python.keys, other, card, self.letter, current_period()))

    def test_sealed_and_then_changed(self) -> None:
        card = self.python.their_card
        envelope = envelopes.seal(self.python.keys, self.python.openid, card, self.letter, current_period())
        self.assert_shows_nothing(envelope[:-1] + bytes([envelope[-1] ^ 1]))

    def test_signed_for_another_address(self) -> None:
        other = self.python.agent.new_openid()
        self.assert_shows_nothing(envelopes.sign(self.python.keys, self.python.openid, other, self.letter))

    def test_signed_for_another_address_and_then_readdressed(self) -> None:
        other = self.python.agent.new_openid()
        self.assertEqual(len(other), len(self.address))
        envelope = envelopes.sign(self.python.keys, self.python.openid, other, self.letter)
        self.assert_shows_nothing(envelope.replace(other.encode(), self.address.encode()))

    def test_signed_as_from_another_address(self) -> None:
        other = self.python.agent.new_openid()
        self.assert_shows_nothing(envelopes.sign(self.python.keys, other, self.address, self.letter))

    def assert_shows_nothing(self, envelope: bytes) -> None:
        self.python.post(envelope)
        self.assertEqual(self.alice_reads(), [])
        # History may note that something would not open, but has none of its words.
        self.assertEqual([each for each in self.alice.json("history", "Python") if each["text"]], [])

        # The same letter shows from a proper envelope of the same kind, so the refusal was not the letter's fault.
        keys, sender = self.python.keys, self.python.openid
        if envelope.startswith(envelopes.SEALED):
            self.python.post(envelopes.seal(keys, sender, self.python.their_card, self.letter, current_period()))
        else:
            self.python.post(envelopes.sign(keys, sender, self.address, self.letter))
        self.assertEqual([message["text"] for message in self.alice.json("check")], [SECRET])
