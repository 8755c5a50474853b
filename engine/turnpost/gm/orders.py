"""Entering orders. One player's set is recorded whole or refused whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from turnpost.core import events
from turnpost.core.errors import BadLine, Refusal, Remark
from turnpost.core.orders import Line
from turnpost.core.table import Table
from turnpost.core.times import time_in_words
from turnpost.decisions.timing import check_in_play, check_playing, check_started
from turnpost.gm.loaded_game import LoadedGame
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.readers.orders import Reading, read_orders
from turnpost.readers.sections import Section, sections_of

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

    def as_json(self) -> dict[str, Any]:
        keys = ("player", "turn", "accepted", "orders", "unread", "errors", "warnings", "press")
        return {key: getattr(self, key) for key in (*keys, "on_file")}


def turn_for(game: LoadedGame, arrival: Arrival) -> int:
    table = game.table
    check_in_play(table)
    check_started(table)
    if arrival.turn in (None, table.coming_turn):
        return table.coming_turn
    if arrival.turn == table.turn > 0 and game.rules.takes_overlooked_orders:
        return table.turn
    also = f", or {table.turn} if you overlooked them" if game.rules.takes_overlooked_orders else ""
    raise Refusal(
        f"Orders cannot be taken for turn {arrival.turn}.",
        f"They are for turn {table.coming_turn}"
        f"{also if table.turn else ''}. For anything older, use `turnpost adjust`.",
    )


def enter_text(
    game: LoadedGame, lines: Sequence[Line], player: str | None, arrival: Arrival
) -> list[Receipt]:
    """One player's text or, with no player given, several under their names."""
    turn = turn_for(game, arrival)
    table = OrdersOnFile(game.sealed_state).table_for(turn)
    roster = [seated.name for seated in game.table.roster]

    def holds_orders(some: Sequence[Line]) -> bool:
        reading = read_orders(game.rules, table, some)
        return bool(reading.orders or reading.errors or reading.press)

    labels = {
        label.lower() for name in table.players for label in game.rules.order_form(table, name)
    }
    sections = sections_of(lines, roster, labels, lambda text: holds_orders([Line(0, text)]))
    if player is not None:
        name = game.table.known_player(player).name
        others = [
            s for s in sections if s.name in roster and s.name != name and holds_orders(s.lines)
        ]
        if others:
            cause = f"this is under the name {others[0].name}, but the orders are from {name}"
            return [Receipt(name, turn, errors=[Remark.on(others[0].lines[0].number, cause)])]
        own = {line.number: line for s in sections if s.name == name for line in s.lines}
        return [enter(game, name, [own.get(line.number, line) for line in lines], arrival)]
    receipts = []
    for section in sections:
        if section.name is None or section.name not in roster:
            receipts.append(_nobodys(game, turn, section, holds_orders(section.lines)))
        elif section.doubt:
            receipts.append(Receipt(section.name, turn, errors=[Remark.on(None, section.doubt)]))
        else:
            receipts.append(enter(game, section.name, section.lines, arrival, may_be_empty=True))
    if not any(receipt.accepted or receipt.errors for receipt in receipts):
        raise Refusal(
            "No orders were found.",
            "Put each player's under a line with their name, such as "
            f"`{roster[0]}:`. `turnpost rules {game.rules.name}` lists the orders.",
        )
    return receipts


