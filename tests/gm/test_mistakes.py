import pytest

from tests.harness import HEADLINES, files_under, git

WHY = ("--why", "A slip")


def test_undo_takes_back_all_of_the_last_command_and_keeps_its_files(game):
    before = files_under(game.folder)
    game("orders", "-", input="Heron:\n1) 1974\nWren:\n1) 1974")
    game("undo")
    assert files_under(game.folder) == before
    assert len(list((game.gm.root / "private" / "undone").rglob("*-orders.received.json"))) == 2
    assert game.turn().scores == {"Heron": 0, "Wren": 0}


def test_undo_stops_at_what_git_has_committed(game):
    game.gm.commit()
    assert "turnpost void news" in game.refused("undo")


def test_undoing_a_games_creation_frees_its_name(gm):
    gm.new(players=())("undo")
    assert "no game called" in gm.refused("show", "news")
    assert gm.new(rules="categories").report()["rules"] == "categories"


def test_a_turn_that_nobody_has_seen_is_undone_and_not_voided(game):
    first = game.turn(heron="1) 1974")
    assert "turnpost undo news" in game.refused("void", "--last-turn", *WHY)
    game("undo")
    assert game.turn()["fragments"] == first["fragments"]
    assert "rerun" not in game.text()


def test_voided_orders_do_not_run_and_the_report_says_so(game):
    game.send("Heron", "1) 1974")
    game.gm.commit()
    assert "1 guess 1974" in game("void", game.last_event(), *WHY).stdout
    assert game.turn().scores["Heron"] == 0
    assert "was voided. The reason: A slip." in game.text()
    assert "[void]" in game("log").stdout


def test_void_lists_the_events_that_depend_on_its_target(game):
    game("join", "Rook")
    joined = game.last_event()
    game.send("Heron", "1) 1974")
    game.send("Rook", "1) 1974")
    message = game.refused("void", joined, *WHY)
    assert f"  {joined + 2}: A set of orders" in message
    assert f"  {joined + 1}:" not in message
    game("void", joined + 2, *WHY)
    game("void", joined, *WHY)
    assert game.turn().scores == {"Heron": 10, "Wren": 0}
    assert not game.audit()["failures"]


def test_a_turn_cannot_be_voided_from_under_the_next_turns_orders(game):
    game.turn()
    game.send("Heron", "1) 1974")
    game.gm.commit()
    assert f"{game.last_event()}: A set of orders" in game.refused("void", "--last-turn", *WHY)


def test_what_cannot_be_voided(game):
    game("link", "Heron", "--reissue")
    assert "link cannot be voided" in game.refused("void", game.last_event(), *WHY)
    assert "creation cannot be voided" in game.refused("void", 1, *WHY)
    assert "from before turn 0" in game.refused("void", 2, *WHY)
    assert "no event 99" in game.refused("void", 99, *WHY)
    game("finish", *WHY)
    game.gm.commit()
    game("void", game.last_event(), *WHY)
    assert "void cannot be voided" in game.refused("void", game.last_event(), *WHY)
    assert "void already" in game.refused("void", game.last_event() - 1, *WHY)
    game("finish", *WHY)
    game("unseal")
    assert "unseal cannot be voided" in game.refused("void", game.last_event(), *WHY)
    assert "record is final" in game.refused("void", game.last_event() - 1, *WHY)


def test_voiding_the_winning_turn_takes_back_the_scores_the_winner_and_the_tie_break(gm):
    game = gm.new(target=10).start(*HEADLINES[:2])
    game.send("Heron", "1) 1974")
    game.send("Wren", "1) 1974\n2) analysis")
    assert game.turn()["winners"] == ["Heron"]
    gm.commit()
    game("void", "--last-turn", *WHY)
    report = game.report()
    assert (report["turn"], report["finished"], report["winners"]) == (0, False, [])
    assert report.scores == {"Heron": 0, "Wren": 0}
    assert "analyses" not in report
    report = game.turn(wren="2) pass")
    assert (report["winners"], report["analyses"]) == (["Heron", "Wren"], {"Heron": 0, "Wren": 0})
    assert game.audit()["replayed"] == [0, 1]


