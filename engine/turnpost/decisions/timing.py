"""When each kind of event may happen. These checks need no key."""

from typing import Any

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Record
from turnpost.core.table import Table
from turnpost.projections.history import History
from turnpost.projections.issues import articles_due, issues_in

_CANNOT_BE_VOIDED: dict[type[Record], tuple[str, str]] = {
    events.GameCreated: ("A game's creation cannot be voided.", "`turnpost finish` ends a game."),
    events.LinkReissued: ("A reissued link cannot be voided.", "Reissue it again if need be."),
    events.EventVoided: ("A void cannot be voided.", "Enter what it cancelled again."),
    events.FailuresAcknowledged: (
        "An acknowledgement cannot be voided, as the failure would stand.",
        "",
    ),
    events.ReceiptWithdrawn: (
        "A receipt's withdrawal cannot be voided.",
        "Enter the orders again.",
    ),
    events.GameUnsealed: ("An unseal cannot be voided, as the game's key is public now.", ""),
}


def check_timing(history: History, what: Record) -> None:
    """Refuse an event that cannot come next."""
    table = history.table
    _check_the_log(history, what)
    match what:
        case events.IssuePublished():
            _check_issue(history, what)
        case events.GameCreated():
            raise Refusal(f"{table.game} was created already.")
        case events.LinkReissued():
            table.known_player(what.player)
        case events.EventVoided():
            _check_void(history, what)
        case events.GameUnsealed():
            check_can_unseal(table)
        case events.FailuresAcknowledged() | events.ReceiptWithdrawn():
            pass
        case _:
            check_in_play(table)
            _check_in_turn(history, what)


def _check_the_log(history: History, what: Record) -> None:
    in_either = isinstance(what, events.EventVoided | events.FailuresAcknowledged)
    is_the_zines = isinstance(what, events.ArticleAdded | events.IssuePublished)
    if not in_either and is_the_zines != (history.rules.name == events.ZINE_LOG):
        raise Refusal(
            f"{events.ZINE_LOG} holds articles and issues, and a game holds the rest.",
            "Name a game instead.",
        )


def _check_issue(history: History, issue: events.IssuePublished) -> None:
    if issue.number != (number := len(issues_in(history)) + 1):
        raise Refusal(f"The next issue is number {number}, not {issue.number}.")
    if [each.event for each in issue.opened] != [each.id for each in articles_due(history)]:
        raise Refusal("An issue opens every article that waits for it, and no other.")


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
        case events.PlayerReplaced():
            _check_standby(history, what)
        case events.OrdersReceived():
            check_started(table)
            overlooked = what.turn == table.turn > 0 and history.rules.takes_overlooked_orders
            if not (overlooked or 0 < what.turn - table.coming_turn <= limits.TURNS_AHEAD):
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


def _check_standby(history: History, what: events.PlayerReplaced) -> None:
    table = history.table
    if not history.rules.takes_standbys:
        raise Refusal(
            f"{history.rules.title} has no standbys.", "Drop the one, and join the other."
        )
    names = [player.name for player in table.roster]
    if what.replaces not in names:
        raise Refusal(f"{what.replaces} has no seat in {table.game}.")
    if what.player in names:
        raise Refusal(
            f"{what.player} has a seat of their own in {table.game}, so cannot take another.",
            "Join them under another name.",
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
