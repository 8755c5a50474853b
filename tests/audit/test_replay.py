"""Why did I get that score?"""

import pytest

from tests.forgery import fact, forge_turn
from tests.harness import HEADLINES
from tests.web_server import serving


def causes(replayed):
    return {each["result"]: each["cause"] for each in replayed["results"]}


def test_with_the_key_a_score_is_traced_to_its_guess(game):
    game.turn()
    game.turn(heron="1) 1974\n2) an S", wren="1) 1900")
    replayed = game.gm.json("replay", "news", "--turn", 2)
    assert (replayed["replayed"], replayed["sealed"]) == (True, [])
    assert [each["order"] for each in replayed["orders"]][:2] == ["1 guess 1974", "2 letter S"]
    assert {"player": "Heron", "before": 0, "after": 9} in replayed["scores"]
    why = causes(replayed)["Heron solved fragment 1 for 9 points."]
    assert "`1 guess 1974` was right" in why
    assert "appeared in turn 0" in why
    assert "Wren's order" in causes(replayed)["1900 is wrong for fragment 1."]
    assert any(draw["secret"] for draw in replayed["draws"])
    assert "Wren" not in str(
        game.gm.json("replay", "news", "--turn", 2, "--player", "heron")["orders"]
    )


def test_without_the_key_it_says_what_is_sealed_and_names_no_guesser(game, lose_key):
    game.turn(heron="1) 1974", wren="2) 1900\n3) analysis")
    key = game.gm("key", "--game", "news").stdout
    lose_key()
    said = game("replay", "--turn", 1).stdout
    assert "the orders, rulings and secret draws" in said
    assert "Heron: 0 to 10 (+10)" in said
    assert "reveal/1/1" in said
    assert (said.count("Wren"), "1974" in said) == (1, False)
    assert "Wren: 3 analysis" in game("replay", "--turn", 1, "--game-key", key).stdout


def test_a_ruling_is_shown(gm):
    game = gm.new(rules="categories", hint="none").start(("A slave revolts", "Spartacus"))
    game.turn("--accept", "1:Sparticus", heron="1) Sparticus")
    assert 'accept "sparticus" at 1' in game("replay", "--turn", 1).stdout


@pytest.mark.parametrize(
    ("rules", "orders", "told"),
    [
        ("mansion", "destroy 1\nmove Patio\nmove E", ["destroys 1", "no effect", "to the Library"]),
        ("frag", "play friendly-fire\nmove 5,5\npass", ["is skipped", "to move", "passes"]),
    ],
)
def test_anyone_can_replay_a_site_and_see_the_order_behind_each_result(
    gm, lose_key, rules, orders, told
):
    options = {"victim": "Heron"} if rules == "mansion" else {}
    game = gm.new(rules=rules, **options).start()
    written = game.check(orders, "Wren")["orders"]
    game.turn(heron="pass", wren=orders)
    gm("build")
    lose_key()
    with serving(gm.root / "public") as url:
        replayed = gm.json("replay", f"{url}news/turn-1.html", "--turn", 1, "--player", "Wren")
    assert replayed["replayed"]
    for order, words in zip(written, told, strict=True):
        assert any(words in result and order in why for result, why in causes(replayed).items())


def test_a_turn_that_was_tampered_with_fails(game):
    game.turn(heron="1) 1974")
    forge_turn(game.folder, 1, lambda turn: fact(turn, "solved").update(points=9))
    assert not game.gm.json("replay", game.folder, "--turn", 1)["replayed"]
    assert "does not follow" in game.refused("replay", "--turn", 1, "--public")
    assert "from 0 to 1" in game.refused("replay", "--turn", 2)


def test_log_and_status_for_the_gm_and_for_programs(game, lose_key):
    game.send("Wren", "1) 1974\npress: Easy")
    assert "Wren: 1 guess 1974; press: Easy" in game("log").stdout
    last = game.gm.json("log", "news")["events"][-1]
    assert (last["number"], last["player"], last["orders"][0]) == (9, "Wren", "1 guess 1974")
    game.gm.new("over").start(HEADLINES[5])("finish", "--why", "Enough")
    news, over = game.gm.json("status")["games"]
    assert (news["missing"], news["next"]) == (["Heron"], "orders")
    assert (over["winners"], over["next"]) == (["Heron", "Wren"], "unseal")
    lose_key()
    assert "Wren: " not in game("log").stdout
