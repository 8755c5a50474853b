import pytest

from tests.harness import settings


def test_play_starts_on_mulberry_with_the_victim_in_the_drawing_room(party):
    report = party.report()
    assert (report["nweek"], report["nday"], report["victim"]) == (1, 3, "Heron")
    assert [each["room"] for each in report["players"]] == ["Drawing Room", "Foyer", "Foyer"]
    assert all(1 <= each["failure"] <= 8 for each in report["players"])
    assert report.scores == {"Heron": 0, "Wren": 0, "Dunlin": 0}


def test_with_no_victim_named_one_is_drawn(new_party):
    party = new_party(victim="none").start()
    assert party.guest(party.report()["victim"])["room"] == "Drawing Room"
    assert "drawn by lot" in party.text()


def test_a_victim_who_has_not_joined_stops_the_start(new_party):
    party = new_party(victim="Plover")
    assert "Plover, who is not playing" in party.refused("start")
    party("amend", "--set", "victim=Wren", "--why", "A slip")
    assert party.start().report()["victim"] == "Wren"
    assert "has started" in party.refused("amend", "--set", "victim=Heron", "--why", "x")


def test_after_the_trophy_room_only_the_lancaster_room_is_legal(party):
    party.turn("--until-due", heron="move Main Hall\nmove Downstairs Hall")
    assert party.turn(heron="move Trophy Room")["victim_moves"] == ["Lancaster Room"]
    report = party.turn(heron="move Drawing Room\nmove Downstairs Hall\nmove Lancaster Room")
    assert party.text().count("in this Phase or the one before") == 2
    assert (party.guest("Heron")["room"], report["offences"]) == ("Lancaster Room", [])


def test_a_one_way_passage_taken_backwards_is_an_offence(party):
    party.put("Wren", "Trophy Room")
    party.put("Dunlin", "Drawing Room")
    report = party.turn(wren="move Drawing Room", dunlin="move Trophy Room")
    assert [each["room"] for each in report["players"]] == ["Drawing Room"] * 3
    assert report["offences"] == [{"player": "Dunlin", "turn": 1}]


@pytest.mark.parametrize(
    ("scene", "witness", "seen"),
    [("Drawing Room", "Library", True), ("Library", "Drawing Room", False), ("E", "E", True)],
)
def test_the_drawing_room_is_seen_from_the_library_but_not_the_reverse(party, scene, witness, seen):
    for player, room in (("Heron", scene), ("Wren", scene), ("Dunlin", witness)):
        party.put(player, room)
    assert bool(party.turn(wren="attempt")["attempts"]) != seen
    assert ("Dunlin would see it" in party.text()) == seen


def test_a_tie_kills_and_the_killer_becomes_the_victim(party):
    assert party.attempt(2, 3)["attempts"][0]["to_foil"] == 6
    party.turn(dunlin="destroy 5")
    report = party.turn()
    assert (report.scores["Wren"], report["victim"], report["attempts"]) == (1, "Wren", [])
    assert [each["room"] for each in report["players"]] == ["Foyer", "Nursery", "Foyer"]
    assert [party.guest(name)["failure"] for name in ("Heron", "Wren")] == [3, 2]
    assert 1 <= party.guest("Dunlin")["failure"] <= 8


def test_one_point_more_foils_it_and_the_point_gained_bars_that_phase(party):
    party.wait(2)
    party.attempt(2, 3)
    party.wait(1)
    report = party.turn(dunlin="destroy 6")
    assert (report.scores["Wren"], report["victim"]) == (0, "Heron")
    assert [party.guest(name)["failure"] for name in ("Wren", "Dunlin")] == [3, 24]
    party.put("Wren", party.guest("Heron")["room"])
    party.turn(wren="attempt")
    assert "Wren has gained Failure in this Phase" in party.text()


def test_what_the_victim_destroys_counts_double_and_what_came_before_not_at_all(party):
    party.send("Dunlin", "destroy 1")
    assert party.attempt(1, 4)["attempts"][0]["destroyed"] == 0
    assert party.turn(heron="destroy 3")["attempts"][0]["to_foil"] == 0


def test_an_attempt_on_nday_12_resolves_at_the_end_of_nday_2(party):
    party.wait(9)
    assert party.report()["nday"] == 12
    report = party.attempt()
    assert (report["nweek"], report["nday"]) == (2, 1)
    assert report["attempts"][0]["resolves_turn"] == 12
    assert party.turn().scores["Wren"] == 0
    assert party.turn().scores["Wren"] == 1
    assert "Winday, nday 2 of nweek 2" in party.text()


