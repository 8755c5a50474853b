"""Replay: a game's events folded into its table and its reports."""

import copy
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from turnpost.core import events
from turnpost.core.errors import DamagedLog, NewerLog, Refusal
from turnpost.core.events import Event, Record
from turnpost.core.rules import AnyRules
from turnpost.core.settings import defaults
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.projections.table import first_table, fold, winners_in

FindRules = Callable[[str], AnyRules]

MISFITS = (LookupError, ValueError, TypeError, ArithmeticError, AttributeError)
"""What the rules raise over a well-formed event that makes no sense, such as a fact about a
fragment that does not exist."""


class Step(Struct, frozen=True):
    """An event, what it says, and the table once it is folded."""

    event: Event
    what: Record
    table: Table[Any]


class Report(Struct, frozen=True):
    event: Event
    run: events.TurnRun[Any]
    table: Table[Any]
    since: tuple[Step, ...]
    """What was in force between the report before and this one."""
    previous: "Report | None"

    @property
    def turn(self) -> int:
        return self.table.turn

    @property
    def order_ids(self) -> list[str]:
        return [s.event.id for s in self.since if isinstance(s.what, events.OrdersReceived)]


class Ending(Struct, frozen=True):
    """How a game ended."""

    created: events.GameCreated
    winners: tuple[str, ...]
    unsealed: bool
    was_always_chained: bool = True
    """Otherwise only `unseal` can show that its early dice were not chosen."""


class History:
    """A game as its log tells it, one event at a time."""

    def __init__(self, first: Event, find_rules: FindRules) -> None:
        if first.type != "game.created":
            raise DamagedLog(first.game, first.file, "a log must begin with game.created")
        created: events.GameCreated = _convert(first, events.GameCreated)
        self.game = first.game
        try:
            self.rules = find_rules(created.rules)
        except Refusal as missing:
            cause = missing.cause.rstrip(".")
            raise DamagedLog(self.game, first.file, cause, missing.way_out) from None
        self._types = _payload_types(self.rules)
        self.events = {first.id: first}
        """Every event, voided or not, in order."""
        self.said: dict[str, Record] = {first.id: created}
        try:
            table = first_table(self.rules, self.game, created)
        except MISFITS:
            # If even the defaults fail, the fault is in the rules, and the log must not be blamed.
            self.rules.initial_state(defaults(self.rules.options))
            raise DamagedLog(self.game, first.file, "its options make no sense") from None
        self.steps = [Step(first, created, table)]
        """The events in force."""
        self.reports: list[Report] = []
        self.superseded: list[Report] = []
        self.voids: dict[str, events.EventVoided] = {}
        """By the id of the event that was voided."""
        self.acknowledgements: list[events.FailuresAcknowledged] = []
        self.head = first
        self.signing_key = created.signing_key
        """The first that the log gives, even in an event that was then voided."""

    @property
    def table(self) -> Table[Any]:
        return self.steps[-1].table

    def read(self, event: Event) -> Record:
        """What an event says in public, by the closed table of this game's types."""
        struct = self._types.get(event.type)
        if struct is None:
            raise NewerLog(self.game, event.file, f"the type {excerpt(event.type)} is unknown")
        what: Record = _convert(event, struct)
        if isinstance(what, events.Decided) and what.revision > self.rules.revision:
            raise NewerLog(self.game, event.file, f"rules revision {what.revision} is unknown")
        return what

    def apply(self, event: Event) -> None:
        what = self.read(event)
        if event.id in self.events:
            raise DamagedLog(self.game, event.file, "an earlier event has the same id")
        try:
            if isinstance(what, events.FailuresAcknowledged):
                if not all(failure.event in self.events for failure in what.failures):
                    raise ValueError("only an earlier event can have failed")
                self.acknowledgements.append(what)
            if isinstance(what, events.EventVoided):
                self._take_out(what)
            self._fold(event, what)
        except MISFITS:
            raise DamagedLog(self.game, event.file, "it does not fit the game so far") from None
        self.events[event.id] = self.head = event
        self.said[event.id] = what
        if self.signing_key is None and isinstance(what, events.OrdersReceived | events.TurnRun):
            self.signing_key = what.signing_key

    def since_report(self, back: int = 1) -> list[Step]:
        """The steps after the last report or, with `back=2`, after the one before it."""
        if len(self.reports) < back:
            return self.steps[1:]
        return self.steps[self.place_of(self.reports[-back].event.id) + 1 :]

    def place_of(self, event_id: str) -> int:
        place = bisect_left(self.steps, self.events[event_id].number, key=lambda s: s.event.number)
        if self.steps[place].event.id != event_id:
            raise LookupError(event_id)
        return place

    def before(self, event_id: str) -> "History":
        """A copy in which that event and all after it are out of force."""
        past = copy.copy(self)
        past.steps = self.steps[: self.place_of(event_id)]
        number = self.events[event_id].number
        past.reports = self.reports[
            : bisect_left(self.reports, number, key=lambda r: r.event.number)
        ]
        return past

    def carry_over(self, step: Step) -> None:
        """Fold a step again, after something before it was taken out."""
        self._fold(step.event, step.what)

    def report(self, turn: int) -> Report:
        if not self.reports:
            raise Refusal(f"{self.game} has no report yet.", f"Run `turnpost start {self.game}`.")
        if not 0 <= turn < len(self.reports):
            raise Refusal(
                f"{self.game} has no turn {turn}.", f"Give one from 0 to {self.table.turn}."
            )
        return self.reports[turn]

    def latest_reports(self) -> list[Report]:
        """Those of the last command that made any, as `run --until-due` makes several."""
        command = self.reports[-1].event.command if self.reports else None
        return [report for report in self.reports if report.event.command == command]

    def _fold(self, event: Event, what: Record) -> None:
        table = fold(self.rules, self.table, event, what, self.said)
        if isinstance(what, events.TurnRun):
            previous = self.reports[-1] if self.reports else None
            self.reports.append(Report(event, what, table, tuple(self.since_report()), previous))
        self.steps.append(Step(event, what, table))

    def _take_out(self, void: events.EventVoided) -> None:
        place = self.place_of(void.event)
        later = self.steps[place + 1 :]
        if place == 0 or any(isinstance(step.what, events.TurnRun) for step in later):
            raise ValueError("only the last turn and what follows it can be voided")
        if isinstance(self.steps[place].what, events.TurnRun):
            self.superseded.append(self.reports.pop())
        del self.steps[place:]
        self.voids[void.event] = void
        for step in later:
            self.carry_over(step)


