"""Orders as players write them."""

from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.harness import cases
from turnpost.core import events
from turnpost.core.table import Player
from turnpost.games import find_rules
from turnpost.games.fragments.state import Board, Fragment
from turnpost.projections.table import first_table
from turnpost.readers.lines import lines_of
from turnpost.readers.orders import read_orders

PUBLISHED = cases("orders.json")
RULES = ("fragments", "categories", "movie-madness")
EXTRA = {
    "fragments": {},
    "categories": {"category": "event"},
    "movie-madness": {"type": "crossword", "year": "1960"},
}


@pytest.mark.parametrize("case", PUBLISHED["cases"], ids=lambda case: case["text"][:40])
def test_the_cases_through_the_command(gm, case):
    game = gm.new(rules=case["rules"], players=["Heron"])
    for clue in PUBLISHED["clues"]:
        game.pose(clue, "2001", **EXTRA[case["rules"]])
    game.start()
    if "orders" in case:
        read = game.check(case["text"])
        assert (sorted(read["orders"]), read["errors"]) == (sorted(case["orders"]), [])
    else:
        message = game.refused_orders("Heron", case["text"])
        assert case["refused"] in message


@cache
def table_of(name):
    rules = find_rules(name)
    created = events.GameCreated("id", "News", name, {}, "", "", "")
    fragments = tuple(
        Fragment(number, f"clue-{number}", 0, ("*",) * len(clue.replace(" ", "")))
        for number, clue in enumerate(PUBLISHED["clues"], start=1)
    )
    table = first_table(rules, "news", created)
    roster = (Player("Heron", "", 1, 0),)
    return replace(table, turn=0, roster=roster, state=Board(rules.variant, fragments))


def read(name, text):
    reading = read_orders(find_rules(name), table_of(name), lines_of(text))
    return [find_rules(name).write_order(order) for order in reading.orders], reading


def rows(text):
    return [[cell.strip() for cell in line.split(" => ")] for line in text.strip().splitlines()]