@pytest.mark.parametrize(("ndays_before", "reset"), [(9, True), (10, False)])
def test_a_kill_resets_those_who_destroyed_in_the_past_12_ndays(party, ndays_before, reset):
    party.turn(dunlin="destroy 1")
    party.wait(ndays_before - 1)
    party.attempt()
    party.wait(2)
    assert (party.guest("Dunlin")["failure"] <= 8) == reset


def test_a_kill_cancels_the_later_attempts_and_destroyed_points_count_for_each(party):
    party.attempt()
    party.put("Dunlin", "Nursery")
    report = party.turn(wren="move Greenhouse", dunlin="move X\nattempt")
    assert len(report["attempts"]) == 1
    party.put("Heron", "Billiard Room")
    report = party.turn(dunlin="attempt\ndestroy 2")
    assert "against 2 destroyed" in party.text()
    assert "attempt by Dunlin is cancelled" in party.text()
    assert report["attempts"] == []


def test_a_trapped_victim_takes_the_exit_visited_longest_ago(party):
    party.turn("--until-due", heron="move Main Hall, then Parlor")
    report = party.turn("--until-due", heron="move Billiard Room, then TurnDraft Room")
    assert report["victim_moves"] == ["Parlor"]
    party.turn(heron="move Billiard Room")
    assert "is trapped, and must take" in party.text()
    party("run", "--until-due")
    assert "is trapped, and takes the exit visited longest ago" in party.text()
    assert party.guest("Heron")["room"] in ("Main Hall", "Upstairs Hall")


def test_drawn_moves_look_ahead_to_avoid_the_dead_end(party):
    party.turn("--until-due", heron="move Main Hall, then Parlor")
    party.turn("--until-due", heron="move Billiard Room")
    assert "(Tennessee Room or Nursery)" in party.text()


def test_the_victim_moves_twice_and_others_once_and_again_for_each_visit(party):
    party.send("Heron", "move Foyer\nmove Library\nmove Patio")
    party.turn(wren="move Piazza\nmove Patio\nmove Library", dunlin="move Piazza")
    assert [party.guest(name)["room"] for name in ("Heron", "Wren")] == ["Library", "Patio"]
    assert [party.guest(name)["moves_left"] for name in ("Wren", "Dunlin")] == [0, 1]
    party("run", "--until-due")
    assert [each["moves_left"] for each in party.report()["players"]] == [2, 1, 1]


def test_orders_take_effect_in_the_order_in_which_they_were_received(party):
    party.send("Heron", "move Foyer", "--received", "2099-01-01 11:00")
    party.turn("--force", wren="move Library")
    assert [party.guest(name)["moves_left"] for name in ("Wren", "Dunlin")] == [0, 2]


def test_a_claim_needs_a_phase_spent_in_one_room_and_bars_an_attempt(party):
    before = [each["failure"] for each in party.report()["players"]]
    party.turn("--until-due", wren="claim", dunlin="move Library")
    party.turn(wren="claim\nclaim\nattempt if able", dunlin="claim")
    after = [each["failure"] for each in party.report()["players"]]
    assert [new - old for old, new in zip(before, after, strict=True)] == [0, 1, 0]
    assert "Wren has gained Failure" in party.text()


def test_nobody_destroys_more_than_they_have(party):
    party.put("Wren", failure=3)
    assert "Wren has 3 Failure" in party.check("destroy 4", "Wren")["warnings"][0]
    party.turn(wren="destroy 4\ndestroy 1")
    assert party.guest("Wren")["failure"] == 2
    party.turn(wren="destroy all my failure")
    assert party.guest("Wren")["failure"] == 0


def test_a_standing_order_attempts_at_the_first_legal_moment(party):
    party.turn(wren="attempt if able", dunlin="move Hedge Maze")
    report = party.turn(heron="move Foyer\nmove Piazza")
    assert [each["attacker"] for each in report["attempts"]] == ["Wren"]
    assert "by standing order, attempts to murder Heron in the Foyer" in party.text()


