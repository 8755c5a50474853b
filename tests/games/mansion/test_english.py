READ = {
    "I move to the library": ["move Library"],
    "go to E": ["move Library"],
    "MOVE *": ["move Carriage House"],
    "move i": ["move Winter Garden"],
    "Move to room A.": ["move Lancaster Room"],
    "1. I'll walk over to the servants’ quarters, please": ["move Servants' Quarters"],
    "move Upstairs Hall": ["move Upstairs Hall"],
    "I go upstairs to the Parlor": ["move Parlor"],
    "I'm going to the Patio": ["move Patio"],
    "I enter the hedgemaze": ["move Hedge Maze"],
    "Move to: Library": ["move Library"],
    "move from the Foyer to the Piazza": ["move Piazza"],
    "go to the Parlor via the Main Hall": ["move Main Hall", "move Parlor"],
    "Move to M and then to Z": ["move Main Hall", "move Parlor"],
    "move Main Hall -> Parlor": ["move Main Hall", "move Parlor"],
    "I move to the Library (E) from the Foyer": ["move Library"],
    "I pass through the Main Hall to the Patio": ["move Main Hall", "move Patio"],
    "I leave the Foyer for the Library": ["move Library"],
    "Orders for this turn:\nmove E\n\nIf you have a moment, write back": ["move Library"],
    "move E, I fancy a read": ["move Library"],
    "I commit attempted murder": ["attempt"],
    "I attempt to murder the Victim with a candlestick!": ["attempt"],
    "I make an attempt on Heron's life": ["attempt"],
    "Try to kill Heron, if I can": ["attempt if able"],
    "If possible, I attempt murder": ["attempt if able"],
    "attempt (if able)": ["attempt if able"],
    "I destroy 3 of my Failure points": ["destroy 3"],
    "I'm going to destroy two failure to foil Dunlin": ["destroy 2"],
    "destroy a point of Failure": ["destroy 1"],
    "I claim a Failure point": ["claim"],
    "I gain 1 failure": ["claim"],
    "go to the Library; attempt; destroy 1": ["move Library", "attempt", "destroy 1"],
    "I do nothing this turn": ["pass"],
    "I go to the Library for a quiet read. What a dull week it has been!": ["move Library"],
    "I head for the Kitchen, as I'm not going to stay there": ["move Kitchen"],
    "I attempt murder\nif able": ["attempt if able"],
    "move Library attempt if able claim destroy 2": [
        "move Library",
        "attempt if able",
        "claim",
        "destroy 2",
    ],
    "Move to: nowhere": ["pass"],
    "Other orders: claim": ["claim"],
    "Cancel that, go to the Patio instead": ["cancel", "move Patio"],
}
REFUSED = {
    "I move to the libary": "Is it Library?",
    "go to the Ballroom": "no room called",
    "go Kitchin": "Is it Kitchen?",
    "move to the hall": "Main Hall",
    "move Main Hall, Parlour": "Is it Parlor?",
    "destroy 0": "from 1 up",
    "destroy -2": "from 1 up",
    "destroy 1.5": "from 1 up",
    "I destroy my Failure": "from 1 up",
    "claim 2": "gains 1 Failure",
    "I attempt to murder Dunlin": "only the Victim",
    "move to the Patio instead": "orders add up",
    "cancel my move": "withdrawn alone",
    "move to the Library, unless Heron is there": "no conditions",
    "If Heron comes in, I attempt": "no conditions",
    "\nIf Heron comes in:\nattempt": "line 3 puts a condition",
    "move Library or Patio": '"or patio" is not understood',
    "I will move to the Library next turn": '"next turn" is not understood',
    "I move to the Library, then the Dining Room": "Dining Hall",
    "destroy all but one": "may change",
    "I destroy all my Failure, keeping 2": "may change",
    "I do not want to\nattempt murder": "may be meant as an order",
    "I attempt murder\nif Wren is away": "line 3 may change the orders above",
    "Last turn Wren posted:\nI attempt murder": "supposes",
    "destroy 1\nbut only if it will foil the attempt": "may change",
    "destroy 1\n\nFor tomorrow:\ndestroy 2": "supposes",
    "move Library. Actually, make that the Piazza.": "may change",
    "move Library\n\nOops, I meant the Piazza": "may change",
    "On Tango, move to the Library": "may change",
    "Everyone, destroy 3!": "may change",
    "Move to the Library?": "question",
}
DOUBTS = [
    "I do not attempt murder",
    "don't move to the Library",
    "destroy 3 if Dunlin attacks",
    "Library",
    "I spend 2 Failure",
    "Should I go to the Library?",
    "I destroy 3 of Heron's Failure",
]
TALK = [
    "I'm going to be away next week",
    "Thanks for running this",
    "Go team!",
    "The Library was lovely",
    "Nice move, Heron!",
]


def test_orders_in_ordinary_english(party):
    assert {line: party.check(line, "Wren")["orders"] for line in READ} == READ


def test_a_line_that_could_be_misread_refuses_the_set(party):
    for line, cause in REFUSED.items():
        assert cause in " ".join(party.check(f"claim\n{line}", "Wren")["errors"]), line


def test_talk_is_listed_and_whatever_else_points_at_the_game_is_a_doubt(party):
    for line in TALK:
        read = party.check(f"pass\n{line}", "Wren")
        assert (read["orders"], read["unread"], read["errors"]) == (["pass"], [line], []), line
    for line in DOUBTS:
        read = party.check(f"pass\n{line}", "Wren")
        assert (read["accepted"], read["errors"][0][:6]) == (False, "line 2"), line


def test_an_order_that_looks_illegal_is_kept_with_a_warning(party):
    result = party.send("Wren", "move Parlor")
    assert "no Passage leads from the Foyer to the Parlor" in result.output
    assert party.turn()["offences"] == [{"player": "Wren", "turn": 1}]


def test_a_reply_by_mail_fills_in_the_form_and_its_quote_is_no_order(party, tmp_path):
    party("join", "Wren", "--email", "wren@example.org")
    (tmp_path / "reply.eml").write_text(
        "From: wren@example.org\nSubject: Re: [party] turn 0\n\n"
        "> Heron moves to the Patio\n> Move to:\nthe library\n> Other orders:\nI destroy one\n"
    )
    read = party.gm.json("orders", "party", tmp_path / "reply.eml")["players"][0]
    assert (read["player"], read["orders"]) == ("Wren", ["move Library", "destroy 1"])
