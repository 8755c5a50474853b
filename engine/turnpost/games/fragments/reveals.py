"""Showing characters: by position, by letter, and by lot."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from turnpost.core.dice import Dice, Die
from turnpost.core.orders import Sent
from turnpost.games.fragments import facts
from turnpost.games.fragments.arithmetic import places_by_lot
from turnpost.games.fragments.orders import Letter, Order, Position
from turnpost.games.fragments.sealed import TurnDraft


def show_characters(draft: TurnDraft, orders: Sequence[Sent[Order]], dice: Dice) -> None:
    for number in [fragment.number for fragment in draft.board.open]:
        own = [sent.order for sent in orders if sent.order.fragment == number]
        show_positions(draft, number, [o.position for o in own if isinstance(o, Position)])
        show_letters(draft, number, [o for o in own if isinstance(o, Letter)], dice.secret)
        show_a_tenth(draft, number, dice.public)


def show_positions(draft: TurnDraft, number: int, positions: Sequence[int]) -> None:
    hidden = draft.board.fragment(number).hidden
    _show(draft, number, "position", [place for place in hidden if place in positions])


def show_letters(draft: TurnDraft, number: int, orders: Sequence[Letter], secret: Die) -> None:
    """One each for all who ask. The draw is secret, as its odds tell how many are hidden."""
    fragment = draft.board.fragment(number)
    letters = draft.secrets.clue(fragment).letters
    places: list[int] = []
    for letter, asked in sorted(Counter(order.folded for order in orders).items()):
        hidden = [place for place in fragment.hidden if letters[place - 1] == letter]
        if draft.house.letters == "all":
            places += hidden
            wasted = not hidden
        else:
            drawn = secret.shuffled(f"letter/{number}/{letter}", hidden)
            places += [next(drawn) for _ in range(min(asked, len(hidden)))]
            wasted = asked > len(hidden)
        if wasted:
            draft.add(facts.NoneHidden(number, letter))
    _show(draft, number, "letter", sorted(places))


def show_a_tenth(draft: TurnDraft, number: int, die: Die) -> None:
    _show(draft, number, "lot", places_by_lot(draft.board.fragment(number), die))


def _show(
    draft: TurnDraft, number: int, by: Literal["position", "letter", "lot"], places: Sequence[int]
) -> None:
    characters = draft.secrets.clue(draft.board.fragment(number)).characters
    if places:
        draft.add(facts.Shown(number, by, {place: characters[place - 1] for place in places}))
