"""What became of a player's lines. Each is an order, press, a heading, talk or a doubt."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from turnpost.core.errors import Refusal, Remark
from turnpost.core.orders import Line, Understood

LineKind = Literal["order", "press", "heading", "talk", "doubt"]


@dataclass
class ReadLine:
    line: Line
    kind: LineKind
    understood: Understood[Any] = field(default_factory=lambda: Understood(()))
    """For a doubt that another line casts on this one, it is the likeliest reading."""
    press: str = ""
    withdraws: str | None = None
    """Of what the player sent before: `all` of it, or the `last` mail."""
    error: Remark | None = None

    def doubt(self, cause: Refusal | None = None) -> None:
        self.kind = "doubt"
        if cause and not self.error:
            self.error = Remark.of(cause.at_line(self.line.number))


@dataclass
class Reading:
    orders: list[Any] = field(default_factory=list)
    press: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    _line_numbers: list[int] = field(default_factory=list)
    lines: list[ReadLine] = field(default_factory=list)
    withdraws: str | None = None
    corrects: bool = False
    """Before its first order, it takes something back that must be in an earlier mail."""

    @classmethod
    def of(cls, lines: Iterable[ReadLine], corrects: bool = False) -> "Reading":
        reading = cls(lines=list(lines), corrects=corrects)
        for read in reading.lines:
            line, understood = read.line, read.understood
            match read.kind:
                case "order":
                    for order in understood.orders:
                        reading.take(order, line)
                case "press":
                    reading.press.append(read.press)
                case "talk":
                    reading.unread.append(line.text)
                case "heading" if understood.heading:
                    reading.unread.append(line.text)
                case "doubt" if read.error:
                    reading.errors.append(read.error)
            if read.kind != "doubt":
                reading.withdraws = read.withdraws or reading.withdraws
                reading.warnings += [Remark.on(line.number, each) for each in understood.warnings]
        return reading

    @property
    def is_empty(self) -> bool:
        return not (self.orders or self.press or self.errors or self.withdraws)

    def take(self, order: Any, line: Line) -> None:
        self.orders.append(order)
        self._line_numbers.append(line.number)

    def line_of(self, order: object) -> int | None:
        taken = zip(self.orders, self._line_numbers, strict=True)
        return next((number for each, number in taken if each is order), None)
