"""Each fact as a sentence, with every die."""

from collections.abc import Sequence

from turnpost.core.orders import Sent
from turnpost.core.outcome import Explained
from turnpost.core.table import Table
from turnpost.core.text import count, listed
from turnpost.games.frag import facts
from turnpost.games.frag.grid import range_between, written
from turnpost.games.frag.orders import Order, choices_of, standard_form
from turnpost.games.frag.state import Fight

_CAUSES: dict[facts.Cause, str] = {
    "no-card": "{player} has no such card",
    "kept-card": "a card that was kept can only be played on someone else",
    "left": "{target} has left the game",
    "dead": "{target} is dead",
    "hidden": "a wall or a fighter is in the way",
    "nobody": "no opponent is in the arena",
    "nobody-in-sight": "no opponent is in sight",
    "no-attacks": "{player} has no attack left",
    "no-steps": "{player} has no movement left",
    "wall": "that square is a wall",
    "no-way": "there is no way through",
    "there": "{player} is as near as can be already",
}


def tell(fact: facts.AnyFact) -> str | None:
    match fact:
        case facts.Enlisted(_, health, speed, accuracy, team):
            side = f", and is on team {team}" if team else ""
            return (
                f"Their fighter has Health {health}, Speed {speed} and Accuracy {accuracy}{side}."
            )
        case facts.Spawned(player, at, point, on_it):
            where = "enters at" if on_it else "finds it taken, so enters at"
            return f"{player} draws spawn point {point}, and {where} {written(at)}."
        case facts.GoBegan(player, nmr=True):
            return f"NMR: no moves were received from {player}."
        case facts.Moved(player, path, rolled, short):
            verb = f"rolls {_dice(rolled)} to move, and goes" if rolled else "goes on"
            way = (
                f"{count(len(path) - 1, 'square')}, from {written(path[0])} to {written(path[-1])}"
            )
            ending = ", which is as far as the roll allows" if short else ""
            return f"{player} {verb} {way}{ending}."
        case facts.Searched(player, at, rolled, found, taken):
            told = f"{player} rolls {rolled} at the power-up on {written(at)}, and finds"
            if found is None:
                return f"{told} nothing."
            kept = "" if taken else ", but keeps the weapon in hand"
            return f"{told} the {found.name} ({count(found.dice, 'die', 'dice')}){kept}."
        case facts.Passed(player):
            return f"{player} passes."
        case facts.Skipped(player, order, cause, target):
            why = _CAUSES[cause].format(player=player, target=target)
            return f"{player}'s order “{order}” is skipped: {why}."
        case facts.Adjusted():
            return _adjustment(fact)
    return _tell_shooting(fact) or _tell_cards(fact)


def _tell_shooting(fact: facts.AnyFact) -> str | None:
    match fact:
        case facts.Shot(player, target, origin, at, rolled, hit, penalty):
            needed = range_between(origin, at)
            if penalty:
                roll = f"{_dice(rolled)}, less {penalty}, {'hits' if hit else 'misses'}"
                return f"The stray goes for {target} at range {needed}: {roll}."
            result = "hits" if hit else f"misses by {needed - sum(rolled)}"
            return f"{player} shoots at {target} at range {needed}: {_dice(rolled)} {result}."
        case facts.Strayed(_, rolled, side, at_risk):
            who = f"{listed(at_risk) or 'nobody'} {'are' if len(at_risk) > 1 else 'is'}"
            return f"A {rolled} sends it astray to the {side}, where {who} at risk."
        case facts.Spared(player):
            return f"Friendly fire is off, so the shot does {player} no damage."
        case facts.Hurt(player, by, attack, defence, health, weapon):
            lost = sum(attack) // sum(defence)
            harm = f"{lost} damage, leaving {health} Health" if lost else "no damage"
            rolls = f"{_dice(attack)} against {player}'s {_dice(defence)}"
            return f"The {weapon or by} rolls {rolls}: {harm}."
        case facts.Knocked():
            return _knockback(fact)
        case facts.Died(player, _, by, scores):
            if scores:
                return f"{by} frags {player}."
            return f"{by} kills a teammate, {player}, which scores nothing."
    return None


