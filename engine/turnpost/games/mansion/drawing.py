"""The plan of each floor, in coordinates for its SVG."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from turnpost.games.mansion.plan import Pairs, Room
from turnpost.games.mansion.routing import GAP_ACROSS, GAP_DOWN, Cell, Grid, Point
from turnpost.games.mansion.state import House

ROOM_WIDTH, ROOM_HEIGHT = 58, 50
"""The least. A floor's rooms are as large as its longest names need."""
CELL_WIDTH, CELL_HEIGHT = ROOM_WIDTH + GAP_ACROSS, ROOM_HEIGHT + GAP_DOWN
_NAME_WIDTH, _WIDEST_NAME, _CHARACTER, _LINE = 11, 16, 6, 10
_MOST_TOKENS, _TOKEN_STEP, _MOST_STAIRS_NAMED = 4, 14, 3
_FLOORS = {-1: "Cellars", 0: "Ground floor", 1: "Upstairs"}


@dataclass(frozen=True)
class Token:
    x: int
    text: str
    victim: bool = False


@dataclass(frozen=True)
class DrawnRoom:
    number: int
    room: Room
    at: Point
    lines: list[str]
    tokens: list[Token]
    players: list[str]
    visited: bool
    stairs: str
    """An arrow up or down, with the name of each room that they lead to."""
    stairs_lines: list[str] = field(default_factory=list)


@dataclass
class Floor:
    name: str
    width: int
    height: int
    rooms: list[DrawnRoom] = field(default_factory=list)
    two_way: list[str] = field(default_factory=list)
    one_way: list[str] = field(default_factory=list)
    trail: list[tuple[str, bool]] = field(default_factory=list)
    """Each step, and whether it was taken in this Phase."""
    room_size: Point = (ROOM_WIDTH, ROOM_HEIGHT)

    @property
    def straight(self) -> list[str]:
        return [route for route in self.two_way if route.count("L") == 1]

    @property
    def winding(self) -> list[str]:
        return [route for route in self.two_way if route.count("L") > 1]


@dataclass(frozen=True)
class _Level:
    """What is the same on every page that draws a floor."""

    grid: Grid
    cells: dict[str, Cell]
    labels: dict[str, tuple[list[str], list[str]]]
    """Each room's name and its stairs, in lines."""
    two_way: list[str]
    one_way: list[str]

    def route(self, start: str, end: str) -> str:
        points = self.grid.route(self.cells[start], self.cells[end])
        return "M" + "L".join(f"{x} {y}" for x, y in points)


def floors_of(house: House, tokens: Mapping[str, str]) -> list[Floor]:
    plan = house.plan
    levels = _levels(plan.rooms, tuple(plan.passages.items()))
    floors = {
        number: Floor(
            _FLOORS.get(number, f"Floor {number}"),
            level.grid.width,
            level.grid.height,
            two_way=level.two_way,
            one_way=level.one_way,
            room_size=level.grid.size,
        )
        for number, level in levels.items()
    }
    players: dict[str, list[str]] = {}
    for name, guest in sorted(house.present.items(), key=lambda each: each[0] != house.victim):
        players.setdefault(guest.room, []).append(name)
    visited = (*house.trail.before[:-1], *house.trail.now)
    for number, room in enumerate(plan.rooms, start=1):
        level, here = levels[room.floor], players.get(room.name, [])
        lines, stairs = level.labels[room.name]
        floors[room.floor].rooms.append(
            DrawnRoom(
                number=number,
                room=room,
                at=level.grid.centre(level.cells[room.name]),
                lines=lines,
                tokens=_tokens(here, tokens, house.victim),
                players=here,
                visited=room.name in visited,
                stairs=" ".join(stairs),
                stairs_lines=stairs,
            )
        )
    for step, (origin, end) in enumerate(pairwise(visited), start=1):
        for number, level in levels.items():
            if {origin, end} <= level.cells.keys() and end in plan.passages[origin]:
                is_recent = step >= len(house.trail.before)
                floors[number].trail.append((level.route(origin, end), is_recent))
    return list(floors.values())


@lru_cache(2)
def _levels(
    rooms: tuple[Room, ...], passages: tuple[tuple[str, tuple[str, ...]], ...]
) -> dict[int, _Level]:
    by_name, exits = {room.name: room for room in rooms}, dict(passages)
    floors = sorted({room.floor for room in rooms})
    return {n: _level([r for r in rooms if r.floor == n], by_name, exits) for n in floors}


def _level(here: list[Room], rooms: Mapping[str, Room], exits: Pairs) -> _Level:
    """Rows and columns that hold no room are left out, so any coordinates fit a page."""
    columns = {x: place for place, x in enumerate(sorted({room.x for room in here}))}
    rows = {y: place for place, y in enumerate(sorted({room.y for room in here}))}
    cells = {room.name: (columns[room.x], rows[room.y]) for room in here}
    stairs = {room.name: _stairs(room, [rooms[end] for end in exits[room.name]]) for room in here}
    words = (word for name in cells for text in (name, *stairs[name]) for word in text.split())
    letters = min(max(_NAME_WIDTH, *map(len, words)), _WIDEST_NAME)
    labels = {
        name: (
            _name_in_lines(name, letters),
            [line for text in stairs[name] for line in textwrap.wrap(text, letters + 2)],
        )
        for name in cells
    }
    most_lines = max(len(name) + len(stairs) for name, stairs in labels.values())
    size = (
        ROOM_WIDTH + (letters - _NAME_WIDTH) * _CHARACTER,
        ROOM_HEIGHT + max(0, most_lines - 2) * _LINE,
    )
    pairs = {(name, end) for name in cells for end in exits[name] if end in cells and end != name}
    ways = [(cells[name], cells[end]) for name, end in pairs]
    level = _Level(Grid(cells.values(), ways, size), cells, labels, [], [])
    for name, end in sorted(pairs):
        if (end, name) not in pairs:
            level.one_way.append(level.route(name, end))
        elif name < end:
            level.two_way.append(level.route(name, end))
    return level


def _stairs(room: Room, ends: list[Room]) -> list[str]:
    others = [end for end in ends if end.floor != room.floor]
    arrows = ["↑" if end.floor > room.floor else "↓" for end in others]
    if len(others) > _MOST_STAIRS_NAMED:
        return [f"{''.join(sorted(set(arrows)))} {len(others)} rooms"]
    return [f"{arrow} {end.name}" for arrow, end in zip(arrows, others, strict=True)]


def _name_in_lines(name: str, letters: int) -> list[str]:
    if len(words := name.split()) == 2 and max(map(len, words)) <= letters:
        return words
    return textwrap.wrap(name, letters)


def _tokens(players: list[str], tokens: Mapping[str, str], victim: str) -> list[Token]:
    shown = [(tokens[name], name == victim) for name in players]
    if len(shown) > _MOST_TOKENS:
        shown[_MOST_TOKENS - 1 :] = [(f"+{len(shown) - _MOST_TOKENS + 1}", False)]
    left = -(len(shown) - 1) * _TOKEN_STEP // 2
    return [Token(left + place * _TOKEN_STEP, *each) for place, each in enumerate(shown)]
