"""One player's text, read into orders. No line is dropped without a word."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from turnpost.core import limits
from turnpost.core.errors import BadLine, Refusal, Remark
from turnpost.core.events import Submission
from turnpost.core.orders import Line, Understood
from turnpost.core.rules import AnyRules
from turnpost.core.table import Table
from turnpost.core.text import ADDRESS, excerpt, refuse_controls, tidy

PRESS = re.compile(r"(?:[-*•] ?)?press(?: ?:| [-–—] )(.*)", re.IGNORECASE)
_LINES_ABOVE = 8


@dataclass
class Reading:
    orders: list[Any] = field(default_factory=list)
    press: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    _line_numbers: list[int] = field(default_factory=list)

    def take(self, order: Any, line: Line) -> None:
        self.orders.append(order)
        self._line_numbers.append(line.number)

    def line_of(self, order: object) -> int | None:
        taken = zip(self.orders, self._line_numbers, strict=True)
        return next((number for each, number in taken if each is order), None)


def lines_of(text: str) -> list[Line]:
    """Numbered as an editor would number them. A line that starts with `>` is quoted."""
    lines = []
    for number, raw in enumerate(re.split("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]", text), start=1):
        line = tidy(raw)
        quoted = line.startswith(">")
        lines.append(Line(number, line.lstrip("> ") if quoted else line, quoted))
    return lines


def written_out(rules: AnyRules, sent: Submission[Any]) -> list[str]:
    """A set of orders as lines that read back as the same set."""
    return [*map(rules.write_order, sent.orders), *(f"press: {line}" for line in sent.press)]


def read_orders(rules: AnyRules, table: Table[Any], lines: Iterable[Line]) -> Reading:
    reading = Reading()
    above: list[Line] = []
    new_paragraph = after_press = False
    for line in lines:
        if not line.text:
            new_paragraph, after_press = True, False
            continue
        if line.quoted and new_paragraph:
            above = []
        new_paragraph = False
        if line.in_signature:
            _pass_over_signature(rules, table, line, reading)
        if line.quoted or line.in_signature or not _read_line(rules, table, line, above, reading):
            above = [*above[-_LINES_ABOVE:], line]
            if after_press and not line.quoted:
                reading.warnings.append(
                    Remark.of(BadLine("is not press, as it lacks `press:`", line=line.number))
                )
        else:
            above = []
        after_press = PRESS.match(line.text) is not None
        if len(reading.orders) > limits.ORDERS_IN_A_TURN:
            limit = f"the limit is {limits.ORDERS_IN_A_TURN} orders a turn"
            return Reading(errors=[Remark.on(line.number, limit)])
    return reading


def _pass_over_signature(rules: AnyRules, table: Table[Any], line: Line, into: Reading) -> None:
    trial = Reading()
    _read_line(rules, table, line, [], trial)
    if trial.orders or trial.press:
        into.warnings.append(
            Remark.of(BadLine("is in the signature, so it was not read", line=line.number))
        )
    into.unread.append(line.text)


def _read_line(
    rules: AnyRules, table: Table[Any], line: Line, above: Sequence[Line], into: Reading
) -> bool:
    try:
        if press := PRESS.fullmatch(line.text):
            _take_press(press[1].strip(), line, into)
            return True
        understood = rules.read_line(table, line.text, above) or Understood(())
        for order in understood.orders:
            _refuse_unprintable(rules.write_order(order))
        _refuse_afterthought(understood, line, into)
    except Refusal as cause:
        into.errors.append(Remark.of(cause.at_line(line.number)))
        return True
    for order in understood.orders:
        into.take(order, line)
    if not understood.orders:
        into.unread.append(line.text)
    into.warnings += [Remark.on(line.number, warning) for warning in understood.warnings]
    return bool(understood.orders)


def _take_press(text: str, line: Line, into: Reading) -> None:
    refuse_controls(text, "the press")
    text, addresses = ADDRESS.subn("(address removed)", text)
    if addresses:
        into.warnings.append(Remark.on(line.number, "a mail address was taken out of the press"))
    if text:
        into.press.append(text)


def _refuse_afterthought(understood: Understood[Any], line: Line, into: Reading) -> None:
    if understood.unsettles == "nothing" or not into.orders:
        return
    if understood.unsettles == "all above" or into.line_of(into.orders[-1]) == line.number - 1:
        raise BadLine(
            "may change the orders above it.",
            "Write only this turn's orders, "
            "in sequence, each whole on its own line, and with no conditions",
        )


def _refuse_unprintable(order: str) -> None:
    refuse_controls(order, "the order")
    if ADDRESS.search(order):
        raise Refusal(f'"{excerpt(order)}" holds a mail address, and those are never recorded')
