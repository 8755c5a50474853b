import pytest

from tests.harness import settings

# From 5,9 at 5,2: a miss by 4 to the left, then every stray hits, and every hit kills.
STRAY_KILLS = {"shot": 6, "shot/1/0": 1, "side": 1, "damage": 6, "defence": 1}
HARMLESS_HIT = {"shot": 6, "damage": 6, "defence": 1, "damage/./hit": 1, "defence/./hit": 6}


def test_a_fighter_splits_seven_points(gm):
    game = gm.new("match", "frag", ())
    for stats in ({"health": 4, "speed": 4}, {"health": 5}, {"health": 1, "speed": 1}):
        assert "splits 7 points" in game.refused("join", "Heron", *settings(**stats))
    game("join", "Heron", *settings(health=1, speed=2, accuracy=4, team="Red"))
    game("join", "Wren", *settings(health=4))
    keys = ("team", "health", "speed", "accuracy")
    built = [[each[key] for key in keys] for each in game.start().report()["fighters"]]
    assert built == [["red", 1, 2, 4], [None, 4, 1, 2]]


def test_with_no_spawn_point_free_fighters_start_nearby_and_no_teams_means_no_switch(new_match):
    match = new_match(["1#.", "...", "..."], ["none"] * 3, starting_cards=5)
    fighters = match.report()["fighters"]
    assert [each["at"] for each in fighters] == [[0, 0], [0, 1], [1, 1]]
    assert {card for each in fighters for card in each["hand"]} == {"controls"}


def test_the_first_seat_moves_on_each_round(match):
    assert [match.turn()["order_of_play"][0] for _ in range(4)] == [
        *("Wren", "Dunlin", "Plover", "Heron")
    ]


def test_one_roll_serves_a_whole_go_and_a_path_goes_round_walls_and_fighters(new_match, loaded):
    match = new_match(["1.#..", "2.#..", "3...."], ["red", "blue"])
    match.line_up(heron="4,2", wren="1,1")
    match.put("Heron", at="1,0")
    loaded["move"] = 4
    match.turn(heron="move 3,2\nmove 3,0\nmove 4,0", wren="move toward Heron")
    assert [match.fighter(name)["at"] for name in ("Heron", "Wren")] == [[3, 0], [3, 1]]
    assert "no movement left" in match.text()


def test_a_power_up_gives_a_weapon_on_four_and_only_once_a_go(new_match, loaded):
    match = new_match(["1+.+."], ["red"])
    loaded |= {"move": 6, "power-up/1,0": 3, "power-up/3,0": 4, "weapon": 4}
    match.turn(heron="move 4,0\nmove 0,0")
    assert match.text().count("at the power-up") == 2
    assert match.fighter("Heron")["weapon"] == "pile driver"


@pytest.mark.parametrize(("last_die", "health"), [(3, 1), (2, 2)])
def test_a_shot_hits_when_the_dice_reach_the_range(match, loaded, last_die, health):
    loaded |= {"shot": 2, "shot/1/0/3": last_die, "damage": 5, "defence": 3}
    match.turn(heron="shoot Wren")
    assert match.health("Wren") == [health]


def test_a_fighter_in_the_way_blocks_a_shot_and_else_nearest_spares_teammates(match, loaded):
    loaded |= HARMLESS_HIT
    match.put("Dunlin", at="5,7")
    match.turn(heron="shoot Wren\nshoot Wren else nearest\nshoot nearest\nshoot nearest")
    told = match.text()
    assert "“shoot Wren” is skipped: a wall or a fighter" in told
    assert told.count("Heron shoots at Plover") == 2
    assert "no attack left" in told


def test_a_frag_scores_draws_a_card_and_the_dead_return_with_the_pistol(match, loaded):
    loaded |= {"shot": 6, "damage": 6, "defence": 1}
    match.put("Heron", weapon="harpoon")
    report = match.turn(wren="shoot Heron")
    assert (report.scores["Wren"], len(match.fighter("Wren")["hand"])) == (1, 2)
    assert (match.fighter("Heron")["at"], match.health("Heron")) == (None, [0])
    match.turn()
    heron = match.fighter("Heron")
    assert (heron["at"][1], heron["health"], heron["weapon"]) == (0, 2, "pistol")


