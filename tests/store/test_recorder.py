"""eventsourcing's own test cases, run against our recorder."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import pytest
from eventsourcing.persistence import StoredEvent
from eventsourcing.tests import persistence

from turnpost.core.errors import Refusal
from turnpost.gm import players
from turnpost.gm.loaded_game import LoadedGame
from turnpost.store.folder import EventFolder
from turnpost.store.recorder import FolderRecorder
from turnpost.store.zine import Zine


class AnyStreamRecorder(FolderRecorder):
    """The cases store many streams of bare bytes, so each file has to say whose it is."""

    def to_file(self, event, number):
        fields = [str(event.originator_id), event.originator_version, event.state.decode()]
        return json.dumps(fields).encode()

    def from_file(self, text, number, topic):
        originator, version, state = json.loads(text)
        return StoredEvent(UUID(originator), version, topic, state.encode())


class OnDisk:
    def create_recorder(self):
        zine = Zine(Path(self.enterContext(TemporaryDirectory())))
        return AnyStreamRecorder(EventFolder(zine.events / "game"), zine.locked)


class TestAsApplicationRecorder(OnDisk, persistence.ApplicationRecorderTestCase):
    pass


class TestAsAggregateRecorder(OnDisk, persistence.AggregateRecorderTestCase):
    def create_recorder(self):
        recorder = super().create_recorder()
        writer, folder, lock = recorder.insert_events, recorder._folder, recorder._lock

        def insert_events(events):
            # These cases want no notification ids back.
            writer(events)

        recorder.insert_events = insert_events
        # Each read is by a new recorder, so that it comes from the files.
        recorder.select_events = lambda *a, **k: AnyStreamRecorder(folder, lock).select_events(
            *a, **k
        )
        return recorder


def test_the_second_of_two_writers_is_refused_though_its_file_has_another_name(game):
    first, second = (LoadedGame(Zine(game.gm.root), "news") for _ in range(2))
    players.join(first, "Rook", None, {})
    players.drop(second, "Wren", {})
    first.save()
    with pytest.raises(Refusal, match="Another command changed news"):
        second.save()
    assert list(game.report().scores) == ["Heron", "Wren", "Rook"]


def test_the_librarys_environment_variables_are_ignored(game, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "no.such.module")
    assert game.report()["turn"] == 0
