"""The plan of each floor, in coordinates for its SVG."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from turnpost.games.mansion.plan import Room
from turnpost.games.mansion.state import House

CELL_WIDTH, CELL_HEIGHT = 74, 70
ROOM_WIDTH, ROOM_HEIGHT = 58, 50
_NAME_WIDTH, _MOST_TOKENS, _TOKEN_STEP = 11, 4, 14
_FLOORS = {-1: "Cellars", 0: "Ground floor", 1: "Upstairs"}

Point = tuple[int, int]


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
    """An arrow up or down, with the letter of the room that they lead to."""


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


def floors_of(house: House, tokens: Mapping[str, str]) -> list[Floor]:
    plan = house.plan
    rooms = {room.name: room for room in plan.rooms}
    floors, centres = _empty_floors(plan.rooms)
    players: dict[str, list[str]] = {}
    for name, guest in sorted(house.present.items(), key=lambda each: each[0] != house.victim):
        players.setdefault(guest.room, []).append(name)
    visited = (*house.trail.before[:-1], *house.trail.now)
    exits = {name: set(ends) for name, ends in plan.passages.items()}
    for number, (name, room) in enumerate(rooms.items(), start=1):
        floor, here = floors[room.floor], players.get(name, [])
        stairs = _stairs(room, [rooms[end] for end in plan.passages[name]])
        lines = _name_in_lines(name)
        shown = _tokens(here, tokens, house.victim)
        floor.rooms.append(
            DrawnRoom(number, room, centres[name], lines, shown, here, name in visited, stairs)
        )
        for end in plan.passages[name]:
            if rooms[end].floor == room.floor and (name not in exits[end] or name < end):
                kind = floor.two_way if name in exits[end] else floor.one_way
                kind.append(_route(centres[name], centres[end]))
    for step, (origin, end) in enumerate(pairwise(visited), start=1):
        if origin in rooms and end in rooms and rooms[origin].floor == rooms[end].floor:
            route = _route(centres[origin], centres[end])
            floors[rooms[end].floor].trail.append((route, step >= len(house.trail.before)))
    return list(floors.values())


def _empty_floors(rooms: tuple[Room, ...]) -> tuple[dict[int, Floor], dict[str, Point]]:
    """Rows and columns that hold no room are left out, so any coordinates fit a page."""
    levels: dict[int, list[Room]] = {}
    for room in sorted(rooms, key=lambda room: room.floor):
        levels.setdefault(room.floor, []).append(room)
    floors, centres = {}, {}
    for level, here in levels.items():
        columns = {x: place for place, x in enumerate(sorted({room.x for room in here}))}
        rows = {y: place for place, y in enumerate(sorted({room.y for room in here}))}
        name = _FLOORS.get(level, f"Floor {level}")
        floors[level] = Floor(name, len(columns) * CELL_WIDTH, len(rows) * CELL_HEIGHT)
        for room in here:
            x, y = columns[room.x] * CELL_WIDTH, rows[room.y] * CELL_HEIGHT
            centres[room.name] = (x + CELL_WIDTH // 2, y + CELL_HEIGHT // 2)
    return floors, centres


def _stairs(room: Room, ends: list[Room]) -> str:
    others = [end for end in ends if end.floor != room.floor]
    arrows = sorted({"↑" if end.floor > room.floor else "↓" for end in others})
    return "".join(arrows) + (others[0].letter[:2] if len(others) == 1 else "")


def _name_in_lines(name: str) -> list[str]:
    if len(words := name.split()) == 2 and max(map(len, words)) <= _NAME_WIDTH:
        return words
    return textwrap.wrap(name, _NAME_WIDTH, max_lines=2, placeholder="…")


def _tokens(players: list[str], tokens: Mapping[str, str], victim: str) -> list[Token]:
    shown = [(tokens[name], name == victim) for name in players]
    if len(shown) > _MOST_TOKENS:
        shown[_MOST_TOKENS - 1 :] = [(f"+{len(shown) - _MOST_TOKENS + 1}", False)]
    left = -(len(shown) - 1) * _TOKEN_STEP // 2
    return [Token(left + place * _TOKEN_STEP, *each) for place, each in enumerate(shown)]


def _route(start: Point, end: Point) -> str:
    """From wall to wall or corner to corner, so that it runs in the gaps between rooms."""
    (x1, y1), (x2, y2) = start, end
    across, down = (x2 > x1) - (x2 < x1), (y2 > y1) - (y2 < y1)
    dx, dy = across * ROOM_WIDTH // 2, down * ROOM_HEIGHT // 2
    if not down and abs(x2 - x1) > CELL_WIDTH:
        bow, wall = y1 + CELL_HEIGHT * 2 // 3, y1 + ROOM_HEIGHT // 2
        return f"M{x1 + dx // 2} {wall}C{x1 + dx} {bow} {x2 - dx} {bow} {x2 - dx // 2} {wall}"
    if not across and abs(y2 - y1) > CELL_HEIGHT:
        bow, wall = x1 + CELL_WIDTH * 3 // 5, x1 + ROOM_WIDTH // 2
        return f"M{wall} {y1 + dy // 2}C{bow} {y1 + dy} {bow} {y2 - dy} {wall} {y2 - dy // 2}"
    return f"M{x1 + dx} {y1 + dy}L{x2 - dx} {y2 - dy}"
