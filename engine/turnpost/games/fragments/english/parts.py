"""What a player wrote for one fragment, read into orders."""

import re

from turnpost.core import talk
from turnpost.core.errors import Refusal
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.games.fragments.english import guessing, phrases, titles
from turnpost.games.fragments.english.addresses import (
    Manner,
    Part,
    may_address_another,
    outside_quotes,
)
from turnpost.games.fragments.names import is_letter
from turnpost.games.fragments.orders import Order, Pass
from turnpost.games.fragments.state import Board, house

_JOINTS = re.compile(r",? and |,? plus |,? then | ?[,+&] ?|(?<=\w\w)[.!?] | [-–—/] | (?=\()")
_PRICE = re.compile(
    r" ?[(\[]([123]) ?(?:sps?|points?)[)\]]|\b([123]) ?(?:sps?|(?:special )?points?)(?: (?=for "
    r"|on )|:? )"
    r"|(?<=[ ,])([123]) (?=on )| (?:for|[-=–]) ([123]) ?sps?\b",
    re.IGNORECASE,
)


class PartReader:
    def __init__(self, table: Table[Board], part: Part) -> None:
        self.warnings: list[str] = []
        self._table = table
        self._board = board = table.state
        self._part = part
        self._number = part.fragment
        self._hint = house(table).hint
        known = 1 <= part.fragment <= len(board.fragments)
        self._length = board.fragment(part.fragment).length if known else 0

    def read(self) -> list[Order] | None:
        """None if any of it cannot be read."""
        if self._part.stated_length not in (None, self._length) and self._length:
            self.warnings.append(
                f"the mask is of {self._part.stated_length} characters, but fragment "
                f"{self._number} has {self._length}. Check the number"
            )
        orders: list[Order] = []
        words = _without_prices(self._part.words, self._board.variant.has_specials)
        for clause in _split(re.compile(" ?; ?"), words):
            if orders and titles.is_talk(clause) and not self._requests(clause):
                if not self._take_as_a_remark(clause):
                    return None
                continue
            years = self._board.variant.answers_are_years
            found = self._among_years(clause) if years else self._among_names(clause)
            if found is None:
                return None
            orders += found
        return orders if orders and phrases.prices_add_up(self._part.words, orders) else None

    def _take_as_a_remark(self, words: str) -> bool:
        """False if they might change the order beside them."""
        if phrases.is_only_thanks(words):
            return True
        if talk.hedges(words) or talk.takes_back(words, False) or phrases.hints_at_an_order(words):
            return False
        self.warnings.append(f'"{excerpt(words)}" is taken as a remark')
        return True

    def _requests(self, text: str) -> list[Order] | None:
        if re.fullmatch('"[^"]{2,}"', text):
            return None
        return phrases.requests_in(self._board, self._hint, self._number, text)

    def _year_or_request(self, text: str) -> list[Order] | None:
        if is_letter(letter := guessing.without_thanks(text).strip("\"'‘’")):
            return [phrases.letter_order(self._number, letter)]
        if guess := guessing.year_guess(self._number, self._length, text):
            if text.isdecimal() and len(text) < 3:
                self.warnings.append(f"{text} is taken as the year AD {text}")
            return [guess]
        return self._requests(text)

    def _among_years(self, clause: str) -> list[Order] | None:
        if whole := self._year_or_request(clause):
            return whole
        if self._part.manner in (Manner.SENTENCE, Manner.MENTION):
            return None
        # `Great Fire of London 1666` and `1666 lol`.
        clause = re.sub(r"(?<=[^\W\d]{2}) (?=1\d{3}\W*$)|(?<=^1\d{3}) (?=\D*$)", ", ", clause)
        pieces = _split(_JOINTS, clause)
        orders: list[Order] = []
        for piece in pieces if len(pieces) > 1 else ():
            if found := self._year_or_request(piece.strip("()")):
                orders += found
            elif not self._take_as_a_remark(piece.strip("().")):
                return None
        return _without_idle_passes(orders) or None

    def _among_names(self, clause: str) -> list[Order] | None:
        if whole := self._requests(clause):
            if phrases.has_a_titles_capitals(clause):
                raise Refusal(
                    f'"{excerpt(clause)}" is unclear, as it could be a title or a request.',
                    "Put a title in quotes, and a request in small letters",
                )
            return whole
        pieces = [piece for piece in _split(_JOINTS, clause) if not phrases.is_only_thanks(piece)]
        found = [self._requests(piece) for piece in pieces]
        if not any(found):
            return self._name(clause)
        # Only quotes can show where a title ends.
        if all(f or re.search('"[.!?]?$', p) for p, f in zip(pieces, found, strict=True)):
            read = [f or self._name(piece) for piece, f in zip(pieces, found, strict=True)]
            taken = _without_idle_passes([order for orders in read for order in orders or ()])
            return taken if all(read) else None
        others = [piece for piece, orders in zip(pieces, found, strict=True) if not orders]
        if all(map(titles.is_talk, others)):
            taken = _without_idle_passes([order for orders in found for order in orders or ()])
            return taken if all(map(self._take_as_a_remark, others)) else None
        if found[0] or found[-1]:
            second = "a special" if self._board.variant.has_specials else "another order"
            raise Refusal(
                f'"{excerpt(clause)}" is unclear, as it could be one title, or a guess and '
                f"{second}.",
                "Put the title in quotes, or a semicolon between two orders",
            )
        return self._name(clause)

    def _name(self, text: str) -> list[Order] | None:
        lead = guessing.lead_in(text)
        if not lead and self._part.manner is Manner.SENTENCE:
            text = re.sub("^(?:is|must be|might be|has to be) ", "", text)
        typed = guessing.without_thanks(text[len(lead) :], keep=".!")
        title, remark = titles.without_remark(typed)
        if not guessing.is_stated(lead + title) and not self._could_be_a_title(title):
            return None
        if not re.fullmatch(r'"[^"]+"\W*', title):
            if re.search(r"\w{4}\. [a-z]|\b(?:no,|make it|hang on|no wait)", title):
                return None  # The title may end at a full stop, or be taken back.
            # After the word `guess` itself, even `no idea` is meant as one.
            is_exact = lead == "guess " and self._part.manner is Manner.NUMBER
            if not is_exact and (
                titles.is_talk(title)
                or titles.may_have_a_remark(title)
                or self._may_hold_an_order(title)
                # In `Gotta be Die Hard`, the capitals show that the title begins later.
                or titles.begins_with_talk(title)
            ):
                return None
            # `I think it's a western` describes a film, and names none.
            describes = self._part.manner is Manner.MENTION or re.match(
                r"(?:an?|some\w*|one) ", title
            )
            if lead and not re.search("(?i)guess|answer", lead) and title.islower() and describes:
                return None
            if titles.offers_a_choice(title):
                raise Refusal(
                    f'only one guess for a fragment, and "{excerpt(title)}" may be more than one.',
                    "If it is one title, put it in quotes",
                )
        is_bracketed = re.fullmatch(r"\([^()]*\)\W*", remark) and not talk.hedges(remark)
        if is_bracketed and not re.search(r"\d{3}|maybe|perhaps|possibly", remark):
            is_a_request = any(map(phrases.is_keyword, re.findall(r"\w+", remark.lower())))
            return (
                None
                if is_a_request
                else [guessing.name_guess(self._number, self._length, lead + title)]
            )
        if re.search(r"[^.!?(] (?!I\b)[A-Z]", remark) and not talk.is_remark(remark):
            return None
        if remark and not self._take_as_a_remark(remark.strip("().")):
            return None
        if not lead and self._part.manner is not Manner.LABEL:
            self.warnings.append(f'"{excerpt(title)}" is taken as a guess at {self._number}')
        return [guessing.name_guess(self._number, self._length, lead + title if remark else text)]

    def _may_hold_an_order(self, title: str) -> bool:
        """As `Alien, 2 Jaws` and `throw us an N` may."""
        ending = " ".join(title.split()[-2:])
        asks = title.count(" ") > 1 and ending.split()[0].islower() and self._requests(ending)
        return bool(asks) or may_address_another(self._board, self._number, title)

    def _could_be_a_title(self, text: str) -> bool:
        if not any(character.isalnum() for character in text) or "**" in text:
            return False
        if phrases.is_a_garbled_request(text, self._hint):
            return False
        match self._part.manner:
            case Manner.LABEL:
                return True
            case Manner.UNDER_MASK:
                return not (is_sign_off(self._table, text) or _is_a_sentence(text))
            case Manner.MENTION:
                return False
        return not text[0].islower()


