"""Entering one player's set of orders: reading it, checking it and staging it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from turnpost.core import events, limits
from turnpost.core.errors import BadLine, Refusal, Remark
from turnpost.core.orders import Line, Problem
from turnpost.core.table import Table
from turnpost.core.times import time_in_words
from turnpost.decisions.timing import check_in_play, check_playing, check_started
from turnpost.gm.loaded_game import LoadedGame
from turnpost.readers.lines import REPLACE
from turnpost.readers.orders import read_orders
from turnpost.readers.readings import Reading, ReadLine
from turnpost.store.schedule import duration

NO_ORDERS = "no orders were found"
_MOST_QUOTED_LINES, _MOST_QUOTED_ORDERS = 500, 20


@dataclass(frozen=True)
class Arrival:
    """When a set of orders came, and which turn the GM takes it for."""

    received: datetime | None = None
    """None for just now."""
    late: bool = False
    turn: int | None = None
    mail: str | None = None


@dataclass
class Receipt:
    player: str | None
    turn: int
    orders: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    press: list[str] = field(default_factory=list)
    on_file: list[str] = field(default_factory=list)
    """All that stands for the coming turn, earlier sets included."""
    accepted: bool = False
    late: bool = False
    """It was refused for when it came, and for nothing else."""
    event: str | None = None
    mail: str | None = None
    replaces: bool = False
    """It withdraws the player's earlier sets."""
    sender: str = ""
    is_moot: bool = False
    """An order that could do nothing was left out."""
    held: list[ReadLine] = field(default_factory=list)
    """The lines that did not go through."""

    def as_json(self) -> dict[str, Any]:
        keys = ("player", "turn", "accepted", "orders", "unread", "errors", "warnings", "press")
        return {key: getattr(self, key) for key in (*keys, "on_file", "replaces")}


ReadSet = tuple[Receipt, events.Submission[Any] | None]


def turn_for(game: LoadedGame, arrival: Arrival) -> int:
    table = game.table
    check_in_play(table)
    check_started(table)
    if arrival.turn is None:
        return table.coming_turn
    if 0 <= arrival.turn - table.coming_turn <= limits.TURNS_AHEAD:
        return arrival.turn
    if arrival.turn == table.turn > 0 and game.rules.takes_overlooked_orders:
        return table.turn
    also = f", or {table.turn} if you overlooked them" if game.rules.takes_overlooked_orders else ""
    raise Refusal(
        f"Orders cannot be taken for turn {arrival.turn}.",
        f"They are for turn {table.coming_turn}{also if table.turn else ''}, or for up to "
        f"{limits.TURNS_AHEAD} turns later. For anything older, use `turnpost adjust`.",
    )


def enter(
    game: LoadedGame,
    player: str,
    lines: Sequence[Line],
    arrival: Arrival,
    may_be_empty: bool = False,
    in_part: bool = False,
) -> Receipt:
    """With `in_part`, the orders that no doubt could change are recorded all the same."""
    receipt, submission = read_set(game, player, lines, arrival, in_part)
    if submission:
        record(game, receipt, submission)
    elif not (receipt.errors or receipt.is_moot):
        (receipt.warnings if may_be_empty else receipt.errors).append(Remark.on(None, NO_ORDERS))
    return receipt


