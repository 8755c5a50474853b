"""The orders on file for the coming turn. One check serves entry, `--check` and the turn."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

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


class OrdersOnFile:
    """Every set that the coming turn will use, in the order in which they were received."""

    def __init__(self, sealed_state: SealedState, revision: int | None = None) -> None:
        """A turn that is replayed gives its own revision of the rules. Otherwise today's hold."""
        rules = sealed_state.history.rules
        self._sealed_state = sealed_state
        self._history = sealed_state.history
        self._rules = rules if revision is None else rules.at_revision(revision)
        self.filed = [
            Filed(step.event, step.what.turn, sealed_state.submission(step.event))
            for step in self._history.since_report()
            if isinstance(step.what, events.OrdersReceived)
        ]
        self.filed.sort(key=lambda filed: filed.submission.received)

    def table_for(self, turn: int) -> Table[Any]:
        """The table against which that turn's orders are read and checked."""
        history = self._history
        if turn == history.table.coming_turn:
            return history.table
        return history.steps[history.place_of(history.reports[-1].event.id) - 1].table

    def orders_of(self, player: str) -> Sequence[Any]:
        return merged(self._rules, self._sets(player, self._history.table.coming_turn))

    def missing(self) -> list[str]:
        table = self._history.table
        return [
            player
            for player in table.players
            if self._rules.awaits_orders(table, player) and not self.orders_of(player)
        ]

    def problems(self, player: str, turn: int, new: Submission[Any] | None = None) -> list[Problem]:
        """What is wrong with a player's orders for a turn, if `new` were filed too."""
        table = self.table_for(turn)
        sets = [*self._already_run(player, turn), *self._sets(player, turn), *filter(None, [new])]
        orders = merged(self._rules, sets)
        found = list(self._rules.check_orders(table, player, orders))
        if new and not any(not problem.warning for problem in found):
            # A later set may hide this one's faults, but only until it is voided.
            alone = self._rules.check_orders(table, player, new.orders)
            found += [problem for problem in alone if not problem.warning]
        if len(orders) > limits.ORDERS_IN_A_TURN:
            cause = f"the limit is {limits.ORDERS_IN_A_TURN} orders a turn"
            found.append(Problem(orders[-1], cause))
        if len(_press(sets)) > limits.PRESS_CHARACTERS:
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

    def press(self) -> tuple[Press, ...]:
        live = [filed.submission for filed in self._live()]
        texts = {
            player: _press([sent for sent in live if sent.player == player])
            for player in self._history.table.players
        }
        return tuple(Press(player, text) for player, text in texts.items() if text)

    def _live(self) -> list[Filed]:
        """A dropped player's orders do not run, even if they join again."""
        roster = self._history.table.roster
        joined = {player.name: player.joined_event for player in roster if not player.dropped}
        return [
            filed
            for filed in self.filed
            if joined.get(filed.submission.player, filed.event.number) < filed.event.number
        ]

    def _sets(self, player: str, turn: int) -> list[Submission[Any]]:
        return [
            filed.submission
            for filed in self._live()
            if filed.turn == turn and filed.submission.player == player
        ]

    def _already_run(self, player: str, turn: int) -> list[Submission[Any]]:
        history = self._history
        if turn == history.table.coming_turn:
            return []
        last = OrdersOnFile(self._sealed_state.of(history.before(history.reports[-1].event.id)))
        return last._sets(player, turn)


def merged(rules: AnyRules, sets: Sequence[Submission[Any]]) -> Sequence[Any]:
    orders: Sequence[Any] = ()
    for submission in sorted(sets, key=lambda submission: submission.received):
        if submission.orders:
            orders = rules.merge_orders(orders, submission.orders)
    return orders


def _press(sets: Sequence[Submission[Any]]) -> str:
    """Press adds up, but a line that is sent again is printed once."""
    return "\n\n".join(dict.fromkeys(line for sent in sets for line in sent.press))
