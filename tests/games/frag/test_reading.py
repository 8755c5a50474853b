import pytest

from turnpost.core.errors import Refusal
from turnpost.games.frag.arenas import BUILT_IN, Arena, read_arena
from turnpost.games.frag.rules import Frag
from turnpost.games.frag.weapons import read_weapons

READ = {
    "I move to (4, 7).": ["move 4,7"],
    "go to square 4 7": ["move 4,7"],
    "Move to x=4, y=7": ["move 4,7"],
    "Move to: 4,7": ["move 4,7"],
    "run to 4,7 and then to 2,2": ["move 4,7", "move 2,2"],
    "I head towards wren and shoot her": ["move toward Wren", "shoot Wren"],
    "chase the nearest enemy": ["move toward nearest"],
    "Fire at Wren with my pistol!": ["shoot Wren"],
    "shoot Wren twice": ["shoot Wren"] * 2,
    "shoot Wren and Plover": ["shoot Wren", "shoot Plover"],
    "shoot Wren, then shoot again": ["shoot Wren"] * 2,
    "Shoot Wren if I can, otherwise the nearest opponent": ["shoot Wren else nearest"],
    "Move to: toward Wren": ["move toward Wren"],
    "First move to 4,7, then shoot Wren": ["move 4,7", "shoot Wren"],
    "shoot Wren else nearest x2": ["shoot Wren else nearest"] * 2,
    "play controls on Wren and shoot her": ["play controls on Wren", "shoot Wren"],
    "Other orders: none": [],
    "shoot Wren, or whoever is closest": ["shoot Wren else nearest"],
    "Shoot: nearest": ["shoot nearest"],
    "I play my controls card on myself": ["play controls"],
    "Play Customized Controls Configuration on Wren": ["play controls on Wren"],
    "play Game Hack: Friendly Fire!": ["play friendly-fire"],
    "discard the controls card": ["discard controls"],
    "shoot Wren else Plover": ["shoot Wren else shoot Plover"],
    "shoot Wren\nelse nearest": ["shoot Wren else nearest"],
    "shoot Wren else nearest else move 4,4": ["shoot Wren else shoot nearest else move 4,4"],
    "If I can see Wren, I shoot her. If not, I run to 4,4.": ["shoot Wren else move 4,4"],
    "Shoot Wren if she's in sight; failing that, chase her": ["shoot Wren else move toward Wren"],
    "play controls on Wren else discard controls": ["play controls on Wren else discard controls"],
    "move 4,7 shoot Wren else move 4,4 play controls": [
        "move 4,7",
        "shoot Wren else move 4,4",
        "play controls",
    ],
    "I stay put": ["pass"],
}
REFUSED = {
    "shoot Wern": "Is it Wren?",
    "shoot Heron": "own fighter",
    "shoot": "whom to shoot",
    "move 12,3": "outside the arena",
    "move 4.7": "neither a square nor a fighter",
    "move north": "neither a square nor a fighter",
    "shoot Wren if she moves": "no conditions",
    "If Wren has moved, shoot her, otherwise move 4,4": "line 2",
    "If Wren is in range shoot Plover, otherwise move 4,4": "line 2",
    "shoot Wren, otherwise move to 4,4 and shoot Plover": "how far",
    "shoot Wren or Plover": "no conditions",
    "I won't shoot Wren": "may be meant as an order",
    "Take out Wren": "may be meant as an order",
    "mvoe 2,9": "may be meant as an order",
    "Shoot Wren, but first move to 2,9": "as they are written",
    "Shoot Wren\nBut first play controls": "in sequence",
    "2. shoot Wren\n1. move 2,9": "in sequence",
    "shoot Wren. Actually, shoot Plover.": "all of them count",
    "play controls\non Wren": "may be meant",
    "play controls - Wren": "may change",
    "shoot Wren\nSorry, I mean Plover": "may change",
    "move 2,9\nSorry, 2,10": "may change",
    "shoot Wren\nFor Dunlin:\nshoot Plover": "under the name Dunlin",
    "shoot Wren, twice": "may change",
    "shoot her": "could be anyone",
    "shoot Wren\nunless she has moved": "may change",
    "play friendly-fire on Wren": "for everyone",
    "play medkit": "the cards are",
}


def test_orders_in_ordinary_english(match):
    assert {line: match.check(line)["orders"] for line in READ} == READ


