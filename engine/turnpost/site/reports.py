"""A report, and a game as it stands, gathered for the templates."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

from msgspec import Struct

from turnpost.core import events
from turnpost.core.table import Table
from turnpost.projections.history import History, Report
from turnpost.projections.story import (
    Bulletin,
    bulletin,
    describe,
    report_bulletin,
    result_in_words,
    told_facts,
)
from turnpost.site.chart import Chart, by_seat, chart_up_to, scores_by_seat
from turnpost.site.summary import latest_facts


class Row(Struct, frozen=True):
    rank: int
    player: str
    score: int
    change: int
    """In the turn itself."""
    adjusted: int = 0
    """By the GM, outside any turn, since the report before."""


class Position(Struct, frozen=True):
    """What every page about play shows: the table, the game's own view of it, the standings."""

    table: Table[Any]
    view: Any
    told: list[str]
    standings: list[Row]
    news: list[str]
    errata: list[str]
    head: str
    report: Report | None
    reports: Sequence[Report] = ()
    """All of the game's that stand, unless this one was voided."""

    @property
    def chart(self) -> Chart | None:
        scores = {row.player: row.score for row in self.standings}
        return chart_up_to(self.report, self.table, scores, self.reports) if self.report else None


class Run(Struct, frozen=True):
    """One running of a turn that was run more than once."""

    page: str
    why_voided: str | None
    other_orders: bool
    """Whether this running had different orders."""


class ReportPage(Struct, frozen=True):
    page: str
    """Its file's name, without the ending."""
    turn: int
    event: events.Event
    position: Position
    notes: tuple[str, ...]
    press: tuple[events.Press, ...]
    why_voided: str | None
    other_runs: list[Run]
    runs_on: bool
    """The same command ran the next turn too, so no orders were awaited."""
    deadline: datetime | None = None
    """For the next orders, as it was last moved."""
    ended_early: bool = False
    """The GM ended the game after this report."""
    changed: datetime | None = None
    """When either of those last changed."""


def page_of(history: History, report: Report) -> str:
    voided = report.event.id in history.voids
    return f"turn-{report.turn}" + (f"-void-{report.event.number}" if voided else "")


def report_page(history: History, report: Report, zone: tzinfo) -> ReportPage:
    def why_voided(run: Report) -> str | None:
        void = history.voids.get(run.event.id)
        return void.why if void else None

    told = report_bulletin(history, report, zone)
    runs = [*history.superseded, *history.reports[report.turn : report.turn + 1]]
    following = history.reports[report.turn + 1 : report.turn + 2]
    is_last = bool(history.reports) and report is history.reports[-1]
    after = history.since_report() if is_last else following[0].since if following else ()
    changes = [s for s in after if isinstance(s.what, events.DeadlineMoved | events.GameFinished)]
    changes = [] if why_voided(report) else changes
    return ReportPage(
        page=page_of(history, report),
        turn=report.turn,
        event=report.event,
        position=_position(history, report.table, report.run.facts, report, told, report.event),
        notes=report.run.notes,
        press=report.run.press,
        why_voided=why_voided(report),
        other_runs=[
            Run(page_of(history, run), why_voided(run), run.order_ids != report.order_ids)
            for run in runs
            if run.turn == report.turn and run is not report
        ],
        runs_on=any(r.event.command == report.event.command for r in following),
        deadline=(changes[-1].table if changes else report.table).deadline,
        ended_early=bool(changes) and changes[-1].table.finished,
        changed=changes[-1].event.at if changes else None,
    )


def position_now(history: History, zone: tzinfo) -> Position:
    """Its news and errata are those since the last report."""
    since = history.since_report()
    told = bulletin(history, since, zone)
    for step in since:
        if isinstance(step.what, events.DeadlineMoved | events.GameFinished | events.GameUnsealed):
            told.news.append(describe(history, step.event, zone))
        if isinstance(step.what, events.GameFinished):
            told.news.extend(told_facts(history, step.what.facts))
            told.news.append(result_in_words(step.what.winners))
    last = history.reports[-1] if history.reports else None
    return _position(history, history.table, latest_facts(history), last, told, history.head)


def _position(
    history: History,
    table: Table[Any],
    facts: list[Any] | tuple[Any, ...],
    report: Report | None,
    told: Bulletin,
    head: events.Event,
) -> Position:
    rows = _rows(history, table, report)
    story = told_facts(history, [fact for fact in facts if not fact.erratum])
    view = history.rules.view(table, facts)
    return Position(
        table,
        view,
        story,
        rows,
        told.news,
        told.errata,
        head.hash,
        report,
        () if head.id in history.voids else history.reports,
    )


def _rows(history: History, table: Table[Any], report: Report | None) -> list[Row]:
    standings = history.rules.standings(table)
    if report is None or report.previous is None:
        return [Row(row.rank, row.player, row.score, 0) for row in standings]
    after, earlier = scores_by_seat(report, table), scores_by_seat(report.previous, table)
    before = earlier
    if any(isinstance(s.what, events.PlayerAdjusted | events.PlayerJoined) for s in report.since):
        then = report.since[-1].table
        before = by_seat(
            {row.player: row.score for row in history.rules.standings(then)}, then, table
        )
    rows = []
    for row in standings:
        change = after[row.player] - before.get(row.player, 0) if row.player in after else 0
        adjusted = (
            row.score - change - earlier.get(row.player, before.get(row.player, row.score - change))
        )
        rows.append(Row(row.rank, row.player, row.score, change, adjusted))
    return rows
