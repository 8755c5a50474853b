"""Seeds form a chain, which a game from release 1 joins and cannot leave."""

import hashlib
import shutil

import pytest

from tests.forgery import forge_turn, read_events
from tests.harness import FORMAT_1, GM, Game, git
from tests.post import receipt_of
from turnpost.projections import seed_chain


def runs(game):
    return [e["public"] for e in read_events(game.folder) if e["type"] == "turn.run"]


def is_a_link(run):
    return run["next_seed_hash"] == run["seed"]


def test_each_seed_is_the_hash_of_the_next_and_a_full_chain_is_followed_by_a_new_one(
    gm, monkeypatch
):
    monkeypatch.setattr(seed_chain, "CHAIN_LENGTH", 3)
    party = gm.new("party", "mansion").start()
    for _ in range(6):
        party("run")
    assert list(map(is_a_link, runs(party))) == [True, True, False, True, True, False, True]
    first, second = (bytes.fromhex(run["seed"]) for run in runs(party)[:2])
    assert hashlib.sha256(second).digest() == first
    assert party.audit("--public")["failures"] == party.audit()["failures"] == []


@pytest.fixture
def old(tmp_path):
    gm = GM(shutil.copytree(FORMAT_1, tmp_path / "old"))
    gm("restore", FORMAT_1 / "backup.zip")
    return Game(gm, "scrimmage")


def test_a_game_from_release_1_joins_a_chain_with_its_next_turn(old):
    assert "in no chain so far, and only `unseal`" in old("audit", "--public").stdout
    old.send("Heron", "pass")
    receipt = receipt_of(old)
    for _ in range(3):
        old("run")
    assert list(map(is_a_link, runs(old))) == [False, False, False, True, True]
    said = old("audit", "--public", "--receipt", receipt).stdout
    assert ("bound from turn 3" in said, "were used in turn 2" in said) == (True, True)
    old("finish", "--why", "Enough")
    assert "turnpost unseal scrimmage" in old.gm("status").stdout
    old("unseal")
    assert "the game's key shows that none was chosen" in old("audit", "--public").stdout


def test_a_rerun_of_a_turn_from_release_1_keeps_its_promise(old):
    git(old.gm.root, "init", "--quiet")
    old.gm.commit()
    old("void", old.last_event(), "--why", "They answer the turn")
    old("void", "--last-turn", "--why", "A slip")
    for _ in range(3):
        old("run")
    assert old.audit("--public")["failures"] == old.audit()["failures"] == []
    assert old.audit()["bound_from"] == 3


def test_a_chain_that_was_chosen_on_joining_is_caught_by_the_key(old):
    old("run")
    chosen = hashlib.sha256(b"6" * 32).hexdigest()
    forge_turn(old.folder, 2, lambda turn: turn.update(next_seed_hash=chosen))
    assert (old.audit("--public")["failures"], len(old.audit()["failures"])) == ([], 1)


def test_a_new_game_that_keeps_no_secrets_needs_no_unseal(gm):
    gm.new("party", "mansion").start()("finish", "--why", "Enough")
    assert "unseal" not in gm("status").stdout