def test_a_teams_frags_add_up_and_the_win_stops_the_round(match, loaded):
    loaded |= {"shot": 6, "damage": 6, "defence": 1}
    match.put("Dunlin", frags=2)
    report = match.turn(heron="shoot Wren\nshoot Plover", plover="shoot Heron")
    assert report["winners"] == ["Heron", "Dunlin"]
    assert match.health("Heron", "Plover") == [2, 2]


def test_with_friendly_fire_on_a_stray_kills_a_teammate_for_nothing(match, loaded):
    loaded |= STRAY_KILLS
    match.line_up(dunlin="4,1", plover="4,0")
    match("drop", "Plover")
    match.turn(heron="shoot Wren")
    assert "Heron kills a teammate, Dunlin, which scores nothing" in match.text()
    assert (set(match.report().scores.values()), len(match.fighter("Heron")["hand"])) == ({0}, 1)


def test_with_it_off_the_same_dice_do_no_damage_and_the_stray_still_stops(match, loaded):
    loaded |= STRAY_KILLS
    match("amend", "--set", "friendly_fire=false", "--why", "x")
    match.line_up(dunlin="4,1", plover="4,0")
    match.turn(heron="shoot Wren")
    assert match.health("Dunlin", "Plover") == [2, 2]
    assert "goes for Plover" not in match.text()


def test_with_it_off_knockback_into_a_wall_still_hurts(match, loaded):
    loaded |= STRAY_KILLS | {"damage": 2, "defence": 2}
    match("amend", "--set", "friendly_fire=off", "--why", "x")
    match.put("Heron", weapon="pile driver")
    match.put("Dunlin", at="4,1")
    match.turn(heron="shoot Wren")
    assert (match.fighter("Dunlin")["at"], match.health("Dunlin")) == ([4, 0], [1])
    assert "The wall rolls 2+2 = 4" in match.text()


def test_each_stray_roll_is_one_harder_and_only_the_rolled_side_is_at_risk(match, loaded):
    # Both are at range 9, and roll 10.
    loaded |= STRAY_KILLS | {"shot/1/[12]": 3, "shot/1/[12]/1": 4, "shot/1/1/1": 3}
    match.line_up(dunlin="4,1", plover="3,2")
    match.turn(heron="shoot Wren")
    assert "Dunlin at range 9: 3+3+3 = 9, less 1, misses" in match.text()
    assert "Plover at range 9: 4+3+3 = 10, less 2, misses" in match.text()
    assert match.text().count("astray") == 1
    loaded["side"] = 4
    match.turn(heron="shoot Wren")
    assert "to the right, where nobody is at risk" in match.text()


def test_stray_shots_can_be_off(match, loaded):
    loaded |= STRAY_KILLS
    match("amend", "--set", "stray_shots=false", "--why", "x")
    match.put("Dunlin", at="4,1")
    match.turn(heron="shoot Wren")
    assert match.health("Dunlin") == [2]


def test_the_switch_changes_only_the_shots_after_it(match, loaded):
    loaded |= {"shot": 6, "damage": 1, "defence": 1, "damage/././1": 6}
    match.put("Heron", hand="friendly-fire")
    match.put("Dunlin", at="6,9", health=2)
    report = match.turn(heron="shoot Dunlin\nplay friendly-fire\nshoot Dunlin", wren="shoot Plover")
    assert match.health("Dunlin", "Plover") == [1, 2]
    assert (report["friendly_fire"], match.fighter("Heron")["hand"]) == (False, [])
    match("amend", "--set", "friendly_fire=true", "--why", "Back again")
    assert match.report()["friendly_fire"]


def test_knockback_passes_down_a_chain_less_one_each_time(match, loaded):
    loaded |= HARMLESS_HIT | {"damage/1/str": 3, "defence/1/str": 1}
    match.put("Heron", weapon="thunderclap")
    match.line_up(wren="5,8", dunlin="5,6", plover="5,4")
    for name in ("Wren", "Dunlin", "Plover"):
        match.put(name, health=3)
    match.turn(heron="shoot Wren")
    squares = [match.fighter(name)["at"] for name in ("Wren", "Dunlin", "Plover")]
    assert squares == [[5, 7], [5, 5], [5, 4]]
    assert match.health("Wren", "Dunlin", "Plover") == [2, 1, 2]