def test_a_line_that_could_be_misread_refuses_the_set(match):
    for line, cause in REFUSED.items():
        assert cause in " ".join(match.check(f"pass\n{line}")["errors"]), line


def test_talk_is_no_order(match):
    lines = ["Nice shot, Wren!", "Going away for a week", "Wren was lucky", "Good game!"]
    read = match.check("\n\n".join(["pass", *lines]))
    assert (read["orders"], read["unread"]) == (["pass"], lines)


def test_doubtful_orders_are_kept_with_a_warning(match):
    match.put("Heron", hand="none")
    read = match.check("shoot Dunlin\nshoot Wren twice\nplay controls")
    assert (read["errors"], len(read["warnings"])) == ([], 3)


def test_a_reply_by_mail_fills_in_the_form(match, tmp_path):
    match("join", "Heron", "--email", "heron@example.org")
    (tmp_path / "reply.eml").write_text(
        "From: heron@example.org\nSubject: Re: [match] turn 0\n\n"
        "> Wren shoots at Heron\n> Move to:\n4,7\n> Shoot:\nWren\n> Other orders:\n"
    )
    read = match.gm.json("orders", "match", tmp_path / "reply.eml")["players"][0]
    assert read["orders"] == ["move 4,7", "shoot Wren"]


def test_our_arenas_read_back_and_have_nothing_out_of_reach():
    for arena in BUILT_IN.values():
        assert read_arena("\n".join(arena["rows"]))["rows"] == arena["rows"]
        assert Arena(**arena).warnings() == []
    assert "The 2 at 2,0 cannot be reached" in Arena("split", ("1#2",)).warnings()[0]


@pytest.mark.parametrize(
    "text", ["\n  1...  \r\n  #+.2\r\n\r\n", "1…\n#+.2", "1 . . .\n# + . 2", "1,.,.,.\r#\t+\t.\t2"]
)
def test_an_arena_reads_alike_however_it_was_typed(text):
    assert read_arena(text)["rows"] == ["1...", "#+.2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n1..\n..", "line 3 has 2 squares"),
        ("1..\n\n...", "line 2 has 0 squares"),
        ("1..\n.7.", "line 2 has '7' at character 2"),
        ("1...\n.. .", "line 2 has a space"),
        ("1..\n..1", "line 2 has spawn point 1"),
        ("1,,#\n,+,", "line 1 has a cell that is empty"),
        ("...", "no spawn point"),
    ],
)
def test_a_faulty_arena_names_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_arena(text)


@pytest.mark.parametrize(
    "text",
    [
        "Mark 2 gun, 3\nram, 7",
        '# Ours\r\nName;Dice\r\n"Mark 2 gun";3.0;\r\n\r\nram;7',
        "Mark 2 gun\t3\t\nram: 7 dice",
        '"name","dice"\n"Mark 2 gun","3"\n"ram","7",""',
        "Mark 2 gun 3d6\nram = 7",
    ],
)
def test_a_table_of_weapons_reads_alike_however_it_was_typed(text):
    expected = [{"name": "Mark 2 gun", "dice": 3}, {"name": "ram", "dice": 7}]
    assert read_weapons(text)["weapons"] == expected


@pytest.mark.parametrize(
    "line", ["ram", "ram, 0", "ram, 2.5", "ram, 3, 4", "Gun, 4", "pistol, 3", "Total, 3"]
)
def test_a_faulty_weapon_names_its_line(line):
    with pytest.raises(Refusal, match=r"^line 2: "):
        read_weapons(f"gun, 3\n{line}")


@pytest.mark.parametrize(
    "name", ["Wrén", "W-r-e-n", "pass", "the nearest", "4,7", "Wren twice", "me"]
)
def test_a_name_that_orders_could_not_tell_apart_is_refused(match, name):
    assert "no fighter can be called that" in match.refused("join", name)


def test_twins_who_are_seated_already_are_reached_by_their_exact_spelling(match, monkeypatch):
    with monkeypatch.context() as release_1:
        release_1.setattr(Frag, "check_name", lambda *_: None)
        for name in ("Jose", "José", "pass"):
            match("join", name)
    text = "shoot José\nI move toward Jose\nplay controls on José\nshoot pass\npass"
    assert match.check(text)["orders"] == text.replace("I ", "").splitlines()
    assert "could be Jose or José" in match.check("shoot JOSE")["errors"][0]