def read_set(
    game: LoadedGame, player: str, lines: Sequence[Line], arrival: Arrival, in_part: bool = False
) -> ReadSet:
    """How one player's lines read, and the set to record if there is one. It stages nothing."""
    turn = turn_for(game, arrival)
    table = game.on_file.table_for(turn)
    read = _Set(game, player, arrival, turn, read_orders(game.rules, table, lines, player, turn))
    is_moot = read.leave_out_what_is_moot()
    whole = read.reading
    errors, warnings = read.check()
    receipt = Receipt(player, turn, unread=whole.unread, mail=arrival.mail, is_moot=is_moot)
    receipt.errors = [*read.reading.errors, *errors]
    receipt.warnings = [*whole.warnings, *warnings, *read.orders_in_the_quote(lines)]
    try:
        check_playing(game.table, player)
        _check_in_time(game, table, player, arrival)
    except Refusal as refusal:
        receipt.late = not receipt.errors and player in game.table.players
        receipt.errors.append(Remark.of(refusal))
        in_part = False
    goes_through = not receipt.errors or (in_part and not errors and read.narrow_to_what_is_clear())
    shown = read.reading if goes_through else whole
    receipt.orders, receipt.press = list(map(game.rules.write_order, shown.orders)), shown.press
    receipt.held = [each for each in whole.lines if each.kind == "doubt" or not goes_through]
    receipt.on_file = _on_file(game, receipt)
    submission = read.submission()
    has_something = submission.orders or submission.press or submission.replaces
    return receipt, submission if goes_through and has_something else None


def record(game: LoadedGame, receipt: Receipt, submission: events.Submission[Any]) -> None:
    for order in game.on_file.replaced_after_running(submission, receipt.turn):
        form = game.rules.write_order(order)
        cause = f"this replaces `{form}`, which turn {receipt.turn} carried out"
        receipt.warnings.append(Remark.on(None, cause))
    receipt.event, receipt.accepted = game.stage_orders(receipt.turn, submission).id, True
    receipt.replaces, receipt.on_file = submission.replaces, _on_file(game, receipt)


def _on_file(game: LoadedGame, receipt: Receipt) -> list[str]:
    if receipt.turn < game.table.coming_turn:
        return []
    orders = game.on_file.orders_of(receipt.player or "", receipt.turn)
    return list(map(game.rules.write_order, orders))