def test_five_dice_knock_nobody_back_and_a_die_settles_a_diagonal(match, loaded):
    loaded |= HARMLESS_HIT | {"axis": 2}
    match.put("Wren", at="6,8")
    for weapon, square in (("harpoon", [6, 8]), ("ram: 7", [9, 8])):
        match.put("Heron", weapon=weapon)
        match.turn(heron="shoot Wren")
        assert match.fighter("Wren")["at"] == square


def stats(match, player):
    return match.fighter(player)["speed"], match.fighter(player)["accuracy"]


def test_controls_stack_never_go_under_one_and_outlast_death(match, loaded):
    loaded["recover"] = 3
    match.put("Heron", hand="controls " * 5)
    match.turn(heron="play controls\n" * 2 + "play controls on Wren\n" * 3)
    for name in ("Heron", "Wren"):
        match.put(name, health=0)
    match.turn()
    assert (stats(match, "Heron"), stats(match, "Wren")) == ((4, 5), (1, 1))
    assert match.text().count("does not recover") == 3


@pytest.mark.parametrize(("keeper", "face"), [("victim", 1), ("owner", 6)])
def test_a_card_is_kept_after_recovery_to_play_on_someone_else(match, loaded, keeper, face):
    loaded |= {"recover": 2, "recover/1/Wren": face}
    if keeper == "owner":
        match("amend", "--set", "controls_keeper=owner", "--why", "x")
    match.put("Heron", hand="controls")
    match.put("Wren", hand="none")
    match.turn(heron="play controls on Wren")
    holder = {"victim": "Wren", "owner": "Heron"}[keeper]
    assert (stats(match, "Wren"), match.fighter(holder)["hand"]) == ((2, 3), ["controls"])
    match.turn(**{holder: "play controls\nplay controls on Plover"})
    assert (stats(match, holder), stats(match, "Plover")) == ((2, 3), (1, 2))


def test_a_kept_card_can_be_discarded(match, loaded):
    loaded["recover"] = 6
    match.put("Heron", hand="controls")
    match.put("Wren", hand="none")
    match.turn(heron="play controls on Wren", wren="discard controls")
    assert match.fighter("Wren")["hand"] == []


def test_later_orders_replace_earlier_ones_and_a_dropped_target_is_skipped(match):
    match.send("Heron", "move 5,8")
    match.send("Heron", "shoot Wren")
    match("drop", "Wren")
    match.turn()
    assert match.fighter("Heron")["at"] == [5, 9]
    assert "Wren has left the game" in match.text()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": "5,2"}, "Wren is at 5,2"),
        ({"at": "12,0"}, "outside the arena"),
        ({"health": "-3"}, "from 0 to"),
        ({"weapon": "spoon"}, "NAME:DICE"),
        ({"hand": "ace"}, "controls and friendly-fire"),
    ],
)
def test_an_adjustment_cannot_break_the_game(match, change, cause):
    assert cause in match.refused("adjust", "Heron", *settings(**change), "--why", "x")


def test_a_new_arena_moves_fighters_out_of_its_walls_and_old_turns_replay(match):
    match.turn(heron="move toward Wren\nshoot nearest")
    match("amend", "--set", "arena=foundry", "--why", "A change of scene")
    assert match.turn()["fighters"][2]["at"] == [11, 10]
    assert match.audit("--public")["replayed"] == [0, 1, 2]


def test_frags_cannot_be_taken_to_another_team(match):
    match.put("Wren", frags=1)
    match("drop", "Wren")
    assert "change sides" in match.refused("join", "Wren", "--set", "team=red")
    assert match.report()["teams"] == {"red": 0, "blue": 1}


def test_the_order_after_else_runs_only_if_the_one_before_it_cannot(match, loaded):
    loaded.update({"move": 6, "shot": 1, "damage": 1})
    match.line_up(dunlin="5,5")
    match.turn(heron="shoot Wren else move 6,9", plover="move 1,11 else move 0,10")
    assert [match.fighter(name)["at"] for name in ("Heron", "Plover")] == [[6, 9], [1, 11]]
    assert "shoot Wren" in match.text()
    assert match.audit("--public")["replayed"] == [0, 1]