@pytest.mark.parametrize(("orders", "told"), [({}, "the same"), ({"wren": "1) 1900"}, "changed")])
def test_a_rerun_shows_the_same_characters_and_the_site_says_that_it_was_rerun(game, orders, told):
    game.pose(*HEADLINES[4])
    first = game.turn(heron="2) an S")
    voided = game.last_event()
    game.pose(*HEADLINES[5])
    game.gm.commit()
    game("void", "--last-turn", *WHY)
    again = game.turn(**orders)
    assert [f["mask"] for f in again["fragments"]] == [f["mask"] for f in first["fragments"]]
    site = game.gm.site()
    assert f"with {told} orders" in site["news/turn-1.html"]
    assert "Superseded" in site[f"news/turn-1-void-{voided}.html"]
    assert len(game.turn()["fragments"]) == 6


def test_a_fragment_that_a_voided_turn_opened_takes_no_new_guess(game):
    game("retire", 1)
    game.turn(heron="1) 1974")
    game.gm.commit()
    game("void", "--last-turn", *WHY)
    assert "takes no new guess" in game.refused_orders("Wren", "1) 1974")
    assert game.turn(wren="2) 1773").scores == {"Heron": 10, "Wren": 10}


def test_an_adjustment_is_an_erratum(game):
    game("adjust", "wren", "--set", "score=+2", *WHY)
    game("adjust", "Heron", "--set", "score=7", *WHY)
    assert game.turn().scores == {"Heron": 7, "Wren": 2}
    assert "Wren gains 2 points. The reason: A slip." in game.text()
    assert game.report("--turn", 0).scores == {"Heron": 0, "Wren": 0}


def test_a_correction_judges_earlier_guesses_again_at_the_value_that_they_had(game):
    game.turn(heron="1) 1973")
    game.turn(wren="1) 1974")
    game("correct", 1, "--answer", 1973, *WHY)
    assert game.turn().scores == {"Heron": 10, "Wren": 0}
    assert "Heron's guess at fragment 1 in turn 1 was right" in game.text()
    assert "1973" not in game.text().partition("Head hash")[0]
    assert "wrong after all" in game.letter("Wren")
    assert game.turn(wren="1) 1973").fragment(1)["answer"] == "1973"
    assert not game.audit("--public")["failures"] + game.audit()["failures"]


def test_a_reason_that_would_give_an_answer_away_is_refused(game):
    message = game.refused("correct", 1, "--answer", 1973, "--why", "It was 1973, of course")
    assert "holds the answer to fragment 1" in message


def test_amending_letters_after_turn_three_leaves_those_turns_as_they_were(game):
    for _ in range(3):
        game.turn(heron="2) an S")
    before = [game.text("--turn", turn) for turn in (1, 2, 3)]
    game("amend", "--set", "letters=all", *WHY)
    shown = game.turn(heron="2) an A").shown(2)
    assert list(shown.values()).count("a") == HEADLINES[1][0].count("a")
    assert "letters is now all" in game.text()
    assert [game.text("--turn", turn) for turn in (1, 2, 3)] == before
    assert game.audit()["replayed"] == [0, 1, 2, 3, 4]


def test_overlooked_orders_are_credited_at_the_value_that_they_had(game):
    game.turn()
    game.send("Wren", "1) 1974\n2) analysis\n3) 1900", "--turn", 1)
    report = game.turn(wren="4) analysis")
    assert (report.scores["Wren"], report.fragment(3)["wrong_guesses"]) == (10, ["1900"])
    assert "Wren's guess at fragment 1 in turn 1 was right" in game.text()
    assert "10 words" in game.letter("Wren")
    assert "5 words" in game.letter("Wren")
    assert not game.audit("--public")["failures"] + game.audit()["failures"]


