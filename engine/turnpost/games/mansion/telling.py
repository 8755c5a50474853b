"""Each fact as a sentence."""

from collections.abc import Sequence

from turnpost.core.orders import Sent
from turnpost.core.outcome import Explained
from turnpost.core.table import Table
from turnpost.core.text import listed
from turnpost.games.mansion import clock, facts
from turnpost.games.mansion.orders import Cancel, Order, standard_form
from turnpost.games.mansion.state import House

_CAUSES: dict[facts.Cause, str] = {
    "no-room": "the {0} is no longer on the map",
    "already-there": "that would be from the {0} to the {0}",
    "no-passage": "no Passage leads from the {0} to the {1}",
    "no-moves": "{player} has no move left in this Phase",
    "victim-moved": "the Victim has no move left in this Phase",
    "visited": "the Victim has been in the {0} in this Phase or the one before",
    "trapped": "the Victim is trapped, and must take the exit visited longest ago, the {0}",
    "unsettled": "{player} did not spend the whole of the Phase before in one room",
    "claimed": "{player} has claimed in this Phase already",
    "too-little": "{player} has {0} Failure",
    "victim": "{player} is the Victim",
    "apart": "the Victim is elsewhere, in the {0}",
    "seen": "{all} would see it",
    "gained": "{player} has gained Failure in this Phase",
    "attempted": "{player} has attempted in this Phase already",
    "no-lures": "this game has no lures",
    "lured": "{player} has lured in this Phase already",
}
_NEW_VICTIM = {
    "named": "The Victim is {0}, who starts in the {1}.",
    "drawn": "The Victim, drawn by lot, is {0}, who starts in the {1}.",
    "backup": "{0}, the backup, becomes the Victim, in the {1}.",
    "successor": "{0} takes over as the Victim, in the {1}.",
    "killer": "{0} becomes the Victim, in the {1}.",
}


def cause_in_words(fact: facts.Barred) -> str:
    about = (*fact.about, "", "")
    return _CAUSES[fact.cause].format(*about, player=fact.player, all=listed(fact.about))


def tell(fact: facts.AnyFact) -> str | None:
    match fact:
        case facts.Arrived(_, room, None):
            return f"They are back in the {room}, with the same Failure and Body Count."
        case facts.Arrived(rolled=rolled):
            return f"They roll {rolled} Failure on 1d8."
        case facts.VictimNamed(player, room, how):
            return _NEW_VICTIM[how].format(player, room)
        case facts.PhaseBegan(turn):
            return f"A Phase begins with {clock.date_of(turn)}."
        case facts.Moved():
            return _move(fact) + _bonus(() if fact.drawn_from else fact.bonus_for)
        case facts.Lured(player, cost, victim, room, bonus_for):
            lured = f"{player} spends {cost} Failure to lure {victim} into the {room}."
            return lured + _bonus(bonus_for)
        case facts.Placed(players, room, why):
            reason = "With the new map, " if why == "map" else ""
            verb = "is" if len(players) == 1 else "are"
            return f"{reason}{listed(players)} {verb} placed in the {room}."
        case facts.Passed(player):
            return f"{player} passes."
        case facts.Cancelled(player, standing):
            return f"{player} withdraws {'a standing order' if standing else 'any earlier orders'}."
        case facts.Barred(player, order, offence=offence):
            told = f"{player}'s order “{order}” has no effect: {cause_in_words(fact)}."
            return f"{told} That is an offence." if offence else told
    return _tell_failure(fact)


def _tell_failure(fact: facts.AnyFact) -> str | None:
    match fact:
        case facts.Claimed(player):
            return f"{player} claims 1 Failure."
        case facts.Destroyed(player, points):
            return f"{player} destroys {points} Failure."
        case facts.StoodReady(player):
            return f"{player} will attempt at the first chance in this Phase."
        case facts.Attempted(player, victim, room, resolves, standing):
            who = f"{player}, by standing order," if standing else player
            return (
                f"{who} attempts to murder {victim} in the "
                f"{room}. That resolves at the end of {clock.name_of(resolves)}, turn {resolves}."
            )
        case facts.Resolved():
            return _resolution(fact)
        case facts.AttemptsCancelled(players):
            which = "attempt by {} is" if len(players) == 1 else "attempts by {} are"
            return f"The open {which.format(listed(players))} cancelled."
        case facts.Rerolled(player, rolled):
            return f"{player} destroyed Failure in the past nweek, and now rolls {rolled} on 1d8."
        case facts.Adjusted(player, what, old, new):
            return f"{player}'s {what.replace('_', ' ').title()} goes from {old} to {new}."
    return None


def _move(fact: facts.Moved) -> str:
    way = f"from the {fact.origin} to the {fact.room}"
    if fact.trapped:
        return f"{fact.player} is trapped, and takes the exit visited longest ago, {way}."
    if len(fact.drawn_from) > 1:
        roll = f"{fact.drawn_from.index(fact.room) + 1} on 1d{len(fact.drawn_from)}"
        among = listed(fact.drawn_from, "or")
        return f"{fact.player} owes a move, rolls {roll} ({among}), and goes {way}."
    if fact.drawn_from:
        return f"{fact.player} owes a move, and has one good way to go, {way}."
    return f"{fact.player} moves {way}."


def _bonus(players: tuple[str, ...]) -> str:
    return f" That gives {listed(players)} a bonus move." if players else ""


def _resolution(fact: facts.Resolved) -> str:
    sums = f"The two of them hold {fact.attacker_failure} + {fact.victim_failure} Failure"
    if fact.killed:
        return (
            f"{fact.player} murders {fact.victim}, for 1 more Body Count. "
            f"{sums}, against {fact.destroyed} destroyed."
        )
    return (
        f"{fact.player}'s attempt on {fact.victim} is foiled. "
        f"{sums}, less than the {fact.destroyed} destroyed. {fact.player} gains 1 Failure."
    )


def explain(
    table: Table[House], happened: Sequence[facts.AnyFact], sent: Sequence[Sent[Order]]
) -> list[Explained]:
    """Each result with its cause. Every order gives one fact, so those are paired in turn."""
    waiting = sorted(sent, key=lambda each: not isinstance(each.order, Cancel))
    found = []
    for fact in happened:
        if (cause := _rule_behind(fact)) is None:
            cause = f"the order `{standard_form(waiting.pop(0).order)}`" if waiting else "an order"
        if told := tell(fact):
            found.append(Explained(told, cause, getattr(fact, "player", None)))
    return found


def _rule_behind(fact: facts.AnyFact) -> str | None:
    """None for a fact that an order of this turn caused."""
    match fact:
        case facts.Moved(drawn_from=drawn_from) if drawn_from:
            return "the Victim must move twice in each Phase, and had not"
        case facts.Attempted(standing=True):
            return "the standing order `attempt if able`, now that an attempt is legal"
        case facts.Resolved():
            return "the attempt fell due. It fails only if more was destroyed than the two hold"
        case facts.PhaseBegan():
            return f"a Phase begins every {clock.PHASE} ndays"
        case facts.VictimNamed(how="named" | "drawn"):
            return "the game begins"
        case facts.VictimNamed() | facts.Placed() | facts.Rerolled() | facts.AttemptsCancelled():
            return "there was a murder"
    return None
