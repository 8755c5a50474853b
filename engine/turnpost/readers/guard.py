"""One guard for all games. Talk that hedges, retracts or supposes an order makes both a doubt."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from turnpost.core import limits, talk
from turnpost.core.errors import BadLine
from turnpost.core.instructions import instructs
from turnpost.core.text import excerpt
from turnpost.readers.lines import StandardForms
from turnpost.readers.readings import ReadLine

_WAY_OUT = (
    "Write only this turn's orders, in sequence, each whole on its own line, and with no conditions"
)
_MAY_CHANGE = "may change the orders above it."
_LONGEST_ORDER = 8
_POSTSCRIPT = re.compile(r"\W*(?:p?p\.? ?[sd]|(?:oh,? )?(?:and|also)|actually)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r", (?=\d+,\d)|,? \b(?:so|then|once|when|while|because) ")


@dataclass(frozen=True)
class _Piece:
    """A line's orders, or one sentence of its talk."""

    read: ReadLine
    sentence: str | None
    paragraph: int


def guard(
    paragraphs: Sequence[Sequence[ReadLine]],
    points_at: Callable[[str], bool],
    forms_in: StandardForms,
    turn: int,
) -> bool:
    """Marks the doubts. Returns whether something is taken back before any order is given."""
    pieces = [
        _Piece(read, sentence, number)
        for number, paragraph in enumerate(paragraphs)
        for read in paragraph
        for sentence in _pieces_of(read)
    ]
    orders = [piece for piece in pieces if piece.sentence is None]
    given, corrects = 0, False
    unclear: list[tuple[ReadLine, str]] = []
    for place, piece in enumerate(pieces):
        above, below = orders[:given], orders[given:]
        if piece.sentence is None:
            _follow_the_games_word(piece, above)
            given += 1
            continue
        sentence, is_pointed = piece.sentence, points_at(piece.sentence)
        takes_back = talk.takes_back(sentence, is_pointed)
        is_added = is_pointed and bool(above) and bool(_POSTSCRIPT.match(sentence))
        corrects = corrects or (takes_back and not above)
        comes_next = bool(above) and pieces[place - 1] is above[-1]
        close_by = comes_next and (
            above[-1].paragraph == piece.paragraph or sentence.lower().startswith("then ")
        )
        looks_ahead = bool(below) and sentence.endswith(":") and talk.supposes(sentence)
        looks_back = not looks_ahead and talk.is_an_afterthought(sentence, is_pointed, close_by)
        if above and (takes_back or looks_back):
            _unsettle(piece, above, _MAY_CHANGE)
        elif talk.withdraws(sentence):
            continue
        elif below and _introduces(piece, pieces[place + 1]) and talk.supposes(sentence):
            _unsettle(piece, below, "puts a condition on the orders below it, or supposes them.")
        elif above and below and talk.moves_on_in_time(sentence):
            _unsettle(piece, below, "may say that the orders below it are for a later turn.")
        elif orders and talk.sets_terms(sentence, turn):
            _unsettle(piece, orders, "may limit when the orders count.")
        elif is_added and talk.denies(sentence):
            _unsettle(piece, above, _MAY_CHANGE)
        elif (
            is_added
            or _exclaims_an_order(sentence, forms_in)
            or (is_pointed and not _is_plainly_talk(sentence, points_at))
        ):
            unclear.append((piece.read, sentence))
        elif above and instructs(sentence, is_pointed):
            _unsettle(piece, above, _MAY_CHANGE)
    # A line's first cause is the one shown, so a sentence that is clear by itself comes last.
    for read, sentence in sorted(unclear, key=lambda each: bool(forms_in(each[1]))):
        cause = f'may be meant as an order, but "{excerpt(sentence)}" is not understood.'
        read.doubt(BadLine(cause, _WAY_OUT))
    return corrects


def _exclaims_an_order(sentence: str, forms_in: StandardForms) -> bool:
    words = sentence.split()[-_LONGEST_ORDER:] if talk.only_exclaims(sentence) else []
    return any(forms_in(" ".join(words[start:])) for start in range(1, len(words)))


def _is_plainly_talk(sentence: str, points_at: Callable[[str], bool]) -> bool:
    """Each main clause that points at something in the game must be a statement."""
    main = re.sub(r"(?i)^(?:having|after|once|with|\w+ing) [^,]*, ", "", sentence)
    pointed = [clause for clause in _CLAUSE_END.split(main) if points_at(clause)]
    return talk.is_remark(sentence) and all(map(talk.is_a_statement, pointed or [main]))


def _pieces_of(read: ReadLine) -> Iterator[str | None]:
    line, understood = read.line, read.understood
    if read.kind in ("press", "heading") or line.aside or line.in_signature:
        return
    if read.kind == "order" and not (understood.orders or read.withdraws):
        return  # It was read with the line above.
    if understood.orders:
        yield from (*talk.sentences(understood.before), None, *talk.sentences(understood.after))
    else:
        yield from talk.sentences(line.text[: limits.ORDER_LINE_CHARACTERS])


def _introduces(piece: _Piece, following: _Piece) -> bool:
    if following.sentence is not None:
        return False
    return following.paragraph == piece.paragraph or not re.search(
        r"[.!?…)]$", piece.sentence or ""
    )


def _follow_the_games_word(piece: _Piece, above: list[_Piece]) -> None:
    """An order may unsettle others itself, as `But first, play controls` does."""
    reach = piece.read.understood.unsettles
    if above and reach != "nothing":
        _unsettle(piece, above if reach == "all above" else above[-1:], _MAY_CHANGE)


def _unsettle(piece: _Piece, orders: Sequence[_Piece], cause: str) -> None:
    piece.read.doubt(BadLine(cause, _WAY_OUT))
    for each in orders:
        each.read.doubt()
