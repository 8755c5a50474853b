"""Users' text: tidied on the way in, and put into sentences on the way out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from turnpost.core.errors import Refusal

# Left by editors and mail programs, and invisible to whoever typed the text.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# These can drive a terminal, or cannot be written as UTF-8 or XML.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def tidy(text: str) -> str:
    """One line, composed, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def one_line(text: str, what: str, limit: int) -> str:
    """A name, title, clue or reason as it will be recorded."""
    line = tidy(text)
    if not line:
        raise Refusal(f"{what} is empty.", "Give some text for it.")
    if len(line) > limit:
        raise Refusal(
            f"{what} has {len(line)} characters, and the limit is {limit}.", "Shorten it."
        )
    refuse_controls(line, what)
    return line


def refuse_controls(text: str, what: str) -> None:
    if found := CONTROLS.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise Refusal(f"{what} holds a control character ({code}).", "Type it again without that.")


def same_name(one: str, other: str) -> bool:
    return tidy(one).casefold() == tidy(other).casefold()


def excerpt(text: str, length: int = 60) -> str:
    """Enough of a user's text to recognise it in a message."""
    return text if len(text) <= length else text[: length - 3] + "..."


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def sentence(text: str) -> str:
    """The text with a full stop, unless it has an ending of its own."""
    return text if text.endswith((".", "!", "?", "…")) else text + "."


def initials(names: Sequence[str]) -> dict[str, str]:
    """A different mark of one or two characters for each name, or else its place in the list."""
    marks: dict[str, str] = {}
    for place, name in enumerate(names, start=1):
        letters = "".join(filter(str.isalpha, name)).title()
        free = (mark for mark in (letters[:1], letters[:2]) if mark and mark not in marks.values())
        marks[name] = next(free, str(place))
    return marks