def replay(log: Iterable[Event], find_rules: FindRules) -> History:
    remaining = iter(log)
    history = History(next(remaining), find_rules)
    for event in remaining:
        history.apply(event)
    return history


def ending_of(first: Event, last: Sequence[Event], find_rules: FindRules) -> Ending | None:
    """From a log's first event and its last few, if those show that the game is over."""
    history = History(first, find_rules)
    said = [history.read(event) for event in last]
    unsealed = isinstance(said[-1], events.GameUnsealed)
    winners = winners_in(said[-2] if unsealed else said[-1])
    return (
        None
        if winners is None
        else Ending(history.table.created, winners, unsealed, first.format > 1)
    )


def parametrised(generic: Any, argument: Any) -> Any:
    """A generic struct, filled in with one of a game's own types."""
    return generic[argument]


def _payload_types(rules: AnyRules) -> dict[str, Any]:
    own = {action.event: events.ActionTaken for action in rules.actions}
    return {
        name: parametrised(struct, rules.fact_type)
        if issubclass(struct, events.Decided)
        else struct
        for name, struct in (own | events.SHARED_TYPES).items()
    }


def _convert(event: Event, struct: Any) -> Any:
    try:
        return msgspec.convert(event.public, struct, str_keys=True)
    except msgspec.ValidationError as error:
        cause = f"it is not a valid {event.type} event ({excerpt(str(error), 160)})"
        raise NewerLog(event.game, event.file, cause) from None
