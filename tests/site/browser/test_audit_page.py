import textwrap

import pytest

from tests.audit.dishonest_gm import without_the_solver
from tests.audit.test_receipts import HONEST, checked, text_of
from tests.forgery import fact, forge_turn, read_events, write_events
from tests.harness import FORMAT_1, GM, REPOSITORY
from tests.post import receipt_of
from tests.web_server import serving
from turnpost.store.receipts import SignedReceipt, receipts_in
from turnpost.store.zine import Zine

pytestmark = pytest.mark.system


@pytest.fixture
def played(game):
    game.turn(heron="1) 1974", wren="1) 1900")
    game.turn(wren="1) 1974")
    return game


def findings(page, url, kept="", receipts=""):
    page.goto(f"{url}audit.html")
    page.fill("#receipts", receipts)
    page.fill("#kept", kept)
    page.click("#audit button")
    page.wait_for_selector("#findings .result")
    return page.inner_text("#findings")


def test_every_sample_game_passes(page, tmp_path):
    GM(REPOSITORY)("build", "--out", tmp_path / "site")
    with serving(tmp_path / "site") as url:
        for game in Zine(REPOSITORY).games():
            assert findings(page, f"{url}{game}/").startswith("Passed"), game


def test_a_true_log_passes_with_a_rerun_and_a_kept_hash(played, site, page):
    kept = played.report("--turn", 1)["head"]
    played.gm.commit()
    played("void", "--last-turn", "--why", "A slip")
    played("run")
    found = findings(page, f"{site()}news/", f"Head hash: {kept}")
    assert found.startswith("Passed")
    assert "1 closed fragment match" in found
    assert "nothing up to there has changed" in found
    assert "not in this chain" in findings(page, f"{site()}news/", "0" * 64)
    wrapped = f"{kept[:30]}\n> {kept[30:]}"
    assert "not in this chain" in findings(page, f"{site()}news/", f"{'0' * 64}\n{wrapped}")
    assert findings(page, f"{site()}news/", f"{wrapped} {kept}").count("nothing up to there") == 2
    assert "This did not check:\n\nthat the results follow from the orders" in found


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda log: log.replace("1900", "1901"), "chain is broken"),
        (lambda log: log[: log.rindex("\n", 0, -1)], "changed or cut"),
        (lambda log: "nonsense", "damaged"),
    ],
)
def test_a_changed_log_fails(played, site, page, change, cause):
    url, log = site(), played.gm.root / "public" / "news" / "log.jsonl"
    log.write_text(change(log.read_text()))
    found = findings(page, f"{url}news/")
    assert found.startswith("Failed")
    assert cause in found


def other_character(turn):
    shown = fact(turn, "shown", fragment=1)["characters"]
    shown[next(iter(shown))] = "#"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (other_character, "not in its clue"),
        (lambda turn: turn.update(seed="0" * 64), "not the ones that were promised"),
        (lambda turn: turn["draws"].update({"reveal/1/1": "99/41"}), "does not follow"),
        (lambda turn: fact(turn, "wrong").update(guess="1974"), "that was right"),
        (lambda turn: turn["scores"].update(Wren=7), "results add up to 0"),
        (lambda turn: fact(turn, "solved").update(points=11), "other points"),
        (lambda turn: turn.update(next_seed_hash="0" * 64), "not the next of the chain"),
        (lambda turn: turn.update(signing_key="1" * 64), "second key"),
    ],
)
def test_a_forgery_fails_though_its_hashes_are_recomputed(played, site, page, change, cause):
    forge_turn(played.folder, 1, change)
    assert cause in findings(page, f"{site()}news/")


@pytest.mark.parametrize("rules", ["mansion", "frag"])
def test_a_changed_score_fails_in_every_game(gm, site, page, rules):
    game = gm.new(rules=rules).start()
    game("adjust", "Wren", "--set", "frags=1" if rules == "frag" else "body_count=1", "--why", "x")
    game("join", "Knot", "--replacing", "Wren")
    game.turn()
    assert "Every score is the sum" in findings(page, f"{site()}news/")
    game.turn()
    forge_turn(game.folder, 2, lambda turn: turn["scores"].update(Heron=1))
    assert "results add up to 0" in findings(page, f"{site()}news/")


def test_every_game_of_release_1_passes_and_is_said_not_to_be_bound(page, tmp_path):
    GM(FORMAT_1)("build", "--out", tmp_path / "site")
    with serving(tmp_path / "site") as url:
        for game in ("stop-press", "house-party", "scrimmage"):
            found = findings(page, f"{url}{game}/")
            assert (found[:6], "did not choose the dice" in found) == ("Passed", True), game


def test_the_page_remembers_the_head_and_warns_of_a_rewrite(played, site, page):
    assert "saw before" not in findings(page, f"{site()}news/")
    played.turn()
    assert "which this device saw before" in findings(page, f"{site()}news/")
    played("undo")
    played.turn(heron="2) an E")
    for _ in range(2):
        assert "History has been rewritten" in findings(page, f"{site()}news/")


def dropped(game):
    write_events(game.folder, read_events(game.folder)[:-1])


def not_scored(game):
    game("run")
    forge_turn(game.folder, 1, without_the_solver)


@pytest.mark.parametrize("happens", [*HONEST, dropped, not_scored])
def test_the_page_says_of_a_receipt_what_the_command_does(game, site, page, happens):
    game.send("Heron", "1) 1974\n2) an E")
    receipt = receipt_of(game)
    happens(game)
    game("run")
    game("finish", "--why", "Enough")
    expected = checked(game, receipt)
    assert expected["verdict"] == HONEST.get(happens, "belied")
    found = findings(page, f"{site()}news/", receipts=textwrap.indent(text_of(receipt), "> "))
    assert f"is {expected['verdict']}: {expected['why']}" in found
    assert found.startswith("Passed" if happens in HONEST else "Failed")
    assert ("did not stand: 1 guess 1974" in found) == bool(expected["displaced"])


def test_a_waiting_receipt_and_an_altered_one(game, site, page):
    game.send("Heron", "1) 1974\npress: <b>Good luck</b>")
    (real,) = receipts_in(text_of(receipt_of(game)))
    altered = SignedReceipt(real.signature, real.signed.replace(b"1974", b"1975"))
    found = findings(page, f"{site()}news/", receipts=f"{real}\n{altered}<br>{real}")
    assert found.count("Press: <b>Good luck</b>") == 1
    assert (found[:6], "is waiting" in found, "convicts nobody" in found) == ("Passed", True, True)
