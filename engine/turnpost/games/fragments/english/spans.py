"""The stretches of a sentence that name fragments, or something that is wanted of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from turnpost.core import talk
from turnpost.core.table import Table
from turnpost.games.fragments.english import titles
from turnpost.games.fragments.english.addresses import NOUN, places_are_numbers
from turnpost.games.fragments.numbers import CARDINALS, MONTH, ORDINALS, in_digits
from turnpost.games.fragments.state import Board, house

_JOINING_WORDS = """
    a about again already also am an and another answer answers any are as ask asking aswell at be
    being believe bet both buy by can certain certainly choose chuck clearly could definitely do
    down each fairly film for from get give go going gonna good got gotta guess guesses guessing has
    have hazard hence how i i'd i'll i'm id ill im in is it it's its just kindly know let let's lets
    like looks love may maybe me might much must my need nominate now obviously of offer ok okay on
    one only order orders perhaps pick please pls plump pretty probably propose punt put quite
    reckon request requesting reveal revealed right say see seems send shall should show shown
    simply so sp special specials spend sps stab stick submit suggest sure surely suspect ta take
    tell thanks that that's the then therefore think this thx time to told too try trying turn
    uncover us use venture very want was we well what what's will wish with would year you
"""
JOINING = frozenset(_JOINING_WORDS.split())
_PLACES = "|".join(word for word, value in ORDINALS.items() if 0 < value <= 20)
_COUNTS = "|".join(word for word, value in CARDINALS.items() if 0 < value <= 20)
_CHARACTER = "(?:letter|character|char|position|pos|square|spot)"
_REQUEST = (
    rf"(?:(?:twenty|thirty|forty|fifty)[ -])?(?:\d+(?:st|nd|rd|th)|{_PLACES}|thirtieth|fortieth"
    rf"|(?:second[ -](?:to[ -])?)?last|final|penultimate|opening) {_CHARACTER}"
    rf"|(?:{_CHARACTER} (?:at|in) )?{_CHARACTER} (?:number |no\.? ?|n° ?)?(?:\d+|{_COUNTS})"
    r"|(?:letter|an?) [\"'‘]? ?(?-i:[A-Z])(?: ?[\"'’])?(?![\w'’])"
    r"|letter [\"'‘]?[a-z][\"'’]?(?![\w'’])"
    r"|(?:any|(?<=me )the) (?-i:[A-Z]['’]?s)(?![\w'’])(?! (?-i:[A-Z]))|any [b-hj-tv-z]['’]?s\b"
    r"|an? [b-hj-z](?![\w'’])|(?<![\w'’.])(?-i:[B-HJ-Z])(?= (?:for|on|in) )"
    r"|(?:word(?:[ -]lengths?)? )?(?:analysis|breakdown)|analy[sz](?:e|ing|ed)|word lengths"
    r"|category"
    r"|pass(?:ing)?|skip(?:ping)?|nothing(?! [a-z]+s\b)|dunno|no (?:idea|clue|order|guess)"
    r"|not a clue"
)
_SPECIAL = (
    r"both years|(?<!this )(?<!last )(?<!next )(?<!new )years?(?! ago| old)"
    r"|(?:clue )?types?(?: of clue)?"
)
_YEAR = (
    rf"(?:\d\d?(?:st|nd|rd|th)? {MONTH},? |{MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?)?"
    r"(?:(?:a\.?d\.? ?)?\d{3,4}(?: ?(?:b\.?c\.?e?|a\.?d|ce))?|a\.?d\.? ?\d\d?|\d\d? ?"
    r"(?:b\.?c\.?e?|a\.?d))"
)
_ONE = rf"(?:(?:the )?{NOUN} ?#? ?|# ?)?\d\d?(?!\d|[.:/]\d| {MONTH})|{NOUN} (?:{_COUNTS})"
_BY_PLACE = rf"the (?-i:{_PLACES}|last)(?: one| {NOUN})?"
_RANGE = rf"{NOUN} (\d\d?) (?:through|thru) (\d\d?)"
# If another line has spoken of one of them, the two orders clash and are asked about.
_THE_OTHERS = rf"the (?:other|remaining) ({_COUNTS}|\d)(?: {NOUN})?|the (?:others|rest(?! of))"
_ALL = (
    rf"(?:all|each)(?: of)?(?: the)? (?:(?:{_COUNTS}|\d)(?: {NOUN})?|them|{NOUN})|all(?= ?\W|$)"
    r"|(?<=of )each(?=,? pl|\W*$)"
    rf"|everything|every {NOUN}|each one"
)
_FRAGMENTS = (
    rf"{_RANGE}|{_THE_OTHERS}"
    rf"|(?:{_ONE}|{_BY_PLACE})(?:(?:,? and |, ?| ?& ?)(?:{_ONE}|{_BY_PLACE}))*|{_ALL}"
)
_CAPITAL = r"(?!I\b)(?:(?:[DM]r|Mrs|St)\. )?[A-ZÀ-Þ][\w'’-]*"
_SMALL = "a|an|the|and|of|in|on|at|to|for|with|from|over|by|&"
_TITLE = rf"{_CAPITAL}(?:[,:]? (?:(?:{_SMALL}) )*(?:{_CAPITAL}|\d+(?=[ ,.!?]|$)))*"
_IN_QUOTES = r"\"[^\"]{2,}\"|(?<!\w)['‘][^'‘’].*?['’](?!\w)"
CUE = (
    r"\b(?:is|be|are|it'?s|guess(?:ing)?(?: on| at)?|say|try|reckon|think|(?:go|going|plump"
    r"|down) (?:for|with))"
)
MARK = "\0"


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str
    fragments: tuple[int, ...] = ()
    """Empty for what is wanted: a request, a year or a title."""
    is_a_name: bool = False
    """It may be a title, or just a word with a capital."""


class SpanFinder:
    def __init__(self, table: Table[Board], text: str, ordered: set[int]) -> None:
        """`ordered` are the fragments that earlier sentences have given an order for."""
        self._table = table
        self._board = board = table.state
        self._text = text
        self.rest = text
        """The sentence, with `MARK` over each character that a span has taken."""
        self._ordered = ordered
        self.spans: list[Span] = []
        years, hint = board.variant.answers_are_years, re.escape(house(table).hint)
        self._take(
            r"\b(?:\d|one|two|three) ?(?:sps?|(?:special |spare )?(?:points?|pts?))\b", keep=False
        )
        if not years:
            self._take(_IN_QUOTES)
        special = f"|{_SPECIAL}" if board.variant.has_specials else ""
        self._take(rf"(?<!\w)(?:{_REQUEST}{special}{'' if hint == 'none' else '|' + hint})(?!\w)")
        if years:
            self._take(rf"(?<![\w£$'’])(?:{_YEAR})(?![\w'’])")
        self._take_fragments()
        if not years:
            self._take_names()
        self.spans.sort(key=lambda span: span.start)

    def _take(self, pattern: str, keep: bool = True) -> None:
        for found in re.finditer(pattern, self.rest, re.IGNORECASE):
            # In `The Scarlet Letter` and `Another Year`, the capital makes it part of a title.
            in_a_title = re.match("[A-Z][a-z]", found[0]) and re.search(
                r"\w $", self._text[: found.start()]
            )
            if not (in_a_title and not self._board.variant.answers_are_years):
                self._add(Span(*found.span(), found[0]), keep)

    def _add(self, span: Span, keep: bool = True) -> None:
        self.spans += [span] if keep else []
        self.rest = self.rest[: span.start] + MARK * len(span.text) + self.rest[span.end :]

    def _take_fragments(self) -> None:
        open_numbers = [fragment.number for fragment in self._board.open]
        pattern = re.compile(rf"(?<![\w'’])(?:{_FRAGMENTS})(?![\w'’])", re.IGNORECASE)
        place = 0
        while found := pattern.search(self.rest, place):
            text, before = found[0], self.rest[: found.start()]
            # In `an E for 1, 2 an S`, the list ends before the number that opens the next order.
            if re.match(rf" (?:is |an? )?{MARK}", self.rest[found.end() :]) and MARK in before[-8:]:
                text = (
                    re.sub(r"(?:,? and|,) ?[^,]*?\d+$", "", text)
                    if re.search(r"\d\D+\d", text)
                    else text
                )
            place = found.start() + len(text)
            is_introduced = re.search(
                r"(?i)(?:^|[,;:.(]|\b(?:for|on|of|in|to|at|by|from|is|and|so|then|but|re|just|are|both|think|reckon|believe|that))\W*$",
                before,
            )
            if text[0].isdecimal() and not (is_introduced or before.rstrip().endswith(MARK)):
                continue
            named = self._ordered.union(*(span.fragments for span in self.spans))
            numbers = tuple(_numbers_in(text.lower(), self._board, named))
            is_bare = not re.search(NOUN, text, re.IGNORECASE)
            following = re.match(r" ([a-z]+)", self.rest[place:])
            if text == "the last one" and re.search(r"(?i)\b(?:sps?|points?)\b", self._text):
                continue  # It may be the last special point.
            if is_bare and following and following[1] not in JOINING and not text[0].isdecimal():
                continue  # `the first time`, `the last report`
            if numbers and (not is_bare or set(numbers) <= set(open_numbers)):
                self._add(Span(found.start(), place, text, numbers))

    def _take_names(self) -> None:
        for found in re.finditer(_TITLE, self.rest):
            start, text = found.start(), found[0]
            first, _, others = text.partition(" ")
            if first == "So":
                continue  # It may or may not be the title's own.
            opens_the_sentence = not re.search(r"\w[^:]*$", self._text[:start])
            if (
                opens_the_sentence
                and first.lower() in JOINING | {"passing"}
                and not others[:1].isupper()
            ):
                name = re.search(_TITLE, others)
                if name is None:
                    continue
                start, text = start + len(first) + 1 + name.start(), name[0]
            elif opens_the_sentence and first in (
                "Try",
                "Guessing",
                "Probably",
                "Perhaps",
                "Also",
                "Surely",
            ):
                start, text = start + len(first) + 1, others
            if article := re.search(r"\bthe $", self.rest[:start]):
                start, text = article.start(), f"the {text}"
            is_a_word = (
                self._table.find_player(text) or titles.is_talk(text) or talk.is_greeting(text)
            )
            if not is_a_word and self._stands_as_a_guess(start, start + len(text)):
                self._add(Span(start, start + len(text), text, is_a_name=True))

    def _stands_as_a_guess(self, start: int, end: int) -> bool:
        """A name must come after a word such as `is`, and be the last of its clause."""
        before, after = self.rest[:start].replace("’", "'"), self.rest[end:]
        if re.match(rf"(?: (?:please|again))? (?:for|on) {MARK}", after):
            return re.search(rf"(?i)(?:^|[,;:]|\band|{CUE})\W*$", before) is not None
        ends = re.match(
            r"(?: (?:please|again|then|lol|I think|surely))?(?:[.,;!?]| [-–—(]| and | but |$)",
            after,
        )
        return bool(ends and re.search(rf"(?i)(?:{CUE}|{MARK}[:,]?)\W*$", before))


def _numbers_in(text: str, board: Board, named: set[int]) -> Iterator[int]:
    open_numbers = [fragment.number for fragment in board.open]
    if found := re.fullmatch(_RANGE, text):
        yield from range(int(found[1]), int(found[2]) + 1)
        return
    if found := re.fullmatch(_THE_OTHERS, text):
        others = [number for number in open_numbers if number not in named]
        is_their_count = not found[1] or int(CARDINALS.get(found[1], found[1])) == len(others)
        yield from others if named and is_their_count else ()
        return
    if text == "each" or re.fullmatch(_ALL, text):
        count = next((int(word) for word in in_digits(text.split()) if word.isdecimal()), None)
        count = None if text == "each one" else count
        yield from open_numbers if count in (None, len(open_numbers)) else ()
        return
    for word in re.findall(r"\d+|[a-z]+", re.sub(rf"({_PLACES}|last) one\b", r"\1", text)):
        if word.isdecimal() or word in CARDINALS:
            yield int(word) if word.isdecimal() else CARDINALS[word]
        elif word == "last" and open_numbers:
            yield open_numbers[-1]
        elif word in ORDINALS and places_are_numbers(board):
            yield ORDINALS[word]
