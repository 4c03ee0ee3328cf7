"""Sealed and signed envelopes."""

from dataclasses import dataclass

from . import suite
from .cards import Card
from .encoding import Refused, listed, split
from .keys import Keys, current_period

SEALED = b"\x01"
SIGNED = b"\x02"
INFO = b"ocean-chat envelope v1"
FALLBACK_PERIOD = 0
PERIODS_AHEAD = 400


@dataclass(frozen=True)
class Opened:
    identity: bytes
    letter: bytes
    period: int | None
    """The period that it was sealed to, or None if it was only signed."""


def padded(letter: bytes) -> bytes:
    size = next((size for size in (192, 512, 1024, 2048) if len(letter) <= size), len(letter) + -len(letter) % 4096)
    return letter.ljust(size, b" ")


def seal(keys: Keys, sender: str, card: Card, letter: bytes, period_now: int) -> bytes:
    return encrypt(signed_for(keys, sender, card.identity, letter), card, period_now)


def signed_for(keys: Keys, sender: str, recipient: bytes, letter: bytes) -> bytes:
    """The inside of a sealed envelope."""
    letter = padded(letter)
    signature = suite.sign(keys.signing, listed("ocean-chat sealed v1", keys.identity, sender, recipient, letter))
    return keys.identity + signature + letter


def encrypt(inside: bytes, card: Card, period_now: int) -> bytes:
    period, key = (card.period, card.rotating) if period_now <= card.period else (FALLBACK_PERIOD, card.fallback)
    header = SEALED + card.identity[:4] + period.to_bytes(4, "big")
    return header + suite.encrypt(key, INFO + header, inside)


def sign(keys: Keys, sender: str, recipient: str, letter: bytes) -> bytes:
    signature = suite.sign(keys.signing, listed("ocean-chat signed v1", keys.identity, sender, recipient, letter))
    address = recipient.encode()
    return SIGNED + len(address).to_bytes(2, "big") + address + keys.identity + signature + letter


def open_envelope(keys: Keys, sender: str, recipient: str, envelope: bytes) -> Opened:
    if envelope.startswith(SEALED):
        return open_sealed(keys, sender, envelope)
    if envelope.startswith(SIGNED):
        return open_signed(sender, recipient, envelope)
    raise Refused("an unknown kind of envelope")


def open_sealed(keys: Keys, sender: str, envelope: bytes) -> Opened:
    header, sealed = split(envelope, 9)
    period = int.from_bytes(header[5:], "big")
    if header[1:5] != keys.identity[:4]:
        raise Refused("sealed to another identity")
    if period > current_period() + PERIODS_AHEAD:
        raise Refused("a period too far ahead")
    key = keys.fallback if period == FALLBACK_PERIOD else keys.rotating(period)
    identity, signature, letter = split(suite.decrypt(key, INFO + header, sealed), 32, 64)
    suite.verify(identity, signature, listed("ocean-chat sealed v1", identity, sender, keys.identity, letter))
    # Stricter than a client need be: padding that differs would give away lengths, and nothing else would notice.
    if letter != padded(letter.rstrip(b" ")):
        raise Refused("wrong padding")
    return Opened(identity, letter, period)


def open_signed(sender: str, recipient: str, envelope: bytes) -> Opened:
    _, length, rest = split(envelope, 1, 2)
    address, identity, signature, letter = split(rest, int.from_bytes(length, "big"), 32, 64)
    if address != recipient.encode():
        raise Refused("signed for another address")
    suite.verify(identity, signature, listed("ocean-chat signed v1", identity, sender, recipient, letter))
    return Opened(identity, letter, None)
