"""Orders in ordinary English, for games whose orders are a verb and its object.

A line is cut into sentences and clauses, and each clause is matched against a game's table of
phrases. A sentence with an order in it must be understood, or be harmless, to its last word.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec.structs import replace

from turnpost.core import instructions, limits, talk
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.names import folded, name_key, names_in
from turnpost.core.orders import Line, Order, Understood
from turnpost.core.text import excerpt

_BULLET = re.compile(
    r"^(?:[-*•–—] ?|\(?\d{1,2}[.):] |\(?[a-z]\) |\d (?:[-–] )?(?=move |destroy |claim|attempt"
    r"|shoot |play ))"
)
_BREAK = re.compile(
    r"[;!]|\.+(?= |$)|(?<!\d),|,(?! ?\d)| [-–—&+/|] | -+> (?=(?:move|shoot|play|claim|destroy"
    r"|attempt) )|\b(?:and|so(?! that| as| much| far| long)"
    r"|(?<= )n(?= \w{4})|then|after that"
    r"|afterwards)\b"
    r"|\b(?=but\b)"
)
_THIS_TURN = r"(?:for )?this \w+"
_LEAD_IN = re.compile(
    r"(?:(?:ok(?:ay)?|hi|have me|right|so|now|first(?:ly)?|next|finally|lastly|also|please|just"
    r"|hereby|again|(?:second|third)(?= i )|in the game"
    r"|but|actually|therefore|ill|i(?:'ll|'m| am| think| reckon| guess)?|will|shall"
    r"|i(?:'d| would)(?= (?:\w+ )?(?:like|love|better|rather))"
    r"|better|had better|(?:like|want|wish|going|choose|intend|time) to(?= \w)|gonna|\w+ly"
    r"|should(?= like)|kindly"
    rf"|let me|let'?s|(?:could|can|would) you|{_THIS_TURN}|today|p\.?s\.?"
    r"|(?:s?he|they)(?: is| are| will| shall)?|to(?= \w)|after(?= i )|(?:in|on|at) the end|am"
    r"|(?:my |other |new |revised |standing )?(?:orders?|actions?)(?: for (?:\w+ \d+"
    r"|the \w+ turn|this turn))?(?: is"
    r"| are)?:?(?= )):? )+?"
)
_TAIL = re.compile(
    r"(?: (?:please|pls|plz|thanks(?: \w+$)?|thx|ta|lol|cheers|thank you|now|too|as well|again"
    r"|today|for me|for now|first|[:;]-?[)d]|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]+"
    rf"|while (?:you're|i'm) (?:at|about) it|there(?= ?$)|by announcement|{_THIS_TURN}))+$"
)
_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear)(?: \w+)?|(?:many )?thanks|thank you|cheers|please|pls|ok(?:ay)?"
    r"|right|p\.?s"
    rf"|first(?:ly)?|next|now|finally|also|actually|anyway|well|so|i'll|i will|{_THIS_TURN}"
    r"|leave it at that"
)
_PURPOSE = re.compile(
    r" (?=\(|(?:to|for|with|in search|there|hoping|because|since|as|so|where|behind) )"
)
_REASON = re.compile(r"(?:because|since|as (?!soon|long))")
_ASIDE = re.compile(r"having |(?:there )?to (?!the |\d)\w+ |to whom")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"(?:\d{{1,6}}|{'|'.join(_NUMBERS)}|an?)"
# In an order's own sentence, these may say when, how often or how much.
_QUALIFIER = re.compile(
    r"\b(?:once|twice|both|all|each|after|before|maybe|perhaps|might|should|apart|keep\w*|leav\w+|sav\w+|only"
    rf"|again|every(?:one|body)|{'|'.join(_NUMBERS)})\b|\d|^(?:on|at|in|by|during|from)\b"
)
_OUT_OF_TURN = re.compile(r"^1[.)] |(?:^|(?<=[.,;!] )|\bbut )(?:first|actually)\b| first\W?$")
_NO_OTHERS = re.compile(r"other orders: ?(?:none|nothing|no|n/a|-+)\.?")
# Stands for a name that would otherwise be cut in two, or be taken for another.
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


@dataclass(frozen=True)
class _Context:
    state: Any
    names: list[str]
    marks: dict[int, str]


class Grammar(Generic[Order]):
    def __init__(
        self,
        phrases: Sequence[tuple[str, Make[Order]]],
        verbs: str,
        labels: str,
        examples: str,
        reword: Callable[[str], str] = str,
    ) -> None:
        """A phrase's function is given the game's state, and returns None to let the next try.

        `verbs` are the words that mark a clause as meant for an order. `labels` are the order
        form's, which a player may answer on the line below. `reword` is given each line first,
        in small letters.
        """
        self._phrases = phrases
        self._verbs = rf"\b(?:{verbs})\b"
        self._label = rf"(?:{labels}):"
        self._way_out = f"Write orders with no conditions, such as {examples}"
        self._reword = reword

    def points_at(self, names: Iterable[str], sentence: str) -> bool:
        """Whether it has an order's verb, or a name that is not just being addressed."""
        text = folded(sentence)
        for name in names_in(text, names):
            called = re.escape(folded(name))
            if not re.search(rf"(?:^|, ){called}(?:[,!.?]|$)", text) or text.strip(".!?") == called:
                return True
        return re.search(self._verbs, text) is not None

    def read(
        self, state: Any, names: Iterable[str], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        if len(line) > limits.ORDER_LINE_CHARACTERS:
            if re.search(self._verbs, folded(line)):
                raise BadLine(f"is over the limit of {limits.ORDER_LINE_CHARACTERS:,} characters")
            return None
        names = list(names)
        text, marks = _marked(line, names)
        text = re.sub(r"^\*+(\w.*\w)\*+\.?$", r"\1", _BULLET.sub("", text).strip('`"“”_'))
        if re.fullmatch(self._label, text) or _NO_OTHERS.fullmatch(text):
            return Understood((), heading=True)
        context = _Context(state, names, marks)
        label = folded(above[-1].text) if above else ""
        if re.fullmatch(self._label, label) and not re.search(self._verbs, text):
            try:
                return self._read(context, f"{label} {text}")
            except Refusal:
                if talk.is_remark(line):
                    return None
                raise
        read = self._read(context, text)
        if read and "cancel" not in text and (found := _OUT_OF_TURN.search(folded(line))):
            if found.start() > len(read.before) + 1 and len(read.orders) > 1:
                raise Refusal(
                    "orders run as they are written, and all of them count.",
                    "Write only those that you want, in the order in which you want them",
                )
            return Understood(
                read.orders, read.warnings, "all above", False, read.before, read.after
            )
        # `No line of sight: move 7,7` may be what to do if the order above it fails.
        opening, colon, _ = text.partition(": ")
        if read and colon and (talk.denies(opening) or talk.is_a_statement(opening)):
            return replace(read, unsettles="the last")
        return read

    def orders_in(self, state: Any, clause: str, follows: Order | None) -> Sequence[Order] | None:
        """For a phrase that holds other orders, as `A else B` does."""
        return self._orders_in(_Context(state, [], {}), clause, follows)

    def _read(self, context: _Context, text: str) -> Understood[Order] | None:
        # The pronoun in "I then move" must not be left on its own, where it could be a name.
        text = re.sub(
            r"\b(i(?:'ll| will| shall)?|(?:s?he|they) (?:is|are|will)),? (then|afterwards),? ",
            r"\2 \1 ",
            text,
        )
        text = re.sub(
            r" \((?:sorry|no offence|apologies|nothing personal)\b[^()]*\)"
            r"|(?<= )\([a-z]\) (?=\w{4})",
            "",
            text,
        )
        # `Move - Library`, and `Attack: shoot Wren`.
        text = re.sub(rf"^(?=\w+ [-–—] (?!i\b))({self._verbs}) [-–—] ", r"\1: ", text)
        text = (
            re.sub(rf"^\w+: (?={self._verbs} )", "", text) if re.match(self._verbs, text) else text
        )
        text = self._reword(
            re.sub(r", which (?:i make|makes|gives|takes|brings) [^,.;]*(?=\.|$)", "", text)
        )
        orders: list[Order] = []
        warnings: list[str] = []
        before: list[str] = []
        after: list[str] = []
        for sentence in talk.sentences(text):
            made, left = self._sentence(
                context, sentence, orders[-1] if orders and not after else None
            )
            if not made and any(map(self._is_a_command, left)):
                cause = (
                    "may be meant as an order, but "
                    f'"{excerpt(sentence.translate(context.marks))}" is not understood.'
                )
                raise BadLine(cause, self._way_out)
            if not made:
                (after if orders else before).append(sentence.translate(context.marks))
                continue
            self._refuse_what_is_unclear(context, sentence, left)
            orders += made
            warnings += [f'"{excerpt(clause)}" was not read' for clause in left]
        if not orders:
            return None
        return Understood(
            tuple(orders), tuple(warnings), before=" ".join(before), after=" ".join(after)
        )

    def _sentence(
        self, context: _Context, sentence: str, follows: Order | None
    ) -> tuple[list[Order], list[str]]:
        """Its orders, and the clauses that hold none."""
        # "If able" and "else" belong to the order before them, comma or no comma.
        text = re.sub(r"[,;] ?(?=(?:if |as soon as |when |or |else |otherwise ))", " ", sentence)
        text = re.sub(
            r"^(if (?:i am |i'm )?(?:able|i can(?! see)|possible)),? (.*?)\W*$", r"\2 \1", text
        )
        orders: list[Order] = []
        left: list[str] = []
        # A new sentence goes on from the last only if it says so: "Then to the Parlor."
        follows = follows if re.match(r"(?:and|then|after that)\b", text) or " " in text else None
        for clause in filter(None, (part.strip(' ,"“”') for part in _BREAK.split(text))):
            made, rest = self._clause(context, clause, follows)
            follows = made[-1] if made else None
            orders += made
            if rest and not _COURTESY.fullmatch(rest):
                left.append(rest.translate(context.marks))
        return orders, left

    def _clause(
        self, context: _Context, clause: str, follows: Order | None
    ) -> tuple[Sequence[Order], str]:
        """Its orders and the rest of it, as in `go to the Library` and `for a quiet read`."""
        refusal = None
        cuts = [found.start() for found in _PURPOSE.finditer(clause)][:8]
        for cut in (len(clause), *reversed(cuts)):
            rest = clause[cut:].strip()
            if rest and self._may_change_an_order(context, rest.translate(context.marks)):
                continue
            try:
                made = self._orders_in(context, clause[:cut], follows)
            except Refusal as cause:
                refusal = refusal or cause
                continue
            # In "wait for the bus", what is left is too little to go on.
            if made is not None and (not rest or " " in _without_lead_in(clause[:cut])):
                return made, rest
        # `No time like the present: I attempt murder`
        opening, colon, rest = clause.partition(": ")
        if colon and not (self._is_a_command(opening) or names_in(opening, context.names)):
            made, left = self._clause(context, rest, None)
            if made and talk.supposes(f"{opening}:"):
                raise Refusal(
                    f'"{excerpt(opening)}" may put a condition on the order after it.',
                    self._way_out,
                )
            if made:
                return made, left
        if refusal and (self._is_a_command(clause) or not talk.is_remark(clause)):
            raise refusal
        return (), clause

    def _orders_in(
        self, context: _Context, clause: str, follows: Order | None
    ) -> Sequence[Order] | None:
        clause = _TAIL.sub("", clause.rstrip("? "))
        while True:
            for pattern, make in self._phrases:
                if found := re.fullmatch(pattern, clause):
                    groups = found.groupdict("").items()
                    parts = {name: text.translate(context.marks) for name, text in groups}
                    if (made := make(context.state, Clause(parts, follows))) is not None:
                        return made
            if not (lead_in := _LEAD_IN.match(clause)):
                return None
            clause = clause[lead_in.end() :]

    def _is_a_command(self, clause: str) -> bool:
        """Whether it opens with an order's verb, as `I move somewhere that is quiet` does."""
        verb = re.match(self._verbs, _without_lead_in(clause))
        return verb is not None and not verb[0].endswith(("ed", "ing"))

    def _may_change_an_order(self, context: _Context, clause: str) -> bool:
        if (
            self._is_a_command(clause)
            or instructions.is_a_command(clause)
            or talk.hedges(clause)
            or talk.takes_back(clause, about_the_game=False)
        ):
            return True
        if _REASON.match(clause) or talk.is_remark(clause) or _ASIDE.match(clause):
            # `I can't claim to follow the rules, but I'll make an attempt` is a play on words.
            if talk.denies(clause) and re.search(self._verbs, clause):
                return True
            return re.search(r"\d|\b(?:said|says|told|wrote|suggest\w*)\b", clause) is not None
        pointed = re.search(self._verbs, clause) or names_in(clause, context.names)
        aimed = re.search(r"\b(?:at|on) (?:him|her|them|me|myself)\b", clause)
        return talk.is_a_wish(clause) or bool(
            pointed or aimed or _QUALIFIER.search(clause) or talk.denies(clause)
        )

    def _refuse_what_is_unclear(self, context: _Context, sentence: str, left: list[str]) -> None:
        for clause in left:
            if self._may_change_an_order(context, clause) or clause == "i":
                raise Refusal(
                    f'"{excerpt(clause)}" is not understood, and may change the order beside it.',
                    self._way_out,
                )
        if "?" in sentence and not re.match("(?:could|can|would) you", sentence):
            raise BadLine("is a question.", "If it is an order, leave out the question mark")


def _without_lead_in(clause: str) -> str:
    while lead_in := _LEAD_IN.match(clause):
        clause = clause[lead_in.end() :]
    return clause


def _marked(line: str, names: list[str]) -> tuple[str, dict[int, str]]:
    """The line in small letters, with a mark in place of each awkward name."""
    marks: dict[int, str] = {}

    def mark(text: str, spelling: str, name: str) -> str:
        marks[code := _FIRST_MARK + len(marks)] = name
        return re.sub(rf"(?<!\w){re.escape(spelling)}(?!\w)", chr(code), text)

    longest_first = sorted(names, key=len, reverse=True)
    for name in (name for name in longest_first if name in line):
        # Jose and José differ only as they were typed.
        if sum(name_key(other) == name_key(name) for other in names) > 1:
            line = mark(line, name, name)
    text = folded(line)
    for name in longest_first:
        plain = folded(name)
        if plain in text and (_BREAK.search(plain) or _TAIL.search(f" {plain}") or "?" in plain):
            text = mark(text, plain, name)
    return text, marks
