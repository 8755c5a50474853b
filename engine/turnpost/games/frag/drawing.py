"""The arena and a round's traces on it, in coordinates for its SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from turnpost.games.frag import facts
from turnpost.games.frag.arenas import POWER_UP, SPAWN_POINTS, WALL, Arena
from turnpost.games.frag.grid import Square

CELL = 24


@dataclass(frozen=True)
class Trace:
    kind: str
    path: str
    arrow: bool = False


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