YEARS = r"""
1) AD 1066 => 1 guess 1066
1) 1066 CE => 1 guess 1066
1) 44 B.C.E. => 1 guess 44 BC
1) 44BC => 1 guess 44 BC
1) 10,000 BC => 1 guess 10000 BC
1) October 14th, 1066 => 1 guess 1066
1) 14/10/1066 => 1 guess 1066
1) 1066-10-14 => 1 guess 1066
1) 15 March 44 BC => 1 guess 44 BC
1 1974 => 1 guess 1974
1)1974 => 1 guess 1974
1.1974 => 1 guess 1974
1-1974 => 1 guess 1974
1, 1974 => 1 guess 1974
1 = 1974 => 1 guess 1974
1.) 1974. => 1 guess 1974
(1) 1974 => 1 guess 1974
[1] 1974!! => 1 guess 1974
１）１９７４ => 1 guess 1974
*1)* 1974 => 1 guess 1974
**1)** **1974** => 1 guess 1974
• 1) GUESS 1974 => 1 guess 1974
Q1: 1974 => 1 guess 1974
No. 1 is 1974, I think => 1 guess 1974
Fragment one: is it 1974? => 1 guess 1974
1) I'll go with 1974 please => 1 guess 1974
1) my guess is: 1974 => 1 guess 1974
1) 1974 (Watergate) => 1 guess 1974
1) 1974 - it has to be Nixon => 1 guess 1974
1) 1974. Thanks! => 1 guess 1974
I guess 1974 for number 1 => 1 guess 1974
My guess for 1 is 1974 => 1 guess 1974
1974 for #1, and an analysis of clue 2 => 1 guess 1974|2 analysis
Please reveal the first letter of fragment 3 => 3 position 1
My orders: 1) 1974 2) analysis => 1 guess 1974|2 analysis
1) 1974 and 2) a C => 1 guess 1974|2 letter C
1. 1974, 2. analysis, 3. pass => 1 guess 1974|2 analysis|3 pass
1 guess 1974; 2 analysis => 1 guess 1974|2 analysis
On 1 I guess 1974. For headline 3, the third letter. => 1 guess 1974|3 position 3
1) 1974\r2) an S => 1 guess 1974|2 letter S
Fragment 1:\n1974 => 1 guess 1974
1) ****a **Ni* ****p ***h* ***** wat** g**** *and* l (41)\n14 October 1066 => 1 guess 1066
> 3) ***** ***** ***** ***** ***** **** (29)\n\nfirst letter please => 3 position 1
1) ***** ***** ***** ***** ***** ***** ***** ***** * 1974 => 1 guess 1974
1) ****a ***** 1)*** ;**** ***** ***** ***** ***** * (41): an I => 1 letter I
2) Can I have an analysis please? => 2 analysis
2) analyse => 2 analysis
2) word lengths => 2 analysis
3) 22nd => 3 position 22
3) the twenty second character => 3 position 22
3) letter 8 => 3 position 8
3) letter no. 8 => 3 position 8
3) pos 8 => 3 position 8
3) show me the letter at position 8 => 3 position 8
3) second to last letter => 3 position 28
3) penultimate letter => 3 position 28
4) E => 4 letter E
4) "e" => 4 letter E
4) an A => 4 letter A
4) I'd like an I => 4 letter I
4) the letter ‘Ö’ => 4 letter O
4) any Z's? => 4 letter Z
4) reveal S => 4 letter S
4) no idea => 4 pass
4) Pass. => 4 pass
4) haven't a clue => 4 pass
4) Any Es? => 4 letter E
4) are there any Ts => 4 letter T
2) How many words? => 2 analysis
1) 1815 :) => 1 guess 1815
1) 1666 lol => 1 guess 1666
1) 1666, not sure => 1 guess 1666
1) Great Fire of London 1666 => 1 guess 1666
I'll try 1936 for the first one and 1982 for the last one. => 1 guess 1936|4 guess 1982
Number 3 is 44 BC, so give me a P in number 1. => 3 guess 44 BC|1 letter P
An E in 1 and 2, please. What a month! => 1 letter E|2 letter E
Number 2 looks Norman. I'll say 1066. => 2 guess 1066
THREE: 1805 => 3 guess 1805
1) c. 1900 => 1 guess 1900
1) nineteen sixty-nine => 1 guess 1969
3) last but one letter => 3 position 28
3) 3rd letter from the end => 3 position 27
3) ***** ***** ***** ***** ***** **** (29)\n   Now worth 9 points.\nletter V => 3 letter V
"""
NAMES = r"""
1) The Scarlet Letter => 1 guess The Scarlet Letter
1) Letter to Brezhnev => 1 guess Letter to Brezhnev
1) Guess Who's Coming to Dinner => 1 guess Guess Who's Coming to Dinner
1) guess At Close Range => 1 guess At Close Range
1) guess at Spartacus => 1 guess Spartacus
1) Guess: Spartacus => 1 guess Spartacus
1) I think it's Spartacus => 1 guess Spartacus
1) is it Spartacus? => 1 guess Spartacus
1) 'Spartacus' => 1 guess Spartacus
1) spartacus please => 1 guess spartacus
1) Definitely Maybe => 1 guess Definitely Maybe
1) Definitely, Maybe => 1 guess Definitely, Maybe
1 Spartacus => 1 guess Spartacus
Number 1 is Spartacus => 1 guess Spartacus
1) 2001: A Space Odyssey => 1 guess 2001: A Space Odyssey
1) Terminator 2: Judgment Day => 1 guess Terminator 2: Judgment Day
1) 12 Angry Men => 1 guess 12 Angry Men
1) 3:10 to Yuma => 1 guess 3:10 to Yuma
1) (500) Days of Summer => 1 guess (500) Days of Summer
1) M*A*S*H => 1 guess M*A*S*H
1) A.I. => 1 guess A.I.
1) The King and I => 1 guess The King and I
1) To Be or Not to Be => 1 guess To Be or Not to Be
1) Hall Pass => 1 guess Hall Pass
1) A Good Year => 1 guess A Good Year
1) Rear Window => 1 guess Rear Window
1) Us => 1 guess Us
1) maybe the Louvre? => 1 guess the Louvre
1) I'll have a stab at the Louvre => 1 guess the Louvre
1) Louvre - thanks Bob => 1 guess Louvre
1) I will go for 1984 as my guess => 1 guess 1984
1) "Analyze This" => 1 guess Analyze This
1) I give up => 1 pass
1) n/a => 1 pass
1) ??? => 1 pass
2) no clue at all, sorry => 2 pass
2) no idea, so the year please => 2 year
1) 2 SPs on analysis => 1 analysis
1) 1 SP on year, 1 on type => 1 year|1 type
1) Jaws - the shark one => 1 guess Jaws
1) Jaws (at least I think so) => 1 guess Jaws
1) Jaws, surely! => 1 guess Jaws
I think clue 3 is the Louvre => 3 guess the Louvre
Spartacus for number 1 => 1 guess Spartacus
1) Gotta be Die Hard => 1 guess Die Hard
1) 1917 (the Sam Mendes film) => 1 guess 1917
Zulu for 4, and an H for 1. Type and year for 3. => 4 guess Zulu|1 letter H|3 type|3 year
Specials: analysis on 2, year on 3 => 2 analysis|3 year
1) Dead or Alive => 1 guess Dead or Alive
1) catch me if you can => 1 guess catch me if you can
1) Girl, interrupted => 1 guess Girl, interrupted
1) Gone with the wind => 1 guess Gone with the wind
1 guess Apollo 13 2 analysis => 1 guess Apollo 13|2 analysis
1 guess Rocky 2 2 year 3 guess "4 year" => 1 guess Rocky 2|2 year|3 guess 4 year
2) what kind of clue is it? => 2 type
2) what year was it? => 2 year
2) spend 1 SP on the year => 2 year
2) 2 SP for analysis => 2 analysis
1) It => 1 guess It
1) Monsters, Inc. => 1 guess Monsters, Inc.
1) King Kong (1933) => 1 guess King Kong (1933)
1) guess "Year" => 1 guess Year
1) "Spartacus, year" => 1 guess "Spartacus, year"
1) "Spartacus", year => 1 guess Spartacus|1 year
1) Spartacus, 2) Alien => 1 guess Spartacus|2 guess Alien
1) an E and the year => 1 letter E|1 year
1) type + year => 1 type|1 year
1) both years => 1 year|1 year
1) year (1 SP) => 1 year
1) analysis (2SP), type => 1 analysis|1 type
1) 千と千尋の神隠し => 1 guess 千と千尋の神隠し
> 2) ***** ***** ***** (55)\n12 Angry Men => 2 guess 12 Angry Men
I guess "Spartacus" for number 1 => 1 guess Spartacus
"""
REFUSED = r"""
fragments => 1) 1970s => cannot be read
fragments => 1) 1973-74 => one guess for a fragment
fragments => 1) 1973, maybe 1974 => one guess for a fragment
fragments => 1) not 1974 => cannot be read
fragments => 1) 44 (BC) => cannot be read
fragments => 1) 4 July 76 => needed in full
fragments => 1) guess 0 => no year 0
fragments => 1) 19744 => no year 19744
fragments => 1) 1974 and an analysis => one order for a fragment
fragments => 1) 1974 and an anlysis => cannot be read
fragments => 1) an E or an S => cannot be read
fragments => 2 anaylsis => cannot be read
fragments => 1 and 2) 1974 or so => more than one fragment
fragments => 1) position 0 => no 0th
fragments => 1) year => no specials
fragments => Try 1974 or so for number 1 => cannot be read
movie-madness => 1) anaylsis => cannot be read
movie-madness => 1) Analyze This => a title or a request
movie-madness => 1) Spartacus. Also buy the year => one title, or a guess and a special
movie-madness => 1) same as before => cannot be read
movie-madness => 1) not the Louvre => cannot be read
movie-madness => 1) buy a vowel => cannot be read
fragments => 1) anything but 1974 => cannot be read
fragments => 1) 44 BC 1974 => one guess for a fragment
movie-madness => 1) Gladiator, unless Wren has it => cannot be read
movie-madness => 1) Gladiator if nobody else says so => cannot be read
movie-madness => 1) Another Year => a title or a request
movie-madness => 1) this one has me stumped => cannot be read
movie-madness => 1) still thinking => cannot be read
movie-madness => 1) 2 SPs on the year => cannot be read
movie-madness => 1) Jaws / Alien => only one guess
fragments => 1) 1974, but only if nobody has it => cannot be read
fragments => 1) 1974 (for next turn) => cannot be read
fragments => 1/ 1974 maybe not => cannot be read
movie-madness => 1) yaer => cannot be read
movie-madness => 1) reveal the frist letter => cannot be read
movie-madness => 1) letter => cannot be read
movie-madness => 1) guess => cannot be read
movie-madness => 1) 9 => a position or a guess
movie-madness => 1) Spartacus and type => one title, or a guess and a special
movie-madness => 1) year, Spartacus => one title, or a guess and a special
movie-madness => 1) Spartacus - year please => one title, or a guess and a special
movie-madness => 1) That one with Tom Hanks on the island => cannot be read
movie-madness => 3 is robocod lol. 1 letter a => cannot be read
fragments => Last time I said 1066 for number 2 => cannot be read
fragments => Number 1 reminds me of 1966 => cannot be read
fragments => Number 1 must be before 1900 => cannot be read
fragments => Wren's 1066 for number 2 was hilarious => cannot be read
fragments => 1974 for 1 if nobody has it, and an E for 2 => cannot be read
movie-madness => 1) write to heron@example.org => mail address
movie-madness => 1) Spart\x1bacus => control character
"""
TALK = """
Thanks for the report!
(020) 7946 0000
1-800-555-0199
Tel: +44 20 7946 0000
I am away on 2 January, so will be quiet
Clue 2 was a stinker!
Number 3 is hard
10:30 would suit me
25 years since I last played this
I loved clue 3
Did you catch The Third Man on BBC2 on Sunday?
3)
1) ***** ***** ***** ***** ***** ***** ***** ***** * (41)
"""


