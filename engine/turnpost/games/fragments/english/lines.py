"""One line of a player's text: find its fragments, read each part, or say why not."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from turnpost.core import contacts, talk
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.limits import ORDER_LINE_CHARACTERS
from turnpost.core.names import respelt
from turnpost.core.orders import Line, Understood
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.games.fragments.english import addresses, guessing, phrases, titles
from turnpost.games.fragments.english.addresses import Manner, Part
from turnpost.games.fragments.english.parts import PartReader, is_sign_off
from turnpost.games.fragments.english.prose import read_prose
from turnpost.games.fragments.orders import Guess, Order, standard_form
from turnpost.games.fragments.state import HIDDEN, Board, house

_PLAIN = str.maketrans("“”„«»０１２３４５６７８９）：", '"""""0123456789):')
# What a report prints under a mask, which a player may copy along with it.
_FROM_A_REPORT = re.compile(
    r"(?:Now|New, and) worth \d|Solved (?:earlier )?by |Wrong: |No .{1,40} is left hidden"
)
_SECTION = re.compile(
    r"(?i)\W*(?:my |and )?(?:specials?|special points?|sps?)(?: orders)?\W*(?:none\W*)?"
)
# A line is cut before one of these, as some phones run the form's lines together.
_ANOTHER_FORM = re.compile(r" \d+ (?:guess|position|letter|analysis|category|type|year|pass)\b")
_REST_OF_A_MASK = re.compile(r"(?:\S{5} )*\S{1,5}(?: \(\d+\))?")


