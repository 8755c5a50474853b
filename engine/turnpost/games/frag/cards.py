"""The two cards."""

from turnpost.games.frag import facts, orders
from turnpost.games.frag.state import CannotBeDone, Fight, Go

RECOVERS_ON = (1, 6)


def cards_in_use(fight: Fight) -> tuple[orders.Card, ...]:
    return ("controls", "friendly-fire") if fight.has_teams else ("controls",)


def deal(go: Go, cards: int, occasion: str) -> None:
    """The deck is endless, with even odds."""
    for number in range(1, cards + 1):
        card = go.die.choose(go.label("card", occasion, number), cards_in_use(go.fight))
        go.draft.add(facts.Dealt(go.player, card))


def play(go: Go, order: orders.Play) -> None:
    fighter, target = go.fighter, order.target or go.player
    if order.card not in fighter.hand:
        raise CannotBeDone("no-card")
    if order.card == "friendly-fire":
        go.draft.add(facts.Switched(not go.fight.friendly_fire, go.player))
    elif go.fight.fighters[target].left:
        raise CannotBeDone("left", target)
    elif target == go.player and fighter.hand.count("controls") == fighter.kept:
        raise CannotBeDone("kept-card")
    else:
        go.draft.add(facts.Played(go.player, target))


def discard(go: Go, order: orders.Discard) -> None:
    if order.card not in go.fighter.hand:
        raise CannotBeDone("no-card")
    go.draft.add(facts.Discarded(go.player, order.card))


def try_to_recover(go: Go) -> None:
    """One die for each controls card that was played on the fighter."""
    owners = go.fighter.hindered_by
    for owner, rolled in zip(owners, go.roll(len(owners), "recover"), strict=True):
        keeper = go.player if go.fight.options.controls_keeper == "victim" else owner
        recovered = rolled in RECOVERS_ON
        keeps = recovered and not go.fight.fighters[keeper].left
        go.draft.add(
            facts.TriedToRecover(go.player, owner, rolled, recovered, keeper if keeps else None)
        )
