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


class Understood(Struct, Generic[Order], frozen=True):
    """With no orders, the line is listed as unread."""

    orders: tuple[Order, ...]
    warnings: tuple[str, ...] = ()
    unsettles: Reach = "nothing"
    """For a line such as "but only if he moves". It is refused if there are orders there."""


class Problem(Struct, frozen=True):
    """Why an order is refused or, as a warning, why it may be a waste."""

    order: object
    cause: str
    warning: bool = False


class Sent(Struct, Generic[Order], frozen=True):
    player: str
    order: Order
    overlooked: bool = False
    """It was sent for the last turn, and the GM missed it."""
