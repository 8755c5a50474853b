"""How one turn was decided, as far as the keys at hand can show."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from turnpost.audit.auditor import Auditor, FindKey
from turnpost.audit.findings import Findings
from turnpost.audit.resource_limits import (
    READING_SECONDS,
    seconds_for,
    seconds_for_the_rules,
    within_limits,
)
from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event
from turnpost.games import find_rules
from turnpost.projections.history import MISFITS, replay
from turnpost.projections.turn_record import TurnRecord, record_of


class Replay(Struct, frozen=True):
    game: str
    turn: int
    replayed: bool
    """Whether it was adjudicated again in full, with the same result."""
    failures: list[str]
    record: TurnRecord


def replay_turn(
    game: str,
    read_log: Callable[[], Sequence[Event]],
    find_key: FindKey,
    turn: int,
    player: str | None = None,
    limited: bool = False,
) -> Replay:
    with within_limits(game, READING_SECONDS, limited):
        log = read_log()
    with within_limits(game, seconds_for(log), limited):
        whole, findings = replay(log, find_rules), Findings(game)
    with within_limits(game, seconds_for(log) + seconds_for_the_rules(whole), limited):
        report = whole.report(turn)
        name = None if player is None else whole.table.known_player(player).name
        auditor = Auditor(whole, find_key, findings)
        for event in log[1 : report.event.number - 1]:
            auditor.pass_over(event)
        failures = auditor.faults_in(report.event)
        try:
            record = record_of(auditor.sealed_state, report, name)
        except MISFITS:
            raise DamagedLog(game, report.event.file, "it does not fit the game so far") from None
    return Replay(game, turn, turn in findings.replayed and not failures, failures, record)