def _tell_cards(fact: facts.AnyFact) -> str | None:
    match fact:
        case facts.Dealt(player, card):
            return f"{player} draws a {card} card."
        case facts.Played(player, target) if player == target:
            return f"{player} plays the controls card, for +1 Accuracy and +1 Speed."
        case facts.Played(player, target):
            return f"{player} plays the controls card on {target}, for -1 Accuracy and -1 Speed."
        case facts.TriedToRecover(player, owner, rolled, recovered, keeper):
            told = f"{player} rolls {rolled} against {owner}'s controls card"
            if not recovered:
                return f"{told}, and does not recover."
            fate = f"{keeper} keeps the card" if keeper else "The card is discarded"
            return f"{told}, and recovers. {fate}."
        case facts.Switched(on, by):
            played = f"{by} plays the friendly-fire card. " if by else ""
            return f"{played}Friendly fire is now {'on' if on else 'off'}."
        case facts.Discarded(player, card):
            return f"{player} discards a {card} card."
    return None


def _dice(rolled: facts.Roll) -> str:
    return "+".join(map(str, rolled)) + (f" = {sum(rolled)}" if len(rolled) > 1 else "")


def _knockback(fact: facts.Knocked) -> str:
    told = f"{fact.player} is knocked back {count(fact.squares, 'square')}"
    if fact.axis_roll:
        told += f" (a {fact.axis_roll} picks the {'row' if fact.axis_roll <= 3 else 'column'})"
    if left := fact.squares - range_between(fact.origin, fact.to):
        stop = f"is stopped at {written(fact.to)} by {fact.struck or 'a wall'}"
        return f"{told}, but {stop} with {left} left."
    return f"{told}, to {written(fact.to)}."


def _adjustment(fact: facts.Adjusted) -> str:
    changes = [
        fact.at and f"is at {written(fact.at)}",
        fact.health is not None and (f"has {fact.health} Health" if fact.health else "is dead"),
        fact.weapon and f"has the {fact.weapon.name} ({count(fact.weapon.dice, 'die', 'dice')})",
        fact.hand is not None and f"holds {listed(fact.hand) or 'no card'}",
        fact.frags is not None and f"has {count(fact.frags, 'frag')}",
    ]
    return f"Now {fact.player} {listed(filter(None, changes))}."


def explain(
    table: Table[Fight], happened: Sequence[facts.AnyFact], sent: Sequence[Sent[Order]]
) -> list[Explained]:
    """Each result with its cause. Every order begins with one fact, and the rest follow from it."""
    found, waiting, player = [], list[Order](), None
    cause, tried = "the game begins", 0
    for fact in happened:
        if isinstance(fact, facts.GoBegan):
            player, cause = fact.player, f"{fact.player}'s go begins"
            waiting = [each.order for each in sent if each.player == player]
        elif _begins_an_order(fact):
            order = f"order `{standard_form(waiting[0])}`" if waiting else "order"
            tried += 1
            # After a skip, the next fact is that of the same order's `else`, if it has one.
            if waiting and not (
                isinstance(fact, facts.Skipped) and tried < len(choices_of(waiting[0]))
            ):
                waiting, tried = waiting[1:], 0
            cause = f"{player}'s {order}"
        if told := tell(fact):
            # What befalls another fighter concerns both.
            concerns = getattr(fact, "player", player)
            shared = player not in (None, concerns) or isinstance(fact, facts.Shot | facts.Played)
            found.append(Explained(told, cause, None if shared else concerns))
    return found


def _begins_an_order(fact: facts.AnyFact) -> bool:
    if isinstance(fact, facts.Shot):
        return fact.penalty == 0
    return isinstance(
        fact,
        facts.Moved
        | facts.Played
        | facts.Switched
        | facts.Discarded
        | facts.Passed
        | facts.Skipped,
    )
