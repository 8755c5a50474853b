"""One line of a player's text: find its fragments, read each part, or say why not."""

import re
from collections.abc import Sequence
from contextlib import suppress

from turnpost.core.errors import BadLine, Refusal
from turnpost.core.limits import ORDER_LINE_CHARACTERS
from turnpost.core.orders import Line, Understood
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.games.fragments.english import addresses, guessing, phrases
from turnpost.games.fragments.english.addresses import Manner, Part
from turnpost.games.fragments.english.parts import PartReader, is_sign_off
from turnpost.games.fragments.orders import Guess, Order, standard_form
from turnpost.games.fragments.state import HIDDEN, Board

# Room for the longest mask and the longest guess. No pattern ever sees more than this.
_PLAIN = str.maketrans("“”„«»０１２３４５６７８９）：", '"""""0123456789):')
# What a report prints under a mask, which a player may copy along with it.
_FROM_A_REPORT = re.compile(
    r"(?:Now|New, and) worth \d|Solved (?:earlier )?by |Wrong: |No .{1,40} is left hidden"
)
_REST_OF_A_MASK = re.compile(r"(?:\S{5} )*\S{1,5}(?: \(\d+\))?")


def read_line(table: Table[Board], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    understood = _read(table, line, above)
    if understood is None:
        return None
    orders = tuple(_unmistakable(table, order) for order in understood.orders)
    for order in orders:
        _refuse_guess_at_known_answer(table, order)
    return Understood(orders, understood.warnings)


def _read(table: Table[Board], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    text = line[:ORDER_LINE_CHARACTERS].translate(_PLAIN)
    parts = _addressed(table.state, text, _heading(table.state, above))
    if len(line) > ORDER_LINE_CHARACTERS and parts:
        raise Refusal(f"a line with an order may have {ORDER_LINE_CHARACTERS:,} characters at most")
    orders: list[Order] = []
    warnings: list[str] = []
    for part in parts:
        if not part.words.strip(" -–—?._"):
            continue
        reader = PartReader(table, part)
        found = reader.read()
        if found is None:
            if len(parts) == 1 and _may_be_talk(table.state, part, text):
                return _left_unread(
                    part.manner is Manner.UNDER_MASK and not is_sign_off(table, text)
                )
            raise BadLine(
                _cannot_be_read(
                    table, part.fragment, text if part.manner is Manner.MENTION else part.words
                )
            )
        orders += found
        warnings += reader.warnings
    if orders:
        return Understood(tuple(orders), tuple(warnings))
    return _left_unread(not parts and phrases.is_an_order_for_no_fragment(table.state, text))


def _left_unread(suspicious: bool) -> Understood[Order] | None:
    warning = "it was not read. If it is an order, send it again after its fragment's number"
    return Understood((), (warning,)) if suspicious else None


def _addressed(board: Board, line: str, heading: int | None) -> list[Part]:
    if _FROM_A_REPORT.match(line):
        return []
    if parts := addresses.parts_of(board, line):
        # Under a mask, `14 October 1066` and `12 Angry Men` are answers.
        if not (heading and parts[0].manner is Manner.NUMBER and not _has_keyword(parts[0].words)):
            return parts
    greeting, rest = addresses.after_a_greeting(line)
    if rest and (parts := addresses.parts_of(board, rest)):
        if phrases.hints_at_an_order(re.sub(r"(?i)(turn|round) \d+|guess\w*", "", greeting)):
            raise Refusal(f'"{excerpt(greeting)}" cannot be read.', "Give each order its own line")
        return parts
    mentions = addresses.mentions_in(line)
    if heading and not re.search(r"(?i)#\d|(fragment|number|clue) \d", line):
        return [Part(heading, line.lstrip("-–—•: "), Manner.UNDER_MASK)]
    return mentions


def _heading(board: Board, above: Sequence[Line]) -> int | None:
    """The fragment that the lines above name, if they do no more than that."""
    for line in reversed(above):
        text = line.text[:ORDER_LINE_CHARACTERS].translate(_PLAIN)
        try:
            parts = addresses.parts_of(board, text)
        except Refusal:
            return None
        if parts:
            fragment, words, manner, _ = parts[-1]
            names_it = not words or (_REST_OF_A_MASK.fullmatch(words) and HIDDEN in words)
            return fragment if names_it and manner is not Manner.NUMBER else None
        if not (_FROM_A_REPORT.match(text) or (line.quoted and _REST_OF_A_MASK.fullmatch(text))):
            return None
    return None


def _has_keyword(words: str) -> bool:
    return phrases.is_keyword(words.partition(" ")[0].lower()) and not words.lower().startswith(
        ("bc", "ad")
    )


def _may_be_talk(board: Board, part: Part, line: str) -> bool:
    """Such a line is listed as unread. Any other that cannot be read refuses the orders."""
    if part.manner in (Manner.LABEL, Manner.SENTENCE):
        return False
    if not any(fragment.number == part.fragment for fragment in board.open):
        return True
    if part.manner is Manner.NUMBER and len(part.words.split()) <= 2:
        return False
    if part.manner is Manner.MENTION and not board.variant.answers_are_years:
        # `Spartacus for number 1` may well be a guess.
        if re.search(r"(?i)\bfor \D{0,12}\d+\W*$", line) and not re.match("(?i)thank", line):
            return False
    return not phrases.hints_at_an_order(part.words)


def _cannot_be_read(table: Table[Board], number: int, words: str) -> str:
    guess = "YEAR" if table.state.variant.answers_are_years else "NAME"
    return (
        f'is addressed to a fragment but cannot be read: "{excerpt(words)}". Write it as '
        f"`{number} guess {guess}`, `{number} position 8`, `{number} letter C`, "
        f"`{number} analysis` or `{number} pass`"
    )


def _unmistakable(table: Table[Board], order: Order) -> Order:
    """A guess goes into quotes if its standard form would otherwise read as something else."""
    if isinstance(order, Guess) and not table.state.variant.answers_are_years:
        with suppress(Refusal):
            again = _read(table, standard_form(order), ())
            if again and again.orders == (order,):
                return order
        return guessing.in_quotes(order)
    return order


def _refuse_guess_at_known_answer(table: Table[Board], order: Order) -> None:
    exposed = [fragment.number for fragment in table.state.open if fragment.posed in table.exposed]
    if isinstance(order, Guess) and order.fragment in exposed:
        raise Refusal(
            f"a voided turn opened fragment {order.fragment}, so it takes no new guess.",
            "Leave it out; a guess that is on file stands",
        )
