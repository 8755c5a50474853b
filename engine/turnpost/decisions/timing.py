"""When each kind of event may happen. These checks need no key."""

from typing import Any

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Record
from turnpost.core.table import Table
from turnpost.projections.history import History

_CANNOT_BE_VOIDED: dict[type[Record], tuple[str, str]] = {
    events.GameCreated: ("A game's creation cannot be voided.", "`turnpost finish` ends a game."),
    events.LinkReissued: ("A reissued link cannot be voided.", "Reissue it again if need be."),
    events.EventVoided: ("A void cannot be voided.", "Enter what it cancelled again."),
    events.FailuresAcknowledged: (
        "An acknowledgement cannot be voided, as the failure would stand.",
        "",
    ),
    events.GameUnsealed: ("An unseal cannot be voided, as the game's key is public now.", ""),
}


def check_timing(history: History, what: Record) -> None:
    """Refuse an event that cannot come next."""
    table = history.table
    match what:
        case events.GameCreated():
            raise Refusal(f"{table.game} was created already.")
        case events.LinkReissued():
            table.known_player(what.player)
        case events.EventVoided():
            _check_void(history, what)
        case events.GameUnsealed():
            check_can_unseal(table)
        case events.FailuresAcknowledged():
            pass
        case _:
            check_in_play(table)
            _check_in_turn(history, what)


def check_in_play(table: Table[Any]) -> None:
    if table.finished:
        raise Refusal(
            f"{table.game} has finished, so it takes nothing more.",
            "Begin another with `turnpost "
            "new` or, if its end was a mistake, take that back with `undo` or `void`.",
        )


def check_started(table: Table[Any]) -> None:
    if not table.started:
        raise Refusal(f"{table.game} has not started.", f"Run `turnpost start {table.game}` first.")


def check_can_unseal(table: Table[Any]) -> None:
    if table.unsealed:
        raise Refusal(f"{table.game} is unsealed already.")
    if not table.finished:
        raise Refusal(
            f"{table.game} is still in play, and unsealing would give its secrets away.",
            f"Play it out, or end it with `turnpost finish {table.game} --why TEXT`.",
        )


def check_playing(table: Table[Any], name: str) -> None:
    if name not in table.players:
        raise Refusal(
            f"{name} is not in {table.game} now.", "`turnpost join` brings a player back."
        )


def _check_in_turn(history: History, what: Record) -> None:
    table = history.table
    if isinstance(what, events.Decided) and what.revision < table.revision:
        raise Refusal(f"Rules revision {what.revision} is older than {table.revision}.")
    match what:
        case events.PlayerJoined():
            if what.player in table.players:
                raise Refusal(f"{what.player} is in {table.game} already.")
            if len(table.players) >= limits.PLAYERS:
                raise Refusal(f"The limit is {limits.PLAYERS} players.", "Begin a second game.")
        case events.PlayerDropped() | events.PlayerAdjusted():
            check_playing(table, what.player)
        case events.OrdersReceived():
            check_started(table)
            if not (what.turn == table.turn > 0 and history.rules.takes_overlooked_orders):
                _check_turn(table, what.turn)
        case events.DeadlineMoved():
            check_started(table)
            _check_turn(table, what.turn)
        case events.TurnRun():
            _check_turn(table, what.turn)
            if not table.players:
                raise Refusal(
                    f"{table.game} has no players.",
                    f"Add them with `turnpost join {table.game} NAME`.",
                )


def _check_turn(table: Table[Any], turn: int) -> None:
    if turn != table.coming_turn:
        raise Refusal(f"The coming turn of {table.game} is {table.coming_turn}, not {turn}.")


def _check_void(history: History, void: events.EventVoided) -> None:
    target = history.events.get(void.event)
    if target is None:
        raise Refusal("The event to be voided is not in the log.")
    if void.event in history.voids:
        raise Refusal(f"Event {target.number} is void already.")
    if why_not := _CANNOT_BE_VOIDED.get(type(history.said[void.event])):
        raise Refusal(*why_not)
    if history.reports and target.number < history.reports[-1].event.number:
        raise Refusal(
            f"Event {target.number} is from before turn {history.table.turn}, which used it.",
            "Void that turn first with --last-turn, or put things right with "
            "`turnpost adjust` or `turnpost correct`.",
        )
    if history.table.unsealed:
        raise Refusal(f"{history.game} is unsealed, so its record is final.")
