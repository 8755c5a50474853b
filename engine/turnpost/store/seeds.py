"""A turn's seed and dice. The GM's commands and the audit both get them here."""

from functools import lru_cache
from hashlib import sha256

from turnpost.core.dice import Dice, Die
from turnpost.projections import seed_chain
from turnpost.store.seals import GameKey, commitment, derive


class Seeds:
    def __init__(self, key: GameKey, first_chained_turn: int) -> None:
        self._key = key
        self._first = first_chained_turn

    def seed(self, turn: int) -> bytes:
        if turn < self._first:
            return self._key.seed(turn)
        start = seed_chain.start_of_chain(turn, self._first)
        far_end = derive(self._key.secret, f"chain/{start}")
        return _chain(far_end, seed_chain.CHAIN_LENGTH)[turn - start]

    def promise(self, turn: int) -> str:
        """What the event before that turn gives as `next_seed_hash`."""
        return commitment(self.seed(turn))

    def dice(self, turn: int) -> Dice:
        return Dice(Die(self.seed(turn)), self._key.dice(turn).secret)


@lru_cache(4)
def _chain(far_end: bytes, length: int) -> list[bytes]:
    seeds = [seed := far_end]
    seeds += [seed := sha256(seed).digest() for _ in range(length - 1)]
    return seeds[::-1]
