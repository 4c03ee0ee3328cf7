"""Envelopes to other keys than that of the current period."""

from sealing import envelopes
from sealing.cards import Card
from sealing.envelopes import FALLBACK_PERIOD, PERIODS_AHEAD
from sealing.keys import current_period
from support.case import CaseWithCards


class Periods(CaseWithCards):
    def test_the_binary_seals_to_the_fallback_key_of_an_expired_card(self) -> None:
        self.assert_sealed_to(FALLBACK_PERIOD, card_period=current_period() - 1)

    def test_the_binary_seals_to_the_rotating_key_of_a_card_that_is_ahead(self) -> None:
        self.assert_sealed_to(current_period() + 1, card_period=current_period() + 1)

    def test_the_binary_opens_an_envelope_to_its_fallback_key(self) -> None:
        # The binary publishes only current cards, so it is Python's clock that makes this one expired.
        card = self.python.their_card
        self.assertEqual(self.send("晚到的信", card, period_now=card.period + 1), FALLBACK_PERIOD)
        self.assertEqual(self.alice_reads(), ["晚到的信"])

    def test_the_binary_opens_envelopes_to_later_periods_up_to_the_limit(self) -> None:
        for ahead in (1, 7, PERIODS_AHEAD, PERIODS_AHEAD + 1):
            card = Card.make(self.alice_keys(), self.address, current_period() + ahead)
            self.assertEqual(self.send(f"{ahead} ahead", card, current_period()), card.period)
        self.assertEqual(self.alice_reads(), ["1 ahead", "7 ahead", "400 ahead"])

    def assert_sealed_to(self, period: int, card_period: int) -> None:
        self.python.agent.publish_card(self.python.card(card_period))
        self.alice_says("你好")
        [arrival] = self.python.receive()
        self.assertEqual((arrival.period, arrival.letter.held), (period, card_period))
        self.assertEqual(arrival.letter.messages[0].body, "你好")

    def send(self, text: str, card: Card, period_now: int) -> int:
        """Gives the period in the envelope's header."""
        letter = bytes(self.python.ledger.write(text))
        envelope = envelopes.seal(self.python.keys, self.python.openid, card, letter, period_now)
        self.python.post(envelope)
        return int.from_bytes(envelope[5:9], "big")
