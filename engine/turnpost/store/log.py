"""A game's log, as an eventsourcing application.

Only this module and the recorder import the library, as its version 10 changes the API.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import IntegrityError, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import Event, GameCreated, file_name
from turnpost.projections.history import Ending, FindRules, History, ending_of, replay
from turnpost.store.codec import chained, read_event, read_file
from turnpost.store.folder import HEAD, EventFolder, Head
from turnpost.store.recorder import FolderRecorder, Lock


class FileMapper(Mapper[str]):
    """Unlike the library's own mapper, this never imports what a file names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        event = cast(Event, domain_event)
        return StoredEvent(event.game, event.number, event.type, event.text)

    def to_domain_event(self, stored_event: StoredEvent) -> Event:
        game, number = str(stored_event.originator_id), stored_event.originator_version
        return read_event(game, number, stored_event.topic, stored_event.state)


class GameLog(Application[str]):
    def __init__(self, folder: EventFolder, lock: Lock, changed: set[str] | None = None) -> None:
        """The game's name is put into `changed` whenever its log changes."""
        self._changed = set() if changed is None else changed
        self.folder = folder
        self._lock = lock
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read os.environ, where a stray PERSISTENCE_MODULE crashes it.
        return Environment(name, {})

    def construct_mapper(self) -> FileMapper:
        return FileMapper(self.construct_transcoder())

    def construct_recorder(self) -> FolderRecorder:
        return FolderRecorder(self.folder, self._lock)

    def read(self) -> list[Event]:
        """Every event, with the chain checked."""
        return list(self._checked(self.events.get(self.folder.game)))

    def replay(self, find_rules: FindRules) -> History:
        def project(_: Any, events: Iterable[Any]) -> Any:
            return replay(self._checked(events), find_rules)

        history: History = self.repository.get(self.folder.game, projector_func=project)
        return history

    def created(self) -> GameCreated | None:
        """From the first file alone. None if that is damaged."""
        if first := self._first_event():
            with suppress(msgspec.ValidationError):
                return msgspec.convert(first.public, GameCreated)
        return None

    def ending(self, find_rules: FindRules) -> Ending | None:
        """None if it may be in play. Only the log's ends are read, as a zine may have hundreds."""
        last: list[Any] = list(self.events.get(self.folder.game, desc=True, limit=2))
        first = self._first_event()
        return ending_of(first, last[::-1], find_rules) if first and len(last) == 2 else None

    def _first_event(self) -> Event | None:
        with suppress(Refusal, OSError):
            name = file_name(1, "game.created")
            return read_file(self.folder.game, name, self.folder.read(name))
        return None

    def append(self, events: Sequence[Event]) -> None:
        try:
            self.save(*events)
        except IntegrityError:
            raise Refusal(
                f"Another command changed {self.folder.game} just now, and nothing was recorded.",
                "Run this one again.",
            ) from None
        if events:
            self._changed.add(self.folder.game)

    def take_back(self, events: Sequence[Event]) -> None:
        """Take the last events off the log. It is for those that nobody else has seen."""
        cast(FolderRecorder, self.recorder).delete_last(len(events))
        self._changed.add(self.folder.game)

    def put_back(self, log: Sequence[Event]) -> None:
        """For a repair: make this the log, in place of a folder that cannot be read as one."""
        with self._lock():
            files = {event.file: event.text for event in log}
            self.folder.put_back(files, Head(log[-1].number, log[-1].hash))

    def _checked(self, events: Iterable[Any]) -> Iterable[Event]:
        if self.recorder.max_notification_id() is None:
            raise DamagedLog(self.folder.game, HEAD, "it is missing")
        return chained(events)
