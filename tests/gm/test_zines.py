"""A zine's making, its backup and its publishing."""

import os
import stat
import zipfile

import pytest

from tests.harness import GM, REPOSITORY, files_under, git
from turnpost import Keys
from turnpost.gm import source, workflow
from turnpost.gm.workflow import workflow_in
from turnpost.store.zine import Zine


def test_init_keeps_the_key_outside_the_repository_and_lists_what_is_left(tmp_path):
    gm = GM(tmp_path / "Zoë's zine")
    said = gm("init", gm.root, "--title", 'The "Post"', "--timezone", "america/new york").stdout
    assert all(step in said for step in ("turnpost backup", "git remote add", "GitHub Actions"))
    key = gm("key").stdout.strip()
    assert not any(key.encode() in content for content in files_under(gm.root).values())
    kept = Keys().file(Zine(gm.root).settings.key_fingerprint)
    assert kept.read_text().strip() == key
    assert os.name == "nt" or stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert git(gm.root, "status", "--porcelain", "--branch") == "## main\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--timezone", "London"], "Europe/London"),
        (["--url", "javascript:alert(1)"], "not a site's url"),
        (["--email", "me\nBcc: you@example.org"], "not a mail address"),
        (["--source", "turnpost"], "a stranger's"),
        (["--source", "./${{ secrets.X }}"], "plain URL"),
    ],
)
def test_a_refused_init_leaves_nothing(tmp_path, arguments, cause):
    assert cause in GM(tmp_path).refused("init", tmp_path / "new", "--title", "T", *arguments)


def test_init_leaves_someones_files_alone(gm, tmp_path):
    assert "a zine already" in gm.refused("init", gm.root, "--title", "T")
    assert "holds" in gm.refused("init", tmp_path, "--title", "T")


@pytest.mark.parametrize(
    ("remote", "pinned"),
    [
        ("https://me:token@example.org/o/turnpost.git", "git+https://example.org/o/turnpost.git@"),
        ("git@example.org:o/turnpost.git", "git+https://example.org/o/turnpost.git@"),
        ("ssh://git@example.org:22/o/turnpost", "git+https://example.org/o/turnpost@"),
    ],
)
def test_the_source_is_the_checkouts_remote_and_commit_with_no_credentials(gm, remote, pinned):
    assert source.source_of_checkout(gm.root) is None
    git(gm.root, "remote", "add", "origin", remote)
    assert source.source_of_checkout(gm.root) is None, "that commit is not pushed"
    git(gm.root, "update-ref", "refs/remotes/origin/main", "HEAD")
    assert source.source_of_checkout(gm.root) == pinned + git(gm.root, "rev-parse", "HEAD").strip()


@pytest.mark.parametrize(
    "given",
    ["../turnpost", "~/turnpost", "git+ssh://work/o/turnpost@abc", "git@github-work:o/turnpost"],
)
def test_init_pins_nothing_that_only_this_computer_could_reach(tmp_path, given):
    said = GM(tmp_path)("init", tmp_path / "new", "--title", "T", "--source", given)
    assert f"could not install Turnpost from {given}" in said.stderr
    assert workflow_in(tmp_path / "new").source == ""


def test_an_ssh_alias_is_followed_to_its_host(gm, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "ssh").write_text("#!/bin/sh\necho hostname example.org\n")
    (tmp_path / "bin" / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert (
        os.name == "nt"
        or source.pinned("git@hub.work:o/t", "abc") == "git+https://example.org/o/t@abc"
    )


def test_with_no_source_init_and_the_workflow_say_what_to_set(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "installed_source", lambda: None)
    assert workflow.NO_SOURCE in GM(tmp_path)("init", tmp_path / "new", "--title", "T").stdout
    assert workflow.NO_SOURCE in (tmp_path / "new" / workflow.WORKFLOW).read_text()


def test_this_repository_deploys_with_the_workflow_that_init_writes():
    assert (REPOSITORY / workflow.WORKFLOW).read_text("utf-8") == workflow.workflow_text(".")


def test_the_demo_can_be_taken_over(tmp_path):
    gm = GM(tmp_path / "demo")
    gm("demo", gm.root)
    for game in Zine(gm.root).games():
        gm("run", game)
    assert all(game["replayed"] for game in gm.json("audit")["games"] if game["game"] != "_zine")
    assert "Scripted sample" in gm.site()["stop-press/index.html"]


def test_a_backup_and_a_clone_are_the_whole_zine(game, tmp_path, lose_key):
    game("join", "Heron", "--email", "heron@example.org")
    game.send("Heron", "1) 1974")
    link = game("link", "Heron").stdout.partition("#")[2]
    game.gm("backup", tmp_path / "backup.zip")
    assert "Back up" not in game.gm("status").stdout
    game.gm("publish")
    lose_key()
    git(tmp_path, "clone", "--quiet", game.gm.root, "clone")
    heir = GM(tmp_path / "clone")
    heir("restore", tmp_path / "backup.zip")
    assert files_under(heir.root / "private") == files_under(game.gm.root / "private")
    assert heir("link", "news", "Heron").stdout.partition("#")[2] == link
    heir("run", "news")
    assert heir.json("show", "news")["standings"][0]["score"] == 10


def test_a_backup_is_not_written_where_git_could_publish_it_or_over_another_file(gm, tmp_path):
    assert "inside the zine" in gm.refused("backup", gm.root / "backup.zip")
    (tmp_path / "novel.txt").write_text("Chapter one")
    assert "not a backup of this zine" in gm.refused("backup", tmp_path / "novel.txt")


def test_restore_overwrites_nothing(game, tmp_path):
    stock = game.gm.root / "private" / "clues.csv"
    game("join", "Heron", "--email", "old@example.org")
    stock.write_text("old")
    game.gm("backup", tmp_path / "backup.zip")
    game("join", "Heron", "--email", "new@example.org")
    stock.write_text("new")
    assert "was kept" in game.gm("restore", tmp_path / "backup.zip").stderr
    private = files_under(game.gm.root / "private")
    assert (private["clues.csv"], private["clues.csv.from-backup"]) == (b"new", b"old")
    assert "Heron: new@example.org, old@example.org" in game.gm("readers").stdout


def test_restore_refuses_what_is_not_this_zines_backup(gm, tmp_path):
    other = GM(tmp_path / "other")
    other("init", other.root, "--title", "Other")
    other("backup", tmp_path / "other.zip")
    assert "another zine" in gm.refused("restore", tmp_path / "other.zip")
    gm("backup", tmp_path / "ours.zip")
    with zipfile.ZipFile(tmp_path / "ours.zip", "a") as archive:
        archive.writestr("private/../../escaped", "x")
    assert "not a Turnpost backup" in gm.refused("restore", tmp_path / "ours.zip")
    assert "not a Turnpost backup" in gm.refused("restore", gm.root / "zine.toml")
