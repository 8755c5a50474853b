"""All that differs from one run to the next: the time, chance, and the keys at hand."""

import os
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct

from turnpost.gm.keys import Keys
from turnpost.store.seals import ZineKey


class Computer(Struct, frozen=True):
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    random_bytes: Callable[[int], bytes] = os.urandom
    """For ids and new keys. A seal's nonce always comes from the system."""
    keys: Keys = Keys()

    def now(self) -> datetime:
        return self.clock().astimezone(UTC).replace(microsecond=0)

    def random_id(self) -> str:
        return self.random_bytes(8).hex()

    def new_key(self) -> ZineKey:
        return ZineKey(self.random_bytes(32))


THIS_COMPUTER = Computer()
