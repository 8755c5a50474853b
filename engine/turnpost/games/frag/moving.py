"""Moving, power-ups, and coming into the arena."""

from collections.abc import Sequence
from itertools import takewhile

from turnpost.core.table import Table
from turnpost.games.frag import facts
from turnpost.games.frag.arenas import POWER_UP
from turnpost.games.frag.grid import Square, neighbours, range_between, written
from turnpost.games.frag.paths import first_steps
from turnpost.games.frag.state import CannotBeDone, Fight, Go

_SECONDS_A_SQUARE = 5e-6


def spawn(go: Go, purpose: str) -> None:
    """On a free spawn point drawn by lot or, with none free, as near as can be to one."""
    arena, taken = go.fight.arena, set(go.fight.squares.values())
    points = arena.spawn_points()
    point = go.die.choose(go.label(purpose), [p for p in points if p not in taken] or points)
    square = nearest_free(go.fight, point) if point in taken else point
    go.draft.add(facts.Spawned(go.player, square, int(arena.at(point)), square == point))


def nearest_free(fight: Fight, square: Square) -> Square:
    """On foot if there is a way, and of equals the first in reading order."""
    arena, taken = fight.arena, set(fight.squares.values())
    ring, seen = {square}, {square}
    while ring:
        if free := [each for each in ring if each not in taken and not arena.is_wall(each)]:
            return min(free, key=lambda each: (each[1], each[0]))
        beside = {each for here in ring for each in neighbours(here)} - seen
        ring = {each for each in beside if not arena.is_wall(each)}
        seen |= ring
    free = [each for each in arena.floor() if each not in taken]
    return min(free, key=lambda each: range_between(each, square))


def chase(go: Go, target: str | None) -> None:
    if target is None:
        squares = go.fight.squares
        opponents = [name for name in squares if not go.fight.teammates(go.player, name)]
        if not opponents:
            raise CannotBeDone("nobody")
        target = min(opponents, key=lambda name: range_between(go.at, squares[name]))
    move(go, go.square_of(target))


def move(go: Go, goal: Square) -> None:
    if go.steps_left == 0:
        raise CannotBeDone("no-steps")
    route, rolled = _route(go, goal), facts.Roll()
    if go.steps_left is None:
        rolled = go.roll(go.fighter.speed, "move")
        go.steps_left = sum(rolled)
    path = route[: go.steps_left]
    go.steps_left -= len(path)
    go.draft.add(facts.Moved(go.player, (go.at, *path), rolled, short=path != route))
    for square in path:
        if go.fight.arena.at(square) == POWER_UP and square not in go.searched:
            go.searched.add(square)
            _search(go, square)


def _route(go: Go, goal: Square) -> list[Square]:
    """Round the other fighters if there is a way, and otherwise up to the first in the way."""
    is_wall, taken = go.fight.arena.is_wall, set(go.fight.squares.values())
    if is_wall(goal):
        raise CannotBeDone("wall")
    if goal == go.at or (goal in taken and range_between(go.at, goal) == 1):
        raise CannotBeDone("there")
    # One more than can be walked, to tell whether the move falls short.
    arena, most = go.fight.arena, (go.steps_left or go.fighter.speed * 6) + 1
    path = (
        first_steps(arena, go.at, goal, taken, most)
        or first_steps(arena, go.at, goal, (), most)
        or []
    )
    if route := list(takewhile(lambda square: square not in taken, path)):
        return route
    raise CannotBeDone("no-way")


def _search(go: Go, square: Square) -> None:
    options, held = go.fight.options, go.fighter.weapon
    (rolled,) = go.roll(1, "power-up", written(square))
    found = None
    if rolled >= options.power_up:
        found = go.die.choose(go.label("weapon", written(square)), options.weapons.weapons)
    taken = found is not None and (held is None or found.dice > held.dice)
    go.draft.add(facts.Searched(go.player, square, rolled, found, taken))


def seconds_to_decide(table: Table[Fight], happened: Sequence[facts.AnyFact]) -> float:
    """Each of these facts may have taken two searches of the whole arena."""
    arena, kinds = table.state.arena, (facts.Moved, facts.Skipped, facts.Spawned, facts.Adjusted)
    searches = 2 * sum(isinstance(fact, kinds) for fact in happened)
    return searches * arena.width * arena.height * _SECONDS_A_SQUARE
