"""Finding each other's cards when the server does not have them."""

import json

from sealing.content import hello_to
from sealing.keys import current_period, safety_number
from support import servers
from support.case import Case


class Handshake(Case):
    """Python has no card on the hub, and does not ask it for Alice's."""

    def test_python_says_hello(self) -> None:
        self.python.agent.send(self.address, json.dumps(hello_to(self.address)))
        self.python.agent.send(self.address, "bare")
        self.assertEqual([(each["text"], each["encrypted"]) for each in self.alice.json("check")], [("bare", False)])

        [answer] = self.python.receive()
        self.assertEqual((answer.period, answer.letter.ask, answer.letter.held), (None, True, 0))
        self.python.send(self.python.ledger.receipt(card=self.python.card()))
        self.assertEqual(self.alice_reads(), [])
        self.assert_sealed_both_ways()
        self.assertEqual(self.python.bare, [])

    def test_after_a_hello_the_binary_signs_its_text_until_it_has_a_card(self) -> None:
        self.python.agent.send(self.address, json.dumps(hello_to(self.address)))
        self.assertEqual(self.alice_reads(), [])
        sent = self.alice_says("只签名")
        arrivals = self.python.receive()
        self.assertEqual({arrival.period for arrival in arrivals}, {None})
        [message] = arrivals[-1].letter.messages
        self.assertEqual((message.id, message.body, sent["encrypted"]), (sent["id"], "只签名", False))
        self.assertEqual(self.python.bare, [])

    def assert_sealed_both_ways(self) -> None:
        self.python.say("密封了")
        self.assertEqual(self.alice_reads(), ["密封了"])
        self.alice_says("sealed")
        arrival = self.python.receive()[-1]
        self.assertEqual((arrival.period, arrival.letter.messages[0].body), (current_period(), "sealed"))
        number = safety_number(self.python.keys.identity, self.alice_keys().identity)
        self.assertEqual(self.alice.json("verify", "Python")["safety_number"], number)


class HandshakeOnAnotherServer(Handshake):
    """The binary says hello only where the server keeps no cards."""

    def start_server(self) -> str:
        return self.enterContext(servers.without_extensions(super().start_server()))

    def test_the_binary_says_hello(self) -> None:
        self.assertFalse(self.alice_says("bare")["encrypted"])
        self.assertEqual(self.python.receive(), [])
        hello, text = self.python.bare
        self.assertEqual((json.loads(hello), text), (hello_to(self.python.openid), "bare"))

        self.python.send_signed(self.python.ledger.receipt(ask=True, card=self.python.card()))
        self.assertEqual(self.alice_reads(), [])
        [answer] = self.python.receive()
        self.assertEqual((answer.period, answer.letter.held), (current_period(), current_period()))
        self.assertIsNotNone(answer.letter.card)
        self.assert_sealed_both_ways()
        self.assertEqual(self.python.bare, [hello, text])
