"""The primitives, all from `cryptography`, on keys held as bytes."""

import hashlib

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey, MLKEM768PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from .encoding import Refused, split

HPKE = hpke.Suite(hpke.KEM.MLKEM768_X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)

FIELD = 2**255 - 19
ORDER_8_Y = 2707385501144840649318225287225658788936804267575313519463743609750303402022
SMALL_ORDER_YS = {0, 1, FIELD - 1, ORDER_8_Y, FIELD - ORDER_8_Y}


def derive(seed: bytes, label: str) -> bytes:
    return HKDF(SHA256(), length=32, salt=None, info=label.encode()).derive(seed)


def signing_public_key(private: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


def sign(private: bytes, data: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(private).sign(data)


def verify(public: bytes, signature: bytes, data: bytes) -> None:
    # RFC 8032 allows these points, so `cryptography` does too.
    if any(int.from_bytes(point, "little") % 2**255 % FIELD in SMALL_ORDER_YS for point in (public, signature[:32])):
        raise Refused("a point of small order")
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, data)
    except InvalidSignature as cause:
        raise Refused("a wrong signature") from cause


def sealing_public_key(private: bytes) -> bytes:
    lattice, curve = expand(private)
    return lattice.public_key().public_bytes_raw() + curve.public_key().public_bytes_raw()


def encrypt(public: bytes, info: bytes, plain: bytes) -> bytes:
    """Gives `enc ‖ text`."""
    lattice, curve = split(public, 1184)
    halves = MLKEM768PublicKey.from_public_bytes(lattice), X25519PublicKey.from_public_bytes(curve)
    return HPKE.encrypt(plain, hpke.MLKEM768X25519PublicKey(*halves), info)


def decrypt(private: bytes, info: bytes, sealed: bytes) -> bytes:
    try:
        return HPKE.decrypt(sealed, hpke.MLKEM768X25519PrivateKey(*expand(private)), info)
    except InvalidTag as cause:
        raise Refused("does not decrypt") from cause


def expand(private: bytes) -> tuple[MLKEM768PrivateKey, X25519PrivateKey]:
    lattice, curve = split(hashlib.shake_256(private).digest(96), 64)
    return MLKEM768PrivateKey.from_seed_bytes(lattice), X25519PrivateKey.from_private_bytes(curve)
