"""Orders on their way from a line of text to a turn."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

Order = TypeVar("Order")
Reach = Literal["nothing", "the line above", "all above"]


class Line(Struct, frozen=True):
    number: int
    text: str
    quoted: bool = False
    in_signature: bool = False
    runs_on: bool = False
    """The line above was full, so a mail program may have broken one line in two here."""
    heading: bool = False
    """It says whose the orders below are, or for which game or turn."""
    aside: bool = False
    """It stood in `[[ ]]` or `{{ }}`, so it orders nothing."""


class Understood(Struct, Generic[Order], frozen=True):
    """With no orders, the line is listed as unread."""

    orders: tuple[Order, ...]
    warnings: tuple[str, ...] = ()
    unsettles: Reach = "nothing"
    """For a line such as "but only if he moves". It is refused if there are orders there."""
    heading: bool = False
    """It only names what the lines below are for, as a label of the order form does."""
    before: str = ""
    after: str = ""
    """Sentences of talk on the same line, before its first order and after that."""


class Problem(Struct, frozen=True):
    """Why an order is refused or, as a warning, why it may be a waste."""

    order: object
    cause: str
    warning: bool = False
    moot: bool = False
    """The order could do nothing, so on entry it is left out and the rest are taken."""


class Sent(Struct, Generic[Order], frozen=True):
    player: str
    order: Order
    overlooked: bool = False
    """It was sent for the last turn, and the GM missed it."""
