"""An agent that corresponds with one address through the Python implementation. It sends nothing unasked."""

from dataclasses import dataclass

from sealing import content, envelopes
from sealing.cards import Card
from sealing.encoding import Json, b64, from_b64
from sealing.keys import Keys, current_period
from sealing.ledger import Ledger, new_message
from sealing.letters import Letter, Message

from .agent import Agent, TooLong


@dataclass(frozen=True)
class Arrival:
    letter: Letter
    period: int | None
    """The period that it was sealed to, or None if it was only signed."""
    fragments: int


class Peer:
    def __init__(self, url: str, other: str) -> None:
        self.agent = Agent(url)
        self.openid = self.agent.openid
        self.other = other
        # An old first seed lets a test make a card that has expired.
        self.keys = Keys.generate(current_period() - 5)
        self.ledger = Ledger(other)
        self.joiner = content.Joiner()
        self.held_card: Card | None = None
        self.bare: list[str] = []
        """Everything that has come outside an envelope."""

    @property
    def their_card(self) -> Card:
        assert self.held_card, "no card has been fetched or received"
        return self.held_card

    def card(self, period: int | None = None) -> str:
        return b64(bytes(Card.make(self.keys, self.openid, period or current_period())))

    def fetch_card(self) -> None:
        self.hold(self.agent.fetch_card(self.other))

    def hold(self, card: str) -> None:
        self.held_card = Card.read(from_b64(card), self.other)
        self.ledger.held = self.held_card.period

    def say(self, body: str) -> Letter:
        letter = self.ledger.write(body)
        self.send(letter)
        return letter

    def write(self, body: str, header: Json | None = None) -> Message:
        return self.deliver(new_message(body, header))

    def tell(self, body: str, header: Json | None = None) -> Message:
        """Sends an aside."""
        return self.deliver(new_message(body, header, aside=True))

    def deliver(self, message: Message, numbered: bool = True) -> Message:
        self.send(self.ledger.carry(message, numbered))
        return message

    def send(self, letter: Letter) -> None:
        self.post(self.seal(letter))

    def seal(self, letter: Letter) -> bytes:
        return envelopes.seal(self.keys, self.openid, self.their_card, bytes(letter), current_period())

    def send_signed(self, letter: Letter) -> None:
        self.post(envelopes.sign(self.keys, self.openid, self.other, bytes(letter)))

    def post(self, envelope: bytes) -> int:
        """Sends an envelope, and says in how many messages it went."""
        for limit in content.LIMITS:
            parts = content.wrap(envelope, limit)
            try:
                for part in parts:
                    self.agent.send(self.other, part)
            except TooLong:
                continue
            return len(parts)
        raise TooLong

    def receive(self) -> list[Arrival]:
        """Opens all the mail that waits."""
        arrivals = []
        fragments = 0
        for sender, text in self.agent.fetch():
            assert sender == self.other, "mail from a third address"
            if not content.is_wrapped(text):
                self.bare.append(text)
                continue
            fragments += 1
            if envelope := self.joiner.add(sender, text):
                arrivals.append(self.open(envelope, fragments))
                fragments = 0
        return arrivals

    def messages(self) -> list[Message]:
        """Those in all the mail that waits."""
        return [message for arrival in self.receive() for message in arrival.letter.messages]

    def open(self, envelope: bytes, fragments: int) -> Arrival:
        opened = envelopes.open_envelope(self.keys, self.other, self.openid, envelope)
        letter = Letter.read(opened.letter)
        if letter.card:
            self.hold(letter.card)
        assert opened.identity == self.their_card.identity, "a letter from another identity than the card's"
        self.ledger.note(letter)
        return Arrival(letter, opened.period, fragments)
