"""What the schedule says is due: a reminder, a turn between issues, or an issue."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.press import deadline_of
from turnpost.store.schedule import Schedule, Timing, duration


@dataclass(frozen=True)
class Round:
    """Games that share a deadline: those of the issue, or one that keeps its own time."""

    games: Sequence[LoadedGame]
    timing: Timing
    between_issues: bool

    @property
    def deadline(self) -> datetime | None:
        return deadline_of(self.games)

    @property
    def occasion(self) -> str:
        """Changes with each turn and each move of the deadline."""
        turns = "+".join(f"{game.name}-{game.table.coming_turn}" for game in self.games)
        return f"{turns}/{self.deadline:%FT%H%M}" if self.deadline else turns

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and now > self.deadline + duration(self.timing.grace)

    def is_due(self, now: datetime) -> bool:
        return self.is_overdue(now) or (self.timing.early and self._has_all_orders())

    def wants_reminders(self, now: datetime) -> bool:
        """Not before half the time has gone, or a quick game's would come with its report."""
        if self.deadline is None or self.is_overdue(now):
            return False
        began = max(game.history.reports[-1].event.at for game in self.games)
        return self.deadline - now <= min(duration(self.timing.remind), (self.deadline - began) / 2)

    def most_are_silent(self) -> bool:
        """That may mean that the GM's mail is broken."""
        heard = {filed.submission.player for game in self.games for filed in game.on_file.filed}
        silent = {player for game in self.games for player in game.on_file.missing()} - heard
        return self.timing.wait_if_silent and len(silent) > len(heard)

    def _has_all_orders(self) -> bool:
        """Orders that were sent ahead do not hurry a turn by themselves."""
        fresh = (
            s.event.type == "orders.received" for g in self.games for s in g.history.since_report()
        )
        return any(fresh) and not any(game.on_file.missing() for game in self.games)


def rounds_of(games: Sequence[LoadedGame], schedule: Schedule) -> list[Round]:
    """The issue comes last, so that it prints the others' newest reports."""
    playing = [game for game in games if game.table.started and game.table.players]
    own = [Round([g], schedule.games[g.name], True) for g in playing if g.name in schedule.games]
    shared = [game for game in playing if game.name not in schedule.games]
    return [*own, *([Round(shared, schedule, False)] if shared else [])]
