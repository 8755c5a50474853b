"""One player's text, read into orders. Every line is accounted for."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from turnpost.core import contacts, limits, talk
from turnpost.core.errors import BadLine, Refusal, Remark
from turnpost.core.orders import Line, Understood
from turnpost.core.rules import AnyRules
from turnpost.core.table import Table
from turnpost.core.text import ADDRESS, CONTROLS, excerpt, refuse_controls
from turnpost.readers.guard import guard
from turnpost.readers.lines import PRESS, unflattened, unwrapped, with_asides
from turnpost.readers.readings import Reading, ReadLine

_LINES_ABOVE = 8
_SHORTEST_WRAP = 35
_GOES_ON = re.compile(r"(?:(?:or )?else|otherwise|failing that|if)\b", re.IGNORECASE)


def standard_forms(rules: AnyRules, table: Table[Any], text: str) -> list[str]:
    """The orders in one line by itself. There are none in talk or in a doubt."""
    read = _read_line(rules, table, Line(0, text), ())
    return list(map(rules.write_order, read.understood.orders))


def is_an_order(rules: AnyRules, table: Table[Any], text: str) -> bool:
    """Whether one line by itself is an order, press or a doubt."""
    lines = unflattened([Line(0, text)], _verbs(rules), partial(standard_forms, rules, table))
    kinds = {_read_line(rules, table, line, ()).kind for line in lines}
    return bool(kinds - {"talk", "heading"}) and not contacts.is_telephone(text)


def likeliest_forms(rules: AnyRules, table: Table[Any], read: ReadLine) -> list[str]:
    """What a line most likely means, for a person to confirm."""
    if read.press:
        return [f"press: {read.press}"]
    if read.understood.orders or read.kind != "doubt":
        return list(map(rules.write_order, read.understood.orders))
    text = read.line.text[: limits.ORDER_LINE_CHARACTERS]
    guesses = (standard_forms(rules, table, each) for each in rules.rewordings(table, text))
    return next(filter(None, guesses), [])


def _verbs(rules: AnyRules) -> list[str]:
    return [form.split()[0] for form, _ in rules.order_forms]


def read_orders(
    rules: AnyRules, table: Table[Any], lines: Iterable[Line], player: str = "", turn: int = 0
) -> Reading:
    """`player` is whose they are, if that is known, and `turn` is given if it is a later one."""
    forms_in = cache(partial(standard_forms, rules, table))
    restored = unflattened(with_asides(unwrapped(lines, forms_in)), _verbs(rules), forms_in)
    paragraphs: list[list[ReadLine]] = [[]]
    above: list[Line] = []
    signed, orders = False, 0
    for line in restored:
        if line.quoted or not line.text:
            paragraphs += [[]] if paragraphs[-1] else []
            above = _with_line(above, line)
            continue
        read = _in_its_place(rules, table, line, above, paragraphs[-1], signed)
        paragraphs[-1].append(read)
        above = _with_line(above, line) if read.kind in ("talk", "heading") else []
        signed = bool(orders) and read.kind != "order" and (signed or _signs_off(line, player))
        orders += len(read.understood.orders)
        if orders > limits.ORDERS_IN_A_TURN:
            limit = f"the limit is {limits.ORDERS_IN_A_TURN} orders a turn"
            return Reading(errors=[Remark.on(line.number, limit)])

    def points_at(sentence: str) -> bool:
        # Their own name is only a signature.
        return rules.points_at(table, sentence.replace(player, "") if player else sentence)

    for paragraph in paragraphs:
        _read_as_a_list(rules, table, paragraph)
    corrects = guard(paragraphs, points_at, forms_in, turn or table.coming_turn)
    return Reading.of((read for paragraph in paragraphs for read in paragraph), corrects)


def _read_as_a_list(rules: AnyRules, table: Table[Any], paragraph: list[ReadLine]) -> None:
    """Alone, `1 zulu` could be anything. Above `2 letter S`, its number is a label."""
    found = [re.fullmatch(r"(\d\d?) (\w.*)", read.line.text) for read in paragraph]
    numbers = [int(each[1]) for each in found if each]
    if len(numbers) < 2 or numbers != sorted(set(numbers)):
        return
    for place, (read, item) in enumerate(zip(paragraph, found, strict=True)):
        if item and read.kind == "doubt" and not talk.is_a_statement(item[2]):
            again = _read_line(rules, table, replace(read.line, text=f"{item[1]}) {item[2]}"), ())
            if again.kind == "order":
                paragraph[place] = ReadLine(read.line, "order", again.understood)


def _with_line(above: list[Line], line: Line) -> list[Line]:
    return [*above[-_LINES_ABOVE:], line] if line.text else above


def _signs_off(line: Line, player: str) -> bool:
    is_a_name = (line.heading and not line.text.endswith(":")) or line.text.strip("-–— .") in (
        player,
        player[:1],
    )
    return is_a_name or (talk.is_greeting(line.text) and len(line.text.split()) < 5)


def _in_its_place(
    rules: AnyRules,
    table: Table[Any],
    line: Line,
    above: Sequence[Line],
    paragraph: list[ReadLine],
    signed: bool,
) -> ReadLine:
    """A line's reading, with what stands round it taken into account."""
    if line.heading:
        return ReadLine(line, "heading")
    if contacts.is_telephone(line.text) or (
        (signed or line.in_signature) and contacts.is_street(line.text)
    ):
        return ReadLine(replace(line, in_signature=True), "talk")
    if line.aside:
        is_order = standard_forms(rules, table, line.text.strip("[]{} "))
        warnings = ("it is in an aside or a proposal, so it is no order",) if is_order else ()
        return ReadLine(line, "talk", Understood((), warnings))
    if signed and talk.is_small_print(line.text) and not PRESS.match(line.text):
        # A few words alone may be an order that is not understood.
        if re.search(r"\d|(?: \S+){6}", line.text) and not standard_forms(rules, table, line.text):
            return ReadLine(replace(line, in_signature=True), "talk")
    last = paragraph[-1] if paragraph else None
    if last and last.kind == "order" and _GOES_ON.match(line.text):
        text = f"{last.line.text.rstrip('.,;')}, {line.text[0].lower()}{line.text[1:]}"
        whole = _read_line(rules, table, replace(last.line, text=text), ())
        if whole.kind == "order" and not (whole.understood.warnings or whole.understood.after):
            last.understood = whole.understood
            return ReadLine(line, "order")
    read = _read_line(rules, table, line, above)
    if line.in_signature:
        return _in_the_signature(read)
    if signed and read.kind == "order" and _may_be_an_address(rules, read):
        read.doubt(BadLine("may be part of the signature.", "Write orders above your name"))
    if last and last.kind == "order" and read.kind == "talk" and _may_end(last.line, line):
        read.doubt(BadLine("may be the end of the order above it.", "Write each order on one line"))
        last.doubt()
    if last and PRESS.match(last.line.text):
        _check_under_press(read, last)
    return read


