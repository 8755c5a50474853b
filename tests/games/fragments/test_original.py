import re

import pytest

from tests.forgery import read_events
from tests.harness import HEADLINES
from turnpost.games.fragments.arithmetic import a_tenth, points_for

NIXON = HEADLINES[0][0].replace(" ", "")


@pytest.mark.parametrize(
    ("length", "shown"), [(1, 1), (4, 1), (14, 1), (15, 2), (25, 3), (29, 3), (45, 5)]
)
def test_a_tenth_rounds_halves_up(length, shown):
    assert a_tenth(length) == shown


def test_points_fall_from_ten_to_one_and_stay_there():
    assert [points_for(n) for n in (1, 2, 9, 10, 11, 40)] == [10, 9, 2, 1, 1, 1]


def test_a_mask_is_in_fives_with_its_count_and_true_characters(game):
    report = game.report()
    assert re.fullmatch(r"(\S{5} ){8}\S", report.fragment(1)["mask"])
    assert f"1) {report.fragment(1)['mask']} (41)" in game.text()
    assert len(report.shown(1)) == 4
    assert all(NIXON[place - 1] == character for place, character in report.shown(1).items())


def test_each_report_shows_another_tenth_until_all_are_shown(game):
    shown = [len(game.turn().shown(3)) for _ in range(10)]
    assert shown == [6, 9, 12, 15, 18, 21, 24, 27, 29, 29]


def test_a_character_is_a_grapheme_and_punctuation_counts(gm):
    game = gm.new().start(("Ro\u0308ntgen's  👨‍👩‍👧\u00a0x-ray, 1", "1895"))
    assert game.report().fragment(1)["length"] == 17
    game.turn(heron="1) analysis")
    assert "4 words (9,1,6,1)" in game.letter("Heron")


def test_a_clue_with_an_asterisk_is_refused(game):
    assert "cannot hold *" in game.refused("pose", "M*A*S*H ends", "--answer", "1983")


def test_a_solved_fragment_stays_open_for_the_others(game):
    report = game.turn(heron="1) 1974")
    assert report.fragment(1)["open"]
    assert "answer" not in report.fragment(1)
    report = game.turn(wren="1) 1974")
    assert report.scores == {"Heron": 10, "Wren": 9}
    assert report.fragment(1)["solved_by"] == ["Heron", "Wren"]
    assert (report.fragment(1)["clue"], report.fragment(1)["answer"]) == HEADLINES[0]


def test_all_who_are_right_in_one_turn_score_in_full(game):
    assert game.turn(heron="1) 1974", wren="1) AD 1974").scores == {"Heron": 10, "Wren": 10}


def test_a_fragment_may_have_several_right_years(gm):
    game = gm.new().start(("A long war ends", ["1453", "1475 CE"]))
    assert game.turn(heron="1) 1453", wren="1) 29 August 1475").scores == {"Heron": 10, "Wren": 10}


def test_wrong_guesses_are_sorted_standard_nameless_and_free(gm):
    game = gm.new(players=("Heron", "Wren", "Rook")).start(*HEADLINES[:1])
    report = game.turn(heron="1) 44 b.c.e.", wren="1) A.D. 1066", rook="1) 14 October 1066")
    assert report.fragment(1)["wrong_guesses"] == ["1066", "44 BC"]
    assert set(report.scores.values()) == {0}
    assert game.turn().fragment(1)["wrong_guesses"] == []


def test_a_position_is_shown_to_all_with_the_tenth_on_top(game):
    place = min(set(range(1, 42)) - set(game.report().shown(1)))
    shown = game.turn(heron=f"1 position {place}").shown(1)
    assert shown[place] == NIXON[place - 1]
    assert len(shown) == 4 + 1 + 4


def test_a_position_that_is_shown_gets_a_warning(game):
    place = min(game.report().shown(1))
    assert "shown already" in game.send("Heron", f"1 position {place}").stdout


MANY_ES = ("ÉéEe" * 5 + " " + "x" * 10, "2000")


def test_two_who_ask_for_a_letter_get_one_each_in_any_case_and_accent(gm):
    game = gm.new().start(MANY_ES)
    game.turn(heron="1) an e", wren="1) letter É")
    facts = read_events(game.folder)[-1]["public"]["facts"]
    assert [fact["by"] for fact in facts] == ["letter", "lot"]
    assert len(facts[0]["characters"]) == 2
    assert set(facts[0]["characters"].values()) <= set("ÉéEe")
    assert all(
        label.startswith("reveal/") for label in read_events(game.folder)[-1]["public"]["draws"]
    )


def test_letters_all_shows_every_one(gm):
    game = gm.new(letters="all").start(MANY_ES)
    assert set(range(1, 21)) <= set(game.turn(heron="1) an E").shown(1))


def test_a_letter_that_is_not_hidden_spends_the_go(game):
    assert len(game.turn(heron="1) a Z").shown(1)) == 8
    assert "No Z is left hidden" in game.text()


def test_an_analysis_goes_to_its_asker_alone(game):
    game.turn(heron="2) analysis", wren="1) 1900")
    assert "10 words (4,2,7,8,4,5,7,2,13,3)" in game.letter("heron")
    assert "words" not in game.letter("Wren") + game.text()
    assert "1 guess 1900" in game.letter("Wren")


