"""A zine as the first release wrote it. Its files are never regenerated, whatever a test says.

It holds the scripted samples and the demo's games, which are in play. `backup.zip` has their key,
which is for tests only, and `shown.json` is what `show --json` said of each.
"""

import hashlib
import json
import shutil

import pytest

from tests.harness import FORMAT_1, GM, Game, files_under

FROZEN = "42c5613a30a0fa5ee4e579aee63ae81db1aa553026110ab25fefd1cefb85a200"
HERONS_LINK = "1d0f145958d52b6dc85acc33959a98e992f06f07132b3ac3e7e3d030040f455e"
SHOWN = json.loads((FORMAT_1 / "shown.json").read_bytes())


@pytest.fixture
def old(tmp_path):
    gm = GM(shutil.copytree(FORMAT_1, tmp_path / "old"))
    gm("restore", FORMAT_1 / "backup.zip")
    return gm


def holds(now, then):
    """Keys may be added, but none may go or change."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def digest_of(folder):
    files = sorted(item for item in files_under(folder).items() if "/." not in f"/{item[0]}")
    return hashlib.sha256(b"".join(name.encode() + text for name, text in files)).hexdigest()


def test_the_files_are_as_they_were_frozen():
    assert digest_of(FORMAT_1) == FROZEN


@pytest.mark.parametrize("name", SHOWN)
def test_each_game_opens_as_it_stood_and_replays(old, name):
    assert holds(old.json("show", name), SHOWN[name])
    assert old.json("audit", name, "--public")["ok"]
    found = Game(old, name).audit()
    # The key of this sample was thrown away, and that game has an acknowledged turn.
    turns = {"late-edition": [], "odds-and-ends": [0]}.get(name, range(SHOWN[name]["turn"] + 1))
    assert (found["failures"], found["replayed"]) == ([], list(turns))


def test_it_builds_every_page_at_its_old_address(old):
    site = old.site()
    for name, shown in SHOWN.items():
        pages = ["index.html", "history.html", "rules.html", "audit.html", "player.html"]
        pages += ["state.json", "log.jsonl", f"turn-{shown['turn']}.html", "turn-0.txt"]
        assert {f"{name}/{page}" for page in pages} <= site.keys()
    assert "stop-press/turn-3-void-29.html" in site


def test_links_addresses_and_what_was_on_file_carry_on_into_the_next_turn(old, tmp_path):
    news = Game(old, "stop-press")
    assert news("link", "Heron").stdout.strip().endswith(HERONS_LINK)
    assert news.turn(wren="3) 1666").fragment(7)["length"] == 32
    assert "Sealed until the next report" in news.text()
    assert "4 analysis" in news.letter("Heron")
    old("mail", "send", "stop-press", "--out", tmp_path / "drafts")
    assert b"heron@example.org" in next((tmp_path / "drafts").glob("*turn-4*.eml")).read_bytes()
    for name, told in (
        ("house-party", "Dunlin destroys 1"),
        ("scrimmage", "NMR"),
        ("matinee", "Turn 2 is recorded"),
    ):
        assert told in old("run", name).stdout
    assert old.json("audit")["ok"]
