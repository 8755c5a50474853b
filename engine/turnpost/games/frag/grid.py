"""Squares, ranges, lines of sight and shortest paths. x counts to the right, and y down."""

import re
from collections.abc import Callable, Mapping

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt

Square = tuple[int, int]
Blocks = Callable[[Square], bool]

SQUARE = r"[(\[]? ?(-?\d{1,4})(?: ?, ?| )(-?\d{1,4}) ?[)\]]?"


def read_square(typed: str) -> Square:
    if found := re.fullmatch(SQUARE, typed.strip()):
        return int(found[1]), int(found[2])
    raise Refusal(f'"{excerpt(typed)}" is not a square.', "Write x and then y, such as 4,7.")


def written(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def range_between(one: Square, other: Square) -> int:
    """Counted along rows and columns."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def clear_line(start: Square, end: Square, blocks: Blocks) -> bool:
    """From centre to centre. It may graze one corner, but not pass between two that touch."""
    x, y = start
    across, down = abs(end[0] - x), abs(end[1] - y)
    step_x, step_y = sign(end[0] - x), sign(end[1] - y)
    while (x, y) != end:
        # Negative if the line next leaves this square by its side, and 0 at its very corner.
        edge = (2 * abs(x - start[0]) + 1) * down - (2 * abs(y - start[1]) + 1) * across
        if edge == 0 and blocks((x + step_x, y)) and blocks((x, y + step_y)):
            return False
        x, y = x + step_x * (edge <= 0), y + step_y * (edge >= 0)
        if (x, y) != end and blocks((x, y)):
            return False
    return True


def in_text(marks: Mapping[Square, str], columns: range, rows: range) -> list[str]:
    """A grid for a terminal or a mail, with its coordinates. Unmarked squares are dots."""
    width = max(len(str(column)) for column in (*columns, 10)) + 1
    lines = ["    " + "".join(f"{column:>{width}}" for column in columns)]
    for row in rows:
        cells = (marks.get((column, row), ".") for column in columns)
        lines.append(f"{row:>4}" + "".join(f"{cell:>{width}}" for cell in cells))
    return lines


def steps_from(origin: Square, blocks: Blocks, until: Square | None = None) -> dict[Square, int]:
    """How far each square is on foot. The search ends at `until`, blocked or not."""
    steps, found = {origin: 0}, [origin]
    for square in found:
        for beside in neighbours(square):
            if beside not in steps and (beside == until or not blocks(beside)):
                steps[beside] = steps[square] + 1
                found.append(beside)
        if until in steps:
            break
    return steps


def shortest_path(start: Square, goal: Square, blocks: Blocks) -> list[Square] | None:
    """The squares after the start. Of two equal steps, it takes the one nearer the goal."""
    steps = steps_from(goal, blocks, until=start)
    if start not in steps:
        return None
    path = [start]
    while (here := path[-1]) != goal:
        onward = (square for square in neighbours(here) if steps.get(square) == steps[here] - 1)
        path.append(min(onward, key=lambda s: (s[0] - goal[0]) ** 2 + (s[1] - goal[1]) ** 2))
    return path[1:]


def neighbours(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
