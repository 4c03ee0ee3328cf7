"""Private keys, their chain of periods, and the safety number."""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass
from typing import Self

from . import suite
from .encoding import Refused, from_b64, listed, split

PERIOD_SECONDS = 864_000


def current_period() -> int:
    return int(time.time()) // PERIOD_SECONDS


@dataclass(frozen=True)
class Keys:
    signing: bytes
    fallback: bytes
    period: int
    seed: bytes

    @classmethod
    def generate(cls, period: int) -> Self:
        return cls(secrets.token_bytes(32), secrets.token_bytes(32), period, secrets.token_bytes(32))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Reads a `keys.json`."""
        saved = json.loads(text)
        return cls(from_b64(saved["identity"]), from_b64(saved["fallback"]), saved["period"], from_b64(saved["seed"]))

    @property
    def identity(self) -> bytes:
        """The public half of the signing key."""
        return suite.signing_public_key(self.signing)

    def rotating(self, period: int) -> bytes:
        if period < self.period:
            raise Refused("a period whose seed is gone")
        seed = self.seed
        for _ in range(period - self.period):
            seed = suite.derive(seed, "ocean-chat next seed v1")
        return suite.derive(seed, "ocean-chat rotating key v1")


def safety_number(one: bytes, other: bytes) -> str:
    digest = hashlib.sha512(listed("ocean-chat safety number v1", *sorted([one, other]))).digest()
    *groups, _ = split(digest, *[5] * 12)
    return " ".join(f"{int.from_bytes(group, 'big') % 100_000:05}" for group in groups)
