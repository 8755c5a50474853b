"""Orders in running prose: `1936 for the first one, and could I have an E in 2 and 3?`

A sentence is searched for fragments and for what is wanted of them, and the two are paired.
Only the plainest words may stand between a pair, and nothing in the sentence may hedge it.
"""

import re
from collections.abc import Iterator

from turnpost.core import talk
from turnpost.core.names import names_in
from turnpost.core.orders import Understood
from turnpost.core.table import Table
from turnpost.games.fragments.english import guessing, phrases, titles
from turnpost.games.fragments.english.spans import CUE, JOINING, MARK, Span, SpanFinder
from turnpost.games.fragments.numbers import year_in
from turnpost.games.fragments.orders import Guess, Order, Pass, guess_of_year
from turnpost.games.fragments.state import Board, house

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
        found = SpanFinder(table, text, ordered)
        self._table = table
        self._board = table.state
        self._text = text
        self._about = about
        self._spans, self._rest = found.spans, found.rest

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
            is_garbled or re.search(rf"{MARK} (?:on|for|in) the (?:other|rest)", self._rest)
        ):
            raise _Unclear
        # A clause that asks for something, in which nothing was found, must not be dropped.
        clauses = _CLAUSE_END.split(self._rest) if pairs else ()
        if any(MARK not in each and self._may_be_an_order(each) for each in clauses):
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
            or JOINING.issuperset(words)
            or titles.is_talk(clause.strip())
            or talk.is_remark(clause.strip())
            or self._table.find_player(clause.strip(" .!"))
        )
        return bool(_OPENS_AN_ORDER.match(clause)) or (could_be_a_name and len(words) < 5)

    def _pairs(self) -> list[tuple[Span, tuple[int, ...]]]:
        """Each thing that is wanted, with its fragments."""
        named = [span for span in self._spans if span.fragments]
        wanted = [span for span in self._spans if not span.fragments]
        if not named:
            sure = [span for span in wanted if self._is_asked_for(span)]
            if self._about and any(not span.is_a_name for span in wanted if span not in sure):
                raise _Unclear
            return [(span, self._about) for span in sure] if self._about else []
        pairs: dict[Span, Span] = {}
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

    def _reach(self, span: Span, step: int, pairs: dict[Span, Span], closely: bool) -> Span | None:
        """The fragments on one side, if only joining words and other wanted things come between."""
        place = self._spans.index(span)
        while 0 <= place + step < len(self._spans):
            one, other = self._spans[min(place, place + step) :][:2]
            gap = self._text[one.end : other.start].lower()
            words = set(_words_of(gap))
            if not words <= JOINING | {"plus"} or (closely and _CLAUSE_END.search(gap)):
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

    def _leads_to(self, span: Span, gap: str) -> bool:
        """`1966 for 2` does, and `1966, and for 2...` does not."""
        if span.is_a_name:
            return bool(
                re.search(r"\bfor\b" if span.start == 0 else r"\b(?:for|on)\b", gap)
            ) and not _CLAUSE_END.search(gap)
        return not _CLAUSE_END.search(gap) and bool(re.search(r"\w", gap) or span.text.isalpha())

    def _is_asked_for(self, span: Span) -> bool:
        """With no fragment in the sentence, by the words just before it in its clause."""
        clause = _CLAUSE_END.split(self._rest[: span.start])[-1].rpartition(":")[2]
        words = _words_of(clause)
        if span.is_a_name or span.text[0] in "\"'‘":
            # `I am "Sam"` is a whole title.
            is_cued = bool(re.search(rf"(?i){CUE}\W*$", clause)) if words else not span.is_a_name
            goes_on = re.match(r" (?!I\b)[A-Z]", self._text[span.end :])
            return JOINING.issuperset(words) and is_cued and not goes_on
        return JOINING.issuperset(words[-3:]) or span.text[-4:].isdecimal()

    def _clause_of(self, span: Span) -> str:
        start = max((f.end() for f in _CLAUSE_END.finditer(self._rest, 0, span.start)), default=0)
        end = _CLAUSE_END.search(self._rest, span.end)
        return self._text[start : end.start() if end else None]

    def _check_the_words_round(self, span: Span) -> None:
        start = max((f.end() for f in _CLAUSE_END.finditer(self._rest, 0, span.start)), default=0)
        end = _CLAUSE_END.search(self._rest, span.end)
        before = self._rest[start : span.start].rpartition(":")[2]
        after = self._rest[span.end : end.start() if end else None]
        # What follows the last fragment or wanted thing must not make a statement of it.
        tail = after.rpartition(MARK)[2]
        is_a_statement = re.match(r" (?:was|is|isn|wasn|would|has|seems)\b(?! my| please)", tail)
        words = f"{before} {after}"
        if (
            is_a_statement
            or _REPORTS.search(before)
            or talk.denies(words)
            or names_in(before, self._table.players)
        ):
            raise _Unclear
        if not _is_a_request(before.partition(MARK)[0], tail):
            raise _Unclear
        if talk.hedges(re.sub(r"\bbut\b", "", self._rest[start:].replace(MARK, "x"))):
            raise _Unclear

    def _orders_for(self, span: Span, number: int) -> list[Order]:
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
        and (asks or JOINING.issuperset(first))
        and (asks or JOINING.issuperset(last) or last[0] in _GIVES_A_REASON)
    )
