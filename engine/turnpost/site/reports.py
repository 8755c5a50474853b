"""A report, and a game as it stands, gathered for the templates."""

from datetime import tzinfo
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
from turnpost.site.chart import Chart, chart_up_to, scores_by_seat
from turnpost.site.summary import latest_facts


class Row(Struct, frozen=True):
    rank: int
    player: str
    score: int
    change: int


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

    @property
    def chart(self) -> Chart | None:
        return chart_up_to(self.report) if self.report else None


class Run(Struct, frozen=True):
    """One running of a turn that was run more than once."""

    page: str
    why_voided: str | None
    other_orders: bool
    """Whether its orders differ from those of the report that lists it."""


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
    earlier = scores_by_seat(report.previous, table) if report and report.previous else {}
    rows = [
        Row(row.rank, row.player, row.score, row.score - earlier.get(row.player, 0))
        for row in history.rules.standings(table)
    ]
    story = told_facts(history, [fact for fact in facts if not fact.erratum])
    view = history.rules.view(table, facts)
    return Position(table, view, story, rows, told.news, told.errata, head.hash, report)
