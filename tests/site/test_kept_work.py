"""Work that is kept between commands never changes a result."""

import os
import random
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.forgery import forge_turn
from tests.harness import HEADLINES, files_under, git
from turnpost.gm import publish_checks
from turnpost.site import workers
from turnpost.site.server import preview
from turnpost.store import cache

COMMANDS = [
    "run news",
    "run party",
    "run match",
    "undo news",
    "undo party",
    "void party --last-turn --why Slip",
    "join news Rook",
    "drop match Wren",
    "deadline party +3d",
    "link news Heron --new",
    "adjust news Heron --set points=3 --why Bonus",
    "finish match --why Enough",
    "unseal match",
    "new other --rules frag",
    "issue --force --deadline +7d",
    "undo _zine",
    "publish",
]


@pytest.fixture(params=["just written", "written long ago"])
def files_age(request, monkeypatch):
    """Old files are known by their sizes and times alone."""
    if request.param == "written long ago":
        monkeypatch.setattr(cache, "_JUST_CHANGED_NS", 0)


@pytest.fixture
def three_games(gm):
    gm.new().start(*HEADLINES[:4]).turn(heron="1) 1974")
    gm.new("party", "mansion").start().turn()
    gm.new("match", "frag").start()
    return gm


def spy_on(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
    return calls


def any_file(chance, folder):
    return chance.choice(sorted(p for p in folder.rglob("*") if p.is_file() and p.name[0] != "."))


def change_a_template(gm, chance):
    (folder := gm.root / "site_templates").mkdir(exist_ok=True)
    name = chance.choice(["history.html", "since.txt", "house.css"])
    (folder / name).write_text(f"Changed {chance.randint(10, 99)}")


def remove_the_templates(gm, chance):
    shutil.rmtree(gm.root / "site_templates", ignore_errors=True)


def change_a_setting(gm, chance):
    old, new = chance.choice([("Test Post", "Test Post II"), ("Europe/London", "Asia/Tokyo")])
    (file := gm.root / "zine.toml").write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def damage_the_cache(gm, chance):
    kept = sorted(Path.home().glob(".cache/turnpost/site-*/*"))
    for victim in chance.sample(kept, len(kept) // 3):
        raw, other = victim.read_bytes(), chance.choice(kept).read_bytes()
        victim.write_bytes(chance.choice([raw[:50], raw[:-1] + b"!", other, b""]))


def damage_a_page(gm, chance):
    page = any_file(chance, gm.root / "public" / "news")
    page.unlink() if chance.random() < 0.5 else page.write_bytes(page.read_bytes()[::-1])


MISHAPS = [
    change_a_template,
    remove_the_templates,
    change_a_setting,
    damage_the_cache,
    damage_a_page,
]


def test_a_warm_build_equals_a_cold_one_after_anything(three_games, files_age, tmp_path, request):
    gm, chance, succeeded = three_games, random.Random(request.node.name), 0
    gm("build")
    for number, step in enumerate(chance.sample(steps := [*COMMANDS, *MISHAPS * 2], len(steps))):
        if isinstance(step, str):
            succeeded += gm.call(*step.split()).exit_code == 0
        else:
            step(gm, chance)
        gm("build")
        gm("build", "--out", cold := tmp_path / f"cold-{number}")
        assert files_under(gm.root / "public") == files_under(cold) | {".gitkeep": b""}, step
    assert succeeded > 10


def test_only_the_game_that_changed_is_written_and_audited_again(three_games, remote, monkeypatch):
    three_games("publish")
    three_games("build")
    written = spy_on(monkeypatch, workers, "write_game")
    audited = spy_on(monkeypatch, publish_checks, "audit_game")
    three_games("run", "party")
    three_games("build")
    assert [pages.listing.game for pages, *_ in written] == ["party"]
    three_games("publish")
    assert [game for game, *_ in audited] == ["party", "party"]


def keep_its_size_and_time(folder):
    (file,) = folder.glob("000002-*")
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(b"Heron", b"Egret"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def recompute_the_hashes(folder):
    forge_turn(folder, 1, lambda turn: turn["scores"].update(Wren=5))


@pytest.mark.parametrize("change", [keep_its_size_and_time, recompute_the_hashes])
@pytest.mark.parametrize("only_in_git", [False, True])
def test_a_changed_old_event_is_not_pushed(three_games, files_age, remote, change, only_in_git):
    gm = three_games
    gm("publish")
    pushed, folder = git(remote, "rev-parse", "main"), gm.root / "events" / "news"
    change(folder)
    if only_in_git:
        git(gm.root, "add", "--renormalize", "events")
        gm.commit()
        git(gm.root, "restore", "--source", "HEAD~", "events")
        git(
            gm.root,
            "update-index",
            "--skip-worktree",
            *git(gm.root, "ls-files", "events/news").split(),
        )
    gm("run", "party")
    assert gm.call("publish").exit_code == 1
    assert git(remote, "rev-parse", "main") == pushed


def test_audit_keeps_nothing_and_a_cache_that_cannot_be_written_stops_nothing(three_games):
    three_games("audit")
    assert not (Path.home() / ".cache").exists()
    (Path.home() / ".cache").write_text("In the way")
    assert three_games.site() == three_games.site()


def test_build_while_serve_is_rebuilding(three_games, tmp_path):
    gm, told, done = three_games, [], threading.Event()

    def rebuild_for_ever(server):
        while not done.is_set():
            change_a_template(gm, random.Random(len(told)))
            server.service_actions()

    with preview(gm.root, 0, told.append) as server:
        (rebuilding := threading.Thread(target=rebuild_for_ever, args=[server])).start()
        command = [sys.executable, "-m", "turnpost", "-C", gm.root, "build"]
        builds = [subprocess.run(command, capture_output=True) for _ in range(2)]
        done.set()
        rebuilding.join()
    assert [(build.returncode, build.stderr) for build in builds] == [(0, b"")] * 2
    assert set(told) == {"Rebuilt."}
    gm("build")
    gm("build", "--out", tmp_path / "cold")
    assert files_under(gm.root / "public") == files_under(tmp_path / "cold") | {".gitkeep": b""}


def test_serve_catches_up_with_a_turn_that_a_failed_rebuild_left_out(three_games, tmp_path):
    gm, told = three_games, []
    with preview(gm.root, 0, told.append) as server:
        gm("run", "match")
        server.service_actions()
        gm("run", "party")
        head = (gm.root / "events" / "news" / "HEAD").read_bytes()
        for text in (b"spoilt", head):
            (gm.root / "events" / "news" / "HEAD").write_bytes(text)
            server.service_actions()
    assert [each.partition(".")[0] for each in told] == ["Rebuilt", "Not rebuilt", "Rebuilt"]
    gm("build", "--out", tmp_path / "cold")
    assert files_under(gm.root / "public") == files_under(tmp_path / "cold") | {".gitkeep": b""}


def test_serve_builds_a_site_again_that_was_deleted(three_games):
    with preview(three_games.root, 0, print) as server:
        three_games("run", "match")
        server.service_actions()
        before = files_under(server.out)
        shutil.rmtree(server.out)
        server.service_actions()
    assert files_under(server.out) | {".gitkeep": b""} == before
