"""Keys, seeds and sealed parts. docs/format.md defines them, and test vectors fix them."""

import base64
import hashlib
import os
import re
from collections.abc import Iterable, Mapping

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from turnpost.core.dice import Dice, Die
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import ORDERS_PART, Event, SealedPart

NONCE_BYTES = 12
SMALLEST_PART = 1024


def read_key(text: str, what: str) -> bytes:
    digits = "".join(text.split())
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise Refusal(
            f"{what} is not a key.", "A key is the 64 hex digits that `turnpost key` prints."
        )
    return bytes.fromhex(digits)


def derive(key: bytes, label: str, salt: bytes = b"") -> bytes:
    return HKDF(SHA256(), 32, salt, f"turnpost/1/{label}".encode()).derive(key)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def displaced_mark(part_key: bytes, place: int) -> str:
    """For the order at that place in a set, from 0."""
    return derive(part_key, f"displaced/{place}")[:8].hex()


def padded_size(length: int) -> int:
    return max(SMALLEST_PART, 1 << (length - 1).bit_length())


class ZineKey:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.fingerprint = derive(secret, "fingerprint")[:8].hex()

    def game_key(self, game_id: str) -> "GameKey":
        return GameKey(derive(self.secret, "game", game_id.encode()), game_id)

    def signing_secret(self, game_id: str) -> bytes:
        """From the zine key, so that neither a referee nor an unseal can sign a receipt."""
        return derive(self.secret, "receipts", game_id.encode())

    def link(self, game_id: str, issued_by: str) -> bytes:
        """From the zine key, so that unsealing a game gives no link away."""
        return derive(self.secret, f"link/{issued_by}", game_id.encode())


class GameKey:
    def __init__(self, secret: bytes, game_id: str) -> None:
        self.secret = secret
        self.game_id = game_id

    def seed(self, turn: int) -> bytes:
        """As in format 1, before a game joins a chain. `Seeds` has any turn's."""
        return derive(self.secret, f"seed/{turn}")

    def dice(self, turn: int) -> Dice:
        return Dice(Die(self.seed(turn)), Die(derive(self.secret, f"secret-seed/{turn}")))

    def part_key(self, nonce: str) -> bytes:
        return derive(self.secret, "part", nonce.encode())

    def seal(
        self, event_id: str, name: str, text: bytes, size: int = 0, link: bytes | None = None
    ) -> SealedPart:
        """Seal JSON, padded with spaces as if it were at least `size` long."""
        nonce = os.urandom(NONCE_BYTES)
        key = self.part_key(nonce.hex())
        padded = text.ljust(padded_size(max(size, len(text))))
        sealed = AESGCM(key).encrypt(nonce, padded, _binding(self.game_id, event_id, name))
        return SealedPart(
            nonce=nonce.hex(),
            # GCM alone would let one ciphertext open two ways, under two keys.
            key_hash=commitment(key),
            text=base64.b64encode(sealed).decode(),
            wrapped_key=wrap(link, key) if link else None,
        )

    def key_to(self, event: Event, name: str) -> bytes:
        return self.part_key(event.sealed[name].nonce)

    def open_part(self, event: Event, name: str) -> bytes:
        return open_with(self.key_to(event, name), self.game_id, event, name)


class PublishedKeys:
    """Opens the parts whose keys the log has published, and no others."""

    def __init__(self, game_id: str, keys: Mapping[tuple[str, str], bytes]) -> None:
        self._game_id = game_id
        self._keys = keys

    def key_to(self, event: Event, name: str) -> bytes | None:
        return self._keys.get((event.id, name))

    def open_part(self, event: Event, name: str) -> bytes | None:
        key = self.key_to(event, name)
        return None if key is None else open_with(key, self._game_id, event, name)


def open_with(key: bytes, game_id: str, event: Event, name: str) -> bytes:
    part = event.sealed[name]
    if commitment(key) != part.key_hash:
        raise DamagedLog(event.game, event.file, f"its part {name} was sealed with another key")
    try:
        nonce, sealed = bytes.fromhex(part.nonce), base64.b64decode(part.text, validate=True)
        return AESGCM(key).decrypt(nonce, sealed, _binding(game_id, event.id, name))
    except (InvalidTag, ValueError):
        raise DamagedLog(event.game, event.file, f"its sealed part {name} was changed") from None


def displaced_marks(
    log: Mapping[str, Event], keys: GameKey | PublishedKeys, displaced: Iterable[tuple[str, int]]
) -> tuple[str, ...]:
    """Sorted, so that their order tells nothing."""
    found = ((keys.key_to(log[event], ORDERS_PART), place) for event, place in displaced)
    return tuple(sorted(displaced_mark(key, place) for key, place in found if key))


def wrap(link: bytes, secret: bytes) -> str:
    """A key that only the holder of a link can read."""
    nonce = os.urandom(NONCE_BYTES)
    wrapped = AESGCM(derive(link, "wrap")).encrypt(nonce, secret, None)
    return base64.b64encode(nonce + wrapped).decode()


def _binding(game_id: str, event_id: str, name: str) -> bytes:
    return f"turnpost/1/{game_id}/{event_id}/{name}".encode()
