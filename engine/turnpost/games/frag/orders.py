"""The orders, and their standard forms. A later set replaces an earlier one."""

from typing import Annotated, Literal

from msgspec import Meta

from turnpost.core.events import Kind
from turnpost.games.frag.grid import Square, written

Card = Literal["controls", "friendly-fire"]
CARD_TITLES: dict[Card, str] = {
    "controls": "Customized Controls Configuration",
    "friendly-fire": "Game Hack: Friendly Fire!",
}
NEAREST = "nearest"
MOST_CHOICES = 10


class Move(Kind, frozen=True, tag="move"):
    to: Square


class Chase(Kind, frozen=True, tag="chase"):
    target: str | None = None
    """None for the nearest opponent, in sight or not."""


class Shoot(Kind, frozen=True, tag="shoot"):
    target: str | None = None
    """None for the nearest opponent in sight."""
    else_nearest: bool = False


class Play(Kind, frozen=True, tag="play"):
    card: Card
    target: str | None = None


class Discard(Kind, frozen=True, tag="discard"):
    card: Card


class Pass(Kind, frozen=True, tag="pass"):
    pass


Simple = Move | Chase | Shoot | Play | Discard | Pass


class Either(Kind, frozen=True, tag="either"):
    choices: Annotated[tuple[Simple, ...], Meta(min_length=2, max_length=MOST_CHOICES)]
    """Each runs only if the one before it cannot be carried out."""


Order = Simple | Either

FORMS = (
    ("move 4,7", "by a shortest path to x 4, y 7, as far as your roll allows"),
    ("move toward Wren", "the same, to a square beside that fighter, or beside the `nearest`"),
    ("shoot Wren", "one attack"),
    ("shoot Wren else nearest", "at the nearest opponent in sight, if Wren is not in sight"),
    ("shoot nearest", "at the nearest opponent in sight"),
    ("shoot Wren else move 4,4", "any order after `else` runs only if the one before it cannot"),
    ("play controls", "+1 Accuracy and +1 Speed for the rest of the game"),
    ("play controls on Wren", "-1 to both, until Wren rolls 1 or 6"),
    ("play friendly-fire", "flips the friendly-fire switch for everyone"),
    ("discard controls", "gives up a card"),
    ("pass", "nothing"),
)
FORM_LABELS = ("Move to:", "Shoot:", "Other orders:")


def choices_of(order: Order) -> tuple[Simple, ...]:
    return order.choices if isinstance(order, Either) else (order,)


def standard_form(order: Order) -> str:
    match order:
        case Either(choices):
            return " else ".join(map(standard_form, choices))
        case Move(to):
            return f"move {written(to)}"
        case Chase(target):
            return f"move toward {target or NEAREST}"
        case Shoot(target, else_nearest):
            return f"shoot {target or NEAREST}" + (f" else {NEAREST}" if else_nearest else "")
        case Play(card, target):
            return f"play {card}" + (f" on {target}" if target else "")
        case Discard(card):
            return f"discard {card}"
    return "pass"