def test_overlooked_orders_keep_to_that_turns_limits(game):
    game.turn(wren="1) analysis")
    assert "one analysis a turn" in game.refused_orders("Wren", "2) analysis", "--turn", 1)
    game.turn()
    assert "cannot be taken for turn 1" in game.refused_orders("Wren", "1) 1974", "--turn", 1)


def test_an_overlooked_guess_counts_at_a_fragment_that_has_since_closed(game):
    game("retire", 1)
    game.turn()
    game.send("Wren", "1) 1974", "--turn", 1)
    assert game.turn().scores["Wren"] == 10
    assert not game.audit("--public")["failures"]


def test_a_dry_run_shows_the_report_and_every_letter_and_writes_nothing(game):
    game.send("Heron", "2) analysis")
    before = files_under(game.gm.root)
    rehearsed = game("run", "--dry-run").stdout
    assert files_under(game.gm.root) == before
    game("run")
    for part in (game.report().fragment(1)["mask"], game.letter("Heron"), game.letter("Wren")):
        assert part in rehearsed


def test_an_event_that_was_committed_on_another_branch_cannot_be_undone(game):
    git(game.gm.root, "switch", "--quiet", "--create", "other")
    game.gm.commit()
    git(game.gm.root, "symbolic-ref", "HEAD", "refs/heads/main")
    assert "has committed" in game.refused("undo")


def test_an_overlooked_guess_replaces_the_one_that_ran(game):
    game.turn(wren="1) 1973")
    assert "replaces `1 guess 1973`" in game.send("Wren", "1) 1974", "--turn", 1).stdout
    assert game.turn().scores["Wren"] == 10
    game("correct", 1, "--answer", 1973, *WHY)
    assert game.turn().scores["Wren"] == 0


@pytest.mark.parametrize("why", ["Wren guessed musee du louvre", "For Henry 8"])
def test_a_reason_is_matched_against_answers_as_a_guess_would_be(gm, why):
    game = gm.new(rules="categories", hint="none").start(
        ("A", "The Musée du Louvre"), ("B", "Henry VIII")
    )
    assert "holds the answer" in game.refused("adjust", "Wren", "--set", "score=+1", "--why", why)


def test_the_gm_is_warned_of_what_they_may_not_have_meant(game):
    game.send("Wren", "1) 1974")
    assert "will not run" in game("drop", "Wren").stderr
    game.send("Heron", "press: Number 2 is 1773")
    assert "press holds the answer to fragment 2" in game("run").stderr
    assert "is the last" in game("amend", "--set", "turns=1", *WHY).stderr


@pytest.mark.parametrize(
    "why",
    ["1974", "It was 1974AD", "the 1974's", "AD1974", "1,974", "01974", "nineteen seventy-four"],
)
def test_a_reason_cannot_hold_the_year_of_a_retired_fragment_however_it_is_spelt(game, why):
    game("retire", 1)
    assert "the answer to fragment 1" in game.refused("amend", "--set", "turns=9", "--why", why)
    game("amend", "--set", "turns=9", "--why", "Not 19745, and not 974")


@pytest.mark.parametrize(
    "why", ["louvre's", "the Louvre’s roof", "two LOUVRES", "Lou-vre", "TheLouvre"]
)
def test_a_reason_cannot_hold_a_name_however_it_ends(gm, why):
    game = gm.new(rules="categories", hint="none").start(("A glass pyramid", "The Louvre"))
    assert "the answer to fragment 1" in game.refused("amend", "--set", "turns=9", "--why", why)
    game("amend", "--set", "turns=9", "--why", "A louvred door")


@pytest.mark.parametrize("rules", ["mansion", "frag"])
def test_a_game_whose_finish_was_voided_still_audits_in_public(gm, rules):
    game = gm.new(rules=rules).start()
    game("finish", *WHY)
    gm("publish")
    game("void", game.last_event(), *WHY)
    game.turn()
    game("join", "Rook")
    assert game.audit("--public")["failures"] == []