@dataclass
class _Set:
    """A reading, checked against the rules and against what is on file."""

    game: LoadedGame
    player: str
    arrival: Arrival
    turn: int
    reading: Reading

    def submission(self) -> events.Submission[Any]:
        return events.Submission(
            self.player,
            self.arrival.received or self.game.now,
            tuple(self.reading.orders),
            tuple(self.reading.press),
            self.arrival.mail,
            replaces=self.reading.withdraws is not None,
        )

    def leave_out_what_is_moot(self) -> bool:
        """Whether anything was, such as a guess at a fragment that the player has solved."""
        moot = [(each, self._line_with(each.order)) for each in self._problems() if each.moot]
        for problem, read in moot:
            if read:
                kept = tuple(each for each in read.understood.orders if each is not problem.order)
                told = (
                    f"`{self.game.rules.write_order(problem.order)}` is left out: {problem.cause}"
                )
                read.understood = replace(
                    read.understood, orders=kept, warnings=(*read.understood.warnings, told)
                )
                read.kind = "order" if kept else "talk"
        if moot:
            self._read_again()
        return bool(moot)

    def check(self) -> tuple[list[Remark], list[Remark]]:
        """Each line at fault becomes a doubt. Returns the errors of no one line, and warnings."""
        errors, warnings = self._corrections_that_are_unclear(), []
        for problem in self._problems():
            read = self._line_with(problem.order)
            if read and problem.warning:
                warnings.append(Remark.on(read.line.number, problem.cause))
            elif read:
                read.doubt(Refusal(problem.cause))
            elif not problem.warning:
                errors.append(Remark.on(None, problem.cause))
        if (received := self.submission().received) > self.game.now:
            when = time_in_words(received, self.game.zine.zone)
            cause = f"these are dated {when}, so they outrank any received before then"
            warnings.append(Remark.on(None, cause))
        self._read_again()
        return errors, warnings

    def narrow_to_what_is_clear(self) -> bool:
        """Make a doubt of each order that shares a subject with one. Whether any order is left."""
        rules, table = self.game.rules, self.game.on_file.table_for(self.turn)

        def subjects(read: ReadLine) -> set[str]:
            texts = list(map(rules.write_order, read.understood.orders)) or [read.line.text]
            return {subject for text in texts for subject in rules.subjects_in(table, text)}

        doubted = [subjects(read) for read in self.reading.lines if read.kind == "doubt"]
        if not (doubted and all(doubted)):
            return False
        for read in self.reading.lines:
            if read.kind == "order" and any(subjects(read) & each for each in doubted):
                read.doubt()
        self._read_again()
        return bool(self.reading.orders) and all(each.warning for each in self._problems())

    def orders_in_the_quote(self, lines: Sequence[Line]) -> Iterator[Remark]:
        """Quoted text is never an order, but a player may have typed one into it."""
        rules, table = self.game.rules, self.game.on_file.table_for(self.turn)
        quoted = [Line(line.number, line.text) for line in lines if line.quoted]
        known = [*self.reading.orders, *self.game.on_file.orders_of(self.player)]
        for read in read_orders(rules, table, quoted[:_MOST_QUOTED_LINES]).lines:
            for order in read.understood.orders[:_MOST_QUOTED_ORDERS]:
                if order not in known and not rules.check_orders(table, self.player, [order]):
                    cause = f"is inside the quote, so `{rules.write_order(order)}` is no order."
                    way_out = "If it is one, write it at the top"
                    yield Remark.of(BadLine(cause, way_out, read.line.number))

    def _corrections_that_are_unclear(self) -> list[Remark]:
        reading, rules, on_file = self.reading, self.game.rules, self.game.on_file
        way_out = f"Begin with `{REPLACE}`, and then give all that should stand"
        if reading.withdraws == "last" and on_file.count_of(self.player, self.turn) > 1:
            return [Remark.on(None, "one earlier mail cannot be withdrawn alone.", way_out)]
        if reading.corrects and not reading.withdraws and self.turn >= self.game.table.coming_turn:
            earlier = on_file.orders_of(self.player, self.turn)
            after = rules.merge_orders(earlier, reading.orders) if reading.orders else earlier
            # Where nothing on file would give way, the correction would be added to the mistake.
            if earlier and all(any(order is each for each in after) for order in earlier):
                return [
                    Remark.on(
                        None, "this takes back something on file, but does not say what.", way_out
                    )
                ]
        return []

    def _problems(self) -> list[Problem]:
        return self.game.on_file.problems(self.player, self.turn, self.submission())

    def _line_with(self, order: object) -> ReadLine | None:
        lines = self.reading.lines
        return next((r for r in lines if any(each is order for each in r.understood.orders)), None)

    def _read_again(self) -> None:
        if self.reading.lines:
            self.reading = Reading.of(self.reading.lines, self.reading.corrects)


def _check_in_time(game: LoadedGame, table: Table[Any], player: str, arrival: Arrival) -> None:
    def in_words(instant: datetime) -> str:
        return time_in_words(instant, game.zine.zone)

    last_run = game.history.reports[-1].event.at
    received = arrival.received or game.now
    grace = duration(game.zine.settings.schedule.of(game.name).grace)
    came = f"these orders came on {in_words(received)}"
    if (arrival.turn or 0) > table.coming_turn:
        return
    if table.turn < game.table.turn:
        if player not in table.players:
            raise Refusal(f"{player} joined after turn {game.table.turn}.", "Leave out --turn")
        if arrival.received and arrival.received > last_run:
            raise Refusal(f"{came}, after turn {game.table.turn} was run.", "Leave out --turn")
    elif arrival.late:
        return
    elif table.deadline and received > table.deadline + grace:
        raise Refusal(
            f"{came}, after the deadline of {in_words(table.deadline)}.",
            f"--late takes them for turn {table.coming_turn}",
        )
    elif received < last_run:
        overlooked = table.turn > 0 and game.rules.takes_overlooked_orders
        raise Refusal(
            f"{came}, before turn {table.turn} was run on {in_words(last_run)}.",
            f"--late takes them for turn {table.coming_turn}"
            + (f", and --turn {table.turn} counts them as overlooked" if overlooked else ""),
        )
