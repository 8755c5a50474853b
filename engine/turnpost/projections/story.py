"""Events and letters in plain words."""

from datetime import tzinfo
from typing import Any

from msgspec import Struct

from turnpost.core import events
from turnpost.core.events import Event, Letter
from turnpost.core.settings import written
from turnpost.core.text import listed, sentence
from turnpost.core.times import time_in_words
from turnpost.projections.history import History, Report, Step

_MENDS = (
    events.PlayerAdjusted,
    events.OptionsAmended,
    events.EventVoided,
    events.ReceiptWithdrawn,
    events.FailuresAcknowledged,
)


class Bulletin(Struct, frozen=True):
    """What happened between two reports."""

    news: list[str]
    errata: list[str]


def describe(history: History, event: Event, zone: tzinfo) -> str:
    """One line for any event. It holds nothing that is sealed."""
    what = history.said[event.id]
    match what:
        case events.ArticleAdded():
            return "The GM added an article for the next issue."
        case events.IssuePublished():
            return f"Issue {what.number} went to press."
        case events.GameCreated(rules=events.ZINE_LOG):
            return "The zine's own log was begun."
        case events.GameCreated():
            return sentence(f"A game of {history.rules.title} was created: {what.title}")
        case events.OrdersReceived():
            return f"A set of orders for turn {what.turn} was recorded."
        case events.ReceiptWithdrawn():
            return f"The GM withdrew the receipt for a set of orders. {_because(what.why)}"
        case events.NoteAdded():
            return f"The GM wrote a note for turn {what.turn}."
        case events.DeadlineMoved():
            return f"The deadline was moved to {time_in_words(what.deadline, zone)}."
        case events.LinkReissued():
            return f"{what.player} was given a new private link."
        case events.PlayerReplaced():
            return f"{what.player} took over from {what.replaces}."
        case events.EventVoided():
            target = history.events[what.event]
            said = describe(history, target, zone).rstrip(".")
            return f"Event {target.number} ({said}) was voided. {_because(what.why)}"
        case events.GameUnsealed():
            return "The game was unsealed, so that anyone can replay all of it."
        case events.FailuresAcknowledged():
            return acknowledgement(history, what)
        case events.TurnRun():
            return f"Turn {what.turn} was run."
        case events.GameFinished():
            how = "ended the game early" if what.seed else "abandoned the game, its key being lost"
            return f"The GM {how}. {_because(what.why)}"
        case events.Decided():
            return _describe_action(history, what)
    raise AssertionError(event.type)


def acknowledgement(history: History, what: events.FailuresAcknowledged) -> str:
    failures = (
        sentence(f"Event {history.events[f.event].number}: {f.cause}") for f in what.failures
    )
    return f"The GM acknowledges a failed check. {' '.join(failures)} {_because(what.why)}"


def bulletin(history: History, steps: list[Step] | tuple[Step, ...], zone: tzinfo) -> Bulletin:
    told = Bulletin([], [])
    for step in steps:
        if erratum := _erratum(history, step, zone):
            if erratum not in told.errata:
                told.errata.append(erratum)
        elif isinstance(
            step.what, events.PlayerJoined | events.PlayerDropped | events.PlayerReplaced
        ):
            told.news.append(describe(history, step.event, zone))
    return told


def report_bulletin(history: History, report: Report, zone: tzinfo) -> Bulletin:
    told = bulletin(history, report.since, zone)
    told.errata.extend(told_facts(history, [fact for fact in report.run.facts if fact.erratum]))
    return told


def told_facts(history: History, facts: list[Any] | tuple[Any, ...]) -> list[str]:
    return [told for fact in facts if (told := history.rules.tell(fact))]


def result_in_words(winners: tuple[str, ...]) -> str:
    if not winners:
        return "The game is over, with no winner."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."


def letter_in_words(letter: Letter) -> str:
    lines = [f"For {letter.player} alone, with turn {letter.turn}."]
    if letter.orders:
        lines += ["", "Your orders were:", *(f"  {order}" for order in letter.orders)]
    elif letter.turn:
        lines += ["", "You had no orders in this turn."]
    if letter.replies:
        lines += ["", *(reply.text for reply in letter.replies)]
    return "\n".join(lines)


def _describe_action(history: History, what: events.Decided[Any]) -> str:
    facts = told_facts(history, what.facts)
    match what:
        case events.PlayerJoined():
            facts.insert(0, f"{what.player} joined.")
        case events.PlayerDropped():
            facts.insert(0, f"{what.player} left the game.")
        case events.PlayerAdjusted():
            facts.append(_because(what.why))
        case events.OptionsAmended():
            changes = listed(f"{key} is now {written(new)}" for key, new in what.options.items())
            facts = [f"The house options changed: {changes}.", *facts, _because(what.why)]
    return " ".join(facts)


def _erratum(history: History, step: Step, zone: tzinfo) -> str | None:
    what = step.what
    if isinstance(what, events.OrdersReceived) and what.turn == step.table.turn:
        return f"The GM overlooked orders for turn {what.turn}. They count with the turn after."
    if isinstance(what, _MENDS) or (
        isinstance(what, events.ActionTaken) and any(f.erratum for f in what.facts)
    ):
        return describe(history, step.event, zone)
    return None


def _because(why: str) -> str:
    return sentence(f"The reason: {why}")
