"""The scores over the turns, as coordinates for an SVG."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from turnpost.core.table import Table
from turnpost.projections.history import Report

WIDTH, HEIGHT = 320, 200
LEFT, RIGHT, TOP, BOTTOM = 30, 236, 12, 176
MOST_LINES, MOST_POINTS = 8, 30
_LABEL_GAP = 13
_LABEL_LENGTH = 11


class Line(Struct, frozen=True):
    label: str
    points: str
    end: int
    label_at: int


class Chart(Struct, frozen=True):
    lines: list[Line]
    across: list[tuple[int, int]]
    """Turn numbers, each with its x."""
    up: list[tuple[int, int]]
    """Scores, each with its y."""
    left_out: int
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def chart_up_to(
    report: Report,
    table: Table[Any] | None = None,
    now: dict[str, int] | None = None,
    earlier: Sequence[Report] = (),
) -> Chart | None:
    """The leaders' lines, each named at its end, so that colour alone tells nothing.

    Given a later table and its scores, the lines end at those.
    `earlier` are the game's reports, by turn.
    """
    if report.turn == 0:
        return None
    now = report.run.scores if now is None else now
    earlier = earlier or _reports_before(report)
    # A long game is drawn from some of its turns, as a chart has no room for more.
    drawn = range(0, report.turn, -(-report.turn // MOST_POINTS))
    turns = [*(scores_by_seat(earlier[turn], table or report.table) for turn in drawn), now]
    if not any(any(turn.values()) for turn in turns):
        return None
    leaders = list(now)[:MOST_LINES]
    scores = [0, 1, *(turn[name] for turn in turns for name in leaders if name in turn)]
    ticks = _ticks(min(scores), max(scores), most=5)

    def x_of(turn: int) -> int:
        return LEFT + (RIGHT - LEFT) * turn // report.turn

    def y_of(score: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (score - ticks[0]) // (ticks[-1] - ticks[0])

    xs = list(map(x_of, (*drawn, report.turn)))
    heights = {score: y_of(score) for score in set(scores)}
    ends = [y_of(now[name]) for name in leaders]
    lines = [
        Line(
            label=name if len(name) <= _LABEL_LENGTH else name[: _LABEL_LENGTH - 1] + "…",
            points=" ".join(
                [f"{x},{heights[t[name]]}" for x, t in zip(xs, turns, strict=True) if name in t]
            ),
            end=end,
            label_at=label_at,
        )
        for name, end, label_at in zip(leaders, ends, _spread(ends), strict=True)
    ]
    across = [(turn, x_of(turn)) for turn in _ticks(0, report.turn, most=8) if turn <= report.turn]
    up = [(score, y_of(score)) for score in ticks]
    return Chart(lines, across, up, len(now) - len(leaders))


def _reports_before(report: Report) -> list[Report]:
    found = [report]
    while previous := found[-1].previous:
        found.append(previous)
    return found[::-1]


def scores_by_seat(report: Report, table: Table[Any]) -> dict[str, int]:
    return by_seat(report.run.scores, report.table, table)


def by_seat(scores: dict[str, int], then: Table[Any], now: Table[Any]) -> dict[str, int]:
    """The same scores, under the names of those who have the seats at a later table."""
    if then.standbys == now.standbys:
        return scores
    names = {old.name: new.name for old, new in zip(then.roster, now.roster, strict=False)}
    return {names.get(name, name): score for name, score in scores.items()}


def _ticks(low: int, high: int, most: int) -> range:
    """Round numbers that cover both ends."""
    steps = (digit * 10**power for power in range(len(str(high - low)) + 1) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most)
    return range(low // step * step, high + step, step)


def _spread(wanted: list[int]) -> list[int]:
    """As near to those heights as labels can be without touching."""
    placed: list[int] = []
    for y in wanted:
        placed.append(max(y, placed[-1] + _LABEL_GAP) if placed else y)
    return [min(y, BOTTOM - _LABEL_GAP * (len(placed) - 1 - n)) for n, y in enumerate(placed)]
