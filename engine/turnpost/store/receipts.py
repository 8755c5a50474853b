"""A signed receipt for a set of orders, and the block of text that carries it."""

import base64
import binascii
import re
from dataclasses import dataclass
from typing import Any

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from turnpost.core.events import Hash, Instant

_SIGNED_AS = b"turnpost/2/receipt/"
_SIGNATURE_BYTES, _LINE = 64, 64
_BEGIN, _END = "BEGIN TURNPOST RECEIPT", "END TURNPOST RECEIPT"
# Either mark may have been wrapped and quoted too.
_BLOCK = re.compile(
    r"BEGIN\W+TURNPOST\W+RECEIPT((?:(?!BEGIN\W+TURNPOST).)*?)(?:END\W+TURNPOST|\Z|(?=BEGIN\W+TURNPOST))",
    re.S,
)
_QUOTE_MARK_OR_TAG = re.compile(r"(?<!\S)[A-Z]{1,3}>|</?[a-zA-Z]{1,4} ?/?>")


class Statement(msgspec.Struct, frozen=True):
    """What the GM signs."""

    game: str
    """Its id."""
    event: str
    turn: int
    runs: int
    """How many turns had been run by then, voided ones included."""
    player: str
    received: Instant
    orders: list[dict[str, Any]]
    key: Hash
    """It opens that event's orders, and nothing else."""
    digest: Hash
    """Of the sealed text."""


@dataclass(frozen=True)
class SignedReceipt:
    signature: bytes
    signed: bytes

    @property
    def statement(self) -> Statement | None:
        try:
            return msgspec.json.decode(self.signed, type=Statement)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return None

    def is_signed_by(self, signing_key: str) -> bool:
        try:
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signing_key))
            key.verify(self.signature, _SIGNED_AS + self.signed)
        except (InvalidSignature, ValueError):
            return False
        return True

    def __str__(self) -> str:
        text = base64.b64encode(self.signature + self.signed).decode().rstrip("=")
        lines = (text[start : start + _LINE] for start in range(0, len(text), _LINE))
        return "\n".join([f"-----{_BEGIN}-----", *lines, f"-----{_END}-----"])


def public_half(secret: bytes) -> str:
    return Ed25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw().hex()


def sign(secret: bytes, statement: Statement) -> SignedReceipt:
    signed = msgspec.json.encode(statement)
    signature = Ed25519PrivateKey.from_private_bytes(secret).sign(_SIGNED_AS + signed)
    return SignedReceipt(signature, signed)


def receipts_in(text: str) -> list[SignedReceipt]:
    """Each block, however it was wrapped or quoted. One that is damaged has no statement."""
    found = []
    for block in _BLOCK.findall(_QUOTE_MARK_OR_TAG.sub(" ", text)):
        letters = re.sub("[^A-Za-z0-9+/]", "", block)
        try:
            raw = base64.b64decode(letters + "==")
        except binascii.Error:
            raw = b""
        found.append(SignedReceipt(raw[:_SIGNATURE_BYTES], raw[_SIGNATURE_BYTES:]))
    return list(dict.fromkeys(found))
