"""Arenas: our own two, and reading a GM's."""

import re
from typing import Any

from turnpost.core.errors import Refusal
from turnpost.core.events import Record
from turnpost.games.frag.grid import Square, steps_from, written

LARGEST = 200
WALL, POWER_UP, SPAWN_POINTS = "#", "+", "123456"
_ROW = re.compile(f"[.#+1-6]{{1,{LARGEST}}}")
_LEGEND = "Use . for floor, # for a wall, + for a power-up and 1 to 6 for spawn points."

BUILT_IN: dict[str, Any] = {
    "courtyard": {
        "title": "courtyard",
        "rows": [
            "1.....+.....2",
            ".............",
            "..##.....##..",
            "..#.......#..",
            "......#......",
            "5..+..#..+..6",
            "......#......",
            "..#.......#..",
            "..##.....##..",
            ".............",
            "3.....+.....4",
        ],
    },
    "foundry": {
        "title": "foundry",
        "rows": [
            "1...#.....#...2",
            "....#..+..#....",
            ".##.........##.",
            ".....##.##.....",
            "##.#.......#.##",
            "+..#..5#6..#..+",
            "##.#.......#.##",
            ".....##.##.....",
            ".##.........##.",
            "....#..+..#....",
            "3...#.....#...4",
        ],
    },
}


class Arena(Record, frozen=True):
    title: str
    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        # A log may come from anyone, so what the arena's reader makes sure of is checked again.
        even = all(_ROW.fullmatch(row) and len(row) == self.width for row in self.rows)
        if not (even and self.height <= LARGEST and self.spawn_points()):
            raise ValueError("the arena is not whole")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def at(self, square: Square) -> str:
        """Beyond the edge is wall."""
        x, y = square
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else WALL

    def is_wall(self, square: Square) -> bool:
        return self.at(square) == WALL

    def squares(self, kinds: str) -> list[Square]:
        found = re.compile(f"[{kinds}]").finditer
        return [(each.start(), y) for y, row in enumerate(self.rows) for each in found(row)]

    def floor(self) -> list[Square]:
        return self.squares(f".{POWER_UP}{SPAWN_POINTS}")

    def spawn_points(self) -> list[Square]:
        return sorted(self.squares(SPAWN_POINTS), key=self.at)

    def check_floor(self, square: Square) -> None:
        if not (0 <= square[0] < self.width and 0 <= square[1] < self.height):
            corner = written((self.width - 1, self.height - 1))
            raise Refusal(f"{written(square)} is outside the arena, which is from 0,0 to {corner}.")
        if self.is_wall(square):
            raise Refusal(f"{written(square)} is a wall.", "Give x, across, and then y, down.")

    def warnings(self) -> list[str]:
        first = self.spawn_points()[0]
        reached = steps_from(first, self.is_wall)
        cut_off = [s for s in self.squares(POWER_UP + SPAWN_POINTS) if s not in reached]
        way = f"cannot be reached on foot from spawn point {self.at(first)}"
        return [f"The {self.at(square)} at {written(square)} {way}." for square in cut_off[:10]]


def read_arena(text: str) -> dict[str, Any]:
    lines = list(enumerate(map(_cells, re.split("\r\n|[\r\n]", text.rstrip())), start=1))
    first = next((place for place, (_, row) in enumerate(lines) if row), 0)
    rows: list[str] = []
    spawn_lines: dict[str, int] = {}
    for number, row in lines[first:]:
        _check_row(number, row, rows)
        for point in re.findall(f"[{SPAWN_POINTS}]", row):
            if point in spawn_lines:
                raise Refusal(
                    f"line {number} has spawn point {point}, which is on line "
                    f"{spawn_lines[point]} already.",
                    "Use each number once.",
                )
            spawn_lines[point] = number
        rows.append(row)
    if not spawn_lines:
        raise Refusal("the arena has no spawn point on any line.", _LEGEND)
    return {"title": f"an arena of {len(rows[0])} by {len(rows)}", "rows": rows}


def _cells(line: str) -> str:
    """A word processor makes one character of three dots, and a spreadsheet parts the cells."""
    row = line.replace("…", "...").strip()
    return re.sub(r"[\s,;]", "", row) if re.fullmatch(r"[^\s,;](?:[\s,;][^\s,;])+", row) else row


def _check_row(number: int, row: str, above: list[str]) -> None:
    if re.search(r"[,;\t]", row):
        raise Refusal(f"line {number} has a cell that is empty or too full.", _LEGEND)
    if odd := re.search("[^.#+1-6]", row):
        what = "a space" if odd[0].isspace() else repr(odd[0])
        raise Refusal(f"line {number} has {what} at character {odd.start() + 1}.", _LEGEND)
    if len(row) > LARGEST or len(above) == LARGEST:
        raise Refusal(f"line {number} is past the limit of {LARGEST} by {LARGEST} squares.")
    if above and len(row) != len(above[0]):
        raise Refusal(
            f"line {number} has {len(row)} squares, and the lines above have {len(above[0])}.",
            "Make every line as long, with # for any gap.",
        )
