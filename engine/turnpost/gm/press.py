"""Going to press. Every game is checked and run in memory before any is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo

from turnpost.core import events
from turnpost.core.errors import Refusal
from turnpost.core.events import Ruling
from turnpost.gm import articles, turns
from turnpost.gm.actions import EmptyStock, top_up_from_stock
from turnpost.gm.computer import Computer
from turnpost.gm.held_mail import MailIsHeld, held_before_turn
from turnpost.gm.loaded_game import LoadedGame
from turnpost.projections.history import Report
from turnpost.projections.issues import Issue, articles_due, issues_in, voided_issues
from turnpost.store import press_run
from turnpost.store.press_run import PressRun
from turnpost.store.schedule import Timing, duration
from turnpost.store.zine import Zine


@dataclass(frozen=True)
class PressOrders:
    """What the GM, or the schedule, asks of a press run."""

    deadline: str | None = None
    games: Sequence[str] = ()
    rulings: Mapping[str, Sequence[Ruling]] = field(default_factory=dict)
    force: bool = False
    despite_held_mail: bool = False
    unattended: bool = False
    """An empty stock then stops it, as nobody would see a warning."""
    between_issues: bool = False


class Press:
    def __init__(self, zine: Zine, computer: Computer, orders: PressOrders) -> None:
        self._zine = zine
        self._computer = computer
        self._orders = orders
        self._begun = press_run.unfinished(zine)
        self.log = articles.own_log(zine, computer)
        self.in_play = articles.games_in_play(zine, computer)
        self.games: list[LoadedGame] = []
        """Those that it prints."""
        self.to_run: list[LoadedGame] = []
        self.warnings: list[str] = []
        self.run = self._begun or self._plan()
        by_name = {game.name: game for game in self.in_play}
        for name in filter(zine.has_game, self.run.games):
            self.games.append(
                game := by_name.get(name) or LoadedGame(zine, name, computer=computer)
            )
            if self.run.turns.get(name) == game.table.coming_turn and not game.table.finished:
                self.to_run.append(game)

    @property
    def is_recorded(self) -> bool:
        """Whether only the push and the mail are left."""
        if self.run.number is None:
            return not self.to_run
        return len(issues_in(self.log.history)) >= self.run.number

    def stage(self) -> None:
        orders = self._orders
        under_way = [game for game in self.to_run if game.table.started]
        held = {each.id: each for game in under_way for each in held_before_turn(game)}
        if held and not (orders.force or orders.despite_held_mail):
            raise MailIsHeld(list(held.values()))
        for game in under_way:
            turns.check_can_run(game, None, orders.force or self._begun is not None)
        for game in self.to_run:
            self._run(game)
        if self.run.number is not None:
            self._stage_the_issue(self.run.number)
        if held:
            self.warnings.append("Some players' mail is held, and is not in this issue.")

    def save(self) -> None:
        press_run.begin(self._zine, self.run)
        for each in (*self.to_run, *([] if self.run.number is None else [self.log])):
            each.save()

    def _plan(self) -> PressRun:
        orders, schedule = self._orders, self._zine.settings.schedule
        named = {self._zine.game_named(name) for name in orders.games}
        for name in named - {game.name for game in self.in_play}:
            raise Refusal(f"{name} has finished.", "Leave it out.")
        playing = [game for game in self.in_play if game.table.started and game.table.players]
        games = [game for game in self.in_play if game.name in named] or playing
        to_run = [g for g in games if g.name in named or not self._is_only_printed(g)]
        if not (games or articles_due(self.log.history)):
            way_out = "Start a game with `turnpost start GAME`, or add an article."
            raise Refusal("No game is in play and no article waits, so there is no issue.", way_out)
        timing = schedule.of(games[0].name) if orders.between_issues else schedule
        return PressRun(
            number=None if orders.between_issues else len(issues_in(self.log.history)) + 1,
            deadline=self._deadline(
                to_run or [g for g in games if g.name not in schedule.games], timing
            ),
            turns={game.name: game.table.coming_turn for game in to_run},
            games=tuple(game.name for game in games),
        )

    def _is_only_printed(self, game: LoadedGame) -> bool:
        """It keeps its own time, or has been run for this issue already."""
        if game.name in self._zine.settings.schedule.games:
            return True
        history, latest = self.log.history, game.history.reports[-1]

        def printed_in(issues: Sequence[Issue]) -> bool:
            entries = (entry for issue in issues for entry in issue.contents.games)
            return any(latest.event.id in entry.reports for entry in entries)

        issues = issues_in(history)
        if printed_in(issues) or game.on_file.filed:
            return False
        due = issues[-1].contents.deadline if issues else None
        by_hand = due is not None and latest.turn > 0 and latest.event.at >= due
        return by_hand or printed_in(voided_issues(history))

    def _deadline(self, games: Sequence[LoadedGame], timing: Timing) -> datetime | None:
        from turnpost.readers.dates import read_deadline

        zone, now = self._zine.zone, self.log.now
        timed = [game for game in games if game.table.deadline]
        issues = [] if self._orders.between_issues else issues_in(self.log.history)
        last = deadline_of(timed) or (issues[-1].contents.deadline if issues else None)
        if self._orders.deadline is not None:
            return read_deadline(self._orders.deadline, zone, now, last)
        if timing.every:
            return next_deadline(last or now.replace(second=0), duration(timing.every), now, zone)
        if last and timed and self._orders.unattended:
            days = round((last - timed[0].history.reports[-1].event.at) / timedelta(days=1))
            return next_deadline(last, timedelta(days=max(1, days)), now, zone)
        return None

    def _run(self, game: LoadedGame) -> None:
        warnings: list[str] = []
        try:
            warnings += top_up_from_stock(game, self.to_run)
        except EmptyStock as empty:
            if self._orders.unattended:
                raise
            warnings.append(empty.cause)
        until_due = self._zine.settings.schedule.of(game.name).until_due
        try:
            rulings = self._orders.rulings.get(game.name, ())
            warnings += turns.run_turn(game, self.run.deadline, rulings, until_due)
        except turns.NeedsRulings as needed:
            needed.game = game.name
            raise
        self.warnings += [f"{game.name}: {warning}" for warning in warnings]

    def _stage_the_issue(self, number: int) -> None:
        log, printed = self.log, {game.name for game in self.games}
        for game in self.games:
            if game not in self.to_run and self._needs_the_deadline(game) and self.run.deadline:
                game.stage(events.DeadlineMoved(game.table.coming_turn, self.run.deadline))
                self.to_run.append(game)
        waiting = articles.waiting_articles(log)
        others = (name for name in self._zine.games() if name not in printed)
        issue = events.IssuePublished(
            number=number,
            deadline=self.run.deadline,
            articles=tuple(waiting),
            opened=tuple(log.opening(e.id, events.ARTICLE_PART) for e in articles_due(log.history)),
            games=tuple(
                events.GameInIssue(
                    game.name, _ids(game.history.latest_reports()), game.history.head.hash
                )
                for game in self.games
            ),
            other_heads={name: self._zine.log(name).folder.head().hash for name in others},
            wanting_players=tuple(game.name for game in self.in_play if not game.table.started),
        )
        log.stage(issue)
        self.warnings += [*articles.giveaways(waiting, self.in_play), *turns.missing_pictures(log)]

    def _needs_the_deadline(self, game: LoadedGame) -> bool:
        keeps_own_time = game.name in self._zine.settings.schedule.games
        return (
            not (keeps_own_time or game.table.finished) and game.table.deadline != self.run.deadline
        )


def deadline_of(games: Sequence[LoadedGame]) -> datetime | None:
    """The latest of theirs, so that no game is cut short."""
    return max(filter(None, (game.table.deadline for game in games)), default=None)


def next_deadline(last: datetime, every: timedelta, now: datetime, zone: tzinfo) -> datetime:
    """On the same rhythm, at the same hour of the clock, and at least half a period away."""
    deadline = last.astimezone(zone) + every
    while deadline - now < every / 2:
        deadline += every
    return deadline.astimezone(UTC)


def _ids(reports: Sequence[Report]) -> tuple[str, ...]:
    return tuple(report.event.id for report in reports)
