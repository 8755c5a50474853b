"""The three published forms of the game, and the house options of each."""

import re

from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.core.settings import Setting, one_of, switch, whole_number, words_or_none

SPECIAL_POINTS = 3
SPECIAL_COSTS = {"analysis": 2, "type": 1, "year": 1}
CLUE_TYPES = {
    "crossword": "Crossword",
    "sound-charade": "Sound Charade",
    "cougar-town": "Cougar Town",
    "mouse-of-games": "Mouse of Games",
}


class House(Struct, frozen=True):
    """A game's options, typed."""

    target: int
    turns: int
    letters: str
    closes: str
    close_after: int
    list_missing: bool
    theme: str | None = None
    hint: str = "none"


class Variant(Struct, frozen=True):
    name: str
    title: str
    credit: str
    options: tuple[Setting, ...]
    order_forms: tuple[tuple[str, str], ...]
    answers_are_years: bool = False
    has_categories: bool = False
    has_specials: bool = False
    pitch: str = ""


def _hint_name(text: str) -> str:
    name = " ".join(text.lower().split())
    if not re.fullmatch(r"[^\W\d_]{2,20}( [^\W\d_]{2,20}){0,2}", name):
        raise Refusal("give a word or two, such as genre, or none.")
    if name.split()[0] in ("guess", "position", "letter", "analysis", "pass"):
        raise Refusal("another order has that name.", "Choose a word such as genre.")
    return name


_OPTIONS = (
    Setting("target", "points that end the game; 0 for none", whole_number(0, 100_000), 50),
    Setting("turns", "turns that end the game; 0 for none", whole_number(0, 100_000), 0),
    Setting(
        "letters",
        "one, or all to show every hidden instance of a nominated letter",
        one_of("one", "all"),
        "one",
    ),
    Setting(
        "closes",
        "all, or first to close a fragment in the turn in which it is first solved",
        one_of("all", "first"),
        "all",
    ),
    Setting(
        "close_after",
        "reports after which a fragment closes anyway; 0 for never",
        whole_number(0, 100_000),
        0,
    ),
    Setting(
        "list_missing", "name those who sent no orders, which can unmask a guesser", switch, False
    ),
)
_CATEGORY_OPTIONS = (
    Setting("theme", "a one-category game, announced in advance, such as novels", words_or_none),
    Setting(
        "hint",
        "what the private request is called and asks for, such as genre; none removes it",
        _hint_name,
        "category",
    ),
)

# The site prints these, so no example is a likely answer.
_NOMINATIONS = (
    ("3 position 8", "that character is shown to all"),
    ("4 letter C", "one hidden C is shown to all"),
)
_GUESS = "scores if right; if wrong, it is printed with no name"
_ANALYSIS = ("2 analysis", "privately, the length of each word; one a turn")
_PASS = ("2 pass", "nothing; withdraws your earlier orders for that fragment")

ORIGINAL = Variant(
    name="fragments",
    title="Fragments",
    credit="Fragments is by Allan Stagg.",
    options=_OPTIONS,
    order_forms=(("1 guess 1357", _GUESS), *_NOMINATIONS, _ANALYSIS, _PASS),
    answers_are_years=True,
    pitch="A headline is hidden, and a few more of its letters show each turn. "
    "Name its year before the others do.",
)
CATEGORIES = Variant(
    name="categories",
    title="Categories",
    credit="Categories is a form of Fragments, by Allan Stagg.",
    options=_OPTIONS + _CATEGORY_OPTIONS,
    order_forms=(
        ("1 guess NAME", _GUESS),
        *_NOMINATIONS,
        _ANALYSIS,
        ("2 category", "privately, its category; one a turn, and not with an analysis"),
        _PASS,
    ),
    has_categories=True,
    pitch="A hidden clue describes a book, a town or almost anything, and a few more of its "
    "letters show each turn. Name the thing.",
)
MOVIE_MADNESS = Variant(
    name="movie-madness",
    title="Movie Madness",
    credit="Movie Madness is Richard Smith's variant of Fragments, by Allan Stagg.",
    options=_OPTIONS,
    order_forms=(
        ("1 guess TITLE", _GUESS),
        *_NOMINATIONS,
        ("2 analysis", "2 SP: privately, the length of each word"),
        ("2 type", "1 SP: privately, the type of the clue"),
        ("2 year", "1 SP: privately, the year of the film"),
        _PASS,
    ),
    has_specials=True,
    pitch="A hidden clue points to a film, and a few more of its letters show each turn. "
    "Buy hints, and name it first.",
)
