"""Attempted Murder, its resolution, and the win."""

from turnpost.core.dice import Die
from turnpost.core.outcome import Draft
from turnpost.games.mansion import facts
from turnpost.games.mansion.clock import NWEEK
from turnpost.games.mansion.legality import bar_to_attempting
from turnpost.games.mansion.state import Attempt, House

NDAYS_TO_RESOLVE = 2
FAILURE_DIE = 8


def attempt(draft: Draft[House], player: str, standing: bool = False) -> None:
    house, resolves = draft.state, draft.turn + NDAYS_TO_RESOLVE
    draft.add(facts.Attempted(player, house.victim, house.guests[player].room, resolves, standing))


def act_on_standing_orders(draft: Draft[House]) -> None:
    """At most one can be legal, as two in the Victim's room would see each other."""
    for player, guest in draft.state.present.items():
        if guest.standing and not bar_to_attempting(draft.state, player):
            attempt(draft, player, standing=True)


def needed_to_foil(house: House, attempt: Attempt) -> int:
    """It fails when A + V < D."""
    held = house.guests[attempt.attacker].failure + house.guests[house.victim].failure
    return max(0, held + 1 - attempt.destroyed)


def resolve_attempts(draft: Draft[House], die: Die) -> None:
    while (house := draft.state).attempts and house.attempts[0].resolves <= draft.turn:
        oldest, victim = house.attempts[0], house.victim
        own, victims = house.guests[oldest.attacker].failure, house.guests[victim].failure
        killed = needed_to_foil(house, oldest) > 0
        draft.add(facts.Resolved(oldest.attacker, victim, own, victims, oldest.destroyed, killed))
        if killed:
            _after_a_kill(draft, oldest.attacker, die)


def cancel_attempts(draft: Draft[House], only: str | None = None) -> None:
    attackers = dict.fromkeys(each.attacker for each in draft.state.attempts)
    if cancelled := tuple(name for name in attackers if only in (None, name)):
        draft.add(facts.AttemptsCancelled(cancelled))


def winner(house: House) -> str | None:
    counts = {name: guest.body_count for name, guest in house.present.items()}
    order = sorted(counts, key=counts.__getitem__, reverse=True)
    if len(order) > 1 and counts[order[0]] - counts[order[1]] >= house.options.lead:
        return order[0]
    return None


def _after_a_kill(draft: Draft[House], killer: str, die: Die) -> None:
    cancel_attempts(draft)
    if winner(draft.state):
        return
    present = draft.state.present
    draft.add(facts.VictimNamed(killer, present[killer].room, "killer"))
    others = tuple(name for name in present if name != killer)
    draft.add(facts.Placed(others, draft.state.plan.start.players, "kill"))
    for name, guest in present.items():
        if guest.destroyed_turn is not None and draft.turn - guest.destroyed_turn < NWEEK:
            draft.add(facts.Rerolled(name, die.roll(f"reset/{name}", FAILURE_DIE)))
