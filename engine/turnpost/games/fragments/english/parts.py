"""What a player wrote for one fragment, read into orders."""

import re

from turnpost.core.errors import Refusal
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.games.fragments.english import guessing, phrases
from turnpost.games.fragments.english.addresses import Manner, Part, outside_quotes
from turnpost.games.fragments.names import is_letter
from turnpost.games.fragments.orders import Order
from turnpost.games.fragments.state import Board, house

_JOINTS = re.compile(r",? and |,? plus |,? then | ?[,+&] ?|(?<=\w\w)[.!?] | [-–—/] | (?=\()")
_PRICE = re.compile(r" ?\([123] ?(?:sp|points?)\)|\b[123] ?sp (?=for |on )", re.IGNORECASE)
_CHATTY = re.compile(r"^I[ ']|^[a-z]\S* \S+ |\w or \w| .* .*\?$")
_SIGN_OFF = re.compile(
    r"(?:many |kind |best |warm |all the )?(?:thanks|thank you|regards|cheers|wishes|best|yours"
    r"|sent from|bye|see you|ttfn|ps|p\.s)\b.*",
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
        for clause in _split(re.compile(" ?; ?"), _without_prices(self._part.words)):
            if orders and phrases.is_only_thanks(clause):
                continue
            years = self._board.variant.answers_are_years
            found = self._among_years(clause) if years else self._among_names(clause)
            if found is None:
                return None
            orders += found
        return orders or None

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
        # `Great Fire of London 1666` and `1666 lol`.
        clause = re.sub(r"(?<=[^\W\d]{2}) (?=1\d{3}\W*$)|(?<=^1\d{3}) (?=\D*$)", ", ", clause)
        pieces = _split(_JOINTS, clause)
        orders: list[Order] = []
        for piece in pieces if len(pieces) > 1 else ():
            if found := self._year_or_request(piece.strip("()")):
                orders += found
            elif phrases.hints_at_an_order(piece.strip("().")):
                return None
            elif not phrases.is_only_thanks(piece):
                self.warnings.append(f'"{excerpt(piece)}" is taken as a remark')
        return orders or None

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
            return [order for orders in read for order in orders or ()] if all(read) else None
        if found[0] or found[-1]:
            second = "a special" if self._board.variant.has_specials else "another order"
            raise Refusal(
                f'"{excerpt(clause)}" is unclear, as it could be one title, or a guess and '
                f"{second}.",
                "Put the title in quotes, or a semicolon between two orders",
            )
        return self._name(clause)

    def _name(self, text: str) -> list[Order] | None:
        if not guessing.is_stated(text):
            if self._part.manner is Manner.SENTENCE:
                text = re.sub("^(?:is|must be|might be) ", "", text)
            if not self._could_be_a_title(text):
                return None
            if self._part.manner is not Manner.LABEL or _CHATTY.search(text):
                self.warnings.append(f'"{excerpt(text)}" is taken as a guess at {self._number}')
        return [guessing.name_guess(self._number, self._length, text)]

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
    return bool(_SIGN_OFF.fullmatch(text) or table.find_player(text.strip("-. ")))


def _is_a_sentence(text: str) -> bool:
    """`This one is hard` is a remark, where `The Third Man` is a title."""
    first, *rest = text.split()
    return first[0].isupper() and len(rest) > 1 and all(w.islower() or w == "I" for w in rest)


def _without_prices(text: str) -> str:
    """`year (1 SP)` is just `year`."""
    pieces = text.split('"')
    return '"'.join(piece if n % 2 else _PRICE.sub("", piece) for n, piece in enumerate(pieces))


def _split(joints: re.Pattern[str], text: str) -> list[str]:
    """At each joint that is not inside quotes."""
    pieces, start = [], 0
    for joint in joints.finditer(outside_quotes(text)):
        pieces.append(text[start : joint.start()])
        start = joint.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]
