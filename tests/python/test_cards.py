"""Cards on the hub, and the safety number that comes of them."""

from dataclasses import replace

from sealing.cards import Card
from sealing.encoding import Refused, b64, from_b64
from sealing.keys import current_period, safety_number
from support.case import Case


class Cards(Case):
    def test_python_verifies_the_card_and_makes_the_same_from_the_same_keys(self) -> None:
        published = from_b64(self.python.agent.fetch_card(self.address))
        card = Card.read(published, self.address)
        self.assertEqual(card.period, current_period())
        self.assertEqual(published, bytes(Card.make(self.alice_keys(), self.address, card.period)))
        with self.assertRaisesRegex(Refused, "signature"):
            Card.read(published, self.python.openid)

    def test_the_binary_verifies_the_card_and_shows_the_same_safety_number(self) -> None:
        self.python.agent.publish_card(self.python.card())
        self.python.fetch_card()
        self.assertTrue(self.alice_says("hello")["encrypted"])
        number = safety_number(self.python.keys.identity, self.python.their_card.identity)
        expected = {"encrypted": True, "safety_number": number, "verified": False, "key_changed": False}
        self.assertEqual(self.alice.json("verify", "Python"), expected)

    def test_a_card_for_another_address_is_not_used(self) -> None:
        self.assert_unused(Card.make(self.python.keys, self.python.agent.new_openid(), current_period()))

    def test_a_card_of_small_order_is_not_used(self) -> None:
        # With the neutral point as key and as R, and S = 0, RFC 8032 accepts a signature of anything.
        neutral = (1).to_bytes(32, "little")
        card = Card.make(self.python.keys, self.python.openid, current_period())
        self.assert_unused(replace(card, identity=neutral, signature=neutral + bytes(32)))

    def assert_unused(self, card: Card) -> None:
        with self.assertRaises(Refused):
            Card.read(bytes(card), self.python.openid)
        self.python.agent.publish_card(b64(bytes(card)))
        self.assertFalse(self.alice_says("hello")["encrypted"])
        self.assertIsNone(self.alice.json("verify", "Python")["safety_number"])