def read_line(table: Table[Board], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    understood = _read(table, line, above)
    if understood is None:
        return None
    orders = tuple(_unmistakable(table, order) for order in understood.orders)
    for order in orders:
        _refuse_guess_at_known_answer(table, order)
    return replace(understood, orders=orders)


def points_at(table: Table[Board], sentence: str) -> bool:
    board = table.state
    open_numbers = {fragment.number for fragment in board.open}
    mentions = open_numbers.intersection(addresses.numbers_in(sentence)) or any(
        int(number) in open_numbers and phrases.is_keyword(word)
        for number, word in re.findall(r"\b(\d\d?)\W{1,3}(\w+)", sentence)
    )
    refers = re.search(
        rf"(?i)\b(?:all|each|every) (?:\w+ )?{addresses.NOUN}\b"
        r"|\b(?:for|on|in|of) the (?:others|other (?:\d|one|two|three|four|five)|rest(?! of))\b"
        r"|\bthe (?:last|middle|top|bottom|long|short) one\b|\bmy (?:final )?answer\b"
        r"|\b(?:for|on) (?:the (?:first|second|third|fourth|last)|two|three|four)"
        r"(?: i\b| is\b|[,.!]|$)"
        r"|\b(?:for|on|in) all (?:\d|three|four|five)\b(?! \w)",
        sentence,
    )
    muses = (talk.wavers(sentence) or talk.is_conditional(sentence)) and open_numbers & set(
        map(int, re.findall(r"\b\d\d?\b", sentence))
    )
    return bool(mentions or refers or muses) or phrases.is_an_order_for_no_fragment(board, sentence)


def rewordings(table: Table[Board], line: str) -> list[str]:
    """A bare number is likeliest a position, and a bare letter a letter."""
    found = [
        respelt(line, ("analysis position letter category reveal guess type year first last",))
    ]
    with suppress(Refusal):
        parts = addresses.parts_of(table.state, line)
        for part in parts if len(parts) == 1 else ():
            verbs = ("position", "letter") if len(part.words) < 4 else ()
            found[:0] = [f"{part.fragment} {verb} {part.words}" for verb in verbs]
            if not titles.is_talk(part.words):
                found.append(f'{part.fragment} guess "{part.words}"')
    return found


def subjects_in(table: Table[Board], line: str) -> set[str]:
    """Its fragments. Requests share a subject too, as there is a limit on them all."""
    try:
        parts = addresses.parts_of(table.state, line[:ORDER_LINE_CHARACTERS].translate(_PLAIN))
    except Refusal:
        return set()
    numbers = {*(part.fragment for part in parts), *addresses.numbers_in(line)}
    asks = rf"analy|breakdown|categor|type|year|{re.escape(house(table).hint)}"
    requests = {"requests"} if numbers and re.search(asks, line, re.IGNORECASE) else set()
    return {*map(str, numbers), *requests}


def _read(table: Table[Board], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    """By its labels if it can be, and otherwise as prose."""
    text = line[:ORDER_LINE_CHARACTERS].translate(_PLAIN)
    if _FROM_A_REPORT.match(text):
        return None
    is_musing = talk.wavers(addresses.outside_quotes(text).partition("? ")[2]) or re.search(
        r"\?\?.*\b(?:maybe|perhaps)\b|, no,| hm+\b", addresses.outside_quotes(text)
    )
    if is_musing and addresses.parts_of(table.state, text):
        raise BadLine("may be a guess, or only a thought.", "Write the order alone")
    if _SECTION.fullmatch(text):
        return Understood((), heading=True)
    try:
        before, parts = _addressed(table.state, text, _heading(table.state, above))
    except Refusal:
        if len(line) <= ORDER_LINE_CHARACTERS and (read := read_prose(table, text)):
            return read
        raise
    if len(line) > ORDER_LINE_CHARACTERS and parts:
        raise Refusal(f"a line with an order may have {ORDER_LINE_CHARACTERS:,} characters at most")
    labelled = parts and parts[0].manner in (Manner.LABEL, Manner.UNDER_MASK)
    # `1974` alone under a mask has no fragment in it, but `1 guess Rocky 2` must not be cut up.
    is_standard = (
        parts and parts[0].manner is Manner.NUMBER and parts[0].words.lower().startswith("guess ")
    )
    if (
        not (labelled or is_standard or contacts.is_street(text))
        and len(line) <= ORDER_LINE_CHARACTERS
    ):
        if len(parts) != 1 or parts[0].manner is Manner.MENTION or _has_other_numbers(parts[0]):
            if read := read_prose(table, text.lstrip("-*•·+–— ")):
                for talked in (read.before, read.after):
                    _refuse_a_stray_number(table, talked)
                return read
    if not parts or parts[0].manner is Manner.MENTION:
        _refuse_a_stray_number(table, text)
    return _read_parts(table, parts, text, before)


def _has_other_numbers(part: Part) -> bool:
    return bool(addresses.numbers_in(part.words) or re.search(r"[,;] \d\d? ", part.words))


def _read_parts(
    table: Table[Board], parts: list[Part], text: str, before: str
) -> Understood[Order] | None:
    orders: list[Order] = []
    warnings: list[str] = []
    after: list[str] = []
    filled_in = [part for part in parts if part.words.strip(" ._")]
    for part in filled_in:
        reader = PartReader(table, part)
        try:
            found = reader.read()
        except Refusal:
            if part.manner is Manner.LABEL or not (prose := read_prose(table, text)):
                raise
            return prose
        if found is None and (prose := _as_prose(table, part, text)):
            found, after = list(prose.orders), [*after, prose.before, prose.after]
        if found is None and len(parts) == 1 and _may_be_talk(table, part, text):
            return None
        if found is None:
            words = text if part.manner is Manner.MENTION else part.words
            raise BadLine(_cannot_be_read(table, part.fragment, words))
        orders += found
        warnings += reader.warnings
    if parts and not filled_in:
        return Understood((), heading=True)
    remarks = " ".join(filter(None, after))
    return (
        Understood(tuple(orders), tuple(warnings), before=before, after=remarks) if orders else None
    )


def _as_prose(table: Table[Board], part: Part, text: str) -> Understood[Order] | None:
    if part.manner is Manner.MENTION or part.fragment > len(table.state.fragments):
        return None
    if part.manner in (Manner.LABEL, Manner.UNDER_MASK):
        read = read_prose(table, part.words, part.fragment)
        rest = talk.sentences(f"{read.before} {read.after}".strip()) if read else []
        # Under a label, a word that is left over may be a misspelt order.
        is_garbled = any(phrases.is_a_near_keyword(word) for word in re.findall(r"\w+", part.words))
        return (
            None
            if is_garbled or any(talk.hedges(each) and not talk.is_remark(each) for each in rest)
            else read
        )
    return (
        read_prose(table, text)
        if text.endswith(part.words)
        and text.count(" ") > 1
        and len(addresses.parts_of(table.state, text)) == 1
        else None
    )


def _refuse_a_stray_number(table: Table[Board], text: str) -> None:
    """A line is never talk if it starts with an open fragment's number, or says what that is."""
    found = re.match(r"[\W_]*(\d{1,3})(?!\d|st|nd|rd|th)", text) or re.search(
        r"(?<![\w.,/-])(\d\d?) (?:is|=|must be|has to be) (?:the )?(?:[\"A-HJ-Z]|1\d{3}\b)", text
    )
    if not (found or table.state.variant.answers_are_years):
        # A guess at a name need have no capital.
        found = re.search(rf"(?<![\w.,/-])(\d\d?) is (?!{titles.OPINION})", text) or re.match(
            r"(?i)is (\d\d?) ", text
        )
    if found and any(fragment.number == int(found[1]) for fragment in table.state.open):
        raise BadLine(_cannot_be_read(table, int(found[1]), text))
    if table.state.variant.answers_are_years and re.search(
        r"(?:^|[.!?] )1\d{3} (?:for|on) [a-z]", text
    ):
        raise BadLine("has a guess with no fragment.", "Write its number first, as in `1) 1974`")


def _addressed(board: Board, line: str, heading: int | None) -> tuple[str, list[Part]]:
    """The talk that a line opens with, and its parts."""
    parts = addresses.parts_of(board, line)
    # `38 degrees here` is addressed to nothing.
    if parts and not (
        parts[0].manner is Manner.NUMBER
        and parts[0].fragment > len(board.fragments) + 9
        and not _has_keyword(parts[0].words)
    ):
        # Under a mask, `14 October 1066` and `12 Angry Men` are answers.
        if not (heading and parts[0].manner is Manner.NUMBER and not _has_keyword(parts[0].words)):
            return "", parts
    greeting, rest = addresses.after_a_greeting(line)
    if rest and (parts := addresses.parts_of(board, rest)):
        return greeting, parts
    if (
        heading
        and re.search(r"\w", line)
        and not re.search(r"(?i)#\d|(fragment|number|clue) \d", line)
    ):
        return "", [Part(heading, line.lstrip("-–—•: "), Manner.UNDER_MASK)]
    sentences = talk.sentences(line)
    first = next((n for n, each in enumerate(sentences) if addresses.numbers_in(each)), 0)
    before, rest = " ".join(sentences[:first]), " ".join(sentences[first:])
    parts = addresses.parts_of(board, rest) if first else []
    return before, parts or addresses.mentions_in(rest)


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


def _may_be_talk(table: Table[Board], part: Part, line: str) -> bool:
    """Whether a part that cannot be read is left to the guard. Any other is a doubt."""
    board = table.state
    if part.manner is Manner.LABEL or re.match(r"\W*#\d", line):
        return False
    if not any(fragment.number == part.fragment for fragment in board.open):
        return True
    if part.manner is Manner.NUMBER:
        return False
    if part.manner is Manner.UNDER_MASK:
        return is_sign_off(table, line) or (
            talk.is_remark(line) and not phrases.hints_at_an_order(line)
        )
    sentence = next(filter(addresses.numbers_in, talk.sentences(line)), line)
    if board.variant.answers_are_years:
        return not re.search(r"\d{3}", sentence)
    # `I think clue 3 is Jaws` may well be a guess.
    names = "|".join(map(re.escape, ("I", *table.players)))
    return not re.search(rf'"|[a-z\d,] (?!(?:{names})\b)[A-Z]|\d is (?!{titles.OPINION})', sentence)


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
            if again and again.orders == (order,) and not _ANOTHER_FORM.search(order.text):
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
