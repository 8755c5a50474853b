"""The same shortest paths as `grid.shortest_path`, found a whole ring of squares at a time.

A set of squares is one integer, with a bit for each. Each row has a spare bit, so none wraps round.
"""

from collections.abc import Collection
from functools import lru_cache

from turnpost.games.frag.arenas import WALL, Arena
from turnpost.games.frag.grid import Square, neighbours, shortest_path

_MOST_RINGS = 1000
"""In a maze the rings are thin, and a plain search is quicker."""


def first_steps(
    arena: Arena, start: Square, goal: Square, taken: Collection[Square], most: int
) -> list[Square] | None:
    """At most that many of the squares after the start. None if there is no way."""
    stride = arena.width + 1

    def bit(square: Square) -> int:
        return 1 << (square[1] * stride + square[0]) if not arena.is_wall(square) else 0

    own, rings = bit(start), [bit(goal)]
    unseen = _floor(arena.rows) & ~sum(map(bit, {*taken, goal})) | own
    while not (ring := rings[-1]) & own:
        if not ring:
            return None
        if len(rings) > _MOST_RINGS:
            path = shortest_path(start, goal, lambda s: s in taken or arena.is_wall(s))
            return path and path[:most]
        rings.append((ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen)
        unseen ^= rings[-1]
    path = [start]
    for ring in rings[-2::-1][:most]:
        onward = (square for square in neighbours(path[-1]) if ring & bit(square))
        path.append(min(onward, key=lambda s: (s[0] - goal[0]) ** 2 + (s[1] - goal[1]) ** 2))
    return path[1:]


@lru_cache(2)
def _floor(rows: tuple[str, ...]) -> int:
    text = WALL.join(rows)[::-1]
    return int("".join("0" if mark == WALL else "1" for mark in text), 2)
