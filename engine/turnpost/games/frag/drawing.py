"""The arena and a round's traces on it, in coordinates for its SVG."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from turnpost.games.frag import facts
from turnpost.games.frag.arenas import POWER_UP, SPAWN_POINTS, WALL, Arena
from turnpost.games.frag.grid import Square

CELL = 24
SHAPES = {
    "round": "M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0",
    "square": "M-9-9h18v18h-18z",
    "diamond": "M0-12L12 0L0 12L-12 0z",
    "shield": "M-9.5-9.5h19v11L0 11.5L-9.5 1.5z",
}
_CORNERS = ((-9, -9), (9, -9), (-9, 9), (9, 9))


@dataclass(frozen=True)
class Trace:
    kind: str
    path: str
    arrow: bool = False


@dataclass(frozen=True)
class Ghost:
    """A fighter at one end of a shot, who is no longer on that square."""

    player: str
    x: int
    y: int
    is_small: bool
    """It stands in a corner, as the square has another mark on it."""


@dataclass(frozen=True)
class Ground:
    columns: int
    rows: int
    lines: str
    walls: str
    marks: list[tuple[str, int, int]]
    """Spawn points and power-ups, each with its centre."""
    cell: int = CELL


def centre(square: Square) -> tuple[int, int]:
    return square[0] * CELL + CELL // 2, square[1] * CELL + CELL // 2


def ground_of(arena: Arena) -> Ground:
    width, height = arena.width * CELL, arena.height * CELL
    lines = [f"M{x} 0v{height}" for x in range(CELL, width, CELL)]
    lines += [f"M0 {y}h{width}" for y in range(CELL, height, CELL)]
    marks = [(arena.at(at), *centre(at)) for at in arena.squares(POWER_UP + SPAWN_POINTS)]
    return Ground(arena.width, arena.height, "".join(lines), _area(arena.squares(WALL)), marks)


def traces_of(arena: Arena, happened: Sequence[facts.AnyFact]) -> list[Trace]:
    traces = []
    for fact in happened:
        match fact:
            case facts.Moved(path=path):
                traces += [Trace("start", _line(path[:1] * 2)), Trace("walk", _line(path))]
            case facts.Shot(origin=origin, at=at, hit=hit, penalty=penalty):
                kind = ("hit" if hit else "miss") + (" stray" if penalty else "")
                traces.append(Trace(kind, _line((origin, at))))
            case facts.Strayed(field, side=side):
                near = field.around(range(arena.width), range(arena.height))
                exposed = (square for square in near if field.exposes(square, side, arena.is_wall))
                traces.insert(0, Trace("field", _area(exposed)))
            case facts.Knocked(origin=origin, to=to) if origin != to:
                traces.append(Trace("knock", _line((origin, to)), arrow=True))
            case facts.Knocked(origin=origin):
                x, y = centre(origin)
                traces.append(Trace("knock", f"M{x - 11} {y - 11}h22v22h-22z"))
            case facts.Died(at=at):
                x, y = centre(at)
                traces.append(Trace("death", f"M{x - 7} {y - 7}l14 14m0 -14l-14 14"))
    return [trace for trace in traces if trace.path]


def ghosts_of(happened: Sequence[facts.AnyFact], squares: Mapping[str, Square]) -> list[Ghost]:
    """`squares` has where each fighter is drawn."""
    shots = (fact for fact in happened if isinstance(fact, facts.Shot))
    ends = (end for shot in shots for end in ((shot.player, shot.origin), (shot.target, shot.at)))
    marks, ghosts = Counter(squares.values()), []
    for player, square in dict.fromkeys(ends):
        if squares.get(player) != square:
            (x, y), others = centre(square), marks[square]
            across, down = _CORNERS[(others - 1) % len(_CORNERS)] if others else (0, 0)
            ghosts.append(Ghost(player, x + across, y + down, is_small=others > 0))
            marks[square] += 1
    return ghosts


def squares_before(
    happened: Sequence[facts.AnyFact], squares: Mapping[str, Square]
) -> dict[str, Square]:
    """Where everyone stood before these facts, from where they stand after them."""
    before = dict(squares)
    for fact in reversed(happened):
        match fact:
            case facts.Moved():
                before[fact.player] = fact.path[0]
            case facts.Knocked():
                before[fact.player] = fact.origin
            case facts.Died():
                before[fact.player] = fact.at
            case facts.Spawned():
                before.pop(fact.player, None)
    return before


def _line(squares: Iterable[Square]) -> str:
    return "M" + "L".join("{} {}".format(*centre(square)) for square in squares)


def _area(squares: Iterable[Square]) -> str:
    """From squares in reading order, with one box for each run along a row."""
    boxes = []
    for _, run in groupby(enumerate(squares), key=lambda each: (each[1][0] - each[0], each[1][1])):
        (_, (x, y)), *more = run
        width = CELL * (1 + len(more))
        boxes.append(f"M{x * CELL} {y * CELL}h{width}v{CELL}h-{width}z")
    return "".join(boxes)
