"""What a log has opened to everyone, by the keys that are printed in it."""

from turnpost.core import events
from turnpost.core.errors import DamagedLog
from turnpost.projections.history import MISFITS, History, Report
from turnpost.projections.sealed_state import SealedState
from turnpost.projections.turn_record import TurnRecord, record_of
from turnpost.store.seals import GameKey, PublishedKeys, commitment


def opened_keys(history: History) -> dict[tuple[str, str], bytes]:
    """By event and part."""
    openers = (
        w for w in history.said.values() if isinstance(w, events.Decided | events.IssuePublished)
    )
    return {(o.event, o.part): bytes.fromhex(o.key) for what in openers for o in what.opened}


def unsealed_key(history: History) -> bytes | None:
    said = history.said.values()
    return next(
        (bytes.fromhex(w.game_key) for w in said if isinstance(w, events.GameUnsealed)), None
    )


def public_keys(history: History) -> GameKey | PublishedKeys:
    created, secret = history.table.created, unsealed_key(history)
    if secret and commitment(secret) == created.game_key_hash:
        return GameKey(secret, created.id)
    return PublishedKeys(created.id, opened_keys(history))


class PublicRecords:
    """How each turn was decided, as anyone can see it."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._open_part = public_keys(history).open_part

    def of(self, report: Report) -> TurnRecord | None:
        """None for a voided turn, and for one that makes no sense, which the audit will report."""
        if report.event.id in self._history.voids:
            return None
        try:
            before = SealedState(self._history.before(report.event.id), self._open_part)
            return record_of(before, report)
        except (DamagedLog, *MISFITS):
            return None
