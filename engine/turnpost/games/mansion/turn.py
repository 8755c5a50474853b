"""One nday: the orders as they came, the attempts that fall due, and the Phase's end."""

from collections.abc import Sequence

from turnpost.core.dice import Dice, Die
from turnpost.core.events import Ruling
from turnpost.core.orders import Problem, Sent
from turnpost.core.outcome import Draft, Outcome
from turnpost.core.table import Table
from turnpost.games.mansion import clock, facts, murder, orders
from turnpost.games.mansion.guests import first_victim, no_backup
from turnpost.games.mansion.legality import bar_to
from turnpost.games.mansion.orders import Order
from turnpost.games.mansion.state import House, fold
from turnpost.games.mansion.telling import cause_in_words
from turnpost.games.mansion.trail import safest_moves, unvisited_exits


def adjudicate(
    table: Table[House],
    secrets: None,
    sent: Sequence[Sent[Order]],
    rulings: Sequence[Ruling],
    dice: Dice,
) -> Outcome:
    draft = Draft(table, fold)
    if not table.started:
        draft.add(first_victim(table, dice.public), facts.PhaseBegan(1))
        return Outcome(tuple(draft.facts), advice=no_backup(table))
    # A lead that came between turns, as when a rival left, wins before anything else happens.
    if not murder.winner(draft.state):
        _carry_out(draft, sent)
        murder.resolve_attempts(draft, dice.public)
    if winner := murder.winner(draft.state):
        return Outcome(tuple(draft.facts), (winner,))
    murder.act_on_standing_orders(draft)
    if clock.begins_a_phase(draft.turn + 1):
        _draw_owed_moves(draft, dice.public)
        draft.add(facts.PhaseBegan(draft.turn + 1))
    return Outcome(tuple(draft.facts))


def check(table: Table[House], player: str, given: Sequence[Order]) -> list[Problem]:
    """Only warnings, as others' moves may make an order legal. It knows nobody else's orders."""
    draft, found = Draft(table, fold), []
    for place, order in enumerate(given if player in table.players else ()):
        form = orders.standard_form(order)
        if barred := _obey(draft, player, order):
            offence = ", and be listed as an offence" if barred.offence else ""
            cause = f"as things stand, `{form}` would fail{offence}: {cause_in_words(barred)}"
            found.append(Problem(order, cause, warning=True))
        elif isinstance(order, orders.Claim) and draft.state.guests[player].standing:
            found.append(Problem(order, "a claim bars your attempt for this Phase", warning=True))
        elif isinstance(order, orders.Destroy) and order in given[:place]:
            cause = f"`{form}` is given again, and orders add up. `cancel` withdraws them"
            found.append(Problem(order, cause, warning=True))
    return found


def is_quiet(table: Table[House], happened: Sequence[facts.AnyFact]) -> bool:
    """Players get a say when a Phase begins, round an attempt's end, and on a bonus move."""
    house = table.state
    moves = (fact for fact in happened if isinstance(fact, facts.Moved | facts.Lured))
    return not (
        clock.begins_a_phase(table.coming_turn)
        or any(attempt.resolves <= table.coming_turn for attempt in house.attempts)
        or any(isinstance(fact, facts.Resolved) for fact in happened)
        or any(
            name != house.victim and house.guests[name].moves_left
            for move in moves
            for name in move.bonus_for
        )
    )


def _carry_out(draft: Draft[House], sent: Sequence[Sent[Order]]) -> None:
    # A `cancel` reaches back to the start of the turn, for a standing order as for the others.
    for each in sorted(sent, key=lambda each: not isinstance(each.order, orders.Cancel)):
        if not isinstance(each.order, orders.Cancel):
            murder.act_on_standing_orders(draft)
        _obey(draft, each.player, each.order)
    murder.act_on_standing_orders(draft)


def _obey(draft: Draft[House], player: str, order: Order) -> facts.Barred | None:
    house = draft.state
    if bar := bar_to(house, player, order):
        offence = bar[0] == "no-passage" and isinstance(order, orders.Move)
        barred = facts.Barred(player, orders.standard_form(order), bar[0], bar[1:], offence)
        draft.add(barred)
        return barred
    match order:
        case orders.Move(room):
            draft.add(_move(house, player, room))
        case orders.Claim():
            draft.add(facts.Claimed(player))
        case orders.Destroy(points):
            draft.add(facts.Destroyed(player, points or house.guests[player].failure))
        case orders.Attempt(if_able=True):
            draft.add(facts.StoodReady(player))
        case orders.Attempt():
            murder.attempt(draft, player)
        case orders.Lure(room):
            cost = house.options.lure_cost
            draft.add(facts.Lured(player, cost, house.victim, room, _players_in(house, room)))
        case orders.Pass():
            draft.add(facts.Passed(player))
        case orders.Cancel():
            draft.add(facts.Cancelled(player, house.guests[player].standing))
    return None


def _move(house: House, player: str, room: str, drawn_from: Sequence[str] = ()) -> facts.Moved:
    origin = house.guests[player].room
    if player != house.victim:
        return facts.Moved(player, origin, room)
    trapped = not unvisited_exits(house.plan, house.trail)
    return facts.Moved(player, origin, room, _players_in(house, room), trapped, tuple(drawn_from))


def _players_in(house: House, room: str) -> tuple[str, ...]:
    return tuple(name for name, guest in house.present.items() if guest.room == room)


def _draw_owed_moves(draft: Draft[House], die: Die) -> None:
    while (house := draft.state).trail.owed > 0:
        among = safest_moves(house.plan, house.trail)
        label = f"owed-move/{house.trail.owed}"
        room = die.choose(label, among) if len(among) > 1 else among[0]
        draft.add(_move(house, house.victim, room, among))
        murder.act_on_standing_orders(draft)
