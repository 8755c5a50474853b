"""The manual's Lowball, played on after its rules have become stricter."""

import sys
import types

import pytest

from tests.harness import block
from turnpost import games
from turnpost.core.orders import Problem
from turnpost.core.settings import Setting, whole_number


@pytest.fixture
def lowball(monkeypatch):
    module = types.ModuleType("lowball")
    monkeypatch.setitem(sys.modules, "lowball", module)
    exec(block("docs/adding-a-game.md", "python"), module.__dict__)
    monkeypatch.setattr(games, "_installed", lambda: {"lowball": "lowball:LOWBALL"})
    yield module
    games.find_rules.cache_clear()


def revise(lowball):
    first = lowball.LOWBALL

    class Stricter(lowball.Lowball):
        revision = 2
        options = (Setting("target", "the score that wins", whole_number(1, 5), 3),)

        def at_revision(self, revision):
            return first if revision == 1 else self

        def check_orders(self, table, player, orders):
            return [Problem(order, "1 is barred") for order in orders if order.number == 1]

        def merge_orders(self, on_file, new):
            return [*on_file, *new][:1]

    lowball.LOWBALL = Stricter()
    games.find_rules.cache_clear()


def test_each_turn_replays_under_its_own_revision(gm, lowball):
    game = gm.new("low", "lowball", target=50).start()
    game("amend", "--set", "target=40", "--why", "A vote")
    game.send("Heron", "pick 7")
    game.turn(heron="pick 1", wren="pick 2")
    revise(lowball)
    assert "1 is barred" in game.refused_orders("Heron", "pick 1")
    game.send("Heron", "pick 7")
    assert game.turn(heron="pick 2", wren="pick 3").scores == {"Heron": 1, "Wren": 1}
    found = game.audit("--public")
    assert (found["failures"], found["replayed"]) == ([], [0, 1, 2])


def test_a_fault_in_the_rules_is_not_blamed_on_the_log(gm, lowball, monkeypatch):
    gm.new("low", "lowball")
    monkeypatch.delenv("TURNPOST_DEBUG")
    monkeypatch.setattr(lowball.Lowball, "initial_state", lambda self, options: options.missing)
    assert "a fault of its own" in gm.refused("audit")


def test_publish_refuses_rules_that_the_workflow_does_not_install(gm, lowball):
    gm("upgrade", "--source", "git+https://example.org/turnpost@abc")
    gm.new("low", "lowball")
    assert "--with" in gm.refused("publish")
    workflow = gm.root / ".github/workflows/pages.yml"
    workflow.write_text(
        workflow.read_text().replace("uvx ", "uvx --with git+https://example.org/l ")
    )
    gm("publish")