def unescaped(text):
    return text.replace("\\n", "\n").replace("\\r", "\r").replace("\\x1b", "\x1b")


@pytest.mark.parametrize(
    ("name", "text", "orders"),
    [["fragments", *row] for row in rows(YEARS)] + [["movie-madness", *row] for row in rows(NAMES)],
)
def test_is_read(name, text, orders):
    written, reading = read(name, unescaped(text))
    assert (written, reading.errors) == (orders.split("|"), [])


@pytest.mark.parametrize(("name", "text", "cause"), rows(REFUSED))
def test_is_refused(name, text, cause):
    _, reading = read(name, unescaped(text))
    problems = find_rules(name).check_orders(table_of(name), "Heron", reading.orders)
    assert cause in " ".join(reading.errors + [problem.cause for problem in problems])


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("line", TALK.strip().splitlines())
def test_talk_is_listed_as_unread(name, line):
    written, reading = read(name, line)
    assert (written, reading.errors, reading.unread) == ([], [], [line])


@pytest.mark.parametrize("sign_off", ["Cheers", "Best wishes,", "Heron", "Sent from my phone"])
def test_a_sign_off_under_a_mask_is_no_guess(sign_off):
    written, reading = read("categories", f"> 4) ***** ***** (29)\n\n{sign_off}")
    assert (written, reading.unread) == ([], [sign_off])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fragments", "Second one: 1815"),
        ("fragments", "Actually, scrap that, make it 1816"),
        ("categories", "1) Louvre or Tate"),
        ("categories", "> 4) ***** ***** (29)\nGone with the wind"),
        ("categories", "I think clue 3 is a building"),
        ("categories", "2 High Street"),
        ("fragments", "1 January 2027"),
        ("fragments", "1974"),
        ("fragments", "An analysis would be nice, please"),
    ],
)
def test_a_line_that_may_not_be_taken_as_it_was_meant_is_a_doubt(name, text):
    written, reading = read(name, text)
    assert (written, bool(reading.errors)) == ([], True)