def _may_end(order: Line, line: Line) -> bool:
    """As `Ark.` does, under a long line that breaks off at `Raiders of the Lost`."""
    is_cut = len(order.text) > _SHORTEST_WRAP and order.text[-1].isalpha()
    is_a_tail = re.fullmatch(r"\w{2,}(?: \w+)?\.", line.text) and not talk.is_greeting(line.text)
    return is_cut and bool(is_a_tail)


def _in_the_signature(read: ReadLine) -> ReadLine:
    if read.kind in ("order", "press") and not read.understood.warnings:
        read.doubt(BadLine("is in the signature.", "If it is meant, write it above the `-- `"))
        return read
    return ReadLine(read.line, "talk")


def _may_be_an_address(rules: AnyRules, read: ReadLine) -> bool:
    """A few words with a bare number, such as `2 Rue de Rivoli`, and no word of an order's form."""
    text = read.line.text.lower()
    keywords = {word for form, _ in rules.order_forms for word in re.findall("[a-z]{4,}", form)}
    is_labelled = re.match(r"\W*(?:p\.? ?s\b|#|\d+[):.])", text)
    words = re.findall(r"\w+", text)
    return (
        bool(re.search(r"\d", text)) and len(words) < 7 and not (is_labelled or keywords & {*words})
    )


def _check_under_press(read: ReadLine, press: ReadLine) -> None:
    """The line may be more of the press, which has to be marked to be printed."""
    unfinished = not press.press or (read.line.runs_on and not press.press.endswith((*".!?",)))
    if read.kind == "talk" and not (press.press and talk.is_greeting(read.line.text)):
        read.understood = Understood((), ("it is not press, as it lacks `press:`",))
    elif read.kind == "order" and unfinished and not re.match(r"\W*\d", read.line.text):
        read.doubt(
            BadLine("may be an order or more of the press.", "Put a blank line above an order")
        )


def _read_line(rules: AnyRules, table: Table[Any], line: Line, above: Sequence[Line]) -> ReadLine:
    if press := PRESS.fullmatch(line.text):
        return _press(line, press[1].strip())
    read = ReadLine(line, "talk")
    try:
        read.understood = understood = rules.read_line(table, line.text, above) or Understood(())
        for order in understood.orders:
            _refuse_unprintable(rules.write_order(order))
    except Refusal as cause:
        read.understood = Understood(())
        if not talk.withdraws(line.text):
            read.doubt(cause)
            return read
    understood = read.understood
    words = f"{understood.before} {understood.after}".strip() if understood.orders else line.text
    for sentence in talk.sentences(words[: limits.ORDER_LINE_CHARACTERS]):
        read.withdraws = talk.withdraws(sentence) or read.withdraws
    if understood.orders or read.withdraws:
        read.kind = "order"
    elif understood.heading:
        read.kind = "heading"
    return read


def _press(line: Line, typed: str) -> ReadLine:
    text, addresses = ADDRESS.subn("(address removed)", typed)
    text = CONTROLS.sub("\ufffd", text)
    warnings = ["a mail address was taken out of the press"] if addresses else []
    if "\ufffd" in text:
        warnings.append("a character of the press was damaged, and is printed as \ufffd")
    return ReadLine(line, "press" if text else "heading", Understood((), tuple(warnings)), text)


def _refuse_unprintable(order: str) -> None:
    refuse_controls(order, "the order")
    if "\ufffd" in order:
        raise Refusal(f'a character of "{excerpt(order)}" was damaged.', "Type it again")
    if ADDRESS.search(order):
        raise Refusal(f'"{excerpt(order)}" holds a mail address, and those are never recorded')
