"""Auditing one game: each event is checked against the game as it stood just before."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from turnpost.audit.findings import Findings
from turnpost.audit.published import opened_keys, unsealed_key
from turnpost.audit.resource_limits import (
    READING_SECONDS,
    seconds_for,
    seconds_for_the_rules,
    within_limits,
)
from turnpost.core import events
from turnpost.core.dice import Dice, Die, RecordedDie, draw, read_draw
from turnpost.core.errors import DamagedLog, ForkedLog, Refusal
from turnpost.core.events import Decided, Event, Record
from turnpost.core.outcome import Outcome
from turnpost.core.text import excerpt
from turnpost.decisions.adjudicate import scores_after
from turnpost.decisions.timing import check_timing
from turnpost.decisions.verify import difference, differences
from turnpost.games import find_rules
from turnpost.projections.history import MISFITS, History, replay
from turnpost.projections.issues import issues_in
from turnpost.projections.sealed_state import SealedState, StillSealed
from turnpost.projections.seed_chain import breaks_the_chain, first_chained_turn
from turnpost.store.seals import GameKey, PublishedKeys, commitment, displaced_marks
from turnpost.store.seeds import Seeds

FindKey = Callable[[events.GameCreated], bytes | None]


def audit_game(
    game: str,
    read_log: Callable[[], Sequence[Event]],
    find_key: FindKey,
    limited: bool = False,
    also: Callable[[History, Findings], None] = lambda *_: None,
) -> Findings:
    """`also` makes further checks of the whole game, while it is in memory."""
    findings = Findings(game)
    try:
        with within_limits(game, READING_SECONDS, limited):
            log = read_log()
        findings.events, findings.head = len(log), log[-1].hash
        findings.hashes = {event.hash for event in log}
        with within_limits(game, seconds_for(log), limited):
            whole = replay(log, find_rules)
        with within_limits(game, seconds_for(log) + seconds_for_the_rules(whole), limited):
            Auditor(whole, find_key, findings).check(log)
            also(whole, findings)
    except DamagedLog as damage:
        findings.fail(damage.file, damage.cause)
        findings.needs_repair = isinstance(damage, ForkedLog)
    return findings


class Auditor:
    def __init__(self, whole: History, find_key: FindKey, findings: Findings) -> None:
        """`whole` is the game to its end: the keys and seeds of later events check earlier ones."""
        self._findings = findings
        self._whole = whole
        self._created = created = whole.table.created
        self._seeds: dict[str, bytes] = {}
        """By their hashes, as a finish that was voided does not say whose turn's seed it showed."""
        self._promises = {0: created.next_seed_hash}
        published = opened_keys(whole)
        # The zine's own log outlives any one key, so only what it has opened is checked.
        secret = None if created.rules == events.ZINE_LOG else find_key(created)
        secret = secret or unsealed_key(whole)
        for what in whole.said.values():
            if isinstance(what, events.TurnRun | events.GameFinished) and what.seed:
                seed = bytes.fromhex(what.seed)
                self._seeds[commitment(seed)] = seed
        true_key = secret and commitment(secret) == created.game_key_hash
        self._key = GameKey(secret, created.id) if secret and true_key else None
        self._history = History(whole.steps[0].event, find_rules)
        self._first_chained = first_chained_turn(whole)
        self._from_the_key = Seeds(self._key, self._first_chained) if self._key else None
        self._opener = self._key or PublishedKeys(created.id, published)
        self.sealed_state = SealedState(self._history, self._opener.open_part)
        findings.bound_from, findings.is_over = self._first_chained, whole.table.finished
        findings.has_game_key = self._key is not None
        findings.keeps_secrets = whole.rules.secret_type is not None
        findings.turns, findings.opened = len(whole.reports), len(published)
        findings.issues = issues_in(whole)
        findings.reports = {
            each.event.id: each.event.hash for each in (*whole.reports, *whole.superseded)
        }
        rows = whole.rules.standings(whole.table)
        findings.standings = ", ".join(f"{row.player} {row.score}" for row in rows)
        if secret and not true_key:
            cause = "the game key is not the one that was promised here"
            findings.fail(whole.steps[0].event.file, cause)

    def check(self, log: Sequence[Event]) -> None:
        whole = self._whole
        acknowledged = {f.event for each in whole.acknowledgements for f in each.failures}
        for event in log[1:]:
            for fault in self.faults_in(event):
                turn = self._history.table.coming_turn
                self._findings.fail_a_rule(turn, event, fault, event.id in acknowledged)
            self.pass_over(event)

    def pass_over(self, event: Event) -> None:
        if isinstance(what := self._whole.said[event.id], events.TurnRun):
            self._promises.setdefault(self._history.table.coming_turn + 1, what.next_seed_hash)
        self._history.apply(event)

    def faults_in(self, event: Event) -> list[str]:
        """For the event that comes next after those in `sealed_state`."""
        faults: list[str] = []
        try:
            faults.extend(self._faults(event, self._whole.said[event.id]))
        except DamagedLog as damage:
            own = damage.file == event.file
            faults.append(damage.cause if own else f"{damage.file}: {damage.cause}")
        except Refusal as refusal:
            faults.append(f"the rules refuse it. {refusal}")
        except StillSealed as sealed:
            faults.append(f"it should open {sealed}, and does not")
        except MISFITS:
            faults.append("it does not fit the game so far")
        return list(dict.fromkeys(faults))

    def _faults(self, event: Event, what: Record) -> Iterator[str]:
        if event.format < self._history.head.format:
            yield "it goes back to an older format, in which seeds are not chained"
        check_timing(self._history, what)
        if self._key:
            for part in event.sealed:
                self._key.open_part(event, part)
        if isinstance(what, events.OrdersReceived | events.TurnRun):
            yield from self._check_signing_key(event, what.signing_key)
        if isinstance(what, events.OrdersReceived) and self._key:
            yield from self._history.rules.check_as_entered(
                self.sealed_state.submission(event).orders
            )
        if isinstance(what, events.GameUnsealed):
            if commitment(bytes.fromhex(what.game_key)) != self._created.game_key_hash:
                yield "the key that it publishes is not the game's"
        if isinstance(what, events.IssuePublished):
            sealed = (self.sealed_state.article(self._history.events[o.event]) for o in what.opened)
            yield from difference("articles", what.articles, tuple(sealed))
        if not isinstance(what, Decided):
            return
        yield from self._check_openings(what)
        yield from self._check_dice(what)
        if isinstance(what, events.TurnRun):
            yield from self._check_turn(event, what)
        elif isinstance(what, events.GameFinished):
            yield from self._check_finish(event, what)
        else:
            yield from self._check_action(event, what)

    def _check_signing_key(self, event: Event, given: str | None) -> Iterator[str]:
        known = self._history.signing_key
        if known and given:
            yield "it gives a second key for receipts"
        elif event.format > 1 and not (known or given):
            yield "it gives no key for receipts, and the log has none yet"

    def _check_openings(self, what: Decided[Any]) -> Iterator[str]:
        for opening in what.opened:
            target = self._history.events[opening.event]
            if commitment(bytes.fromhex(opening.key)) != target.sealed[opening.part].key_hash:
                yield f"the key that it publishes is not the one that sealed {target.file}"

    def _check_dice(self, what: Decided[Any]) -> Iterator[str]:
        turn = self._history.table.coming_turn
        if isinstance(what, events.TurnRun | events.GameFinished) and what.seed:
            seed = bytes.fromhex(what.seed)
            if commitment(seed) != self._promises[turn] or (
                self._from_the_key and seed != self._from_the_key.seed(turn)
            ):
                yield "its seed is not the one that was promised"
        if isinstance(what, events.TurnRun):
            # Or a void would be a way to roll again.
            if self._promises.get(turn + 1, what.next_seed_hash) != what.next_seed_hash:
                yield "it promises another seed than the voided turn did"
            if breaks_the_chain(what, self._first_chained):
                yield "the seed that it promises is not the next of the chain, so it may be chosen"
            elif self._from_the_key and what.next_seed_hash != self._from_the_key.promise(turn + 1):
                yield "the seed that it promises is not the one that the game's key gives"
        if known := self._seed(turn):
            for label, written in what.draws.items():
                value, sides = read_draw(written)
                if value != (true := draw(known, label, sides)):
                    yield f"the draw {excerpt(label)} is {value}, but its seed gives {true}"

    def _check_turn(self, event: Event, run: events.TurnRun[Any]) -> Iterator[str]:
        table, rules = self._history.table, self._history.rules.at_revision(run.revision)
        die = Die(bytes.fromhex(run.seed))
        yield from rules.check_turn(
            table, self.sealed_state.secrets(), _outcome(run, run.winners), die
        )
        if unrecorded := [label for label in die.draws if label not in run.draws]:
            yield f"the draw {unrecorded[0]} is not recorded"
        yield from difference("scores", run.scores, scores_after(rules, table, run.facts))
        yield from difference(
            "notes", run.notes, tuple(map(self.sealed_state.note, table.notes_due))
        )
        for player in table.players if rules.sends_letters else ():
            if events.letter_part(table.seat_of(player)) not in event.sealed:
                yield f"it holds no letter for {player}"
        if self._key or rules.secret_type is None:
            marks = partial(displaced_marks, self._history.events, self._opener)
            found = differences(self.sealed_state, event, run, self._dice(run), marks)
            yield from found
            if event.id not in self._whole.voids:
                self._findings.replayed += [] if found else [run.turn]
                self._findings.rulings += [
                    f'turn {run.turn}, {ruling.verdict} "{ruling.text}" at {ruling.about}'
                    for ruling in self.sealed_state.memo(event).rulings
                ]

    def _check_finish(self, event: Event, end: events.GameFinished[Any]) -> Iterator[str]:
        table, rules = self._history.table, self._history.rules.at_revision(end.revision)
        decided = end.seed is not None and table.started
        if decided:
            yield from rules.check_finish(
                table, self.sealed_state.secrets(), _outcome(end, end.winners)
            )
        if self._key or rules.secret_type is None or not decided:
            yield from differences(self.sealed_state, event, end, self._dice(end))

    def _check_action(self, event: Event, what: Decided[Any]) -> Iterator[str]:
        try:
            yield from differences(self.sealed_state, event, what, self._dice(what))
        except StillSealed:
            action = next(a for a in self._history.rules.actions if a.event == event.type)
            if [type(fact) for fact in what.facts] != [action.sealed_behind] or what.opened:
                yield f"it holds more than a {event.type} event may"

    def _seed(self, turn: int) -> bytes | None:
        if self._from_the_key:
            return self._from_the_key.seed(turn)
        return self._seeds.get(self._promises[turn])

    def _dice(self, what: Decided[Any]) -> Dice:
        turn = self._history.table.coming_turn
        if self._from_the_key:
            return self._from_the_key.dice(turn)
        seed = self._seed(turn)
        return Dice(Die(seed) if seed else RecordedDie(what.draws), RecordedDie({}))


def _outcome(what: Decided[Any], winners: tuple[str, ...] | None) -> Outcome:
    return Outcome(what.facts, winners, opens=tuple(opening.event for opening in what.opened))