def test_every_player_gets_a_letter_of_one_size(gm):
    game = gm.new().start(*HEADLINES)
    game.turn(heron="\n".join(f"{n}) 1900" for n in range(1, 17)))
    sealed = read_events(game.folder)[-1]["sealed"]
    assert len(sealed["letter-1"]["text"]) == len(sealed["letter-2"]["text"]) > 2048


def test_a_later_order_replaces_that_fragments_and_leaves_the_rest(game):
    game.send("Heron", "1) 1900\n2) 1773\n3) 1837")
    game.send("Heron", "1) 1974\n3) pass")
    report = game.turn()
    assert [fragment["solved_by"] for fragment in report["fragments"]] == [["Heron"]] * 2 + [[]] * 2
    assert report.fragment(1)["wrong_guesses"] == []


def test_a_second_analysis_is_refused_until_the_first_is_withdrawn(game):
    game.send("Heron", "1) analysis")
    assert "one analysis a turn" in game.refused_orders("Heron", "2) analysis")
    assert game.check("1) pass\n2) analysis")["on_file"] == ["1 pass", "2 analysis"]


def test_a_solved_or_closed_fragment_takes_no_order(game):
    game.turn(heron="1) 1974\n2) 1773", wren="2) 1773")
    for player, text, cause in (
        ("Heron", "1) 1974", "solved fragment 1 already"),
        ("Wren", "2) an E", "fragment 2 has closed"),
    ):
        read = game.check(f"{text}\n3) 1837", player)
        assert (read["on_file"], cause in read["warnings"][0]) == (["3 guess 1837"], True)


def test_a_retired_fragment_takes_its_last_guesses_and_closes(game):
    game("retire", 1)
    assert game.report().fragment(1)["open"]
    report = game.turn(heron="1) 1974")
    assert (report.fragment(1)["open"], report.scores["Heron"]) == (False, 10)
    assert "has closed" in game.refused("retire", 1)


def test_closes_first(gm):
    game = gm.new(closes="first").start(*HEADLINES[:2])
    assert [f["open"] for f in game.turn(heron="1) 1974")["fragments"]] == [False, True]


def test_close_after(gm):
    game = gm.new(close_after=2).start(*HEADLINES[:1])
    assert [game.turn().fragment(1)["open"] for _ in range(2)] == [True, False]


def test_the_missing_are_named_only_if_the_house_says_so(gm, game):
    game.turn(heron="1) pass")
    assert "NMR" not in game.text()
    listing = gm.new("listed", list_missing="true").start(*HEADLINES[:1])
    listing.turn(heron="1) pass")
    assert "NMR (no moves received): Wren." in listing.text()


def test_the_gm_is_told_when_there_are_not_two_new_fragments(game):
    game.pose(*HEADLINES[4])
    assert "presents 1 new fragment" in game("run").stderr
    game.pose(*HEADLINES[5])
    game.pose(*HEADLINES[6])
    assert not game("run").stderr
    assert [f["number"] for f in game.report()["fragments"]] == [1, 2, 3, 4, 5, 6, 7]


def test_the_target_ends_the_game_and_the_last_report_presents_nothing(gm):
    game = gm.new(target=20).start(*HEADLINES[:3])
    game.pose(*HEADLINES[3])
    report = game.turn(heron="1) 1974\n2) 1773")
    assert (report["finished"], report["winners"]) == (True, ["Heron"])
    assert [f["open"] for f in report["fragments"]] == [False] * 3
    assert "has finished" in game.refused("run")
    assert "has finished" in game.refused_orders("Wren", "3) 1837")


@pytest.mark.parametrize(
    ("heron", "winners"), [("2) analysis", ["Wren"]), ("2) an E", ["Heron", "Wren"])]
)
def test_a_tie_goes_to_the_fewest_analyses_and_then_is_shared(gm, heron, winners):
    game = gm.new(turns=2).start(*HEADLINES[:2])
    report = game.turn(heron=f"1) 1974\n{heron}", wren="1) 1974")
    assert [row["rank"] for row in report["standings"]] == [1, 1]
    assert "analyses" not in report
    report = game.turn()
    assert report["winners"] == winners
    assert report["standings"][0]["player"] == winners[0]


def test_a_late_joiner_starts_at_nothing_and_keeps_a_fragment_open(game):
    game.turn(heron="1) 1974")
    game("join", "Rook")
    report = game.turn(wren="1) 1974")
    assert report.scores == {"Heron": 10, "Wren": 9, "Rook": 0}
    assert report.fragment(1)["open"]


def test_a_player_who_guesses_right_and_is_dropped_does_not_score(game):
    game.send("Wren", "1) 1974")
    game("drop", "wren")
    assert "not in news now" in game.refused_orders("Wren", "2) 1773")
    game("join", "Wren")
    report = game.turn()
    assert (report.scores["Wren"], report.fragment(1)["solved_by"]) == (0, [])


def test_finishing_early_prints_the_answers_and_names_a_winner(game):
    game.turn(wren="1) 1974")
    game.send("Heron", "2) 1773")
    assert "1 set of orders on file did not run" in game("finish", "--why", "Moving house").stderr
    report = game.report()
    assert (report["finished"], report["winners"]) == (True, ["Wren"])
    assert [f["answer"] for f in report["fragments"]] == ["1974", "1773", "1837", "1989"]
    assert not game.report("--turn", 1)["finished"]
    assert not game.audit("--public")["failures"] + game.audit()["failures"]
