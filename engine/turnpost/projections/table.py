"""The public state of a game: what each event does to the table."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.events import Event, Record
from turnpost.core.outcome import Moment
from turnpost.core.rules import AnyRules
from turnpost.core.settings import check_recorded, defaults
from turnpost.core.table import Player, Table, WaitingNote


def first_table(rules: AnyRules, game: str, created: events.GameCreated) -> Table[Any]:
    # An option that is newer than the game has its default.
    options = defaults(rules.options) | created.options
    _check_first_options(rules, created.options)
    return Table(
        game=game,
        created=created,
        options=options,
        state=rules.initial_state(options),
    )


def fold(
    rules: AnyRules, table: Table[Any], event: Event, what: Record, earlier: Mapping[str, Record]
) -> Table[Any]:
    if isinstance(what, events.OrdersReceived):
        if what.turn <= table.coming_turn:
            return table
        return replace(table, early_orders=(*table.early_orders, WaitingNote(event.id, what.turn)))
    then = rules
    if isinstance(what, events.Decided):
        then = rules.at_revision(what.revision)
        state = fold_facts(rules, table.state, what.facts, Moment(event.id, table.coming_turn))
        table = replace(table, state=state, revision=what.revision)
    if (winners := winners_in(what)) is not None:
        table = replace(table, finished=True, winners=winners)
    match what:
        case events.PlayerJoined():
            check_recorded(then.join_settings, what.settings)
            return _seated(table, what.player, event)
        case events.PlayerAdjusted():
            check_recorded(then.adjust_settings, what.settings)
        case events.PlayerDropped():
            check_recorded(then.drop_settings, what.settings)
            return _with_player(table, replace(table.player(what.player), dropped=True))
        case events.PlayerReplaced():
            return _with_standby(rules, table, what, event)
        case events.LinkReissued():
            return _with_player(table, replace(table.player(what.player), link=event.id))
        case events.OptionsAmended():
            check_recorded(then.options, what.options)
            options = table.options | what.options
            return replace(table, options=options, state=rules.with_options(table.state, options))
        case events.NoteAdded():
            return replace(table, notes=(*table.notes, WaitingNote(event.id, what.turn)))
        case events.DeadlineMoved():
            return replace(table, deadline=what.deadline)
        case events.TurnRun():
            notes = tuple(note for note in table.notes if note.turn > table.coming_turn)
            early = tuple(each for each in table.early_orders if each.turn > table.coming_turn)
            return replace(
                table,
                turn=table.coming_turn,
                deadline=what.deadline,
                notes=notes,
                early_orders=early,
            )
        case events.GameFinished():
            return replace(table, deadline=None)
        case events.GameUnsealed():
            return replace(table, unsealed=True)
        case events.EventVoided() if isinstance(target := earlier[what.event], events.Decided):
            return replace(table, exposed=table.exposed | {part.event for part in target.opened})
    return table


def winners_in(what: Record) -> tuple[str, ...] | None:
    """None unless the event ends its game."""
    return what.winners if isinstance(what, events.TurnRun | events.GameFinished) else None


def fold_facts(rules: AnyRules, state: Any, facts: tuple[Any, ...], at: Moment) -> Any:
    for fact in facts:
        state = rules.fold(state, fact, at)
    return state


def _check_first_options(rules: AnyRules, options: events.Settings) -> None:
    """A game's creation names no revision, so any revision may have allowed its options."""
    for revision in range(1, rules.revision):
        with suppress(LookupError, ValueError):
            check_recorded(rules.at_revision(revision).options, options)
            return
    check_recorded(rules.options, options)


def _seated(table: Table[Any], name: str, event: Event) -> Table[Any]:
    player = Player(name, link=event.id, joined_event=event.number, joined_turn=table.coming_turn)
    if any(seated.name == name for seated in table.roster):
        return _with_player(table, replace(player, link=table.player(name).link))
    standbys = {old: new for old, new in table.standbys.items() if old != name}
    return replace(table, roster=(*table.roster, player), standbys=standbys)


def _with_standby(
    rules: AnyRules, table: Table[Any], what: events.PlayerReplaced, event: Event
) -> Table[Any]:
    old, new = what.replaces, what.player
    seat = replace(table.player(old), name=new, link=event.id, joined_event=event.number)
    earlier = {
        gone: new if now == old else now for gone, now in table.standbys.items() if gone != new
    }
    return replace(
        table,
        roster=tuple(seat if player.name == old else player for player in table.roster),
        state=rules.with_standby(table.state, old, new),
        standbys=earlier | {old: new},
    )


def _with_player(table: Table[Any], changed: Player) -> Table[Any]:
    roster = tuple(changed if player.name == changed.name else player for player in table.roster)
    return replace(table, roster=roster)
