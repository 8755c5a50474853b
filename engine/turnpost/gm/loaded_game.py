"""One game, loaded with its key. Events are staged, and then saved all at once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Event, Opening, Record, SealedPart
from turnpost.core.table import Table
from turnpost.core.text import ADDRESS, listed, one_line
from turnpost.decisions.adjudicate import Decision, decide_action
from turnpost.decisions.timing import check_timing
from turnpost.games import find_rules
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.projections.history import History, replay
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.projections.sealed_state import SealedState
from turnpost.projections.seed_chain import first_chained_turn
from turnpost.store import pictures
from turnpost.store.codec import new_event
from turnpost.store.reader_list import ReaderList, mailbox_of
from turnpost.store.seals import GameKey, ZineKey, displaced_marks
from turnpost.store.seeds import Seeds
from turnpost.store.zine import Zine


class LoadedGame:
    def __init__(
        self,
        zine: Zine,
        game: str,
        history: History | None = None,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        """A history is given only for a game whose folder is about to be made to match it."""
        self.zine = zine
        self.computer = computer
        self.name = game if history else zine.log_named(game)
        self.log = zine.log(self.name)
        self.history = history or self.log.replay(find_rules)
        self.rules = self.history.rules
        self.now = computer.now()
        self.staged: list[Event] = []
        self._command = computer.random_id()
        self._sealed_state: SealedState | None = None
        self._on_file: tuple[Event, OrdersOnFile] | None = None

    @property
    def table(self) -> Table[Any]:
        return self.history.table

    @property
    def _fingerprint(self) -> str:
        """A game keeps the key that it began with. The zine's own log moves on to each new one."""
        is_own_log = self.name == events.ZINE_LOG
        return (self.zine.settings if is_own_log else self.table.created).key_fingerprint

    @cached_property
    def zine_key(self) -> ZineKey:
        return self.computer.keys.load(self._fingerprint)

    @cached_property
    def key(self) -> GameKey:
        return self.zine_key.game_key(self.table.created.id)

    @property
    def seeds(self) -> Seeds:
        return Seeds(self.key, first_chained_turn(self.history))

    @property
    def signing_secret(self) -> bytes:
        return self.zine_key.signing_secret(self.table.created.id)

    @cached_property
    def has_key(self) -> bool:
        return self.computer.keys.find(self._fingerprint) is not None

    @property
    def sealed_state(self) -> SealedState:
        if self._sealed_state is None or self._sealed_state.history is not self.history:
            self._sealed_state = SealedState(self.history, self.key.open_part)
        return self._sealed_state

    @property
    def on_file(self) -> OrdersOnFile:
        if self._on_file is None or self._on_file[0] is not self.history.head:
            self._on_file = self.history.head, OrdersOnFile(self.sealed_state)
        return self._on_file[1]

    @cached_property
    def recorded_mail(self) -> dict[str, list[Event]]:
        """The sets of each mail, by its digest."""
        found: dict[str, list[Event]] = {}
        for event in self.history.events.values():
            if event.type == "orders.received":
                if digest := self.sealed_state.submission(event).mail:
                    found.setdefault(digest, []).append(event)
        return found

    def stage_orders(self, turn: int, submission: events.Submission[Any]) -> Event:
        on_file = self.on_file
        event = self.stage(events.OrdersReceived(turn), {events.ORDERS_PART: submission})
        on_file.add(event, turn)
        self._on_file = event, on_file
        if submission.mail and event not in (
            sets := self.recorded_mail.setdefault(submission.mail, [])
        ):
            sets.append(event)
        return event

    def link_secret(self, issued_by: str) -> bytes:
        return self.zine_key.link(self.table.created.id, issued_by)

    def new_id(self) -> str:
        return f"{self._command}-{self.computer.random_id()}"

    def stage(
        self,
        public: Record,
        sealed: Mapping[str, Any] | None = None,
        *,
        event_id: str = "",
        event_type: str = "",
        letters: Mapping[int, events.Letter] | None = None,
        already_sealed: Mapping[str, SealedPart] | None = None,
    ) -> Event:
        """Add an event to the game as this game sees it. Nothing is written until `save`."""
        check_timing(self.history, public)
        if (
            isinstance(public, events.OrdersReceived | events.TurnRun)
            and not self.history.signing_key
        ):
            from turnpost.store.receipts import public_half

            public = replace(public, signing_key=public_half(self.signing_secret))
        event_id = event_id or self.new_id()
        parts = {
            name: self.key.seal(event_id, name, msgspec.json.encode(secret))
            for name, secret in (sealed or {}).items()
        }
        parts |= {**self._sealed_letters(event_id, letters or {}), **(already_sealed or {})}
        event_type = event_type or events.TYPE_NAMES[type(public)]
        event = new_event(
            self.name, self.history.head, event_id, event_type, self.now, public, parts
        )
        self.history.apply(event)
        self.staged.append(event)
        return event

    def stage_decision(self, decision: Decision) -> Event:
        opened = tuple(self.opening(event_id, part) for event_id, part in decision.opens)
        memo = {} if decision.memo is None else {events.MEMO_PART: decision.memo}
        public = replace(decision.public, opened=opened)
        if isinstance(public, events.TurnRun):
            public = replace(
                public, displaced=displaced_marks(self.history.events, self.key, decision.displaced)
            )
        return self.stage(public, memo, letters=decision.letters)

    def stage_action(
        self,
        asked: events.Decided[Any],
        request: Any = None,
        *,
        event_id: str = "",
        event_type: str = "",
    ) -> Event:
        """Let the rules decide something between turns. Only a game's own action has a request."""
        check_timing(self.history, asked)
        die = self.seeds.dice(self.table.coming_turn).public
        decided = decide_action(self.history, event_type, asked, request, die).public
        secret = isinstance(decided, events.ActionTaken) and decided.request is None
        sealed = {events.REQUEST_PART: request} if secret else {}
        event = self.stage(decided, sealed, event_id=event_id, event_type=event_type)
        if faults := OrdersOnFile(self.sealed_state).faults():
            raise Refusal(
                f"That would make orders on file break the rules. {faults[0]}.",
                "Run the turn first, or enter other orders for that player.",
            )
        return event

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """If the caller is refused, whatever it staged is taken back."""
        staged = len(self.staged)
        try:
            yield
        except Refusal:
            if taken_back := self.staged[staged:]:
                del self.staged[staged:]
                kept = list(self.history.events.values())[: -len(taken_back)]
                self.history, self._on_file = replay(kept, find_rules), None
            raise

    def plain_reason(self, typed: str) -> str:
        """A `--why`, which is public at once."""
        why = one_line(typed, "The reason", limits.REASON_CHARACTERS)
        self.refuse_addresses(why, "The reason")
        return why

    def reason(self, typed: str) -> str:
        """The same, for a game that still has secrets to keep."""
        why = self.plain_reason(typed)
        if given_away := self.giveaways(why):
            raise Refusal(
                f"The reason is public, and it holds {given_away}.", "Word it another way."
            )
        return why

    def giveaways(self, text: str) -> str:
        return listed(self.rules.giveaways(self.table, self.sealed_state.secrets(), text))

    def refuse_addresses(self, text: str, what: str) -> None:
        found = set(map(mailbox_of, ADDRESS.findall(text)))
        if found and found & (
            ReaderList(self.zine).everyone() - {mailbox_of(self.zine.settings.email)}
        ):
            raise Refusal(
                f"{what} holds a player's mail address, which stays private.", "Take it out."
            )

    def save(self) -> None:
        pictures.release(self.zine, self.staged)
        self.log.append(self.staged)
        self.staged = []

    def opening(self, event_id: str, part: str) -> Opening:
        nonce = self.history.events[event_id].sealed[part].nonce
        return Opening(event_id, part, self.key.part_key(nonce).hex())

    def _sealed_letters(
        self, event_id: str, letters: Mapping[int, events.Letter]
    ) -> dict[str, SealedPart]:
        """All of one size, so that a long letter does not show who asked for something."""
        texts = {seat: msgspec.json.encode(letter) for seat, letter in letters.items()}
        size = max(map(len, texts.values()), default=0)
        parts = {}
        for seat, text in texts.items():
            name, link = (
                events.letter_part(seat),
                self.link_secret(self.table.roster[seat - 1].link),
            )
            parts[name] = self.key.seal(event_id, name, text, size, link)
        return parts


@contextmanager
def loaded(
    zine: Zine, game: str, *, rehearsal: bool = False, computer: Computer = THIS_COMPUTER
) -> Iterator[LoadedGame]:
    """Load, let the caller stage events, and save them if it raises nothing.

    The lock is held throughout, so what was decided on is still the game when it is saved.
    A rehearsal takes no lock and saves nothing.
    """
    zine.log_named(game)
    if rehearsal:
        yield LoadedGame(zine, game, computer=computer)
        return
    with zine.locked():
        loaded_game = LoadedGame(zine, game, computer=computer)
        yield loaded_game
        loaded_game.save()
