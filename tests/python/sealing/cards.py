"""Someone's public keys, signed for one address."""

from dataclasses import dataclass
from typing import Self

from . import suite
from .encoding import Refused, listed, split
from .keys import Keys

LABEL = "ocean-chat card v1"


@dataclass(frozen=True)
class Card:
    identity: bytes
    period: int
    fallback: bytes
    rotating: bytes
    signature: bytes

    @classmethod
    def make(cls, keys: Keys, address: str, period: int) -> Self:
        fallback, rotating = map(suite.sealing_public_key, (keys.fallback, keys.rotating(period)))
        body = cls(keys.identity, period, fallback, rotating, b"").body()
        return cls(keys.identity, period, fallback, rotating, suite.sign(keys.signing, listed(LABEL, address, body)))

    @classmethod
    def read(cls, data: bytes, address: str) -> Self:
        identity, period, fallback, rotating, signature = split(data, 32, 4, 1216, 1216)
        card = cls(identity, int.from_bytes(period, "big"), fallback, rotating, signature)
        if card.period == 0:
            raise Refused("a card for period 0")
        suite.verify(identity, signature, listed(LABEL, address, card.body()))
        return card

    def body(self) -> bytes:
        return self.identity + self.period.to_bytes(4, "big") + self.fallback + self.rotating

    def __bytes__(self) -> bytes:
        return self.body() + self.signature
