"""A zine that an earlier Turnpost made, brought up to this one."""

import pytest
import yaml

from tests.harness import CASES, files_under, git
from turnpost.games import find_rules
from turnpost.gm.workflow import WORKFLOW, workflow_text

NEW = "git+https://example.org/turnpost@0123abc"
FIRST = (CASES / "first-workflow.yml").read_text("utf-8")


@pytest.fixture
def workflow(gm):
    (gm.root / WORKFLOW).write_text(FIRST)
    return gm.root / WORKFLOW


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_untouched_workflow_becomes_todays(gm, workflow, ending):
    workflow.write_bytes(FIRST.replace("\n", ending).encode())
    assert "turnpost upgrade" in gm("status").stdout
    gm("upgrade", "--source", NEW)
    assert workflow.read_text() == workflow_text(NEW)
    assert "turnpost upgrade" not in gm("status").stdout
    assert "Nothing needed changing" in gm("upgrade", "--source", NEW).stdout


def test_the_gms_own_changes_are_kept(gm, workflow):
    own = FIRST.replace('SOURCE" turnpost', 'SOURCE" --with git+https://example.org/low turnpost')
    workflow.write_text(own.replace("timeout-minutes: 20", "timeout-minutes: 45"))
    (gm.root / ".gitignore").write_text("notes.txt")
    gm("upgrade", "--source", NEW)
    build = yaml.safe_load(workflow.read_text())["jobs"]["build"]
    assert build["timeout-minutes"] == 45
    assert build["steps"][1]["with"] == {"python-version": "3.15", "enable-cache": False}
    assert workflow.read_text().count("--with git+https://example.org/low") == 2
    assert (gm.root / ".gitignore").read_text().startswith("notes.txt\n/private/\n")


def test_a_clash_is_shown_and_changes_nothing(gm, workflow):
    own = "# v10.0.1\n        with:\n          python-version: '3.12'\n"
    workflow.write_text(FIRST.replace("# v10.0.1\n", own))
    said = gm.refused("upgrade", "--source", NEW)
    assert "'3.12'" in said
    assert '"3.15"' in said
    workflow.unlink()
    gm("upgrade", "--source", NEW)
    assert workflow.read_text() == workflow_text(NEW)


def test_it_pins_nothing_that_github_cannot_reach(gm, tmp_path):
    assert "--source git+https" in gm.refused("upgrade", "--source", tmp_path)


def test_publish_refuses_a_game_that_the_pinned_turnpost_fails_on(gm, workflow, remote):
    gm.new("match", "frag").start()
    assert "turnpost upgrade" in gm.refused("publish")
    assert git(remote, "for-each-ref") == ""
    gm("upgrade", "--source", "git+https://example.org/turnpost@7b848da")
    assert "turnpost upgrade" in gm.refused("publish")
    gm("upgrade", "--source", NEW)
    assert "Pushed" in gm("publish").stdout


@pytest.mark.parametrize("newer", ["revision", "setting", "format"])
def test_publish_refuses_what_is_newer_than_the_pinned_turnpost(game, monkeypatch, newer):
    gm, workflow = game.gm, game.gm.root / WORKFLOW
    gm("upgrade", "--source", NEW)
    if newer == "revision":
        monkeypatch.setattr(find_rules("fragments"), "revision", 99)
        game.turn()
    elif newer == "setting":
        workflow.write_text(workflow.read_text().replace('"timezone"', '"zone"'))
    else:
        workflow.write_text(workflow.read_text().replace('"format":', '"format":-'))
    assert "turnpost upgrade" in gm.refused("publish")
    gm("upgrade", "--source", NEW)
    gm("publish")
    assert files_under(gm.root)[WORKFLOW].decode() == git(gm.root, "show", f"HEAD:{WORKFLOW}")
