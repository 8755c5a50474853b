"""A round: each fighter's go in turn, until a side has won."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.core.dice import Dice
from turnpost.core.events import Ruling
from turnpost.core.orders import Problem, Sent
from turnpost.core.outcome import Draft, Outcome
from turnpost.core.table import Table
from turnpost.core.text import count
from turnpost.games.frag import cards, facts, moving, orders, shooting
from turnpost.games.frag.orders import Order
from turnpost.games.frag.state import CannotBeDone, Fight, Go, fold


def adjudicate(
    table: Table[Fight],
    secrets: None,
    sent: Sequence[Sent[Order]],
    rulings: Sequence[Ruling],
    dice: Dice,
) -> Outcome:
    draft = Draft(table, fold)
    for place, player in enumerate(table.state.order_of_play()):
        go = Go(draft, dice.public, player)
        if not table.started:
            enter(go)
        elif not winners(draft.state):
            given = [_as_seated(table, each.order) for each in sent if each.player == player]
            _take_go(go, given, first=place == 0)
    return Outcome(tuple(draft.facts), winners(draft.state) or None)


def enter(go: Go, with_cards: bool = True) -> None:
    moving.spawn(go, "start")
    if with_cards:
        cards.deal(go, go.fight.options.starting_cards, "start")


def leaders(fight: Fight) -> tuple[str, ...]:
    frags = {name: fight.frags_of_side(name) for name in fight.present}
    most = max(frags.values(), default=0)
    return tuple(name for name in frags if frags[name] == most)


def winners(fight: Fight) -> tuple[str, ...]:
    if sum(fighter.frags for fighter in fight.fighters.values()) < fight.options.frags:
        return ()
    best = leaders(fight)
    return best if best and fight.frags_of_side(best[0]) >= fight.options.frags else ()


def check(table: Table[Fight], player: str, given: Sequence[Order]) -> list[Problem]:
    """What others do first may change almost anything, so most of these are only warnings."""
    fight, found = table.state, []
    if player not in fight.fighters:
        return []
    hand, shots = list(fight.fighters[player].hand), 0
    for order in given:
        first, *others = orders.choices_of(_as_seated(table, order))
        for choice in (first, *others):
            if isinstance(choice, orders.Shoot | orders.Chase) and choice.target == player:
                found.append(Problem(order, f"that is {player}'s own fighter. Name another"))
            elif isinstance(choice, orders.Shoot) and choice.target:
                if fight.teammates(player, choice.target):
                    found.append(Problem(order, f"{choice.target} is a teammate", warning=True))
        if isinstance(first, orders.Shoot):
            shots += 1
            if shots > (attacks := fight.attacks_of(player)) and not others:
                cause = f"{player} has {count(attacks, 'attack')}, so this shot is only a spare"
                found.append(Problem(order, cause, warning=True))
        elif isinstance(first, orders.Play | orders.Discard) and first.card in hand:
            hand.remove(first.card)
            if first == orders.Play("controls"):
                boosts = fight.fighters[player].boosts + 1
                boosted = replace(fight.fighters[player], boosts=boosts)
                fight = replace(fight, fighters=fight.fighters | {player: boosted})
        elif isinstance(first, orders.Play | orders.Discard):
            cause = f"as things stand, {player} would have no {first.card} card"
            found.append(Problem(order, cause, warning=True))
    return found


def _as_seated(table: Table[Fight], order: Order) -> Order:
    """An order on file may name a fighter whom a standby has since taken over."""

    def aimed(choice: orders.Simple) -> orders.Simple:
        standby = table.standbys.get(getattr(choice, "target", ""))
        return replace(choice, target=standby) if standby else choice

    choices = tuple(map(aimed, orders.choices_of(order)))
    return orders.Either(choices) if len(choices) > 1 else choices[0]


def _take_go(go: Go, given: Sequence[Order], first: bool) -> None:
    go.draft.add(facts.GoBegan(go.player, first, nmr=not given))
    if go.fighter.at is None:
        moving.spawn(go, "respawn")
    cards.try_to_recover(go)
    for order in given:
        for choice in orders.choices_of(order):
            try:
                _obey(go, choice)
                break
            except CannotBeDone as why:
                form = orders.standard_form(choice)
                go.draft.add(facts.Skipped(go.player, form, why.cause, why.target))
        if winners(go.fight):
            break


def _obey(go: Go, order: orders.Simple) -> None:
    match order:
        case orders.Move(to):
            moving.move(go, to)
        case orders.Chase(target):
            moving.chase(go, target)
        case orders.Shoot():
            shooting.shoot(go, order)
        case orders.Play():
            cards.play(go, order)
        case orders.Discard():
            cards.discard(go, order)
        case orders.Pass():
            go.draft.add(facts.Passed(go.player))
