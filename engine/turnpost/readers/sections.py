"""A text that holds several players' orders, each under a line with that player's name."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from turnpost.core import limits
from turnpost.core.orders import Line
from turnpost.core.text import same_name
from turnpost.readers.orders import PRESS

# Lines such as "My orders:" and "Fragment 2:" head no new player.
_NOT_A_NAME = re.compile(
    r"\b(orders?|guess(es)?|answers?|moves?|specials?|turn|round|here|follows?|below|wrote|says"
    r"|notes?|p\.?s|also|then|fragment|headline|clue|film|number|no)\b|^\W*\d",
    re.IGNORECASE,
)
_LONGEST_STRANGER = 4
_BEFORE_A_NAME = re.compile(
    r"^[#*_=\[ -]*(?:and )?(?:(?:orders )?from:? |orders for )?", re.IGNORECASE
)
_AFTER_A_NAME = re.compile(
    r"^[*_\]]*(?:['’]s orders| says| writes|,? turn \d+| ?\([^\d()]*\)| ?<[^<>]*>)?"
    r"[*_]* ?[:：=–—-]*(?:[*_]+(?= |$))? ?",
    re.IGNORECASE,
)


@dataclass
class Section:
    name: str | None
    """As the roster has it, or as typed if it is not there. None above the first name."""
    lines: list[Line] = field(default_factory=list)
    doubt: str | None = None
    """Why some of these orders might be another player's."""


def sections_of(
    lines: Sequence[Line],
    roster: Sequence[str],
    labels: Container[str],
    is_order: Callable[[str], bool],
) -> list[Section]:
    """A misspelt name heads a section too, or its orders would go to the player above.

    `labels` are the order form's, in small letters. They look like names, and are not.
    """
    sections: dict[str | None, Section] = {None: Section(None)}
    current = sections[None]
    mention = None
    for line in lines:
        is_label = line.text.lower().partition(":")[0] + ":" in labels
        heading = None if line.quoted or is_label else _heading(line.text, roster, is_order)
        if heading:
            name, rest = heading
            current, mention = sections.setdefault(name, Section(name)), None
            line = Line(line.number, rest)
        elif line.text and not line.quoted and not PRESS.match(line.text):
            other = _other_player_in(line.text, roster, current.name)
            if other and not is_order(line.text):
                mention = f"line {line.number} names {other}"
            elif mention and is_order(line.text):
                current.doubt = (
                    f"{mention}, so it is unclear whose orders follow. "
                    "Make it a line such as `Heron:`, or take it out"
                )
        current.lines.append(line)
    for section in sections.values():
        section.lines = section.lines if any(line.text for line in section.lines) else []
    return [section for section in sections.values() if section.lines or section.name in roster]


def _heading(
    text: str, roster: Sequence[str], is_order: Callable[[str], bool]
) -> tuple[str, str] | None:
    """The name that a line opens with, and the orders after it, if it is a heading."""
    if PRESS.match(text):
        return None
    for start in (text, _BEFORE_A_NAME.sub("", text)):
        for name in sorted(roster, key=len, reverse=True):
            after = start[len(name) :]
            if same_name(name, start[: len(name)]) and not after[:1].isalnum():
                rest = _AFTER_A_NAME.sub("", after)
                if not rest or ":" in after[: len(after) - len(rest)] or is_order(rest):
                    return name, rest
    typed, colon, rest = (part.strip() for part in text.partition(":"))
    if not 0 < len(typed.split()) <= _LONGEST_STRANGER or _NOT_A_NAME.search(typed):
        return None
    names = [name.casefold() for name in roster]
    misspelt = get_close_matches(typed.casefold()[: limits.NAME_CHARACTERS], names, 1, 0.75)
    return (typed, rest) if (colon or misspelt) and (not rest or is_order(rest)) else None


def _other_player_in(text: str, roster: Sequence[str], current: str | None) -> str | None:
    words = _words(text)
    return next((name for name in roster if name != current and _words(name) in words), None)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold()) or [text]) + " "
