"""The published job, from a wheel in a new virtual environment outside the checkout."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from tests.forgery import fact, forge_turn
from tests.harness import CASES, FORMAT_1, GM, HEADLINES, REPOSITORY, block, files_under, git
from tests.installing import MACHINE, UV, install, run
from turnpost.gm.workflow import WORKFLOW

PLAYERS = ["Heron", "Wren", "Plover", "Rook", "Dunlin"]
ANALYSIS = "10 words (4,2,7,8,4,5,7,2,13,3)"


@pytest.fixture
def installed(tmp_path):
    """The wheel, and the command that it installs."""
    run(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, cwd=REPOSITORY, env=MACHINE)
    wheel = next(tmp_path.glob("*.whl"))
    return wheel, install(wheel, tmp_path)


def all_that_is_public(zine):
    """Tracked files, every version that git holds, and the site, less hashes and ciphertext."""
    texts = [(zine / name).read_text("utf-8") for name in git(zine, "ls-files").splitlines()]
    texts.append(git(zine, "log", "--all", "--patch", "--format=%B"))
    texts += [content.decode() for content in files_under(zine / "public").values()]
    return re.sub(
        r"[A-Za-z0-9+/]{16,}=*|index \w+\.\.\w+|-void-\d+|turn-\d+", " ", "\n".join(texts)
    )


def assert_nothing_leaks(zine, report, wrong_guess):
    public = all_that_is_public(zine)
    closed = {fragment["number"] for fragment in report["fragments"] if not fragment["open"]}
    for number, (clue, answer) in enumerate(HEADLINES, start=1):
        assert (clue.split()[-2] + " " + clue.split()[-1] in public) == (number in closed)
        if number not in closed and len(answer) > 2:
            assert not re.search(rf"\b{answer}\b", public), answer
    assert "words (" not in public
    assert "@players.example" not in public
    # Dunlin only ever guesses wrong, so is named no more often than Rook, who sends nothing.
    assert wrong_guess in public
    for path in (zine / "events").rglob("*-orders.received.json"):
        assert list(json.loads(path.read_bytes())["public"]) == ["turn"]
    assert public.count("Dunlin") == public.count("Rook")


def assert_it_runs_the_demo(command, folder):
    run(command, "demo", "demo", cwd=folder)
    for words in ("new party --rules mansion", "join party Heron", "start party", "run scrimmage"):
        run(command, *words.split(), cwd=folder / "demo")
    run(command, "build", cwd=folder / "demo")
    site = files_under(folder / "demo" / "public")
    assert b"Drawing Room" in site["party/turn-0.html"]
    assert {"scrimmage/turn-2.html", "assets/frag/form.js"} <= site.keys()
    assert json.loads(run(command, "audit", "--json", cwd=folder / "demo"))["ok"]


@pytest.fixture
def from_git(tmp_path):
    """A git URL, and the command that is installed from it."""
    source = tmp_path / "source"
    for name in ("engine", "site_templates"):
        shutil.copytree(REPOSITORY / name, source / name, ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, source)
    git(source, "init", "--quiet")
    GM(source).commit()
    return f"git+{source.as_uri()}", install(f"git+{source.as_uri()}", tmp_path)


def test_installed_from_a_git_url_it_runs_from_another_folder(from_git, tmp_path):
    _, command = from_git
    assert_it_runs_the_demo(command, tmp_path)
    # GitHub could not install from a folder on this computer.
    assert "Set TURNPOST_SOURCE" in run(command, "status", cwd=tmp_path / "demo")


@pytest.mark.skipif(os.name == "nt", reason="the manual's commands are for bash")
@pytest.mark.parametrize("made_by", ["this release", "the first release"])
def test_the_readmes_game_and_frag_are_published_and_deployed(
    from_git, tmp_path, lose_key, made_by
):
    (url, command), zine = from_git, tmp_path / "my-zine"
    env = os.environ | {"PATH": f"{command.parent}{os.pathsep}{os.environ['PATH']}"}
    if made_by == "this release":
        run("bash", "-ec", block("README.md", "sh", "turnpost init"), cwd=tmp_path, env=env)
    else:
        shutil.copytree(FORMAT_1, zine)
        (zine / WORKFLOW).parent.mkdir(parents=True)
        shutil.copy(CASES / "first-workflow.yml", zine / WORKFLOW)
        git(zine, "init", "--quiet", "--initial-branch", "main")
        GM(zine).commit()
        run(command, "restore", FORMAT_1 / "backup.zip", cwd=zine)
    run("bash", "-ec", block("docs/frag.md", "sh", "turnpost new"), cwd=zine, env=env)
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch", "main", "remote.git")
    git(zine, "remote", "add", "origin", tmp_path / "remote.git")
    run(command, "upgrade", "--source", url, cwd=zine)
    assert "Pushed" in run(command, "publish", cwd=zine)
    lose_key()
    git(tmp_path, "clone", "--quiet", "remote.git", "clone")
    assert "arena: passed" in run_the_workflow(tmp_path / "clone")
    assert "Heron rolls" in (tmp_path / "clone/public/arena/turn-1.txt").read_text("utf-8")


def test_a_whole_game_from_the_first_clue_to_a_published_audited_site(
    installed, tmp_path, lose_key
):
    wheel, command = installed
    zine = tmp_path / "my zine"

    def turnpost(*words, cwd=zine, **more):
        return run(command, *words, cwd=cwd, **more)

    assert_it_runs_the_demo(command, tmp_path)
    turnpost("init", zine, "--title", "The Post", "--source", wheel.as_uri(), cwd=tmp_path)
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch", "main", "remote.git")
    git(zine, "remote", "add", "origin", tmp_path / "remote.git")
    stock = shutil.copy(CASES / "headlines.csv", zine / "private")
    turnpost("new", "news", "--rules", "fragments", "--set", "target=50", "--set", "turns=8")
    for name in PLAYERS:
        turnpost("join", "news", name, "--email", f"{name}@players.example")
    turnpost("pose", "news", "--from", stock)
    turnpost("start", "news")
    report = {"finished": False, "turn": 0}
    while not report["finished"]:
        turn = report["turn"] + 1
        newest, wrong = 2 * turn - 1, str(1400 + turn)
        orders = f"Heron:\n{newest}) {HEADLINES[newest - 1][1]}\nDunlin:\n{newest}) {wrong}\n"
        orders += f"Wren:\n{newest + 1}) analysis\nPlover:\n{newest}) an E"
        turnpost("orders", "news", "-", input=orders)
        turnpost("pose", "news", "--from", stock)
        if turn == 3:
            turnpost("retire", "news", 1)
        turnpost("run", "news")
        turnpost("publish")
        turnpost("build")
        report = json.loads(turnpost("show", "news", "--json"))
        assert_nothing_leaks(zine, report, wrong)
    assert (report["turn"], report["winners"]) == (5, ["Heron"])
    told = [
        name for name in PLAYERS if ANALYSIS in turnpost("show", "news", "--turn", 1, "--as", name)
    ]
    assert told == ["Wren"]
    site = files_under(zine / "public")
    turnpost("unseal", "news")
    turnpost("publish")

    lose_key()
    clone = tmp_path / "clone"
    git(tmp_path, "-c", "core.autocrlf=true", "clone", "--quiet", "remote.git", clone)
    git(clone, "switch", "--quiet", "--detach", "HEAD~1")
    turnpost("build", cwd=clone)
    assert files_under(clone / "public") == site
    assert json.loads(turnpost("audit", "--json", cwd=clone))["games"][0]["replayed"] == []
    git(clone, "switch", "--quiet", "main")
    assert json.loads(turnpost("audit", "--json", cwd=clone))["games"][0]["replayed"] == [*range(6)]
    if os.name != "nt":
        assert "news: passed" in run_the_workflow(clone)
        assert "unsealed" in (clone / "public" / "news" / "history.html").read_text("utf-8")
    forge_turn(clone / "events" / "news", 2, lambda turn: fact(turn, "solved").update(points=9))
    assert "turn 2" in turnpost("audit", "--public", cwd=clone, status=1)


def run_the_workflow(clone):
    """Its own `run` steps, as the runner would give them to bash."""
    workflow = yaml.safe_load((clone / ".github/workflows/pages.yml").read_text())
    env = MACHINE | workflow["env"] | {"SITE_URL": "https://example.org/my-zine", "BEFORE": ""}
    env |= {"PATH": f"{Path(UV).parent}{os.pathsep}{env['PATH']}", "UV_PYTHON": sys.executable}
    steps = [step["run"] for step in workflow["jobs"]["build"]["steps"] if "run" in step]
    said = [run("bash", "-ec", step, cwd=clone, env=env) for step in steps]
    run("bash", "-ec", steps[0], cwd=clone, env=env | {"TURNPOST_SOURCE": ""}, status=1)
    return "".join(said)
