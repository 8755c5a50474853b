"""Orders in running prose: `1936 for the first one, and could I have an E in 2 and 3?`

A sentence is searched for fragments and for what is wanted of them, and the two are paired.
Only the plainest words may stand between a pair, and nothing in the sentence may hedge it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from turnpost.core import talk
from turnpost.core.names import names_in
from turnpost.core.orders import Understood
from turnpost.core.table import Table
from turnpost.games.fragments.english import guessing, phrases, titles
from turnpost.games.fragments.english.addresses import NOUN, places_are_numbers
from turnpost.games.fragments.numbers import CARDINALS, MONTH, ORDINALS, in_digits, year_in
from turnpost.games.fragments.orders import Guess, Order, Pass, guess_of_year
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
_JOINING = frozenset(_JOINING_WORDS.split())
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
_CUE = (
    r"\b(?:is|be|are|it'?s|guess(?:ing)?(?: on| at)?|say|try|reckon|think|(?:go|going|plump"
    r"|down) (?:for|with))"
)
_CLAUSE_END = re.compile(r"[,;()]| [-–—] |\b(?:and|but|so|then|plus)\b")
_REPORTS = re.compile(
    r"\b(?:said|sent|guessed|tried|wrote|had|thought|nearly|almost|tempted|considered|were|wrong"
    r"|was going|before|than|between|since|last (?:time|turn|month|issue))\b|\bafter \W*$",
    re.IGNORECASE,
)
_OPENS_AN_ORDER = re.compile(
    r"\W*(?:(?:also|just|please|i'?ll|i) )*(?:guess (?:that|it|this)\W*$|uncover|reveal|nominate"
    r"|buy|ask for|(?:show|tell|give|get) me|same\b|ditto|likewise)",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\b(?:(?:i|we)(?:'?ll|'d| will| shall)|(?:can|could|may) (?:i|you)|let's|please|like|want|ask"
    r"|give|show|tell|reveal|nominate|request|buy|spend|use|take|try|guess\w*|say|reckon|think"
    r"|go(?:ing)? (?:for|with)|down for|be)\b"
)
_OBSERVES = re.compile(r"\b(?:already|thank(?:s| you) for|i (?:got|see|notice)|there(?:'s| is))\b")
_GIVES_A_REASON = frozenset(("because", "as", "since", "to", "which", "while", "lol", "cheers"))
_MARK = "\0"


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    text: str
    fragments: tuple[int, ...] = ()
    """Empty for what is wanted: a request, a year or a title."""
    is_a_name: bool = False
    """It may be a title, or just a word with a capital."""


class _Unclear(Exception):
    """It looks like an order, and cannot be read for certain."""


def read_prose(
    table: Table[Board], line: str, fragment: int | None = None
) -> Understood[Order] | None:
    """`fragment` is given if a label has named it. None unless every sentence is clear."""
    orders: list[Order] = []
    before: list[str] = []
    after: list[str] = []
    about: tuple[int, ...] = (fragment,) if fragment else ()
    try:
        for text in talk.sentences(line):
            sentence = _Sentence(table, text, about, {order.fragment for order in orders})
            found = list(sentence.orders())
            orders += found
            if not found and re.match(r"\W*\d\d? (?!is\b|was\b)[^\W\d]", text) and not fragment:
                raise _Unclear
            if not found:
                (after if orders else before).append(text)
            # `Number 2 looks Norman. I'll say 1066.`
            about = about if fragment else () if found else sentence.only_fragment()
    except _Unclear:
        return None
    if not phrases.prices_add_up(line, orders):
        return None
    if fragment and all(order.fragment != fragment for order in orders):
        return None  # What stood after its label would be lost.
    guessed = [order.fragment for order in orders if isinstance(order, Guess)]
    if len(guessed) > len(set(guessed)):
        return None  # A title may have been cut in two.
    goes = {order.fragment for order in orders if not isinstance(order, Pass)}
    orders = [order for order in orders if not (isinstance(order, Pass) and order.fragment in goes)]
    return (
        Understood(tuple(orders), before=" ".join(before), after=" ".join(after))
        if orders
        else None
    )


class _Sentence:
    def __init__(
        self, table: Table[Board], text: str, about: tuple[int, ...], ordered: set[int]
    ) -> None:
        """`ordered` are the fragments that earlier sentences have given an order for."""
        self._table = table
        self._board = board = table.state
        self._text = self._rest = text
        self._about = about
        self._ordered = ordered
        self._spans: list[_Span] = []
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
        self._spans.sort(key=lambda span: span.start)

    def only_fragment(self) -> tuple[int, ...]:
        named = [number for span in self._spans for number in span.fragments]
        return tuple(named) if len(named) == 1 else ()

    def orders(self) -> Iterator[Order]:
        pairs = self._pairs()
        is_hedged = talk.is_conditional(self._text) or talk.takes_back(self._text, False)
        is_hedged = is_hedged or talk.wavers(self._text)
        if pairs and (
            is_hedged or re.search(r"(?i)\bor\b(?! so| there)|(?:thing|all) but", self._rest)
        ):
            raise _Unclear
        is_garbled = any(map(phrases.is_a_near_keyword, re.findall(r"\w{5,}", self._rest)))
        if pairs and (
            is_garbled or re.search(rf"{_MARK} (?:on|for|in) the (?:other|rest)", self._rest)
        ):
            raise _Unclear
        # A clause that asks for something, in which nothing was found, must not be dropped.
        clauses = _CLAUSE_END.split(self._rest) if pairs else ()
        if any(_MARK not in each and self._may_be_an_order(each) for each in clauses):
            raise _Unclear
        for wanted, fragments in pairs:
            self._check_the_words_round(wanted)
            for number in fragments:
                yield from self._orders_for(wanted, number)
        if pairs and re.search(
            r"(?<!\w)\d\d?\b(?! (?!for|on|is|and|too|please|as)[a-z]{3})", self._rest
        ):
            raise _Unclear

    def _may_be_an_order(self, clause: str) -> bool:
        words = _words_of(clause)
        could_be_a_name = not (
            self._board.variant.answers_are_years
            or _JOINING.issuperset(words)
            or titles.is_talk(clause.strip())
            or talk.is_remark(clause.strip())
            or self._table.find_player(clause.strip(" .!"))
        )
        return bool(_OPENS_AN_ORDER.match(clause)) or (could_be_a_name and len(words) < 5)

    def _take(self, pattern: str, keep: bool = True) -> None:
        for found in re.finditer(pattern, self._rest, re.IGNORECASE):
            # In `The Scarlet Letter` and `Another Year`, the capital makes it part of a title.
            in_a_title = re.match("[A-Z][a-z]", found[0]) and re.search(
                r"\w $", self._text[: found.start()]
            )
            if not (in_a_title and not self._board.variant.answers_are_years):
                self._add(_Span(*found.span(), found[0]), keep)

    def _add(self, span: _Span, keep: bool = True) -> None:
        self._spans += [span] if keep else []
        self._rest = self._rest[: span.start] + _MARK * len(span.text) + self._rest[span.end :]

    def _take_fragments(self) -> None:
        open_numbers = [fragment.number for fragment in self._board.open]
        pattern = re.compile(rf"(?<![\w'’])(?:{_FRAGMENTS})(?![\w'’])", re.IGNORECASE)
        place = 0
        while found := pattern.search(self._rest, place):
            text, before = found[0], self._rest[: found.start()]
            # In `an E for 1, 2 an S`, the list ends before the number that opens the next order.
            if (
                re.match(rf" (?:is |an? )?{_MARK}", self._rest[found.end() :])
                and _MARK in before[-8:]
            ):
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
            if text[0].isdecimal() and not (is_introduced or before.rstrip().endswith(_MARK)):
                continue
            named = self._ordered.union(*(span.fragments for span in self._spans))
            numbers = tuple(_numbers_in(text.lower(), self._board, named))
            is_bare = not re.search(NOUN, text, re.IGNORECASE)
            following = re.match(r" ([a-z]+)", self._rest[place:])
            if text == "the last one" and re.search(r"(?i)\b(?:sps?|points?)\b", self._text):
                continue  # It may be the last special point.
            if is_bare and following and following[1] not in _JOINING and not text[0].isdecimal():
                continue  # `the first time`, `the last report`
            if numbers and (not is_bare or set(numbers) <= set(open_numbers)):
                self._add(_Span(found.start(), place, text, numbers))

    def _take_names(self) -> None:
        for found in re.finditer(_TITLE, self._rest):
            start, text = found.start(), found[0]
            first, _, others = text.partition(" ")
            if first == "So":
                continue  # It may or may not be the title's own.
            opens_the_sentence = not re.search(r"\w[^:]*$", self._text[:start])
            if (
                opens_the_sentence
                and first.lower() in _JOINING | {"passing"}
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
            if article := re.search(r"\bthe $", self._rest[:start]):
                start, text = article.start(), f"the {text}"
            is_a_word = (
                self._table.find_player(text) or titles.is_talk(text) or talk.is_greeting(text)
            )
            if not is_a_word and self._stands_as_a_guess(start, start + len(text)):
                self._add(_Span(start, start + len(text), text, is_a_name=True))

    def _stands_as_a_guess(self, start: int, end: int) -> bool:
        """A name must come after a word such as `is`, and be the last of its clause."""
        before, after = self._rest[:start].replace("’", "'"), self._rest[end:]
        if re.match(rf"(?: (?:please|again))? (?:for|on) {_MARK}", after):
            return re.search(rf"(?i)(?:^|[,;:]|\band|{_CUE})\W*$", before) is not None
        ends = re.match(
            r"(?: (?:please|again|then|lol|I think|surely))?(?:[.,;!?]| [-–—(]| and | but |$)",
            after,
        )
        return bool(ends and re.search(rf"(?i)(?:{_CUE}|{_MARK}[:,]?)\W*$", before))

    def _pairs(self) -> list[tuple[_Span, tuple[int, ...]]]:
        """Each thing that is wanted, with its fragments."""
        named = [span for span in self._spans if span.fragments]
        wanted = [span for span in self._spans if not span.fragments]
        if not named:
            sure = [span for span in wanted if self._is_asked_for(span)]
            if self._about and any(not span.is_a_name for span in wanted if span not in sure):
                raise _Unclear
            return [(span, self._about) for span in sure] if self._about else []
        pairs: dict[_Span, _Span] = {}
        for closely in (True, False):
            for span in (span for span in wanted if span not in pairs):
                ways = [self._reach(span, step, pairs, closely) for step in (-1, 1)]
                found = [way for way in ways if way]
                # Between two fragments, it goes with the one that has nothing else.
                found = [way for way in found if way not in pairs.values()] or found
                if len(found) == 1:
                    pairs[span] = found[0]
                elif not closely and (found or not span.is_a_name):
                    raise _Unclear
        if pairs and len(pairs) < len(wanted):
            raise _Unclear  # A name is left over, which may be a guess.
        for span in named:
            if span not in pairs.values():
                # `3 is robocod` may be a guess.
                is_said_to_be = re.match(rf" is (?!{titles.OPINION})", self._text[span.end :])
                may_guess = is_said_to_be and not self._board.variant.answers_are_years
                if may_guess or (pairs and not talk.is_a_statement(self._clause_of(span))):
                    raise _Unclear
        return [(span, pairs[span].fragments) for span in wanted if span in pairs]

    def _reach(
        self, span: _Span, step: int, pairs: dict[_Span, _Span], closely: bool
    ) -> _Span | None:
        """The fragments on one side, if only joining words and other wanted things come between."""
        place = self._spans.index(span)
        while 0 <= place + step < len(self._spans):
            one, other = self._spans[min(place, place + step) :][:2]
            gap = self._text[one.end : other.start].lower()
            words = set(_words_of(gap))
            if not words <= _JOINING | {"plus"} or (closely and _CLAUSE_END.search(gap)):
                return None
            place += step
            found = self._spans[place]
            if found.fragments:
                return found if step < 0 or self._leads_to(span, gap) else None
            if found.is_a_name and found not in pairs:
                return None
            # A neighbour that has gone the other way stands between.
            if found in pairs and (pairs[found].start > found.start) != (step > 0):
                return None
        return None

    def _leads_to(self, span: _Span, gap: str) -> bool:
        """`1966 for 2` does, and `1966, and for 2...` does not."""
        if span.is_a_name:
            return bool(
                re.search(r"\bfor\b" if span.start == 0 else r"\b(?:for|on)\b", gap)
            ) and not _CLAUSE_END.search(gap)
        return not _CLAUSE_END.search(gap) and bool(re.search(r"\w", gap) or span.text.isalpha())

    def _is_asked_for(self, span: _Span) -> bool:
        """With no fragment in the sentence, by the words just before it in its clause."""
        clause = _CLAUSE_END.split(self._rest[: span.start])[-1].rpartition(":")[2]
        words = _words_of(clause)
        if span.is_a_name or span.text[0] in "\"'‘":
            # `I am "Sam"` is a whole title.
            is_cued = bool(re.search(rf"(?i){_CUE}\W*$", clause)) if words else not span.is_a_name
            goes_on = re.match(r" (?!I\b)[A-Z]", self._text[span.end :])
            return _JOINING.issuperset(words) and is_cued and not goes_on
        return _JOINING.issuperset(words[-3:]) or span.text[-4:].isdecimal()

    def _clause_of(self, span: _Span) -> str:
        start = max((f.end() for f in _CLAUSE_END.finditer(self._rest, 0, span.start)), default=0)
        end = _CLAUSE_END.search(self._rest, span.end)
        return self._text[start : end.start() if end else None]

    def _check_the_words_round(self, span: _Span) -> None:
        start = max((f.end() for f in _CLAUSE_END.finditer(self._rest, 0, span.start)), default=0)
        end = _CLAUSE_END.search(self._rest, span.end)
        before = self._rest[start : span.start].rpartition(":")[2]
        after = self._rest[span.end : end.start() if end else None]
        # What follows the last fragment or wanted thing must not make a statement of it.
        tail = after.rpartition(_MARK)[2]
        is_a_statement = re.match(r" (?:was|is|isn|wasn|would|has|seems)\b(?! my| please)", tail)
        words = f"{before} {after}"
        if (
            is_a_statement
            or _REPORTS.search(before)
            or talk.denies(words)
            or names_in(before, self._table.players)
        ):
            raise _Unclear
        if not _is_a_request(before.partition(_MARK)[0], tail):
            raise _Unclear
        if talk.hedges(re.sub(r"\bbut\b", "", self._rest[start:].replace(_MARK, "x"))):
            raise _Unclear

    def _orders_for(self, span: _Span, number: int) -> list[Order]:
        board, text = self._board, span.text
        # `The clue is "I am your father"` is about the hidden words, and no guess at the answer.
        if (
            re.search(r"(?i)\bclue (?:\d+ )?(?:is|reads|says) $", self._text[: span.start])
            and text[0] == '"'
        ):
            raise _Unclear
        if re.search(r"(?:\.\.\.|…)\W*$", text):
            raise _Unclear  # Only the start of something.
        if span.is_a_name or (text[0] in "\"'‘" and len(text) > 3):
            return [guessing.name_guess(number, 0, text)]
        words = re.sub(r"(?i)^(pass|skip)p?ing$|^(year|type)s$", r"\1\2", text).replace("n°", "")
        words = re.sub(r"(?i)^(?:any|the) (\w)['’]?s$", r"\1", words)
        words = f"letter {words}" if len(words) == 1 else words
        if found := phrases.requests_in(board, house(self._table).hint, number, words):
            return found
        if board.variant.answers_are_years and (year := year_in(text)):
            return [guess_of_year(number, year)]
        raise _Unclear


def _words_of(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))


def _is_a_request(opening: str, ending: str) -> bool:
    """By the words round a pair. `It was a rotten year for all three of us` asks for nothing."""
    first, last = _words_of(opening), _words_of(ending)
    opening = opening.lower().replace("’", "'")
    asks = _ASKS.search(opening) is not None
    return (
        not _OBSERVES.search(opening)
        and (asks or _JOINING.issuperset(first))
        and (asks or _JOINING.issuperset(last) or last[0] in _GIVES_A_REASON)
    )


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
