"""The orders, their standard form, and what a player may have on file."""

from collections.abc import Iterator, Sequence
from typing import Literal

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Kind
from turnpost.core.orders import Problem
from turnpost.core.table import Table
from turnpost.core.text import count, ordinal
from turnpost.games.fragments.names import key_of, keys_of, standard_spelling
from turnpost.games.fragments.state import HIDDEN, Board, fragment_in_play, house
from turnpost.games.fragments.variants import SPECIAL_COSTS, SPECIAL_POINTS, Variant

FORM_LABEL = "your order:"

Question = Literal["analysis", "hint", "type", "year"]


class Guess(Kind, frozen=True, tag="guess"):
    fragment: int
    text: str
    """As the standard form gives it: in quotes if it could be misread without."""
    spelling: str
    """As a report would print it."""
    keys: tuple[str, ...]
    """It is right if an answer has one of these too."""


class Position(Kind, frozen=True, tag="position"):
    fragment: int
    position: int


class Letter(Kind, frozen=True, tag="letter"):
    fragment: int
    letter: str
    folded: str


class Ask(Kind, frozen=True, tag="ask"):
    fragment: int
    question: Question
    called: str = ""
    """The house's name for a hint, such as genre."""


class Pass(Kind, frozen=True, tag="pass"):
    fragment: int


Order = Guess | Position | Letter | Ask | Pass


def standard_form(order: Order) -> str:
    match order:
        case Guess():
            return f"{order.fragment} guess {order.text}"
        case Position():
            return f"{order.fragment} position {order.position}"
        case Letter():
            return f"{order.fragment} letter {order.letter}"
        case Ask():
            return f"{order.fragment} {order.called or order.question}"
        case Pass():
            return f"{order.fragment} pass"


def is_special(variant: Variant, order: Order) -> bool:
    """Paid for in special points, on top of the go."""
    return variant.has_specials and isinstance(order, Ask)


def merge(variant: Variant, on_file: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    """A go replaces that fragment's go, specials replace all specials, and a pass withdraws."""
    goes = {order.fragment for order in new if not is_special(variant, order)}
    passes = {order.fragment for order in new if isinstance(order, Pass)}
    new_specials = any(is_special(variant, order) for order in new)

    def stands(order: Order) -> bool:
        if is_special(variant, order):
            return not new_specials and order.fragment not in passes
        return order.fragment not in goes

    return sorted([*filter(stands, on_file), *new], key=lambda order: order.fragment)


def check(table: Table[Board], player: str, orders: Sequence[Order]) -> list[Problem]:
    variant = table.state.variant
    problems = [problem for order in orders for problem in _check_order(table, player, order)]
    problems += _one_go_each([order for order in orders if not is_special(variant, order)])
    asks = [order for order in orders if isinstance(order, Ask)]
    problems += _within_special_points(asks) if variant.has_specials else _one_request(asks)
    return problems


def _check_order(table: Table[Board], player: str, order: Order) -> Iterator[Problem]:
    board, number = table.state, order.fragment
    if isinstance(order, Pass) and 1 <= number <= len(board.fragments):
        return
    try:
        fragment = fragment_in_play(board, number)
    except Refusal as refusal:
        solved = 1 <= number <= len(board.fragments) and board.fragment(number).solver(player)
        yield Problem(order, str(refusal), moot=bool(solved))
        return
    if fragment.solver(player):
        cause = f"{player} has solved fragment {number} already"
        special = is_special(board.variant, order)
        yield Problem(order, cause, warning=special, moot=not special)
    match order:
        case Position(position=position) if not 1 <= position <= fragment.length:
            has = f"fragment {number} has {count(fragment.length, 'character')}"
            yield Problem(order, f"{has}, so there is no {ordinal(position)}")
        case Position(position=position) if fragment.characters[position - 1] != HIDDEN:
            cause = f"the {ordinal(position)} character of fragment {number} is shown already"
            yield Problem(order, cause, warning=True)
        case Ask(question="hint") if house(table).hint == "none":
            yield Problem(order, "this game has no categories to ask for")
        case Ask(question="type" | "year") if not board.variant.has_specials:
            yield Problem(order, f"this game has no specials, so no {order.question} to ask for")


def _one_go_each(goes: Sequence[Order]) -> Iterator[Problem]:
    first: dict[int, Order] = {}
    for order in goes:
        earlier = first.setdefault(order.fragment, order)
        if earlier is not order:
            what = "guess" if isinstance(earlier, Guess) and isinstance(order, Guess) else "order"
            cause = f"only one {what} for a fragment: {_both(earlier, order)}"
            yield Problem(order, cause, moot=earlier == order)


def _one_request(asks: Sequence[Ask]) -> Iterator[Problem]:
    for ask in asks[1:]:
        first = asks[0]
        if ask.fragment == first.fragment:
            continue
        if ask.question == first.question:
            rule = f"only one {ask.called or ask.question} a turn"
        else:
            rule = f"an analysis or the {ask.called or first.called}, but not both in one turn"
        way_out = f"`{first.fragment} pass` or `{ask.fragment} pass` withdraws one that is on file"
        yield Problem(ask, f"{rule}: {_both(first, ask)} ({way_out})")


def _within_special_points(asks: Sequence[Ask]) -> Iterator[Problem]:
    cost = sum(SPECIAL_COSTS.get(ask.question, 0) for ask in asks)
    if cost > SPECIAL_POINTS:
        prices = "an analysis is 2 SP, and a type or a year is 1"
        yield Problem(asks[-1], f"the orders cost {cost} SP of {SPECIAL_POINTS}: {prices}")


def _both(one: Order, other: Order) -> str:
    return f"there is both `{standard_form(one)}` and `{standard_form(other)}`"


def guess_of_year(fragment: int, year: str) -> Guess:
    return Guess(fragment, year, year, (key_of(year),))


def guess_of_name(fragment: int, name: str) -> Guess:
    if len(name) > limits.CLUE_CHARACTERS:
        raise Refusal(f"a guess may have {limits.CLUE_CHARACTERS} characters at most")
    return Guess(fragment, name, standard_spelling(name), keys_of(name))
