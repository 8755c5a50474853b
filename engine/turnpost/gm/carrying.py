"""Carrying one clone's unpublished events over to the end of the published log.

Each keeps its id, so that a link, a receipt or a second repair still knows it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.errors import Refusal
from turnpost.core.events import Event, Record
from turnpost.core.in_tray import InTray
from turnpost.core.reading import written_out
from turnpost.core.timing import check_in_play, check_playing, check_started
from turnpost.gm.desk import Desk
from turnpost.store.seals import commitment


class _AlreadyThere(Exception):
    """The other clone recorded the same thing."""


@dataclass
class Carried:
    told: list[str] = field(default_factory=list)
    set_aside: list[Event] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    """Orders and notes that were set aside, as files that can be entered again."""


def carry_over(desk: Desk, unpublished: Sequence[Event]) -> Carried:
    said = {event.id: desk.history.read(event) for event in unpublished}
    voids = {w.event: id for id, w in said.items() if isinstance(w, events.EventVoided)}
    cancelled = {each for pair in voids.items() if pair[0] in said for each in pair}
    carried = Carried()
    for event in (event for event in unpublished if event.id not in cancelled):
        what = said[event.id]
        name = _name(desk, event, what)
        try:
            with desk.tentatively():
                remark = _carry(desk, event, what)
            carried.told.append(f"Kept {name}{remark}.")
        except _AlreadyThere as also:
            carried.told.append(f"Both clones had {name}, and it counts once. {also}".strip())
        except Refusal as cause:
            carried.told.append(f"SET ASIDE {name}. {cause}")
            carried.set_aside.append(event)
            if text := _as_text(desk, event, what):
                carried.texts[event.file.replace(".json", ".txt")] = text
    return carried


def _carry(desk: Desk, event: Event, what: Record) -> str:
    match what:
        case events.OrdersReceived():
            return _carry_orders(desk, event, what.turn)
        case events.NoteAdded():
            note = desk.dossier.note_in(event)
            if note in map(desk.dossier.note, desk.table.notes_due):
                raise _AlreadyThere
            sealed = {events.NOTE_PART: events.Note(note)}
            desk.stage(events.NoteAdded(desk.table.coming_turn), sealed, event_id=event.id)
        case events.PlayerJoined():
            if (known := desk.table.find_player(what.player)) and not known.dropped:
                raise _AlreadyThere("Their link is the other clone's." * desk.rules.sends_letters)
            link_hash = commitment(desk.link_secret(known.link if known else event.id))
            desk.stage_action(replace(what, link_hash=link_hash), event_id=event.id)
        case events.ActionTaken(request=None) if not any(fact.erratum for fact in what.facts):
            request = desk.dossier.request(event)
            alike = (step.event for step in desk.history.steps if step.event.type == event.type)
            if request in map(desk.dossier.request, alike):
                raise _AlreadyThere
            desk.stage_action(what, request, event_id=event.id, event_type=event.type)
        case events.TurnRun():
            raise Refusal("A turn is never moved. If it is still due, run it again.")
        case _:
            raise Refusal("It was decided on a game that has changed. If it holds, do it again.")
    return ""


def _carry_orders(desk: Desk, event: Event, meant_for: int) -> str:
    table, sent = desk.table, desk.dossier.submission(event)
    theirs = [
        (step.what.turn, desk.dossier.submission(step.event))
        for step in desk.history.steps
        if isinstance(step.what, events.OrdersReceived) and step.event not in desk.staged
    ]
    if any(_is_the_same_set(sent, other, turn == meant_for) for turn, other in theirs):
        raise _AlreadyThere
    check_in_play(table)
    check_started(table)
    check_playing(table, sent.player)
    if meant_for > table.coming_turn:
        raise Refusal(f"They answer turn {meant_for - 1}, which is not in the published log.")
    was_playing = table.player(sent.player).joined_turn <= meant_for
    overlooked = desk.rules.takes_overlooked_orders and meant_for == table.turn and was_playing
    newer = (o for _, o in theirs if o.player == sent.player and o.received > sent.received)
    if meant_for < table.coming_turn and not overlooked and any(other.orders for other in newer):
        raise Refusal(f"Turn {meant_for} has been run, and {sent.player} has sent newer orders.")
    turn = meant_for if overlooked else table.coming_turn
    for problem in InTray(desk.dossier).problems(sent.player, turn, sent):
        if not problem.warning:
            raise Refusal(f"They break the rules now: {problem.cause}.")
    desk.stage(events.OrdersReceived(turn), {events.ORDERS_PART: sent}, event_id=event.id)
    if overlooked:
        return f", as overlooked, since turn {turn} was run without them"
    return f", for turn {turn}, since turn {meant_for} has been run" * (turn != meant_for)


def _is_the_same_set(
    one: events.Submission[Any], other: events.Submission[Any], same_turn: bool
) -> bool:
    if one.player != other.player:
        return False
    if one.mail and other.mail:
        return one.mail == other.mail
    return same_turn and (one.orders, one.press) == (other.orders, other.press)


def _name(desk: Desk, event: Event, what: Any) -> str:
    match what:
        case events.OrdersReceived():
            return f"{desk.dossier.submission(event).player}'s orders for turn {what.turn}"
        case events.TurnRun():
            return f"turn {what.turn}"
        case events.EventVoided() if target := desk.history.events.get(what.event):
            return f"the void of event {target.number} ({target.type}), which so counts again"
    player = f" ({what.player})" if hasattr(what, "player") else ""
    return f"{event.type}{player}, which was event {event.number}"


def _as_text(desk: Desk, event: Event, what: Record) -> str | None:
    if isinstance(what, events.NoteAdded):
        return desk.dossier.note_in(event) + "\n"
    if isinstance(what, events.OrdersReceived):
        sent = desk.dossier.submission(event)
        return "\n".join([f"{sent.player}:", *written_out(desk.rules, sent), ""])
    return None
