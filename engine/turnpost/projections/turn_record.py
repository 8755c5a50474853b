"""All that went into one turn and came out of it: why each player has the score that they have."""

from typing import Any, Literal

from msgspec import Struct

from turnpost.core.dice import Draws, read_draw
from turnpost.core.events import Memo, Ruling
from turnpost.core.names import name_key
from turnpost.core.orders import Sent
from turnpost.core.outcome import Explained
from turnpost.projections.history import Report
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.projections.sealed_state import SealedState, StillSealed


class UsedOrder(Struct, frozen=True):
    player: str
    order: str
    overlooked: bool


class Draw(Struct, frozen=True):
    label: str
    value: int
    sides: int
    secret: bool

    def __str__(self) -> str:
        return f"{self.label}: {self.value} of {self.sides}{' (secret)' if self.secret else ''}"


class ScoreChange(Struct, frozen=True):
    player: str
    before: int
    after: int


class TurnRecord(Struct, frozen=True):
    sealed: list[Literal["orders", "rulings", "secret draws"]]
    """What is left out, for want of a key."""
    orders: list[UsedOrder]
    rulings: list[Ruling]
    draws: list[Draw]
    results: list[Explained]
    scores: list[ScoreChange]


def record_of(before: SealedState, report: Report, player: str | None = None) -> TurnRecord:
    """`before` is the game just before that turn. With a player, others' parts are left out."""
    run, table = report.run, before.history.table
    rules = before.history.rules.at_revision(run.revision)
    record = TurnRecord([], [], [], _draws(run.draws, secret=False), [], [])
    orders: list[Sent[Any]] = []
    memo: Memo[Any] = Memo()
    try:
        orders = OrdersOnFile(before, run.revision).sent()
    except StillSealed:
        record.sealed.append("orders")
    try:
        memo = before.memo(report.event)
    except StillSealed:
        record.sealed.extend(["rulings", "secret draws"])

    def is_shown(name: str | None) -> bool:
        return player is None or name in (None, player)

    record.orders.extend(
        UsedOrder(sent.player, rules.write_order(sent.order), sent.overlooked)
        for sent in orders
        if is_shown(sent.player)
    )
    own = [name_key(each.order) for each in record.orders]
    record.rulings.extend(
        ruling
        for ruling in memo.rulings
        if player is None or any(name_key(ruling.text) in order for order in own)
    )
    record.draws.extend(_draws(memo.draws, secret=True))
    record.results.extend(e for e in rules.explain(table, run.facts, orders) if is_shown(e.player))
    old = {row.player: row.score for row in rules.standings(table)}
    record.scores.extend(
        ScoreChange(name, old.get(name, 0), new)
        for name, new in run.scores.items()
        if is_shown(name)
    )
    return record


def _draws(draws: Draws, secret: bool) -> list[Draw]:
    return [Draw(label, *read_draw(written), secret) for label, written in draws.items()]