@pytest.mark.parametrize("how", ["cancel", "lapse"])
def test_a_standing_order_is_cancelled_or_lapses_with_its_phase(party, how):
    party.put("Wren", "Nursery")
    party.turn(wren="attempt if able")
    if how == "lapse":
        party("run", "--until-due")
    party.put("Heron", "Nursery")
    assert party.turn(wren="cancel" if how == "cancel" else "pass")["attempts"] == []


def test_cancel_withdraws_this_turns_earlier_orders(party):
    party.send("Wren", "move Library\ndestroy 1")
    party.turn(wren="cancel\nmove Piazza")
    assert party.guest("Wren")["room"] == "Piazza"
    assert "destroys" not in party.text()


def test_a_new_victim_owes_no_move_until_the_next_phase(party):
    party.attempt()
    party.wait(2)
    report = party.turn(wren="move Greenhouse")
    assert (party.guest("Wren")["room"], party.guest("Wren")["moves_left"]) == ("Nursery", 2)
    assert len(report["victim_moves"]) == 4


def test_until_due_stops_for_a_phase_and_before_and_after_a_resolution(party):
    party.attempt()
    turns = [party.turn("--until-due", "--deadline", "+7d", "--force")["turn"] for _ in range(4)]
    assert turns == [2, 3, 4, 8]
    assert party.report("--turn", 7)["deadline"] is None
    assert party.report()["deadline"]


def test_a_lead_of_two_wins_at_once_and_a_void_takes_the_win_back(party):
    party.put("Wren", body_count=1)
    party.attempt()
    party.wait(2)
    assert (party.report()["finished"], party.report()["winners"]) == (True, ["Wren"])
    party.gm.commit()
    party("void", "--last-turn", "--why", "Dunlin's mail was missed")
    assert not party.turn(dunlin="destroy 9")["finished"]


def test_a_lead_that_comes_from_a_rival_leaving_wins_with_the_next_turn(party):
    party.put("Wren", score=2)
    party.put("Dunlin", score=1)
    assert not party.turn()["finished"]
    assert "Wren has a winning lead" in party("drop", "Dunlin").stderr
    assert party.turn()["winners"] == ["Wren"]


@pytest.mark.parametrize(("away", "keeps"), [(24, True), (25, False)])
def test_one_who_comes_back_within_two_nweeks_keeps_what_they_had(party, away, keeps):
    party.put("Wren", "Library", failure=20, body_count=1)
    party("drop", "Wren")
    party.wait(away)
    party("join", "Wren")
    wren = party.guest("Wren")
    assert (wren["room"], wren["failure"] == 20, wren["body_count"]) == ("Foyer", keeps, keeps)


def test_the_backup_takes_over_at_once_and_open_attempts_are_cancelled(party):
    party("amend", "--set", "backup=dunlin", "--why", "In case")
    party.attempt()
    assert "is the backup" in party.refused("drop", "Heron", "--set", "successor=Wren")
    party("drop", "Heron")
    assert (party.report()["victim"], party.report()["attempts"]) == ("Dunlin", [])


def test_with_no_backup_the_victim_needs_a_successor(party):
    assert "successor=NAME, naming Wren or Dunlin" in party.refused("drop", "Heron")
    assert "not the Victim" in party.refused("drop", "Wren", "--set", "successor=Dunlin")
    party("drop", "Heron", "--set", "successor=wren")
    assert party.turn()["victim"] == "Wren"


def test_a_lure_costs_failure_that_does_not_count_as_destroyed(party):
    assert "no lures" in party.refused_orders("Dunlin", "lure Greenhouse")
    party("amend", "--set", "lure_cost=3", "--why", "By request")
    party.attempt()
    report = party.turn(dunlin="lure Kitchen\nlure the Victim to the Greenhouse\nlure Nursery")
    assert (party.guest("Heron")["room"], party.guest("Heron")["moves_left"]) == ("Greenhouse", 2)
    assert (party.guest("Dunlin")["failure"], report["attempts"][0]["destroyed"]) == (27, 0)
    assert report["offences"] == []


def test_an_adjustment_cannot_make_failure_negative(party):
    assert "below 0" in party.refused("adjust", "Wren", *settings(failure="-9"), "--why", "x")


def test_until_due_stops_for_a_bonus_move(gm):
    party = gm.new("party", "mansion", victim="Heron").start()
    assert party.turn("--until-due", heron="move Foyer")["turn"] == 1
    assert party.turn("--until-due")["turn"] == 4