def enter(
    game: LoadedGame,
    player: str,
    lines: Sequence[Line],
    arrival: Arrival,
    may_be_empty: bool = False,
) -> Receipt:
    turn = turn_for(game, arrival)
    on_file = OrdersOnFile(game.sealed_state)
    table = on_file.table_for(turn)
    reading = read_orders(game.rules, table, lines)
    _notice_orders_in_the_quote(game, on_file, turn, player, lines, reading)
    submission = events.Submission(
        player,
        arrival.received or game.now,
        tuple(reading.orders),
        tuple(reading.press),
        arrival.mail,
    )
    _check_orders(game, reading, on_file, submission, turn)
    if not (reading.orders or reading.press or reading.errors):
        (reading.warnings if may_be_empty else reading.errors).append(Remark.on(None, NO_ORDERS))
    receipt = Receipt(
        player=player,
        turn=turn,
        orders=list(map(game.rules.write_order, reading.orders)),
        unread=reading.unread,
        errors=reading.errors,
        warnings=reading.warnings,
        press=reading.press,
        mail=arrival.mail,
    )
    try:
        check_playing(game.table, player)
        _check_in_time(game, table, player, arrival)
    except Refusal as refusal:
        receipt.late = not receipt.errors and player in game.table.players
        receipt.errors.append(Remark.of(refusal))
    if (reading.orders or reading.press) and not receipt.errors:
        receipt.warnings += [
            Remark.on(
                None,
                f"this replaces `{game.rules.write_order(order)}`, which turn {turn} carried out",
            )
            for order in on_file.replaced_after_running(submission, turn)
        ]
        receipt.event = game.stage(events.OrdersReceived(turn), {events.ORDERS_PART: submission}).id
        receipt.accepted = True
    if turn == game.table.coming_turn:
        receipt.on_file = list(
            map(game.rules.write_order, OrdersOnFile(game.sealed_state).orders_of(player))
        )
    return receipt


def _notice_orders_in_the_quote(
    game: LoadedGame,
    on_file: OrdersOnFile,
    turn: int,
    player: str,
    lines: Sequence[Line],
    reading: Reading,
) -> None:
    """Quoted text is never an order, but a player may have typed one into it."""
    table = on_file.table_for(turn)
    quoted = [Line(line.number, line.text) for line in lines if line.quoted][:_MOST_QUOTED_LINES]
    inside = read_orders(game.rules, table, quoted)
    known = [*reading.orders, *on_file.orders_of(player)]
    for order in inside.orders[:_MOST_QUOTED_ORDERS]:
        if order not in known and not game.rules.check_orders(table, player, [order]):
            cause = f"is inside the quote, so `{game.rules.write_order(order)}` is no order."
            way_out = "If it is one, write it at the top"
            reading.warnings.append(Remark.of(BadLine(cause, way_out, inside.line_of(order))))


def _nobodys(game: LoadedGame, turn: int, section: Section, holds_orders: bool) -> Receipt:
    receipt = Receipt(section.name, turn, unread=[line.text for line in section.lines if line.text])
    if holds_orders:
        try:
            if section.name:
                game.table.known_player(section.name)
            cause = (
                "these orders are under no name. Put a line such as `Heron:` "
                "above them, or give --player"
            )
        except Refusal as unknown:
            cause = str(unknown)
        receipt.errors.append(Remark.on(section.lines[0].number, cause))
    return receipt


def _check_orders(
    game: LoadedGame,
    reading: Reading,
    on_file: OrdersOnFile,
    submission: events.Submission[Any],
    turn: int,
) -> None:
    for problem in on_file.problems(submission.player, turn, submission):
        line = reading.line_of(problem.order)
        if line or not problem.warning:
            found = reading.warnings if problem.warning else reading.errors
            found.append(Remark.on(line, problem.cause))
    if submission.received > game.now:
        when = time_in_words(submission.received, game.zine.zone)
        reading.warnings.append(
            Remark.on(None, f"these are dated {when}, so they outrank any received before then")
        )


def _check_in_time(game: LoadedGame, table: Table[Any], player: str, arrival: Arrival) -> None:
    def in_words(instant: datetime) -> str:
        return time_in_words(instant, game.zine.zone)

    last_run = game.history.reports[-1].event.at
    received = arrival.received or game.now
    came = f"these orders came on {in_words(received)}"
    if table.turn < game.table.turn:
        if game.table.player(player).joined_turn > game.table.turn:
            raise Refusal(f"{player} joined after turn {game.table.turn}.", "Leave out --turn")
        if arrival.received and arrival.received > last_run:
            raise Refusal(f"{came}, after turn {game.table.turn} was run.", "Leave out --turn")
    elif arrival.late:
        return
    elif table.deadline and received > table.deadline:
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
