"""What a log says of a signed receipt. It needs no key. docs/format.md gives the same steps."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from turnpost.audit.published import public_keys
from turnpost.core import events
from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event, Submission
from turnpost.projections.history import MISFITS, History, Report
from turnpost.projections.sealed_state import SealedState
from turnpost.store.receipts import SignedReceipt, Statement
from turnpost.store.seals import PublishedKeys, commitment, displaced_mark

Verdict = Literal["used", "waiting", "voided", "belied", "invalid"]


class ReceiptCheck(Struct, frozen=True):
    verdict: Verdict
    """`invalid` convicts nobody: it is damaged, forged, or for another game."""
    why: str
    game: str | None = None
    player: str | None = None
    turn: int | None = None
    orders: list[str] = []
    displaced: list[str] = []
    """Those of its orders that did not stand when their turn was run."""
    received: datetime | None = None
    press: tuple[str, ...] = ()
    """What was recorded with the orders, once they are in the log."""


def not_checked(receipt: SignedReceipt) -> ReceiptCheck:
    if receipt.statement is None:
        return ReceiptCheck(
            "invalid", "it is damaged or cut short. Copy all of it from the GM's mail"
        )
    return ReceiptCheck("invalid", "it is for no game that was read here, or it has been altered")


def check_receipt(history: History, receipt: SignedReceipt, said: Statement) -> ReceiptCheck:
    if history.signing_key is None:
        why = "this log has no key for receipts yet. Try again after the next report"
        return ReceiptCheck("invalid", why, history.game)
    if not receipt.is_signed_by(history.signing_key):
        why = "it is not signed with this game's key, so it has been forged or altered"
        return ReceiptCheck("invalid", why, history.game)
    return _Check(history, said).result()


class _Check:
    def __init__(self, history: History, said: Statement) -> None:
        self._history = history
        self._said = said
        self._displaced: list[int] = []
        self._press: tuple[str, ...] = ()
        try:
            self._orders = [msgspec.convert(each, history.rules.order_type) for each in said.orders]
        except msgspec.ValidationError:
            self._orders = []

    def result(self) -> ReceiptCheck:
        said, (verdict, why) = self._said, self._verdict()
        written = list(map(self._history.rules.write_order, self._orders))
        displaced = [written[place] for place in self._displaced]
        return ReceiptCheck(
            verdict,
            why,
            self._history.game,
            said.player,
            said.turn,
            written,
            displaced,
            said.received,
            self._press,
        )

    def _verdict(self) -> tuple[Verdict, str]:
        history, said = self._history, self._said
        event, what = history.events.get(said.event), history.said.get(said.event)
        is_there = isinstance(what, events.OrdersReceived) and what.turn == said.turn
        if event and event.type == "orders.received" and not self._holds_the_same(event):
            return "belied", f"event {event.number} does not hold the orders that the GM signed for"
        if event and is_there:
            return self._what_became_of(event)
        for withdrawal in history.steps:
            if (
                isinstance(told := withdrawal.what, events.ReceiptWithdrawn)
                and told.event == said.event
            ):
                number = withdrawal.event.number
                return (
                    "voided",
                    f"the GM withdrew it in public, in event {number}. The reason: {told.why}",
                )
        if event:
            return "belied", f"event {event.number} is not a set of orders for turn {said.turn}"
        runs = sorted((*history.reports, *history.superseded), key=lambda run: run.event.number)
        # Once a game is unsealed, no void or rerun can still be waiting to be published.
        if run := next(
            filter(self._is_due, runs[0 if history.table.unsealed else said.runs :]), None
        ):
            return "belied", f"turn {run.turn} was run, and the log does not hold these orders"
        if any(map(self._is_due, runs)):
            return (
                "waiting",
                "by the receipt, they came after their turn's report, and the GM has yet to "
                "publish them. If they came in time, or the next report lacks them, ask the GM",
            )
        if history.table.finished:
            return "voided", "the game ended in public before their turn was run"
        return "waiting", "they are not in the published log yet, and their turn has not been run"

    def _is_due(self, run: Report) -> bool:
        return run.turn >= self._said.turn and run.event.id not in self._history.voids

    def _holds_the_same(self, event: Event) -> bool:
        said, history = self._said, self._history
        key = {(event.id, events.ORDERS_PART): bytes.fromhex(said.key)}
        try:
            sent: Submission[Any] = SealedState(
                history, PublishedKeys(said.game, key).open_part
            ).submission(event)
        except DamagedLog:
            return False
        self._press = sent.press
        return (
            commitment(event.sealed[events.ORDERS_PART].text.encode()) == said.digest
            and (sent.player, sent.received, list(sent.orders))
            == (said.player, said.received, self._orders)
            and not history.rules.check_as_entered(self._orders)
        )

    def _what_became_of(self, event: Event) -> tuple[Verdict, str]:
        history, said = self._history, self._said
        if void := history.voids.get(event.id):
            return "voided", f"the GM voided them in public. The reason: {void.why}"
        later = (run for run in history.reports if run.event.number > event.number)
        run = next(filter(self._is_due, later), None)
        left = self._leaving_after(event)
        if left and (run is None or left.number < run.event.number):
            return (
                "voided",
                f"{said.player} left the game in public, in event {left.number}, before their turn",
            )
        if run is None and history.table.finished:
            return "voided", "the game ended in public before their turn was run"
        if run is None:
            return (
                "waiting",
                f"they are in the log as event {event.number}, and wait for their turn",
            )
        key = bytes.fromhex(said.key)
        self._displaced = [
            n for n in range(len(self._orders)) if displaced_mark(key, n) in run.run.displaced
        ]
        if fault := self._fault_in_the_result():
            return "belied", fault
        return (
            "used",
            f"they are in the log as event {event.number}, and were used in turn {run.turn}",
        )

    def _leaving_after(self, event: Event) -> Event | None:
        name = self._said.player
        for step in self._history.steps[self._history.place_of(event.id) :]:
            what = step.what
            if (isinstance(what, events.PlayerDropped) and what.player == name) or (
                isinstance(what, events.PlayerReplaced) and what.replaces == name
            ):
                return step.event
        return None

    def _fault_in_the_result(self) -> str | None:
        history, said = self._history, self._said
        holder, may_have_lapsed = said.player, False
        for step in history.steps[history.place_of(said.event) + 1 :]:
            match step.what:
                case events.PlayerReplaced(player=standby, replaces=old) if old == holder:
                    holder = standby
                case events.PlayerDropped(player=name) if name == holder:
                    may_have_lapsed = True
                case events.OrdersReceived(turn=turn) if turn == step.table.turn == said.turn:
                    may_have_lapsed = True
        known = SealedState(history, public_keys(history).open_part).secrets()
        decided = (step.what for step in history.steps if isinstance(step.what, events.Decided))
        since = [fact for what in decided for fact in what.facts] if may_have_lapsed else []
        for place, order in enumerate(self._orders):
            if place not in self._displaced:
                with suppress(*MISFITS):
                    if fault := history.rules.check_receipt(
                        history.table, known, holder, order, since
                    ):
                        return fault
        return None
