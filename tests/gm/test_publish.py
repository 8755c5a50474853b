"""`publish` checks what it pushes, and says what happened."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.harness import GM, HEADLINES, files_under, git
from tests.web_server import serving

needs_sh = pytest.mark.skipif(os.name == "nt", reason="it runs a shell script")


def hook(repository, name, script):
    (repository / "hooks").mkdir(exist_ok=True)
    (repository / "hooks" / name).write_text(f"#!/bin/sh\n{script}\n")
    (repository / "hooks" / name).chmod(0o755)


def everything_in(remote):
    return git(remote, "log", "--all", "--patch")


def as_published(remote):
    """What the workflow would find."""
    clone = remote.with_name("runner")
    shutil.rmtree(clone, ignore_errors=True)
    git(remote.parent, "clone", "--quiet", remote, clone)
    found = GM(clone).json("audit", "--public")
    assert found["ok"]
    return {game["game"]: game["events"] for game in found["games"]}


def test_publish_pushes_the_zines_own_files_and_no_others(game, remote):
    root = game.gm.root
    for stray in ("answers.csv", "events/news/answers.txt"):
        (root / stray).write_text("1974")
    git(root, "add", "answers.csv")
    assert "answers.csv" in game.gm("publish").stderr
    pushed = git(remote, "ls-tree", "-r", "--name-only", "main").split()
    assert "events/news/HEAD" in pushed
    assert not [path for path in pushed if "answers" in path or path.startswith("private")]
    assert "Nothing new" in game.gm("publish").stdout


def test_publish_refuses_to_send_private_or_to_drop_an_event(game, remote):
    game("join", "Heron", "--email", "heron@example.org")
    game.gm("publish")
    git(game.gm.root, "add", "--force", "private/readers.json")
    assert "must never be published" in game.gm.refused("publish")
    git(game.gm.root, "reset", "--quiet")
    shutil.rmtree(game.folder)
    assert "only ever added" in game.gm.refused("publish")


def test_a_rejected_push_is_explained(game, remote, tmp_path):
    game.gm("publish")
    git(tmp_path, "clone", "--quiet", remote, "other")
    GM(tmp_path / "other").commit()
    git(tmp_path / "other", "push", "--quiet")
    game.turn()
    result = game.gm.call("publish")
    assert result.exit_code == 1
    assert "turnpost repair" in result.stderr


def test_publish_refuses_a_template_that_the_workflow_could_not_build(game, remote):
    (game.gm.root / "site_templates").mkdir()
    (game.gm.root / "site_templates" / "front.html").write_text("Hello\n{{ nothing }}")
    assert "front.html, line 2" in game.gm.refused("publish")


@pytest.mark.parametrize("pattern", ["*.json", "news", "HEAD", "events/", "*.toml\n.github"])
def test_a_global_ignore_rule_leaves_nothing_out(game, remote, tmp_path, pattern):
    (tmp_path / "ignore").write_text(pattern)
    git(tmp_path, "config", "--global", "core.excludesFile", tmp_path / "ignore")
    for _ in range(2):
        game.turn(heron="2) analysis")
        game.gm("publish")
        assert as_published(remote) == {"news": game.last_event()}


def test_a_theme_file_that_git_ignores_is_named(game, remote, tmp_path):
    (tmp_path / "ignore").write_text("*.css")
    git(tmp_path, "config", "--global", "core.excludesFile", tmp_path / "ignore")
    (game.gm.root / "site_templates").mkdir()
    (game.gm.root / "site_templates" / "house.css").write_text("")
    assert "git ignores site_templates/house.css" in game.gm("publish").stderr


@needs_sh
@pytest.mark.parametrize("how", ["hook", "filter", "assume-unchanged"])
def test_a_commit_that_differs_from_the_folder_is_taken_back(game, remote, tmp_path, how):
    root = game.gm.root
    game.gm("publish")
    game.turn()
    if how == "hook":
        tidy = "for f in events/news/*9-*.json; do echo >>$f; git add $f; done"
        hook(root / ".git", "pre-commit", tidy)
    elif how == "filter":
        git(root, "config", "filter.tidy.clean", "sed s/turn/TURN/")
        (root / ".git" / "info").mkdir(exist_ok=True)
        (root / ".git" / "info" / "attributes").write_text("*9-*.json filter=tidy")
    else:
        git(root, "update-index", "--assume-unchanged", "events/news/HEAD")
    assert "does not hold the logs" in game.gm.refused("publish")
    assert as_published(remote) == {"news": 8}
    game("undo")


@pytest.mark.parametrize("remote_first", [False, True])
def test_a_reverted_turn_is_never_pushed(game, request, remote_first):
    game.gm("publish")
    game.turn(heron="1) 1974", wren="1) 1974")
    game.gm("publish")
    git(game.gm.root, "revert", "--no-edit", "HEAD")
    if not remote_first:
        assert "SET ASIDE turn 1" in game.gm("repair").stdout
    remote = request.getfixturevalue("remote")
    if remote_first:
        assert "turnpost repair" in game.gm.refused("publish")
        assert "SET ASIDE turn 1" in game.gm("repair").stdout
    game.gm("publish")
    assert HEADLINES[0][0] not in everything_in(remote)
    assert game.turn().scores == {"Heron": 10, "Wren": 10}


def test_a_private_file_in_an_old_commit_is_never_pushed(game, remote):
    game("join", "Heron", "--email", "heron@example.org")
    git(game.gm.root, "add", "--force", "private")
    game.gm.commit()
    git(game.gm.root, "rm", "-r", "--quiet", "--cached", "private")
    game.gm.commit()
    assert "turnpost repair" in game.gm.refused("publish")
    game.gm("repair")
    game.gm("publish")
    assert "heron@example.org" not in everything_in(remote)


@needs_sh
@pytest.mark.parametrize("staged_by", ["a failed publish", "the GM"])
def test_an_undone_turn_is_not_left_staged(game, remote, staged_by):
    root = game.gm.root
    game.gm("publish")
    game.turn(heron="1) 1974", wren="1) 1974")
    if staged_by == "the GM":
        git(root, "add", "--all")
    else:
        hook(root / ".git", "pre-commit", "echo No commits on a Friday >&2; exit 1")
        assert "No commits on a Friday" in game.gm.refused("publish")
        assert git(root, "diff", "--cached", "--name-only") == ""
    game("undo")
    git(root, "commit", "--no-verify", "--allow-empty", "--message", "Tidy")
    assert HEADLINES[0][0] not in everything_in(root)


@pytest.mark.parametrize("commit", ["HEAD", "HEAD~1"])
def test_on_a_detached_head_nothing_is_stranded(game, remote, commit):
    game.gm("publish")
    game.send("Wren", "2) 1773")
    game.gm("publish")
    git(game.gm.root, "switch", "--quiet", "--detach", commit)
    game.send("Heron", "1) 1974")
    way_out = game.gm.refused("publish")
    if commit == "HEAD":
        assert "git switch -C main" in way_out
        git(game.gm.root, "switch", "-C", "main")
    else:
        assert "turnpost repair" in way_out
        game.gm("repair")
    assert game.turn().scores == {"Heron": 10, "Wren": 10}
    game.gm("publish")
    assert as_published(remote) == {"news": game.last_event()}


@pytest.mark.parametrize("command", ["publish", "repair", "undo news"])
def test_a_folder_that_git_distrusts_is_called_so(game, monkeypatch, command):
    game.gm("publish")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in game.gm.refused(*command.split())


@pytest.mark.parametrize("name", ["000009-turn.run.json", "000008-note.added.json"])
@pytest.mark.parametrize("where", ["no remote", "committed", "pushed"])
def test_an_event_file_that_was_added_by_hand_is_set_aside(game, request, name, where):
    remote = None if where == "no remote" else request.getfixturevalue("remote")
    game.gm("publish")
    shutil.copy(game.folder / "000008-turn.run.json", game.folder / name)
    game.gm.commit()
    if where == "pushed":
        git(game.gm.root, "push", "--quiet")
    assert "turnpost repair" in game.refused("run")
    assert f"SET ASIDE {name}" in game.gm("repair").stdout
    assert list((game.gm.root / "private").rglob(name))
    game.turn()
    game.gm("publish")
    assert remote is None or as_published(remote) == {"news": 9}


@pytest.mark.parametrize("command", ["publish", "repair"])
def test_a_remote_that_was_made_with_a_readme_is_taken_in(game, remote, tmp_path, command):
    git(tmp_path, "clone", "--quiet", remote, "github")
    (tmp_path / "github" / "README.md").write_text("My zine")
    (tmp_path / "github" / ".gitignore").write_text("*.pyc")
    GM(tmp_path / "github").commit()
    git(tmp_path / "github", "push", "--quiet", "origin", "HEAD:main")
    first = git(remote, "rev-parse", "main").strip()
    game.gm(command)
    game.gm("publish")
    assert as_published(remote) == {"news": 8}
    assert first in git(remote, "rev-list", "main")
    assert (game.gm.root / "README.md").read_text() == "My zine"
    assert "/private/" in git(remote, "show", "main:.gitignore")


def test_another_zines_remote_is_left_alone(game, remote, tmp_path):
    other = GM(tmp_path / "other")
    other("init", other.root, "--title", "Other")
    git(other.root, "push", "--quiet", remote, "main")
    assert game.gm.call("publish").exit_code == 1
    assert "another zine" in game.gm.refused("repair")


@needs_sh
def test_a_token_without_the_workflow_scope_is_named(game, remote):
    said = "refusing to allow a Personal Access Token to create or update workflow"
    hook(remote, "pre-receive", f"echo {said} >&2; exit 1")
    assert "`workflow` scope" in game.gm.call("publish").stderr


def test_it_says_pushed_only_when_it_has(game, remote):
    assert "Pushed" in game.gm("publish").stdout
    assert "Pushed" not in game.gm("publish").stdout


def test_the_gm_is_reminded_of_pages_until_the_site_has_answered(game, remote):
    gm, settings = game.gm, game.gm.root / "zine.toml"
    with serving(gm.root / "public") as url:
        settings.write_text(settings.read_text().replace('url = ""', f'url = "{url}"'))
        for command in ("publish", "publish", "status"):
            said = gm(command).stdout
            assert "Switch Pages on" in said
            assert "Run workflow" in said
        gm("build")
        assert "Pages" not in gm("status").stdout
    assert "Pages" not in gm("publish").stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is full")
@pytest.mark.parametrize(("command", "recorded"), [("run", True), ("undo", True), ("log", False)])
def test_a_command_that_cannot_print_does_not_advise_running_it_again(game, command, recorded):
    before = files_under(game.folder)
    with open("/dev/full", "w") as full:
        words = [sys.executable, "-m", "turnpost", "-C", game.gm.root, command, "news"]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    errors = [line for line in done.stderr.splitlines() if not line.startswith("Warning: ")]
    assert (done.returncode, len(errors)) == (1, 1)
    assert "again" not in done.stderr
    assert ("do not repeat" in done.stderr) == recorded == (files_under(game.folder) != before)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is full")
def test_a_refusal_is_still_told_when_the_output_is_lost(game):
    with open("/dev/full", "w") as full:
        words = [sys.executable, "-m", "turnpost", "-C", game.gm.root, "orders", "news", "-"]
        how = {"stdout": full, "stderr": subprocess.PIPE, "text": True}
        said = subprocess.run(words, input="Heron:\n1) 1974\nWren:\n9) 1974", **how).stderr
        assert "Traceback" not in subprocess.run([*words[:3], "--help"], **how).stderr
    assert "Nothing was recorded for Wren" in said
    assert "do not repeat" in said


def test_a_published_turn_that_git_reverted_is_put_back(game, remote):
    game.gm("publish")
    game.turn(heron="1) 1974", wren="1) 1974")
    game.gm("publish")
    git(game.gm.root, "revert", "--no-edit", "HEAD")
    git(game.gm.root, "push", "--quiet")
    game.send("Wren", "2) 1773")
    assert "Players may have read them" in game.gm.refused("publish")
    assert "Took the published turn 1" in game.gm("repair").stdout
    game.gm("publish")
    assert game.turn().scores == {"Heron": 10, "Wren": 20}


def test_a_side_branch_is_not_pushed(game, remote):
    game.gm("publish")
    git(game.gm.root, "switch", "--quiet", "--create", "draft")
    game.turn(heron="1) 1974", wren="1) 1974")
    assert "git switch -C main" in game.gm.refused("publish")
    assert "not on the branch main" in game.gm("status").stdout
    game.gm("repair")
    game.gm("publish")
    assert git(remote, "branch").split() == ["*", "main"]
    assert as_published(remote) == {"news": game.last_event()}


def test_the_advice_for_a_changed_event_keeps_what_is_not_published(game, remote):
    game.gm("publish")
    game.turn(heron="1) 1974")
    (old,) = game.folder.glob("000002-*")
    old.write_bytes(old.read_bytes().replace(b"Heron", b"Huron"))
    for said in (game.gm.refused("publish"), game.refused("show")):
        assert "*.json" in said
    (advice,) = re.findall("`git (restore .*?)`", game.gm.refused("publish"))
    git(game.gm.root, *shlex.split(advice))
    game.gm("publish")
    assert game.report().scores["Heron"] == 10


def test_a_copy_of_a_games_folder_is_not_published(game, remote):
    game.gm("publish")
    shutil.copytree(game.folder, game.folder.with_name("news-backup"))
    assert "news and news-backup are copies of one game" in game.gm.refused("publish")
