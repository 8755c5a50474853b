"""`turnpost stray`: the field of a stray shot, for a game on a real table."""

from typing import Any

from turnpost.core import limits
from turnpost.core.actions import Answer, Parameter, Tool, Values
from turnpost.core.errors import Refusal
from turnpost.core.settings import Reader, one_of, whole_number
from turnpost.core.text import excerpt, initials, one_line, same_name
from turnpost.games.frag.field import SIDES, Field, Side
from turnpost.games.frag.grid import (
    Square,
    clear_line,
    in_text,
    range_between,
    read_square,
    written,
)

_WIDEST, _LARGEST_MISS = 36, 400
_MARKS = {(True, True): ":", (True, False): "<", (False, True): ">"}
_KEY = "@ shooter   * target   # wall   < left half   > right half   : both halves"


def _run(values: Values) -> Answer:
    def each(name: str, read: Reader) -> list[Any]:
        try:
            return [read(text) for text in values.get(name, ())]
        except Refusal as cause:
            raise cause.about(f"--{name}") from None

    field = Field(
        shooter=each("shooter", read_square)[0],
        target=each("target", read_square)[0],
        miss=each("miss", whole_number(1, _LARGEST_MISS))[0],
        shape=(each("shape", one_of("wedge", "box")) or ["wedge"])[0],
    )
    walls = set(each("wall", read_square))
    figures = _checked(field, each("figure", _figure), walls)
    at_risk = {side: field.at_risk(side, figures, walls.__contains__) for side in SIDES}
    lines = [*_drawing(field, figures, walls), "", *_rolls(field, figures, at_risk)]
    if not clear_line(field.shooter, field.target, {*walls, *figures.values()}.__contains__):
        lines.append("A wall or a figure stands between the shooter and the target.")
    return Answer("\n".join(lines), at_risk)


def _figure(text: str) -> tuple[str, Square]:
    name, equals, square = text.rpartition("=")
    if not equals:
        raise Refusal(f'"{excerpt(text)}" needs a name and a square, such as Heron=4,0.')
    return one_line(name, "the name", limits.NAME_CHARACTERS), read_square(square)


def _checked(
    field: Field, given: list[tuple[str, Square]], walls: set[Square]
) -> dict[str, Square]:
    if field.shooter == field.target:
        raise Refusal("The shooter and the target are on one square.", "Give each its own.")
    for square in sorted(walls & {field.shooter, field.target, *(at for _, at in given)}):
        raise Refusal(f"{written(square)} has both a wall and a figure.", "Take one of them away.")
    figures: dict[str, Square] = {}
    for name, square in given:
        for other, at in figures.items():
            if same_name(name, other):
                raise Refusal(f"Two figures are called {name}.", "Give each its own name.")
            if square == at:
                raise Refusal(f"{other} and {name} are both at {written(at)}.", "Move one of them.")
        figures[name] = square
    return figures


def _drawing(field: Field, figures: dict[str, Square], walls: set[Square]) -> list[str]:
    (x, y), marks = field.target, dict[Square, str]()
    for square in field.around(range(x - _WIDEST, x + _WIDEST), range(y - _WIDEST, y + _WIDEST)):
        left, right = (field.holds(square, side) for side in SIDES)
        if left or right:
            marks[square] = _MARKS[left, right]
    tokens = initials(list(figures))
    marks |= dict.fromkeys(walls, "#") | {at: tokens[name] for name, at in figures.items()}
    marks |= {field.shooter: "@", field.target: "*"}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    if max(len(columns), len(rows)) > _WIDEST:
        return [f"That is more than {_WIDEST} squares across, which is too large to draw."]
    for square, mark in marks.items():
        if mark in "<>:" and not clear_line(field.shooter, square, walls.__contains__):
            marks[square] = "."
    names = "   ".join(f"{token} {name}" for name, token in tokens.items())
    return [*in_text(marks, columns, rows), "", _KEY, *filter(None, [names])]


def _rolls(field: Field, figures: dict[str, Square], at_risk: dict[Side, list[str]]) -> list[str]:
    lines = []
    for side, on in zip(SIDES, ("1 to 3", "4 to 6"), strict=True):
        lines.append(f"On {on}, the shooter's {side}:{'' if at_risk[side] else ' nobody.'}")
        for penalty, name in enumerate(at_risk[side], start=1):
            needed = range_between(field.shooter, figures[name])
            lines.append(
                f"  {name} at {written(figures[name])}: range {needed}, at -{penalty}, "
                f"so the dice must show {needed + penalty}"
            )
    return lines


STRAY = Tool(
    "stray",
    "Show who is at risk from a stray shot, on a real table.",
    "--shooter 5,9 --target 5,2 --miss 3 --figure Heron=4,0 --figure Wren=7,2",
    (
        Parameter("shooter", "x counts to the right, and y down.", required=True, metavar="X,Y"),
        Parameter("target", "The square that was aimed at.", required=True, metavar="X,Y"),
        Parameter("miss", "The number needed, less the roll.", required=True, metavar="N"),
        Parameter("figure", "A bystander, in seat order.", repeats=True, metavar="NAME=X,Y"),
        Parameter("wall", "A square of wall.", repeats=True, metavar="X,Y"),
        Parameter("shape", "wedge, or box.", metavar="S"),
    ),
    _run,
)