def is_sign_off(table: Table[Board], text: str) -> bool:
    return talk.is_greeting(text) or table.find_player(text.strip("-. ")) is not None


def _is_a_sentence(text: str) -> bool:
    """`This one is hard` is a remark, where `The Third Man` is a title."""
    first, *rest = text.split()
    return first[0].isupper() and len(rest) > 1 and all(w.islower() or w == "I" for w in rest)


def _without_prices(text: str, has_specials: bool) -> str:
    """`year (1 SP)` is just `year`."""
    if not (
        has_specials and re.search(r"(?i)\b\d ?sps?\b|\d (?:special )?points?[)\]]|special p", text)
    ):
        return text
    pieces = text.split('"')
    return '"'.join(piece if n % 2 else _PRICE.sub("", piece) for n, piece in enumerate(pieces))


def _without_idle_passes(orders: list[Order]) -> list[Order]:
    """In `no idea, so an analysis please`, only the analysis is meant."""
    return [order for order in orders if not isinstance(order, Pass)] or orders[:1]


def _split(joints: re.Pattern[str], text: str) -> list[str]:
    """At each joint that is not inside quotes."""
    pieces, start = [], 0
    for joint in joints.finditer(outside_quotes(text)):
        pieces.append(text[start : joint.start()])
        start = joint.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]
