"""Where a floor's rooms stand, and a line for each Passage that touches no other room."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

Cell = tuple[int, int]
"""A column and a row."""
Point = tuple[int, int]
Way = tuple[Cell, Cell]

GAP_ACROSS, GAP_DOWN = 16, 20
_LANE, _MOST_LANES = 6, 16


@dataclass(frozen=True)
class _Gap:
    """The space to the right of a column, or under a row."""

    is_upright: bool
    after: int


class Grid:
    """Neighbours are joined directly. Any other Passage runs in lanes of its own, between rooms."""

    def __init__(self, cells: Collection[Cell], ways: Sequence[Way], size: Point) -> None:
        self.size = size
        self._lanes: dict[tuple[Way, _Gap], int] = {}
        self._doors: dict[tuple[Way, Cell], int] = {}
        taken: dict[_Gap, list[int]] = {}
        doors: Counter[tuple[Cell, _Gap]] = Counter()
        for way in sorted(
            {_either_way(way) for way in ways if not _are_neighbours(*way)}, key=_start
        ):
            gaps = _gaps_of(way)
            for gap in gaps:
                first, last = sorted(cell[gap.is_upright] for cell in way)
                ends = taken.setdefault(gap, [])
                lane = next((n for n, end in enumerate(ends) if end < first), len(ends))
                ends[lane : lane + 1] = [last]
                self._lanes[way, gap] = lane % _MOST_LANES
            for cell, gap in zip(way, (gaps[0], gaps[-1]), strict=True):
                self._doors[way, cell] = doors[cell, gap]
                doors[cell, gap] += 1
        self._widths = {gap: min(len(ends), _MOST_LANES) for gap, ends in taken.items()}
        self._lefts = self._edges(max(x for x, _ in cells) + 1, is_upright=True)
        self._tops = self._edges(max(y for _, y in cells) + 1, is_upright=False)
        self.width = self._lefts[-1] - GAP_ACROSS // 4
        self.height = self._tops[-1] - GAP_DOWN // 4

    def centre(self, cell: Cell) -> Point:
        return self._lefts[cell[0]] + self.size[0] // 2, self._tops[cell[1]] + self.size[1] // 2

    def route(self, start: Cell, end: Cell) -> list[Point]:
        way = _either_way((start, end))
        if _are_neighbours(start, end):
            return [self._facing(start, end), self._facing(end, start)]
        gaps = _gaps_of(way)
        out, first_turn = self._door(way, way[0], gaps[0])
        back, last_turn = self._door(way, way[1], gaps[-1])
        corner = [(first_turn[0], last_turn[1])] if len(gaps) == 2 else []
        points = [out, first_turn, *corner, last_turn, back]
        return points if way[0] == start else points[::-1]

    def _edges(self, count: int, is_upright: bool) -> list[int]:
        size, least = (self.size[0], GAP_ACROSS) if is_upright else (self.size[1], GAP_DOWN)
        edges = [least // 2]
        for place in range(count):
            lanes = self._widths.get(_Gap(is_upright, place), 0)
            edges.append(edges[-1] + size + least + _LANE * max(0, lanes - 1))
        return edges

    def _facing(self, cell: Cell, other: Cell) -> Point:
        """The middle of a wall, or a corner."""
        x, y = self.centre(cell)
        across, down = other[0] - cell[0], other[1] - cell[1]
        return x + across * (self.size[0] // 2), y + down * (self.size[1] // 2)

    def _door(self, way: Way, cell: Cell, gap: _Gap) -> tuple[Point, Point]:
        """Where the line leaves a room, and where it reaches its lane."""
        (x, y), (width, height) = self.centre(cell), self.size
        other = way[way[0] == cell]
        # Off the middle of the wall, which is for the Passage to a neighbour.
        along = cell[gap.is_upright]
        sign = 1 if other[gap.is_upright] >= along else -1
        room_for = ((height if gap.is_upright else width) // 2 - 10) // 5 + 1
        aside = sign * (7 + 5 * (self._doors[way, cell] % room_for))
        lane = _LANE * self._lanes[way, gap]
        if gap.is_upright:
            wall = x + (width // 2 if gap.after == cell[0] else -(width // 2))
            return (wall, y + aside), (
                self._lefts[gap.after] + width + GAP_ACROSS // 2 + lane,
                y + aside,
            )
        wall = y + (height // 2 if gap.after == cell[1] else -(height // 2))
        return (x + aside, wall), (x + aside, self._tops[gap.after] + height + GAP_DOWN // 2 + lane)


def _are_neighbours(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def _either_way(way: Way) -> Way:
    return min(way), max(way)


def _start(way: Way) -> tuple[int, Way]:
    return min(way[0][1], way[1][1]), way


def _gaps_of(way: Way) -> list[_Gap]:
    """Those that it runs along, from its first room, which is the further left."""
    (x1, y1), (x2, y2) = way
    if y1 == y2:
        return [_Gap(False, y1)]
    if x1 == x2:
        return [_Gap(True, x1)]
    return [_Gap(True, x1), _Gap(False, y2 - 1 if y2 > y1 else y2)]
