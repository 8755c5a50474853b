import hashlib
import json

import pytest

from tests.forgery import read_events, write_events


def test_each_file_holds_the_hash_of_the_one_before_and_head_the_last(game):
    previous = None
    for number, path in enumerate(sorted(game.folder.glob("0*")), start=1):
        event = json.loads(path.read_bytes())
        assert list(event) == [
            "format",
            "number",
            "id",
            "type",
            "at",
            "previous",
            "public",
            "sealed",
        ]
        assert path.name == f"{number:06d}-{event['type']}.json"
        assert (event["format"], event["number"], event["previous"]) == (2, number, previous)
        previous = hashlib.sha256(path.read_bytes()).hexdigest()
    assert (game.folder / "HEAD").read_text() == f"{number} {previous}\n"


def test_a_checkout_with_windows_line_endings_is_the_same_log(game):
    before = game.report()
    for path in game.folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    (game.folder / ".DS_Store").write_bytes(b"\0")
    assert game.report() == before
    assert game.turn(heron="1) 1974").scores["Heron"] == 10


JOIN = "000002-player.joined.json"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:90], "not JSON"),
        (lambda text: b"", "not JSON"),
        (lambda text: b"\xff\xfe" + text, "not JSON"),
        (lambda text: b"[1]", "not an event"),
        (lambda text: b"[" * 100_000, "nested more than 64 deep"),
        (lambda text: text.replace(b"Heron", b"Egret"), "the chain is broken"),
        (lambda text: text.replace(b'"format": 2', b'"format": 3'), "upgrade Turnpost"),
        (lambda text: text.replace(b'"number": 2', b'"number": 3'), "name does not match"),
        (lambda text: text.replace(b'"player":', b'"player": "A", "player":'), "is repeated"),
        (lambda text: text + b" " * 8 * 2**20, "limit of 8 MiB"),
    ],
)
def test_a_damaged_file_is_named_by_every_command(game, change, cause):
    path = game.folder / JOIN
    path.write_bytes(change(path.read_bytes()))
    for command in (["show", "news"], ["run", "news"], ["build"], ["status"], ["publish"]):
        message = game.gm.refused(*command)
        assert JOIN in message
        assert cause in message
    assert cause in game.audit()["failures"][0]


def test_a_change_to_the_last_file_is_caught_by_head(game):
    last = max(game.folder.glob("0*"))
    last.write_bytes(last.read_bytes() + b"\n")
    assert "not the one that HEAD holds" in game.refused("show")


@pytest.mark.parametrize(("name", "cause"), [(JOIN, "event 2, before it,"), ("HEAD", "missing")])
def test_a_missing_file_is_reported(game, name, cause):
    (game.folder / name).unlink()
    assert cause in game.refused("show")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "os.system"}, "upgrade Turnpost"),
        ({"public": {"player": "Heron", "revision": 1, "link_hash": "0" * 64, "x": 1}}, "upgrade"),
        ({"public": {"player": "Heron", "revision": 99, "link_hash": "0" * 64}}, "upgrade"),
        ({"public": {"player": "Heron", "revision": 1.5, "link_hash": "0" * 64}}, "not a valid"),
    ],
)
def test_what_this_release_does_not_know_is_refused(game, change, cause):
    events = read_events(game.folder)
    events[1] |= change
    write_events(game.folder, events)
    assert cause in game.refused("show")


def test_a_foreign_file_past_head_is_reported_and_kept(game):
    stray = game.folder / f"{game.last_event() + 1:06d}-note.added.json"
    stray.write_text("someone's work")
    assert "past HEAD" in game.refused("join", "Rook")
    assert stray.read_text() == "someone's work"
