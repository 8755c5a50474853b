"""Orders in ordinary English, for games whose orders are a verb and its object.

A line is cut into clauses, and each is matched against a game's table of phrases. Whatever
might change an order's meaning, and is not understood, refuses the line.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec.structs import replace

from turnpost.core import limits
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.names import folded, names_in
from turnpost.core.orders import Line, Order, Reach, Understood
from turnpost.core.text import excerpt

_BULLET = re.compile(r"^(?:[-*•–—] ?|\(?\d{1,2}[.):] |\(?[a-z]\) )")
_BREAK = re.compile(
    r"[;!]|\.+(?= |$)|(?<!\d),|,(?! ?\d)| [-–—&+] |\b(?:and|then|after that|afterwards)\b"
    r"|\b(?=but\b)"
)
_LEAD_IN = re.compile(
    r"(?:(?:ok(?:ay)?|right|so|now|first(?:ly)?|next|finally|lastly|also|please|just|hereby|again"
    r"|but|actually|i(?:'ll|'m|'d| am| would)?|will|shall|(?:like|want|wish|going|choose) to(?= \w)"
    r"|let me|let'?s|(?:could|can|would) you|(?:for )?this (?:turn|round|nday)|today"
    r"|(?:my |other )?orders?(?: is| are)?:?(?= )):? )+?"
)
_TAIL = re.compile(
    r"(?: (?:please|pls|thanks|thank you|now|too|as well|again|today|for me|first|:-?\)"
    r"|(?:for )?this (?:turn|round|nday|phase|time)))+$"
)
_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear)(?: \w+)?|(?:many )?thanks|thank you|cheers|please|pls|ok(?:ay)?|right"
    r"|first(?:ly)?|next|now|finally|also|actually|i|i'll|i will|(?:for )?this (?:turn|round|nday)"
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"(?:\d{{1,6}}|{'|'.join(_NUMBERS)}|an?)"
_LATER = r"tomorrow|later|(?:next|last|every|each|the following) (?:turn|round|nday|phase|week)"
_CORRECTION = r"oops|i meant?|make that|scratch that|second thoughts?|correction|only kidding"
_HEDGE = re.compile(
    r"\b(?:if|unless|when(?:ever)?|once|until|after|before|provided|otherwise|else|or|not|never"
    r"|no|\w+n't|dont|wont|cannot|maybe|perhaps|might|should|rather|ignore|forget|but|except"
    r"|apart|keep\w*|leav\w+|sav\w+|only|instead|twice|again|every(?:one|body)|room"
    rf"|{_LATER}|{_CORRECTION})\b"
    rf"|\d|^(?:on|at|in|by|during|from)\b|\b(?:{'|'.join(_NUMBERS)})\b"
)
_IF = r"\W*(?:if|unless|otherwise|else|in case|provided|assuming)\b"
# Lines that are no orders themselves, and change the order below or above.
_BEFORE = re.compile(rf"{_IF}(?:.*[:,]| ?)|.*(?:\bnot|n't|\bnever)(?: \w+ to)?")
_AFTER = re.compile(rf"{_IF}|\W*(?:but|only|except|or|when|once|as soon|as long|not)\b")
_TAKES_BACK = re.compile(rf"\b(?:{_CORRECTION})\b|^.{{0,20}}\b(?:{_LATER}):$")
_OUT_OF_TURN = re.compile(r"^1[.)] |(?:^|(?<=[.,;!] )|\bbut )(?:first|actually)\b| first\W?$")
_NO_OTHERS = re.compile(r"other orders: ?(?:none|nothing|no|n/a|-+)\.?")
# Stands for a name that would otherwise be cut in two.
_FIRST_MARK = 0xF0000


def number_in(text: str) -> int:
    return int(text) if text.isdecimal() else _NUMBERS.index("one" if text[0] == "a" else text)


@dataclass(frozen=True)
class Clause(Generic[Order]):
    """What a phrase matched."""

    parts: dict[str, str]
    """Its named groups, with any names put back."""
    follows: Order | None
    """The order in the clause just before, for `and then to the Parlor`."""

    def __getitem__(self, name: str) -> str:
        return self.parts[name]


Make = Callable[[Any, Clause[Order]], Sequence[Order] | None]


class Grammar(Generic[Order]):
    def __init__(
        self, phrases: Sequence[tuple[str, Make[Order]]], verbs: str, labels: str, examples: str
    ) -> None:
        """A phrase's function is given the game's state, and returns None to let the next try.

        `verbs` are the words that mark a clause as meant for an order. `labels` are the order
        form's, which a player may answer on the line below.
        """
        self._phrases = [(re.compile(pattern), make) for pattern, make in phrases]
        self._verbs = re.compile(rf"\b(?:{verbs})\b")
        self._label = re.compile(rf"(?:{labels}):")
        self._examples = examples

    def read(
        self, state: Any, names: Iterable[str], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        text = _BULLET.sub("", folded(line)).strip('`"“”_')
        text = re.sub(r"^\*+(\w.*\w)\*+\.?$", r"\1", text[: limits.ORDER_LINE_CHARACTERS + 1])
        if len(text) > limits.ORDER_LINE_CHARACTERS:
            if self._verbs.search(folded(line)):
                raise BadLine(f"is over the limit of {limits.ORDER_LINE_CHARACTERS:,} characters")
            return None
        if self._label.fullmatch(text) or _NO_OTHERS.fullmatch(text):
            return None
        names = list(names)
        label = folded(above[-1].text) if above and above[-1].quoted else ""
        if self._label.fullmatch(label) and not self._verbs.search(text):
            try:
                return self._read(state, names, f"{label} {text}")
            except Refusal:
                return Understood((), (f'it is under "{label}", but was not read as an order',))
        read = self._read(state, names, text)
        if not (read and read.orders):
            reach = _reach_of_talk(text, names)
            return read if reach == "nothing" else replace(read or Understood(()), unsettles=reach)
        before = above[-1].text if above and not above[-1].quoted else ""
        if _BEFORE.fullmatch(folded(before[: limits.ORDER_LINE_CHARACTERS])):
            raise BadLine("follows a condition or a denial.", "Take out the line above, or this")
        if "cancel" not in text and (found := _OUT_OF_TURN.search(folded(line))):
            if found.start() and len(read.orders) > 1:
                raise Refusal(
                    "orders run as they are written, and all of them count.",
                    "Write only those that you want, in the order in which you want them",
                )
            return replace(read, unsettles="all above")
        return read

    def _read(self, state: Any, names: list[str], text: str) -> Understood[Order] | None:
        text, marks = _marked(text, names)
        # "If able" and "else" belong to the order before them, comma or no comma.
        text = re.sub(r"[,;] ?(?=(?:if |as soon as |when |or |else |otherwise ))", " ", text)
        text = re.sub(r"^(if (?:i am |i'm )?(?:able|i can|possible)),? (.*?)\W*$", r"\2 \1", text)
        orders: list[Order] = []
        left: list[str] = []
        follows = None
        for clause in filter(None, (part.strip(' ,"“”') for part in _BREAK.split(text))):
            made = self._orders_in(state, clause, marks, follows)
            follows = made[-1] if made else None
            orders += made or ()
            if made is None and not _COURTESY.fullmatch(clause):
                left.append(clause)
        return self._verdict(orders, [each.translate(marks) for each in left], names, text)

    def _orders_in(
        self, state: Any, clause: str, marks: dict[int, str], follows: Order | None
    ) -> Sequence[Order] | None:
        clause = _TAIL.sub("", clause.rstrip("? "))
        while True:
            for pattern, make in self._phrases:
                if found := pattern.fullmatch(clause):
                    parts = {k: v.translate(marks) for k, v in found.groupdict("").items()}
                    if (made := make(state, Clause(parts, follows))) is not None:
                        return made
            if not (lead_in := _LEAD_IN.match(clause)):
                return None
            clause = clause[lead_in.end() :]

    def _verdict(
        self, orders: list[Order], left: list[str], names: list[str], text: str
    ) -> Understood[Order] | None:
        def quoted(clause: str) -> str:
            return f'"{excerpt(clause)}"'

        def is_doubtful(clause: str) -> bool:
            hedged = _HEDGE.search(clause) or names_in(clause, names)
            return bool(self._verbs.search(clause) or (orders and hedged))

        doubtful = list(filter(is_doubtful, left))
        if orders and doubtful:
            raise Refusal(
                f"{quoted(doubtful[0])} is not understood, and may change the order beside it.",
                f"Write orders with no conditions, such as {self._examples}",
            )
        if orders and "?" in text and not re.match("(?:could|can|would) you", text):
            raise BadLine("is a question.", "If it is an order, leave out the question mark")
        if doubtful:
            return Understood(
                (), (f"it was not read as an order. Those are like {self._examples}",)
            )
        warnings = tuple(f"{quoted(clause)} was not read" for clause in left)
        return Understood(tuple(orders), warnings) if orders else None


def _reach_of_talk(text: str, names: list[str]) -> Reach:
    """Which orders a line that holds none might be meant to change."""
    named = bool(names_in(text, names))
    pointed = len(text) < 40 and (named or re.search(r"\d", text))
    if _TAKES_BACK.search(text) or (pointed and re.match(r"sorry\b|for .*:$", text)):
        return "all above"
    if _AFTER.match(text) or (named and re.match(r"(?:on|against|at|to|towards?) ", text)):
        return "the line above"
    return "nothing"


def _marked(text: str, names: list[str]) -> tuple[str, dict[int, str]]:
    marks: dict[int, str] = {}
    for name in sorted(names, key=len, reverse=True):
        plain = folded(name)
        if plain in text and (_BREAK.search(plain) or _TAIL.search(f" {plain}") or "?" in plain):
            marks[mark := _FIRST_MARK + len(marks)] = name
            text = re.sub(rf"(?<!\w){re.escape(plain)}(?!\w)", chr(mark), text)
    return text, marks
