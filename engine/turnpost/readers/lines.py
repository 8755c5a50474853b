"""A player's lines as they were written, before a mail program broke or joined them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from turnpost.core import contacts, limits, talk
from turnpost.core.events import Submission
from turnpost.core.orders import Line
from turnpost.core.rules import AnyRules
from turnpost.core.text import tidy

REPLACE = "replace my earlier orders"
PRESS = re.compile(r"(?:[-*•] ?)?press(?: ?:| [-–—] )(.*)", re.IGNORECASE)
_FURTHER_PRESS = re.compile(r"(?<![Ss]top) (?=press: )")
_LABEL = re.compile(r"[-•#]|N[Oo]\. ?\d|\* |\d{1,2}(?:[):]|\.(?!$))|\(\d{1,2}\) \w")
_DANGLES = re.compile(r"(?<!letter) (?:[Tt]he|an?|and|of|to|for|with|is|my)$")
_CLOSING = {"[[": "]]", "{{": "}}"}
_MOST_PIECES, _MOST_PIECES_IN_AN_ORDER = 200, 12

StandardForms = Callable[[str], Sequence[str]]
"""The orders that a text holds, each in standard form. There are none in talk or in a doubt."""


def lines_of(text: str) -> list[Line]:
    """Numbered as an editor would number them. A line that starts with `>` is quoted."""
    lines = []
    for number, raw in enumerate(re.split("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]", text), start=1):
        line = tidy(raw)
        quoted = line.startswith(">")
        # A spreadsheet puts quotation marks round a cell that is copied from it.
        if cell := re.fullmatch(r'"(\W{0,2}\d{1,3}\W(?:[^"]|"")*)",*', line):
            line = cell[1].replace('""', '"')
        lines.append(Line(number, line.lstrip("> ") if quoted else line, quoted))
    return lines


def unwrapped(lines: Iterable[Line], forms_in: StandardForms) -> list[Line]:
    """A line that is an order on its own is joined only to an unfinished sentence."""
    whole: list[Line] = []
    for line in lines:
        if whole and _goes_on(whole[-1], line, forms_in):
            whole[-1] = replace(whole[-1], text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _goes_on(last: Line, line: Line, forms_in: StandardForms) -> bool:
    if not (last.text and line.text) or last.quoted or line.quoted or line.in_signature:
        return False
    if last.heading or line.heading or PRESS.match(line.text) or _LABEL.match(line.text):
        return False
    if all(re.match(r"\d\d? \w", each.text) for each in (last, line)) and not line.runs_on:
        return False
    is_press, is_small = bool(PRESS.match(last.text)), line.text[0].islower()
    unfinished, joined = not last.text.endswith((".", "!", "?", ":")), f"{last.text} {line.text}"
    if not (line.runs_on or (_DANGLES.search(last.text) and not is_press)):
        # A line that was broken early is known by making sense only with the next.
        is_cut = last.text[-1].islower() and not (is_press or talk.is_greeting(line.text))
        is_cut = is_cut and not contacts.is_street(last.text)
        return (
            is_cut and not (forms_in(last.text) or forms_in(line.text)) and bool(forms_in(joined))
        )
    if not forms_in(talk.sentences(line.text)[0]):
        return is_small or ((is_press or unfinished) and not talk.is_greeting(line.text))
    if is_press or not unfinished:
        return False
    if last.text.endswith((" the", " The")):
        return True
    if forms_in(last.text):
        return is_small and bool(forms_in(joined))
    ends_the_sentence = re.match(r"\w+[.!?] \w", line.text)
    return is_small or bool(ends_the_sentence or forms_in(joined))


def unflattened(
    lines: Iterable[Line], verbs: Sequence[str], forms_in: StandardForms
) -> Iterator[Line]:
    """Some phones turn the order form's line breaks into spaces.

    `verbs` are the first words of the standard forms. A number stands for any number.
    """
    words = "|".join({r"\d{1,3}" if verb.isdecimal() else re.escape(verb) for verb in verbs})
    for line in lines:
        if line.quoted or line.heading or len(line.text) > limits.TEXT_BYTES // 16:
            yield line
            continue
        orders, press = _before_press(line.text)
        parts = _standard_forms(re.split(rf" (?=(?:{words})\b)", orders), forms_in)
        if PRESS.match(line.text):
            parts = _FURTHER_PRESS.split(line.text)
        elif press and (parts or forms_in(orders) or talk.withdraws(orders)):
            parts = [*(parts or [orders]), *_FURTHER_PRESS.split(press)]
        yield from (replace(line, text=part) for part in parts or [line.text])


def _before_press(text: str) -> tuple[str, str]:
    for found in re.finditer(r" (?=[Pp]ress: )", text):
        if text.count('"', 0, found.start()) % 2 == 0:
            return text[: found.start()], text[found.end() :]
    return text, ""


def _standard_forms(pieces: list[str], forms_in: StandardForms) -> list[str]:
    """The pieces joined into as many standard forms as can be. Empty if there is no way."""

    @cache
    def forms_from(start: int) -> tuple[str, ...] | None:
        if start == len(pieces):
            return ()
        for end in range(start + 1, min(start + _MOST_PIECES_IN_AN_ORDER, len(pieces)) + 1):
            text = " ".join(pieces[start:end])
            exact = [form.replace('"', "") for form in forms_in(text)] == [text.replace('"', "")]
            is_whole = exact and text.count('"') % 2 == 0
            if is_whole or (start == 0 and talk.withdraws(text)):
                if (rest := forms_from(end)) is not None:
                    return (text, *rest)
        return None

    return list(forms_from(0) or ()) if 1 < len(pieces) <= _MOST_PIECES else []


def with_asides(lines: Sequence[Line]) -> Iterator[Line]:
    """A Nomic's `[[ comment ]]` or `{{ proposal }}` becomes lines of its own, marked as asides."""
    own = [line for line in lines if not line.quoted]
    last_closed = {
        mark: max((line.number for line in own if mark in line.text), default=0)
        for mark in _CLOSING.values()
    }
    closing, opening, depth = "", "", 0
    for line in lines:
        is_plain = not depth and (PRESS.match(line.text) or not re.search(r"\[\[|\{\{", line.text))
        if line.quoted or not line.text or is_plain:
            yield line
            continue
        outside, inside = "", ""
        for piece in re.split(r"(\[\[|\]\]|\{\{|\}\})", line.text):
            if not depth and piece in _CLOSING and last_closed[_CLOSING[piece]] >= line.number:
                opening, closing = piece, _CLOSING[piece]
            depth += bool(piece) and piece == opening
            if depth:
                inside += piece
                depth -= piece == closing
                opening = opening if depth else ""
            else:
                outside += piece
        # In `1) [[REC]]` the brackets may be part of the order.
        if inside and re.fullmatch(r"\W*\d+\W*", outside):
            yield line
            continue
        if re.search(r"\w", outside) or not inside:
            yield replace(line, text=tidy(outside))
        if inside:
            yield replace(line, text=tidy(inside), aside=True)


def written_out(rules: AnyRules, sent: Submission[Any]) -> list[str]:
    """A set of orders as lines that read back as the same set."""
    return [
        *([REPLACE] if sent.replaces else []),
        *map(rules.write_order, sent.orders),
        *(f"press: {line}" for line in sent.press),
    ]
