"""The sealed side of a game, read through whichever keys the caller has."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from turnpost.core import events
from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event, Letter, Memo, Submission
from turnpost.core.outcome import Moment
from turnpost.core.text import excerpt
from turnpost.projections.history import History, Report, Step, parametrised

OpenPart = Callable[[Event, str], bytes | None]
"""The text of an event's sealed part, or None for want of its key."""


class StillSealed(Exception):
    """A decision needs a part whose key the caller lacks."""


class SealedState:
    def __init__(self, history: History, open_part: OpenPart) -> None:
        self.history = history
        self._open_part = open_part
        self._folded: list[tuple[Step, Any]] = []
        self._submissions: dict[str, Submission[Any]] = {}

    def of(self, history: History) -> "SealedState":
        """The same keys over another telling of the game."""
        return SealedState(history, self._open_part)

    def secrets(self) -> Any:
        """The game's secret state, from the parts in force that can be opened."""
        steps, folded, rules = self.history.steps, self._folded, self.history.rules
        # A void replaces the steps from its target on.
        while folded and (len(folded) > len(steps) or folded[-1][0] is not steps[len(folded) - 1]):
            folded.pop()
        secrets = folded[-1][1] if folded else rules.initial_secrets()
        for step in steps[len(folded) :]:
            for secret, turn in self._secrets_in(step):
                secrets = rules.remember(secrets, secret, Moment(step.event.id, turn))
            if isinstance(what := step.what, events.PlayerReplaced):
                secrets = rules.secrets_with_standby(secrets, what.replaces, what.player)
            folded.append((step, secrets))
        return secrets

    def submission(self, event: Event) -> Submission[Any]:
        if event.hash not in self._submissions:
            struct = parametrised(Submission, self.history.rules.order_type)
            self._submissions[event.hash] = self._read(event, events.ORDERS_PART, struct)
        return self._submissions[event.hash]

    def note(self, event_id: str) -> str:
        return self.note_in(self.history.events[event_id])

    def note_in(self, event: Event) -> str:
        return str(self._read(event, events.NOTE_PART, events.Note).text)

    def article(self, event: Event) -> events.Article:
        article: events.Article = self._read(event, events.ARTICLE_PART, events.Article)
        return article

    def memo(self, event: Event) -> Memo[Any]:
        secret_type = self.history.rules.secret_type
        if secret_type is None:
            return Memo()
        memo: Memo[Any] = self._read(event, events.MEMO_PART, parametrised(Memo, secret_type))
        return memo

    def letter(self, event: Event, seat: int) -> Letter:
        letter: Letter = self._read(event, events.letter_part(seat), Letter)
        return letter

    def letters(self, report: Report) -> dict[str, Letter]:
        table = report.table
        names = table.players if self.history.rules.sends_letters else ()
        return {name: self.letter(report.event, table.seat_of(name)) for name in names}

    def request(self, event: Event) -> Any:
        action = next(a for a in self.history.rules.actions if a.event == event.type)
        if action.sealed_behind:
            return self._read(event, events.REQUEST_PART, action.request)
        return msgspec.convert(event.public.get("request"), action.request, str_keys=True)

    def _secrets_in(self, step: Step) -> Iterator[tuple[Any, int]]:
        try:
            if isinstance(step.what, events.TurnRun):
                for secret in self.memo(step.event).secrets:
                    yield secret, step.table.turn
            elif isinstance(step.what, events.ActionTaken) and step.what.request is None:
                yield self.request(step.event), step.table.coming_turn
        except StillSealed:
            return

    def _read(self, event: Event, part: str, struct: Any) -> Any:
        if part not in event.sealed:
            raise DamagedLog(event.game, event.file, f"its sealed part {part} is missing")
        text = self._open_part(event, part)
        if text is None:
            raise StillSealed(event.file)
        try:
            return msgspec.json.decode(text, type=struct)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            cause = f"its sealed part {part} cannot be read ({excerpt(str(error), 160)})"
            raise DamagedLog(event.game, event.file, cause) from None
