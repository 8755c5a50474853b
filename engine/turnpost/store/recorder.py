"""eventsourcing's recorder, over one game's folder."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from threading import RLock
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    Notification,
    StoredEvent,
)

from turnpost.core.errors import DamagedLog
from turnpost.core.events import file_name
from turnpost.store.folder import EMPTY, EventFolder, Head, hash_of

Lock = Callable[[], AbstractContextManager[Any]]


class FolderRecorder(ApplicationRecorder):
    """A notification's id is its file's number, and an event's state is its file's text."""

    def __init__(self, folder: EventFolder, lock: Lock) -> None:
        self._folder = folder
        self._lock = lock
        self._guard = RLock()
        self._head: Head | None = None
        self._events: list[StoredEvent] = []

    def to_file(self, event: StoredEvent, number: int) -> bytes:
        if event.originator_version != number:
            raise IntegrityError(f"event {event.originator_version} cannot be file {number}")
        return event.state

    def from_file(self, text: bytes, number: int, topic: str) -> StoredEvent:
        return StoredEvent(self._folder.game, number, topic, text)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int]:
        if not stored_events:
            return []
        with self._guard, self._lock():
            # Creating files exclusively would not do: two events of one number can differ in name.
            recorded = self._recorded()
            versions = {(event.originator_id, event.originator_version) for event in stored_events}
            if len(versions) < len(stored_events) or any(
                (event.originator_id, event.originator_version) in versions for event in recorded
            ):
                raise IntegrityError("another writer has recorded that version")
            numbers = range(len(recorded) + 1, len(recorded) + 1 + len(stored_events))
            files = [
                (file_name(number, event.topic), self.to_file(event, number))
                for number, event in zip(numbers, stored_events, strict=True)
            ]
            head = Head(numbers[-1], hash_of(files[-1][1]))
            self._folder.append(files, head)
            self._head, self._events = head, [*recorded, *stored_events]
        return list(numbers)

    def delete_last(self, count: int) -> None:
        with self._guard, self._lock():
            _, names = self._folder.listing()
            kept = names[:-count]
            head = Head(len(kept), hash_of(self._folder.read(kept[-1]))) if kept else EMPTY
            self._folder.cut(names[-count:], head)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        if limit and (originator_id, gt, lte) == (self._folder.game, None, None):
            return self._read_end(limit, desc)
        selected = [
            event
            for event in self._recorded()
            if event.originator_id == originator_id
            and (gt is None or event.originator_version > gt)
            and (lte is None or event.originator_version <= lte)
        ]
        return (selected[::-1] if desc else selected)[:limit]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        skipped = 0 if start is None else max(0, start - inclusive_of_start)
        notifications = (
            Notification(event.originator_id, event.originator_version, event.topic, event.state, n)
            for n, event in enumerate(islice(self._recorded(), skipped, stop), start=skipped + 1)
            if not topics or event.topic in topics
        )
        return list(islice(notifications, limit))

    def max_notification_id(self) -> int | None:
        return self._folder.head().number or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotImplementedError("A command reads the log once; nothing follows it live.")

    def _recorded(self) -> list[StoredEvent]:
        with self._guard:
            if self._folder.head() != self._head:
                self._head, self._events = self._read_all()
            return self._events

    def _read_end(self, count: int, desc: bool) -> list[StoredEvent]:
        numbers = range(1, self._folder.head().number + 1)
        names = self._folder.names_of((numbers[::-1] if desc else numbers)[:count])
        return [self._read(number, name) for number, name in names.items()]

    def _read(self, number: int, name: str) -> StoredEvent:
        topic = name.partition("-")[2].removesuffix(".json")
        return self.from_file(self._folder.read(name), number, topic)

    def _read_all(self) -> tuple[Head, list[StoredEvent]]:
        head, names = self._folder.listing()
        events = [self._read(number, name) for number, name in enumerate(names, start=1)]
        if names and hash_of(self._folder.read(names[-1])) != head.hash:
            cause = "the chain is broken: this file's hash is not the one that HEAD holds"
            raise DamagedLog(self._folder.game, names[-1], cause)
        return head, events
