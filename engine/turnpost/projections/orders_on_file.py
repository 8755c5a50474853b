"""The orders on file for the coming turn. One check serves entry, `--check` and the turn."""

from bisect import insort
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from turnpost.core import events, limits
from turnpost.core.events import Event, Press, Submission
from turnpost.core.orders import Problem, Sent
from turnpost.core.rules import AnyRules
from turnpost.core.table import Table
from turnpost.projections.sealed_state import SealedState


class Filed(Struct, frozen=True):
    event: Event
    turn: int
    submission: Submission[Any]


class LeftOut(Struct, frozen=True):
    """An order that was sent ahead, and no longer holds now that its turn has come."""

    player: str
    order: Any
    cause: str


class OrdersOnFile:
    """Every set that the coming turn will use, in the order in which they were received."""

    def __init__(self, sealed_state: SealedState, revision: int | None = None) -> None:
        """A turn that is replayed gives its own revision of the rules. Otherwise today's hold."""
        rules = sealed_state.history.rules
        self._sealed_state = sealed_state
        self._history = history = sealed_state.history
        self._rules = rules if revision is None else rules.at_revision(revision)
        self._joined = {p.name: p.joined_event for p in history.table.roster if not p.dropped}
        self._live_sets: dict[tuple[str, int], list[Submission[Any]]] = {}
        self._standing: dict[tuple[str, int], Sequence[Any]] = {}
        self.filed: list[Filed] = []
        self.left_out: list[LeftOut] = []
        coming = history.table.coming_turn
        for early in history.table.early_orders:
            if early.turn == coming:
                self._file(self._still_holding(history.events[early.event], coming))
        for step in history.since_report():
            if isinstance(step.what, events.OrdersReceived) and step.what.turn <= coming:
                self.add(step.event, step.what.turn)

    def add(self, event: Event, turn: int) -> None:
        """A set that was recorded just now, so that a batch of mail need not file them all anew."""
        if turn <= self._history.table.coming_turn:
            self._file(Filed(event, turn, self._sealed_state.submission(event)))

    def for_later_turns(self) -> list[Filed]:
        history = self._history
        waiting = (e for e in history.table.early_orders if e.turn > history.table.coming_turn)
        pairs = ((history.events[each.event], each.turn) for each in waiting)
        sets = (Filed(event, turn, self._sealed_state.submission(event)) for event, turn in pairs)
        return list(filter(self._is_live, sets))

    def table_for(self, turn: int) -> Table[Any]:
        """The table against which that turn's orders are read and checked."""
        history = self._history
        if turn >= history.table.coming_turn:
            return history.table
        return history.steps[history.place_of(history.reports[-1].event.id) - 1].table

    def orders_of(self, player: str, turn: int | None = None) -> Sequence[Any]:
        """For the coming turn, or for a later one."""
        key = (player, turn or self._history.table.coming_turn)
        if key[1] > self._history.table.coming_turn:
            return merged(self._rules, self._sets(*key))
        if key not in self._standing:
            self._standing[key] = merged(self._rules, self._sets(*key))
        return self._standing[key]

    def count_of(self, player: str, turn: int) -> int:
        return len(self._sets(player, turn))

    def missing(self) -> list[str]:
        table = self._history.table
        return [
            player
            for player in table.players
            if self._rules.awaits_orders(table, player) and not self.orders_of(player)
        ]

    def problems(self, player: str, turn: int, new: Submission[Any] | None = None) -> list[Problem]:
        """What is wrong with a player's orders for a turn, if `new` were filed too."""
        table, own = self.table_for(turn), self._sets(player, turn)
        sets = [*self._already_run(player, turn), *own, *filter(None, [new])]
        if new and own and turn == self._history.table.coming_turn and _is_last(new, own):
            orders = _merged_with(self._rules, self.orders_of(player), new)
        else:
            orders = merged(self._rules, sets)
        found = list(self._rules.check_orders(table, player, orders))
        if new and not any(not problem.warning for problem in found):
            # A later set may hide this one's faults, but only until it is voided.
            alone = self._rules.check_orders(table, player, new.orders)
            found += [problem for problem in alone if not problem.warning]
        if turn > self._history.table.coming_turn:
            found = [replace(each, warning=True, moot=False) for each in found if not each.warning]
        if len(orders) > limits.ORDERS_IN_A_TURN:
            cause = f"the limit is {limits.ORDERS_IN_A_TURN} orders a turn"
            found.append(Problem(orders[-1], cause))
        if (new is None or new.press) and len(_press(sets)) > limits.PRESS_CHARACTERS:
            cause = f"the limit for press is {limits.PRESS_CHARACTERS:,} characters a turn"
            found.append(Problem(None, cause))
        return found

    def replaced_after_running(self, new: Submission[Any], turn: int) -> list[Any]:
        """The orders of the last turn that an overlooked set comes too late to stop."""
        run = self._already_run(new.player, turn)
        standing = merged(self._rules, [*run, new])
        return [order for order in merged(self._rules, run) if order not in standing]

    def faults(self) -> list[str]:
        """Why the turn would refuse what is on file. Nothing is recorded that makes this so."""
        waiting = dict.fromkeys((f.submission.player, f.turn) for f in self._live())
        return [
            f"{player}'s orders: {problem.cause}"
            for player, turn in waiting
            for problem in self.problems(player, turn)
            if not problem.warning
        ]

    def sent(self) -> list[Sent[Any]]:
        table = self._history.table
        standing: dict[str, list[Any]] = {}
        for player, turn in dict.fromkeys((f.submission.player, f.turn) for f in self._live()):
            run = self._already_run(player, turn)
            orders = list(merged(self._rules, [*run, *self._sets(player, turn)]))
            for order in merged(self._rules, run):
                # An overlooked set may repeat an order that was carried out.
                if order in orders:
                    orders.remove(order)
            standing.setdefault(player, []).extend(orders)
        return [
            Sent(filed.submission.player, order, overlooked=filed.turn < table.coming_turn)
            for filed in self.filed
            for order in filed.submission.orders
            # Of two equal orders, only the one that stands has its place in the sequence.
            if any(order is each for each in standing.get(filed.submission.player, ()))
        ]

    def displaced(self, standing: Sequence[Sent[Any]]) -> tuple[tuple[str, int], ...]:
        """Those that a later order replaced, or that no longer hold. `standing` is from `sent`."""
        stands = {id(each.order) for each in standing}
        return tuple(
            (filed.event.id, place)
            for filed in self.filed
            for place, order in enumerate(self._sealed_state.submission(filed.event).orders)
            if id(order) not in stands
        )

    def press(self) -> tuple[Press, ...]:
        live = [filed.submission for filed in self._live()]
        texts = {
            player: _press([sent for sent in live if sent.player == player])
            for player in self._history.table.players
        }
        return tuple(Press(player, text) for player, text in texts.items() if text)

    def _file(self, filed: Filed) -> None:
        insort(self.filed, filed, key=lambda each: each.submission.received)
        if not self._is_live(filed):
            return
        new, key = filed.submission, (filed.submission.player, filed.turn)
        sets = self._live_sets.setdefault(key, [])
        standing = self._standing.pop(key, None)
        if standing is not None and _is_last(new, sets):
            self._standing[key] = _merged_with(self._rules, standing, new)
        insort(sets, new, key=lambda each: each.received)

    def _still_holding(self, event: Event, turn: int) -> Filed:
        """A set that was sent ahead, without the orders that its turn would refuse."""
        filed = Filed(event, turn, self._sealed_state.submission(event))
        while self._is_live(filed):
            sent = filed.submission
            problems = self.problems(sent.player, turn, sent)
            fault = next((each for each in problems if not each.warning), None)
            if fault is None or not sent.orders:
                break
            # Of two that cannot both stand, this set's gives way, as the other is filed already.
            lost = next((each for each in sent.orders if each is fault.order), sent.orders[-1])
            self.left_out.append(LeftOut(sent.player, lost, fault.cause))
            kept = tuple(order for order in sent.orders if order is not lost)
            filed = replace(filed, submission=replace(sent, orders=kept))
        return filed

    def _is_live(self, filed: Filed) -> bool:
        """A dropped player's orders do not run, even if they join again."""
        return self._joined.get(filed.submission.player, filed.event.number) < filed.event.number

    def _live(self) -> list[Filed]:
        return list(filter(self._is_live, self.filed))

    def _sets(self, player: str, turn: int) -> list[Submission[Any]]:
        if turn <= self._history.table.coming_turn:
            return self._live_sets.get((player, turn), [])
        later = (each for each in self.for_later_turns() if each.turn == turn)
        return [each.submission for each in later if each.submission.player == player]

    def _already_run(self, player: str, turn: int) -> list[Submission[Any]]:
        history = self._history
        if turn >= history.table.coming_turn:
            return []
        last = OrdersOnFile(self._sealed_state.of(history.before(history.reports[-1].event.id)))
        return last._sets(player, turn)


def merged(rules: AnyRules, sets: Sequence[Submission[Any]]) -> Sequence[Any]:
    orders: Sequence[Any] = ()
    for submission in sorted(sets, key=lambda submission: submission.received):
        orders = _merged_with(rules, orders, submission)
    return orders


def _merged_with(rules: AnyRules, standing: Sequence[Any], new: Submission[Any]) -> Sequence[Any]:
    standing = () if new.replaces else standing
    return rules.merge_orders(standing, new.orders) if new.orders else standing


def _is_last(new: Submission[Any], sets: Sequence[Submission[Any]]) -> bool:
    return not sets or sets[-1].received <= new.received


def _press(sets: Sequence[Submission[Any]]) -> str:
    """Press adds up, but a line that is sent again is printed once."""
    start = max((place for place, sent in enumerate(sets) if sent.replaces), default=0)
    return "\n\n".join(dict.fromkeys(line for sent in sets[start:] for line in sent.press))
