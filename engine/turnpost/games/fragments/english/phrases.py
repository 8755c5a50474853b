"""The ways to ask for a position, a letter, a private reply or nothing."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from turnpost.games.fragments.names import capital, is_letter, without_accents
from turnpost.games.fragments.numbers import in_digits
from turnpost.games.fragments.orders import Ask, Letter, Order, Pass, Position, Question
from turnpost.games.fragments.state import Board
from turnpost.games.fragments.variants import SPECIAL_COSTS

_POLITE = (
    "please pls plz kindly i i'd i'll id we would will like love want need to can could may might "
    "have get take try give tell me us you ask asking for request requesting the a an its it's "
    "what what's is let's lets go with just also and then another use my spend sp on ok "
    "should gimme reveal show uncover nominate choose pick see know buy are there which so then "
    "better "
    "how about"
)
_THANKS = (
    "please pls plz thanks thank you ta cheers again aswell too it of this one that on for "
    "here is was"
)
_BEFORE = f"(?:(?:{'|'.join(_POLITE.split())}) )*"
_AFTER = f"(?: (?:{'|'.join(_THANKS.split())}|revealed|shown))*"
_SHOW = "(?:reveal|show|show me|uncover)"
_CHARACTER = "(?:letter|character|char|position|pos|square|space|place|spot)"
_NTH = r"(?P<position>\d{1,6}) ?(?:st|nd|rd|th)"


class _Phrase:
    """Its core, among any polite words. Those are slow to compile, and seldom needed."""

    def __init__(self, core: str) -> None:
        self._core = core

    def fullmatch(self, words: str) -> re.Match[str] | None:
        whole = f"{_BEFORE}(?:{self._core}){_AFTER}"
        return re.search(self._core, words) and re.fullmatch(whole, words)


_POSITIONS = (
    _Phrase(rf"{_NTH}(?: {_CHARACTER})?"),
    _Phrase(
        rf"(?:(?:{_CHARACTER} )?(?:at |in )?{_CHARACTER}(?: number| no)?|{_SHOW})"
        r" (?P<position>\d{1,6})"
    ),
)
_FROM_THE_END = _Phrase(
    rf"(?:(?:{_NTH} (?:to |from )?(?:the )?last)|(?P<penultimate>penultimate|last but 1)"
    rf"|last|final) {_CHARACTER}|(?P<back>\d{{1,6}})\w\w(?: {_CHARACTER})? from (?:the )?end"
)
_LETTER = _Phrase(
    rf"(?:an?|any|letter|ltr|another|nominate(?: the)?|{_SHOW}(?: the)?)"
    r" (?P<letter>[^\s']{1,8})(?:'s)?"
)
_PASS = _Phrase(
    "(?:(?:sorry|still|absolutely|totally|i'm|i've) )*"
    "(?:pass|nothing|none|skip|no (?:idea|clue|order|guess|go)|dunno|don't know|stumped|beats me"
    "|(?:not|haven't(?: got)?) (?:a clue|the foggiest|the faintest)|give up|n/a|withdraw|cancel)"
    "(?: (?:sorry|this (?:time|turn|month|one)|on|yet|at all|for now|i'm afraid|from me))*"
)
_QUESTIONS: dict[Question, _Phrase] = {
    "analysis": _Phrase(
        "(?:word (?:lengths? )?)?(?:analysis|break ?down)|analy[sz](?:e|ing|ed)|word lengths"
        "|how many words|number of words"
    ),
    "hint": _Phrase("category|hint"),
    "type": _Phrase("(?:clue )?type(?: of clue)?|(?:kind|sort) of clue"),
    "year": _Phrase("(?:(?:release|2nd|other|film's) )?year(?: of release)?|release date"),
}
_TWICE = re.compile(r"(?:both|2) years|years? (?:twice|x ?2)|2 ?x years?")
_ONLY_THANKS = re.compile(f"(?:please|thanks|thank you|ta|cheers|sorry){_AFTER}|")
_KEYWORDS = (
    "guess",
    "position",
    "letter",
    "character",
    "analysis",
    "category",
    "reveal",
    "breakdown",
)
_SHORT_KEYWORDS = ("pass", "type", "year", "yr", "show", "bc", "bce", "ad")


def simplified(text: str) -> str:
    """Small letters and digits, without the punctuation that changes nothing."""
    text = re.sub(r"(?<!\w)'|'(?!\w)", " ", re.sub("[’‘`]", "'", text.lower()))
    text = text.replace("opening ", "first ")
    return " ".join(in_digits(re.sub(r'["?!.:#()\[\]*_–—-]', " ", text).split()))


def requests_in(board: Board, hint: str, fragment: int, text: str) -> list[Order] | None:
    """The orders in one phrase, other than a guess. None if it is no such phrase."""
    words = simplified(text)
    if hint != "none" and _Phrase(re.escape(simplified(hint))).fullmatch(words):
        return [Ask(fragment, "hint", hint)]
    called = "category" if hint == "none" else hint
    for question, phrase in _QUESTIONS.items():
        if phrase.fullmatch(words):
            return [Ask(fragment, question, called if question == "hint" else "")]
    if _TWICE.fullmatch(words):
        return [Ask(fragment, "year"), Ask(fragment, "year")]
    if _PASS.fullmatch(words) or re.fullmatch(r"\?+|[-–—]+", text):
        return [Pass(fragment)]
    if found := _FROM_THE_END.fullmatch(words):
        back = int(found["position"] or found["back"] or (2 if found["penultimate"] else 1))
        length = board.fragment(fragment).length if 1 <= fragment <= len(board.fragments) else 0
        return [Position(fragment, max(0, length + 1 - back))]
    if found := next(filter(None, (phrase.fullmatch(words) for phrase in _POSITIONS)), None):
        # `The First` and `Show 4` could as well be titles.
        if board.variant.answers_are_years or re.search(
            rf"{_CHARACTER}|reveal|\d[snrt]", text.lower()
        ):
            return [Position(fragment, int(found["position"]))]
    # Without the spaces that punctuation left, so that `A.I.` is not `an I`.
    words = re.sub(r"\b(any \w)s\b", r"\1", words)
    if (found := _LETTER.fullmatch(words)) and is_letter(found["letter"]) and " " in text.strip():
        return [letter_order(fragment, found["letter"])]
    return None


def letter_order(fragment: int, letter: str) -> Letter:
    folded = without_accents(letter)
    return Letter(fragment, capital(folded) if is_letter(folded) else letter, folded)


def prices_add_up(text: str, orders: Sequence[Order]) -> bool:
    """Whether any special points that a text counts are what its orders cost.

    `2 SP on the year` may mean both years.
    """
    counted = re.findall(r"(?i)\b([123]|one|two|three) ?(?:sps?|special points?)\b", text)
    prices = [int(simplified(each)) for each in counted]
    costs = [SPECIAL_COSTS.get(each.question, 0) for each in orders if isinstance(each, Ask)]
    return sum(prices) == sum(costs) or set(prices) <= set(costs)


def is_only_thanks(text: str) -> bool:
    return _ONLY_THANKS.fullmatch(simplified(text)) is not None


def is_keyword(word: str, hint: str = "none") -> bool:
    """One of the words that orders are made of, even if it is misspelt."""
    if word in ("better", "latter", "later", "guest", "guests"):
        return False
    word = without_accents(word).lower()
    keywords = _KEYWORDS if hint == "none" else (*_KEYWORDS, hint)
    jumbled = any(sorted(word) == sorted(short) for short in _SHORT_KEYWORDS if len(short) > 3)
    return (
        jumbled or word in _SHORT_KEYWORDS or bool(get_close_matches(word[:30], keywords, 1, 0.8))
    )


def is_a_near_keyword(word: str) -> bool:
    """Such as `anlysis`, but not `letters`."""
    word = word.lower()
    is_exact = word.startswith((*_KEYWORDS, *_SHORT_KEYWORDS, "analys", "analyz"))
    return not is_exact and is_keyword(word)


def hints_at_an_order(text: str) -> bool:
    """Whether some words beside an order have a number or a request in them, or a `not`."""
    plain = re.sub(
        r"(?i)\bnew year|\b(?:a|my|just|wild|pure|total|complete|educated) guess\b"
        r"|\bthe year\b \w+",
        "",
        text,
    )
    if re.search(r"\d|^(?:not|before|after)\b(?! (?:\w+ )?sure)|\b(?:not|before|after)$", plain):
        return True
    return any(map(is_keyword, re.findall(r"[\w']+", plain.lower())[:40]))


def is_an_order_for_no_fragment(board: Board, text: str) -> bool:
    if len(text) > 120:
        return False
    year = board.variant.answers_are_years and re.search(r"(?<![\d/£$€-])\b1\d{3}\b", text)
    stated = re.search(
        r"(?i:^\W*(?:my )?guess(?::| is| at)|\bput me down\b|\bthe other(?: one)? is\b)"
        r"|\b(?:(?:go|going|plump) (?:for|with)|guess(?:ing)?|try|say|hazard"
        r"|(?:go|stab|punt) (?:at|on)) (?:the )?(?!I\b)[A-Z]",
        text,
    )
    asks = re.search(
        r"(?i)\b(?:analysis|breakdown|category|reveal|uncover|nominate|vowel|\d? ?sps?"
        r"|special points?|my specials?(?= on| for)|position \d+)\b"
        r"|\b(?:letter|an?) (?-i:[A-HJ-Z])\b(?![-'’])|\b(?:so|not|or) (?-i:[B-HJ-Z])\b(?![-'’.&])",
        text,
    )
    requests = requests_in(board, "none", 0, text) or ()
    special = board.variant.has_specials and re.search(
        r"\b(?:the|buy(?: me)? an?|points? on) (?:type|year)s?\b"
        r"|\b(?:type|year) (?:of|for|on) (?:the )?#?\d\b",
        text,
    )
    return bool(
        year or stated or special or asks or any(not isinstance(each, Pass) for each in requests)
    )


def has_a_titles_capitals(text: str) -> bool:
    """As in `Analyze This` or `Another Year`, which are also requests."""
    later = set(re.findall(r"(?<= )[A-Z][a-z]+", text)) - {"Please", "Thanks"}
    if re.search(r"\bany [A-Z]s\b", text):
        return False
    opens_a_title = re.match(r"(?:The|An?|Another|My|Any) ", text) and "Analysis" not in later
    if text == "Breakdown" or (later and opens_a_title):
        return True
    return not all(is_keyword(word.lower()) for word in later)


def is_a_garbled_request(text: str, hint: str) -> bool:
    """Nothing but the words of a request, or plainly the start of one, and yet not readable."""
    words = simplified(text).split()
    if re.match(r"(?:please )?(?:reveal|nominate|ask for|can i have|i'd like) ", " ".join(words)):
        return True
    if re.match(r"[Bb]uy a [a-z]|(?:cat|pos|anal)\.?(?: please| pls)?$", text):
        return True
    if re.match(r"(?:letter \w|[Ll]etter [A-Z]|[Pp]osition \d+)[.,;!…]", text):
        return True
    # A title has capitals after its first word, as in `The Scarlet Letter` or `Year One`.
    if any(word.istitle() and len(word) > 1 for word in text.split()[1:]):
        return False
    plain = {*_POLITE.split(), *_THANKS.split()}
    odd = [word for word in words if word not in plain and not is_keyword(word, hint)]
    if len(odd) == len([word for word in words if word not in plain]):
        return False
    return not odd or (len(odd) == 1 and (text.islower() or len(odd[0]) == 1))
