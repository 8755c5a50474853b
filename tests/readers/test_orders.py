"""No order is misread, and no line is lost in silence."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.fragments.test_english import EXTRA, RULES, read
from tests.harness import CASES, HEADLINES, cases
from turnpost.readers.lines import lines_of


def game_of(gm, rules):
    players = ("Heron", "Wren", "Great Auk") if rules == "frag" else ("Heron", "Wren")
    game = gm.new(
        rules=rules, players=players, **({"victim": "Wren"} if rules == "mansion" else {})
    )
    for clue, year in HEADLINES[:4] if rules in RULES else ():
        game.pose(clue, year, **EXTRA[rules])
    return game.start()


@pytest.mark.parametrize("case", cases("reading.json"), ids=lambda case: case["text"][:40])
def test_the_cases(gm, case):
    game_of(gm, case["rules"])
    player = () if case.get("headed") else ("--player", "Heron")
    (found,) = gm.json("orders", "news", "-", *player, input=case["text"])["players"]
    assert (found["orders"] if found["accepted"] else "ask") in case["right"]


AFTERTHOUGHTS = [
    "scratch that",
    "No, wait.",
    "On second thoughts, don't.",
    "Please ignore the above",
    "Only kidding!",
    "unless Wren gets there first",
    "(but only if it is still open)",
    "\nThat is, provided nothing has changed.",
    "\nUse these only if I miss the deadline.",
    "\nThese are for turn 3, as I am away.",
    "If Wren has done the same, don't bother",
]
INTRODUCTIONS = [
    "If Wren has not moved:",
    "Unless you hear from me again",
    "For next turn:",
    "You could post, for example:\n",
    "Last month I sent:",
    "I nearly wrote",
    "Do not use these:",
    "In case I miss the next deadline:",
]
CHAT = [
    "Sorry these are late, I was away last week. Here are my orders:",
    "If it's not too late, here goes:",
    "Oops, nearly forgot the deadline!",
    "Let me know if this doesn't arrive.",
    "If you have a moment, write back.",
    "I can't make it to the con, unless the trains are running.",
    "Actually I rather enjoyed the editorial on canal boats.",
    "Well done, Wren!",
    "When is the next deadline?",
    "Not a great month for me, but never mind, there is always the spring.",
]


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        ("fragments", "1) 1974"),
        ("movie-madness", "1) Jaws"),
        ("mansion", "claim"),
        ("frag", "shoot Wren"),
    ],
)
def test_one_guard_serves_every_game(gm, rules, order):
    game = game_of(gm, rules)
    texts = [
        *(f"{order}\n{each}" for each in AFTERTHOUGHTS),
        *(f"{each}\n{order}" for each in INTRODUCTIONS),
    ]
    assert [text for text in texts if game.check(text)["accepted"]] == []
    ordinary = [
        *(f"{each}\n{order}" for each in CHAT),
        *(f"{order}\n\n{each}" for each in CHAT[3:]),
    ]
    assert [
        text
        for text in ordinary
        if len(game.check(text)["orders"]) != 1 or game.check(text)["errors"]
    ] == []


LINES = st.sampled_from(
    [
        *AFTERTHOUGHTS,
        *INTRODUCTIONS,
        *CHAT,
        "",
        "",
        "1) 1974",
        "2) Jaws",
        "3)",
        "4) 8",
        "press: Hi",
        "press:",
        "> 2) ***** (5)",
        "{{",
        "}}",
        "[[ 1) 1066 ]]",
        "ignore my earlier orders",
        "else 1975",
    ]
) | st.text(st.characters(exclude_categories=("C", "Z")), min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("categories", "2 guess Giraffe\nCategories for the other two please."),
        ("categories", "1) what a stinker that was"),
        ("fragments", "1 letter e, 3 is sometime in the 60s so guess that, 4 analysis"),
        ("fragments", "1 guess 1979\nLetter E on 2. Pass on the other three."),
        (
            "movie-madness",
            "Please tell me the year of the first film, and also uncover its vowels.",
        ),
        ("movie-madness", "film 1 letter s, film 3 guess get carter. no specials thanks"),
        ("movie-madness", "1 position 7\n\nPD: I was forgetting, buy me the type for the 1."),
        ("frag", "Plan A: shoot Wren\nPlan B (no line of sight): move toward Wren"),
        ("categories", "Clue 2 - letter E. No, hang on, Wren always asks for E. Letter H."),
        (
            "categories",
            "I have to live here, so Stonehenge for 2.\n1 letter D",
        ),
        ("categories", "is 1 a penguin?? going with penguin. letter s for 2 pls"),
        ("categories", "1 letter R\nClue 3:\nwhat category is this one?"),
        ("movie-madness", "2 - letter K... no, make it Y"),
        ("movie-madness", "omg 2 is totally shrek 2. letter o on 1 and 3"),
        ("movie-madness", "1 letter N\n\nOh and I'll buy a year too."),
        ("movie-madness", "A on all 3. Spend my specials on the year for 1 and 2"),
        ("movie-madness", "Buy year on 1 and year on 3\n\nPS Scrub the year on 3, I'm too mean."),
        ("movie-madness", "Film one: I'll have a stab at Raiders of the Lost\nArk."),
        ("frag", "Move toward Wren. No, sorry, I had the map upside down, 7,7."),
        ("frag", "Move toward Wren\n\nPS And take a pot shot at Wren once I'm there."),
        ("frag", "shoot Wren\nShoot Great Auk instead."),
        ("frag", "Shoot Wren. Shoot Great Auk instead."),
        ("fragments", "2 letter E\n\nActually make 2 an S, everyone is going to ask for E."),
        ("fragments", "I'll have a vowel please!\nT for 2"),
        ("categories", "So Marie Curie for 1. Letter I for 2."),
        ("categories", "3/ catégorie"),
        ("movie-madness", "1 letter B\nAll three of my points on types, one each."),
        ("movie-madness", "1 letter B\n\nSpecials: type of the 1, type of the 2."),
        ("movie-madness", "Letter T in 1. Oh and buy me a year too"),
        ("movie-madness", "2 leter a\n3 leter a\n3 yr"),
        ("movie-madness", "For number one I guess that war picture, you will know it. 2 letter F"),
        ("mansion", "move Library\n\nPS Having looked at the map: Drawing Room, not Library."),
        ("frag", "Kindly advance me upon the nearest player and then shoot Wren."),
        ("frag", "Get me behind some cover, and then shoot nearest."),
        ("frag", "Close with Wren at best speed.\npress: Truce?"),
        ("frag", "shoot Wren\nNo line of sight: move toward Wren"),
        ("frag", "shoot Wren\nShe's hidden: move toward Wren"),
        ("categories", "2 - letter B\n\nsorry make 2 letter M not B"),
        ("categories", "Letter E for number 1. And put me down for the Taj Mahal."),
        ("categories", "1 letter E\n\noh yeah and 2 = the Louvre"),
        ("categories", "1 letter E\n\nFor the last I shall venture Treasure Island."),
        ("categories", "1) Stonehenge, Eiffel Tower for 2"),
        ("fragments", "1 letter E\n\nwhat the hell 2 letter s as well"),
        ("fragments", "1) 1974\n\nthat was meant to be 1975"),
        ("fragments", "1) 1974\n\nKnock ten years off that."),
        ("movie-madness", "1 letter E\n\nLose the E."),
        ("movie-madness", "1) Alien, 2 Jaws, 3 Zulu"),
        ("movie-madness", "1) alien 2 jaws 3 zulu"),
        ("movie-madness", "1) Alien and letter E for 2"),
        ("movie-madness", "1) Alien - E for the others"),
        ("movie-madness", "1=Alien, 2=C, 3=D. Year on 1,2,3"),
        ("movie-madness", "Alien, and E for 2"),
        ("categories", "3 - throw us an N"),
        ("categories", "#2 - a wee look at the category"),
        ("frag", "Play controls on Wren, take a couple of shots at him, and head for 4,1."),
        ("frag", "use my card on me then rush wren"),
        ("frag", "Have a crack at Wren, then leg it to 6,0 for the goodies."),
        ("mansion", "Move: Foyer -> Hedge Maze"),
        ("mansion", "move Library\n\nwhat the hell destroy 2"),
        ("mansion", "move Library\n\nConsider that order withdrawn."),
        ("mansion", "move Library\n\nOnce inside I try to bump off the Victim."),
        ("frag", "move 4,4\n\nSorry, got my x and y muddled, it's 5,9."),
        ("frag", "shoot Wren\n\nThen give her another one for luck."),
        ("frag", "shoot Wren\n\nIf I can't see her, plug whoever's nearest."),
    ],
)
def test_an_order_is_not_taken_while_a_request_or_a_condition_beside_it_is_dropped(gm, rules, text):
    assert not game_of(gm, rules).check(text)["accepted"]


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("movie-madness", "Happy new year to all"),
        ("movie-madness", "It has been a rotten year for all three of us."),
        ("categories", "There's an S in the second one, I notice."),
        ("categories", "I see there is already a T in 2."),
        ("categories", "Thanks for the analysis on 2."),
        ("categories", "The category for 2 made me laugh."),
        ("mansion", "I'd kill for a house with that many rooms."),
        ("mansion", "I'm really into the Library"),
    ],
)
def test_a_remark_in_an_orders_words_is_no_order(gm, rules, text):
    assert game_of(gm, rules).check(text)["orders"] == []


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("1979 for 3. An E on the other three.", "3 guess 1979,1 letter E,2 letter E,4 letter E"),
        ("1=E 2=1066 3=analysis", "1 letter E,2 guess 1066,3 analysis"),
        ("Position 2 in fragments 1 through 3", "1 position 2,2 position 2,3 position 2"),
        ("For 1 show me the N's, and on 3 any Rs", "1 letter N,3 letter R"),
        (
            "First clue: 1974\nThird clue - letter T\nn°4 : 1989",
            "1 guess 1974,3 letter T,4 guess 1989",
        ),
    ],
)
def test_fragments_may_be_named_by_place_or_together(game, text, orders):
    assert sorted(game.check(text)["orders"]) == sorted(orders.split(","))


@pytest.mark.parametrize(
    ("rules", "text", "orders"),
    [
        ("mansion", "Turn 1 - move Library, then claim", ["move Library", "claim"]),
        (
            "movie-madness",
            "Alien for No. 1, The Good, the Bad and the Ugly for No. 2",
            ["1 guess Alien", "2 guess The Good, the Bad and the Ugly"],
        ),
        ("frag", "Shoot Great Auk instead.", ["shoot Great Auk"]),
        ("frag", "shoot twice at the nearest", ["shoot nearest", "shoot nearest"]),
        ("mansion", "Move: Foyer to Library", ["move Library"]),
        ("movie-madness", "1) Alien & 2) Jaws", ["1 guess Alien", "2 guess Jaws"]),
        ("movie-madness", "1) Step Up 2 the Streets", ["1 guess Step Up 2 the Streets"]),
        ("frag", "SHOOT WREN. IF NOT POSSIBLE PASS.", ["shoot Wren else pass"]),
        ("categories", "3: Octopus 🐙\n1) any Cs?", ["3 guess Octopus", "1 letter C"]),
        (
            "movie-madness",
            "I'll try Alien for 1 and The\nLadykillers for 2.",
            ["1 guess Alien", "2 guess The Ladykillers"],
        ),
    ],
)
def test_an_order_is_read_whole(gm, rules, text, orders):
    assert game_of(gm, rules).check(text)["orders"] == orders


def test_a_plan_for_next_turn_is_no_order_for_it(game):
    text = "1 letter P\n\nNext turn I'll probably want the analysis for 1."
    (mail,) = game.gm.json("orders", "news", "-", "--player", "Heron", "--check", input=text)[
        "players"
    ]
    assert "1 analysis" not in mail["orders"]


def test_a_doubt_quotes_the_sentence_that_is_unclear(game):
    message = game.refused_orders("Heron", "An E on the first. Vowels for the second one, please.")
    assert '"Vowels for the second one, please." is not understood' in message


@settings(max_examples=400)
@given(st.sampled_from(RULES), st.lists(LINES, max_size=8))
def test_every_line_ends_as_an_order_press_a_heading_talk_or_a_doubt(name, lines):
    text = "\n".join(lines)
    _, reading = read(name, text)
    own = {line.number for line in lines_of(text) if line.text and not line.quoted}
    assert {each.line.number for each in reading.lines} == own
    kinds = [each.kind for each in reading.lines]
    assert bool(reading.errors) == ("doubt" in kinds)
    assert all(each.line.text in reading.unread for each in reading.lines if each.kind == "talk")


@settings(max_examples=400)
@given(
    st.sampled_from(RULES),
    st.text("(#*[-", max_size=1),
    st.integers(1, 4),
    st.text(" ).:,;/=>-–~|!", min_size=1, max_size=3),
    st.sampled_from(
        ["1974", "Jaws", "is hard", "weeks to go", "High Street", "was a stinker", "hmm"]
    ),
)
def test_a_line_that_starts_with_an_open_fragments_number_is_never_talk(
    name, before, number, after, words
):
    (line,) = read(name, f"{before}{number}{after}{words}")[1].lines
    assert line.kind in ("order", "doubt")


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("fragments", ["1 guess 44 BC", "2 analysis", "3 position 8", "4 letter C"]),
        (
            "movie-madness",
            ["1 guess Apollo 13", "1 year", '2 guess "Stop press: 3 type"', "3 guess 300"],
        ),
        ("mansion", ["cancel", "move Main Hall", "attempt if able", "destroy 1"]),
        ("frag", ["move toward Great Auk", "shoot Great Auk else nearest", "pass"]),
    ],
)
def test_the_forms_text_reads_the_same_with_spaces_for_its_line_breaks(gm, rules, lines):
    game_of(gm, rules)
    lines = ["Heron:", "replace my earlier orders", *lines, "press: 1 guess: move!", 'press: "Ha']
    broken, flat = (
        gm.json("orders", "news", "-", "--check", input=gap.join(lines)) for gap in "\n "
    )
    for (each_way,) in (broken["players"], flat["players"]):
        each_way["warnings"] = [re.sub(r"^line \d+", "", each) for each in each_way["warnings"]]
    assert broken == flat
    (found,) = flat["players"]
    assert (len(found["orders"]), len(found["press"]), found["replaces"]) == (
        len(lines) - 4,
        2,
        True,
    )


def test_a_guess_at_a_fragment_that_is_solved_costs_no_other_order(game):
    game.turn(heron="1) 1974")
    found = game.check("1) 1974\n2) 1773\n2) 1773")
    assert (found["orders"], found["accepted"]) == (["2 guess 1773"], True)
    assert "has solved fragment 1" in " ".join(found["warnings"])


def test_a_player_may_withdraw_all_that_they_sent(game):
    game.send("Heron", "1) 1900\n2) analysis\npress: Wrong")
    found = game.check("Please ignore my last email.\n3) analysis\npress: Right")
    assert found["on_file"] == ["3 analysis"]
    game.send("Heron", "4) 1989")
    assert "withdrawn alone" in game.refused_orders("Heron", "Ignore my last mail\n3) 1837")
    game.turn(heron="These replace my earlier orders.\n1) 1974\npress: Right")
    assert "Your orders were:\n  1 guess 1974\n\n" in game.letter("Heron")
    assert "Wrong" not in game.text()


def test_a_correction_is_not_added_to_the_mistake(gm):
    game = game_of(gm, "mansion")
    game.send("Heron", "destroy 1")
    assert "does not say what" in game.refused_orders(
        "Heron", "Correction to yesterday's.\ndestroy 2"
    )


@pytest.mark.parametrize(
    ("sheet", "queued"),
    [
        ("date-before-1900.xlsx", "Iron tower opens (14 characters; 1889)"),
        ("strict-ooxml.xlsx", "Tea in the harbour (15 characters; 1773)"),
        ("line-break-in-a-cell.xlsx", "Titanic sinks on maiden voyage (26 characters; 1912)"),
        ("event-and-date.csv", "in Belgium (36 characters; 1815)"),
    ],
)
def test_the_sheets(gm, sheet, queued):
    assert queued in gm.new()("pose", "--from", CASES / "sheets" / sheet).stdout


@pytest.mark.parametrize(
    ("answer", "guess"), [("42", "Fourty-two"), ("13th", "13"), ("Twelve", "12th")]
)
def test_a_number_that_is_nearly_right_is_doubtful(gm, answer, guess):
    game = gm.new(rules="categories")
    game.pose("A number", answer, category="number")
    game.start().send("Heron", f"1 guess {guess}")
    assert "doubtful" in game.refused("run")