WORDS = st.sampled_from(
    [
        "1)",
        "2.",
        "#3",
        "4:",
        "9)",
        "guess",
        "Guess",
        "year",
        "type",
        "analysis",
        "category",
        "letter",
        "position",
        "pass",
        "an",
        "a",
        "E",
        "first",
        "8",
        "1974",
        "BC",
        ",",
        ";",
        "and",
        "for",
        "number",
        '"',
        "'",
        "(",
        ")",
        "(41)",
        "*****",
        "-",
        "?",
        "please",
        "The",
        "Spartacus",
        "press:",
        ">",
        "\n",
    ]
)
TEXTS = st.lists(WORDS | st.text(max_size=4), max_size=9).map(" ".join)


@settings(max_examples=600)
@given(st.sampled_from(RULES), st.sampled_from(["", "1) ", "2 guess "]), TEXTS)
@example("movie-madness", "1) ", "guess 'a; b'")
@example(name="categories", start="", text="1) E 0 year")
def test_any_text_is_read_and_each_standard_form_reads_back_as_itself(name, start, text):
    written, reading = read(name, start + text)
    for order, form in zip(reading.orders, written, strict=True):
        if getattr(order, "question", "") != "hint" or name == "categories":
            assert read(name, form)[1].orders == [order], form


@settings(max_examples=300)
@given(st.sampled_from(RULES), TEXTS.filter(lambda text: len(text.splitlines()) == 1))
def test_a_line_that_is_addressed_to_a_fragment_is_never_just_skipped(name, text):
    _, reading = read(name, f"1) {text}")
    assert reading.orders or reading.errors or reading.unread


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize(
    "unit", ["1) ", "a ", " ", '"', "(", "1", "please ", "* ", "a@", ", ", "for 1 "]
)
def test_a_line_of_256_kib_is_answered(name, unit):
    _, reading = read(name, "1) x" + unit * (2**18 // len(unit)) + "x")
    assert reading.orders or reading.errors
