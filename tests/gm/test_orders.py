import pytest

from tests.harness import HEADLINES


def entered(game, text, *arguments):
    result = game.gm.call("orders", "news", "-", "--json", *arguments, input=text)
    read = game.gm.json("orders", "news", "-", "--check", *arguments, input=text)["players"]
    return result.exit_code, {each["player"]: each for each in read}


def test_a_file_holds_several_players_and_one_refusal_holds_up_no_other(game):
    status, read = entered(
        game, "Turn 1\n\nheron:\n1) 1974\n3) 31st letter\n\nWREN: 1) 1974\nCheers"
    )
    assert status == 1
    assert read["Heron"]["errors"] == ["line 5: fragment 3 has 29 characters, so there is no 31st"]
    assert (read["Wren"]["orders"], read["Wren"]["unread"]) == (["1 guess 1974"], ["Cheers"])
    assert game.turn().scores == {"Wren": 10, "Heron": 0}


@pytest.mark.parametrize("stranger", ["Wern:\n2) 1773", "Wern: 2) 1773", "Wern\n2) 1773"])
def test_orders_under_a_misspelt_name_do_not_go_to_the_player_above(game, stranger):
    status, read = entered(game, f"Heron:\nMy orders:\n1) 1974\n{stranger}")
    assert (status, read["Heron"]["orders"]) == (1, ["1 guess 1974"])
    assert 'no player called "Wern"' in read["Wern"]["errors"][0]


@pytest.mark.parametrize(
    "heading",
    [
        "Wren - ",
        "Wren ",
        "Wren (by phone)\n",
        "Wren says:\n",
        "And from Wren\n",
        "Wren, turn 1\n",
        "Wren <wren@example.net>\n",
        "**Wren:**\n",
        "## Wren\n",
        "Wren's orders:\n",
    ],
)
def test_a_heading_may_be_written_in_many_ways(game, heading):
    _, read = entered(game, f"Heron:\n1) 1974\n\n{heading}2) 1773")
    assert [read[name]["orders"] for name in ("Heron", "Wren")] == [
        ["1 guess 1974"],
        ["2 guess 1773"],
    ]


def test_a_line_that_names_another_player_leaves_the_orders_below_it_in_doubt(game):
    text = "Heron:\n1) 1974\nThese came from Wren by phone"
    assert "unclear whose orders follow" in game.refused("orders", "-", input=f"{text}\n2) 1773")
    assert entered(game, text)[0] == 0


def test_orders_under_no_name_are_refused(game):
    assert "--player" in game.refused("orders", "-", input="1) 1974")
    assert "No orders were found" in game.refused("orders", "-", input="Heron:\nHello")


def test_another_players_orders_are_not_taken_for_the_one_named(game):
    assert "under the name Wren" in game.refused_orders("Heron", "1) 1974\nWren:\n2) 1773")
    assert game.check("Heron: 1) 1974\n\nHeron")["orders"] == ["1 guess 1974"]


def test_press_is_printed_under_its_writers_name_without_any_address(game):
    game.send("Wren", "Press: Ask *me*, wren@example.org")
    game.send("Wren", "1) 1900\npress: Ask *me*, wren@example.org\npress: Or not.")
    game.turn()
    assert "Press from Wren\n\n  Ask *me*, (address removed)\n\n  Or not." in game.text()
    assert "Ask <em>me</em>" in game.gm.site()["news/turn-1.html"]


def test_the_limits_of_one_players_text(game):
    assert "4,000 characters" in game.refused_orders("Heron", "press: " + "x" * 4001)
    assert "200 orders" in game.refused_orders("Heron", "1) 1974\n" * 201)
    assert "256 KiB" in game.refused_orders("Heron", "1) 1974".ljust(2**18 + 1))
    assert game.check("1) 1974".ljust(2**18 - 4008) + "\npress: " + "x" * 4000)["accepted"]


@pytest.fixture
def timed(gm):
    """Started on 1 March 2027, with orders due on the 8th at 18:00. It is now the 5th."""
    gm.clock.move_to("2027-03-01 12:00Z")
    game = gm.new().start(*HEADLINES[:2], arguments=["--deadline", "8 March 2027 6pm"])
    gm.clock.move_to("2027-03-05 12:00Z")
    return game


def test_orders_count_in_the_order_in_which_they_were_received(timed):
    timed.send("Heron", "1) 1974", "--received", "2027-03-04 09:00")
    timed.send("Heron", "1) 1900\n2) 1773", "--received", "2027-03-03 09:00")
    assert timed.turn("--force").scores["Heron"] == 20


def test_orders_after_the_deadline_or_before_the_last_turn_need_late(timed):
    assert "before turn 0 was run" in timed.refused_orders(
        "Wren", "1) 1974", "--received", "2027-02-28 09:00"
    )
    timed.gm.clock.move_to("2027-03-08 18:01Z")
    assert "after the deadline" in timed.refused_orders("Heron", "1) 1974")
    timed.send("Heron", "1) 1974", "--received", "monday 18:00")
    timed.send("Wren", "1) 1974", "--late")
    assert timed.turn().scores == {"Heron": 10, "Wren": 10}


def test_a_turn_before_its_deadline_needs_every_order_or_force(timed):
    timed.send("Heron", "1) pass")
    assert "no orders from Wren" in timed.refused("run")
    assert timed.turn("--deadline", "+7d", wren="1) pass")["deadline"] == "2027-03-15T18:00:00Z"
    assert timed.turn("--force")["deadline"] is None


def test_the_deadline_can_be_moved(timed):
    timed("deadline", "+2d")
    assert timed.report()["deadline"] == "2027-03-10T18:00:00Z"
    assert timed.report("--turn", 0)["deadline"] == "2027-03-08T18:00:00Z"
