"""What a game must supply. What it may add is in optional_rules.py."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from turnpost.core.dice import Dice
from turnpost.core.events import Ruling, Settings
from turnpost.core.optional_rules import HouseRules, OrderRules, Presentation, SecretRules, Secrets
from turnpost.core.orders import Line, Order, Sent, Understood
from turnpost.core.outcome import Explained, Moment, Outcome
from turnpost.core.table import Standing, State, Table


class Rules(
    HouseRules[State],
    OrderRules[State, Order],
    SecretRules[State, Secrets, Order],
    Presentation[State],
    Protocol[State, Secrets, Order],
):
    """A game. It does no I/O, reads no clock, and never changes a value that it is given."""

    name: str
    title: str
    credit: str
    folder: str
    """Its folder under `site_templates`."""
    fact_type: Any
    order_type: Any
    order_forms: Sequence[tuple[str, str]]
    """An example of each order in standard form, with its effect."""

    def initial_state(self, options: Settings) -> State: ...

    def fold(self, state: State, fact: Any, at: Moment, /) -> State: ...

    def read_line(
        self, table: Table[State], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        """The orders in a line, or None if it is just talk. Raises Refusal with the cause.

        `above` is the few lines before it that were quoted or held no order.
        """

    def write_order(self, order: Order) -> str: ...

    def adjudicate(
        self,
        table: Table[State],
        secrets: Secrets,
        orders: Sequence[Sent[Order]],
        rulings: Sequence[Ruling],
        dice: Dice,
        /,
    ) -> Outcome:
        """The coming turn. The orders are in the order in which they were received."""

    def standings(self, table: Table[State]) -> Sequence[Standing]: ...

    def tell(self, fact: Any) -> str | None:
        """A fact as a sentence, or None if it is not worth one."""

    # The rest have defaults, made from the members above.

    revision: int = 1
    """Goes up whenever the same inputs would give another outcome or another letter."""

    def at_revision(self, revision: int) -> "Rules[State, Secrets, Order]":
        """These rules as they were, to replay what they decided then."""
        return self

    def finish(self, table: Table[State], secrets: Secrets) -> Outcome:
        """The GM ends the game early."""
        return Outcome(winners=tuple(s.player for s in self.standings(table) if s.rank == 1))

    def explain(
        self, table: Table[State], facts: Sequence[Any], orders: Sequence[Sent[Order]], /
    ) -> Sequence[Explained]:
        """For `replay`: each result of a turn, with its cause. `table` is from before the turn.

        There are no `orders` where they are still sealed.
        """
        return [Explained(told) for fact in facts if (told := self.tell(fact))]

    def orders_in_force(self, table: Table[State]) -> Sequence[tuple[str, str]]:
        """`order_forms`, under this game's options."""
        return self.order_forms


AnyRules = Rules[Any, Any, Any]


def ranked(scores: Mapping[str, int], tie_break: Mapping[str, int] | None = None) -> list[Standing]:
    """Highest score first, then lowest tie-break. Equals share a rank and keep their order."""
    merit = {name: (-score, (tie_break or {}).get(name, 0)) for name, score in scores.items()}
    order = sorted(merit.values())
    return [
        Standing(name, scores[name], order.index(merit[name]) + 1)
        for name in sorted(merit, key=merit.__getitem__)
    ]
