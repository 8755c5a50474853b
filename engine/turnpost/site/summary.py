"""The public state as JSON, for `show --json` and `state.json`."""

from typing import Any

import msgspec

from turnpost.core import events
from turnpost.projections.history import History, Report


def latest_facts(history: History) -> list[Any]:
    """Those of the last report, and of the game's early end if it had one."""
    facts = list(history.reports[-1].run.facts) if history.reports else []
    for step in history.since_report():
        if isinstance(step.what, events.GameFinished):
            facts += step.what.facts
    return facts


def summary(history: History, report: Report | None = None) -> dict[str, Any]:
    """As it stood at that report or, with none, as it stands."""
    table = report.table if report else history.table
    facts = report.run.facts if report else latest_facts(history)
    shared = {
        "game": history.game,
        "title": table.title,
        "rules": history.rules.name,
        "turn": table.turn if table.started else None,
        "head": (report.event if report else history.head).hash,
        "deadline": table.deadline,
        "finished": table.finished,
        "winners": table.winners,
        "standings": history.rules.standings(table),
        "options": table.options,
    }
    plain: dict[str, Any] = msgspec.to_builtins(shared | history.rules.summary(table, facts))
    return plain
