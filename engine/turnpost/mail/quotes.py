"""Telling what a player wrote from what their mail program quoted, by its shape.

This only marks lines. Orders are found by their grammar, wherever they stand, since every
library that cuts a reply out of a mail loses orders from some ordinary one.
"""

import re
from collections.abc import Callable, Sequence

from turnpost.core.orders import Line
from turnpost.core.text import ADDRESS
from turnpost.readers.lines import PRESS, lines_of

START_OF_OURS = "(A message from Turnpost)"
END_OF_OURS = "(End of the message from Turnpost)"

IsOrder = Callable[[str], bool]

_LONGEST_HEADER, _MOST_HEADER_LINES = 400, 14
_OTHER_PREFIX = re.compile(r"(?m)^ ?(?:\||[A-Z]{1,3}>)(?= |$)")
_SIGNATURE = re.compile(r"(?m)^--[ \xa0]$")
_TIME = re.compile(r"(?<!\d)\d\d?(?::|\.|h| h )[0-5]\d(?!\d)")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d\d?([/.-])\d\d?\1\d\d")
_FIELD = re.compile(r"\W{0,2}(?P<label>[^\W\d][^\d:：@]{0,24}?)\*? ?[:：]\*? ?(?P<value>.*)")
_RULE = re.compile(r"[-_=*—]{2,}.*[-_=*—]{2,}")
_SAYS_SO = re.compile(r"\W*(?:(?:begin )?forwarded|original) message\W*", re.IGNORECASE)
# No mail program writes in the first person, or of the game.
_PLAYERS_OWN = re.compile(r"\b(?:[Ii](?= [a-z]{3}|')|my|orders?|guess\w*|deadline|please|sorry)\b")
_CONTACT = re.compile(r"\+?[\d ().-]{11,}|(?:https?://|www\.)\S+|@\w+")
# A receipt or a letter lists orders under one of these, and a player may paste it back.
_OUR_ECHO = re.compile(r"Your orders (?:were:$|of .{10,60} were recorded )|On file for you now")
_NARROWEST_WRAP, _WIDEST_WRAP = 56, 80


def marked_lines(
    text: str, wrapped: bool = False, is_order: IsOrder = lambda _: False
) -> list[Line]:
    """`wrapped` says that a mail program may have broken its long lines."""
    lines = lines_of(_OTHER_PREFIX.sub(">", _SIGNATURE.sub("--\0", text)))
    quoted = _quoted_places(lines, is_order)
    marked: list[Line] = []
    signature = echo = False
    for place, line in enumerate(lines):
        echo = bool(line.text and (echo or _OUR_ECHO.match(line.text)))
        is_quoted = place in quoted or echo
        signature = not is_quoted and (signature or line.text == "--\0")
        words = line.text.replace("--\0", "")
        runs_on = wrapped and bool(words and marked) and not (is_quoted or marked[-1].quoted)
        runs_on = runs_on and _was_full(marked[-1].text, words)
        marked.append(Line(line.number, "" if echo else words, is_quoted, signature, runs_on))
    return marked


def _was_full(above: str, line: str) -> bool:
    is_cut = len(above) <= _WIDEST_WRAP or above[-1].isalpha()
    return is_cut and len(above) + 1 + len(line.split()[0]) > _NARROWEST_WRAP


def _quoted_places(lines: Sequence[Line], is_order: IsOrder) -> set[int]:
    """A quote with no marks runs to the end of the mail, or to the end of our own message."""
    quoted = {place for place, line in enumerate(lines) if line.quoted}
    ends = [place for place, line in enumerate(lines) if END_OF_OURS in line.text]
    quoted.update(ends)
    place, has_own_words = 0, False
    while place < len(lines):
        length = 0
        if lines[place].text and place not in quoted:
            certain = not (has_own_words or ends)
            length = _header_length(lines[place : place + _MOST_HEADER_LINES], is_order, certain)
            has_own_words = has_own_words or not length
        if length:
            below = next((line for line in lines[place + length :][:20] if line.text), None)
            if not (below and below.quoted):
                length = (ends[-1] + 1 if ends and ends[-1] > place else len(lines)) - place
            quoted.update(range(place, place + length))
        place += length or 1
    return quoted


def _header_length(lines: Sequence[Line], is_order: IsOrder, certain: bool) -> int:
    """How many of these lines announce a quote. One that reads as an order never does.

    With `certain`, a header must have an address: a player may head a mail `Game: news`.
    """
    texts = [line.text[:_LONGEST_HEADER] for line in lines]
    if texts[0] == START_OF_OURS or _SAYS_SO.fullmatch(texts[0]):
        return 1
    own = next((n for n, line in enumerate(lines) if line.quoted), len(lines))
    before_a_quote = not any(texts[1:own]) and own < len(lines)
    length = _fields_length(texts[:own], certain) or _attribution_length(
        texts[:own], before_a_quote
    )
    if any(
        PRESS.match(text)
        or re.match(r"\W{0,2}\d{1,3}\)", text)
        or (is_order(text) and not _is_stamped(text))
        for text in texts[:length]
        if text
    ):
        return 0
    return length


def _is_stamped(text: str) -> bool:
    """As `2. jan. 2027 kl. 19:00 skrev GM:` is, though it begins like a guess at fragment 2."""
    return bool(text.endswith(":") and _TIME.search(text) and _DATE.search(text))


def _fields_length(texts: Sequence[str], certain: bool) -> int:
    """A run of `Word: value` lines, perhaps under a rule."""
    start = int(bool(_RULE.fullmatch(texts[0])))
    fields: list[re.Match[str]] = []
    length = 0
    for place, text in enumerate(texts[start:], start):
        if found := _FIELD.fullmatch(text):
            if found["value"] or fields:
                fields.append(found)
                length = place + 1
        if not fields and text:
            return 0
        # One line may come between: a blank, or the rest of a long value.
        if fields and place > length:
            break
    values = [found["value"] for found in fields if found["value"]]
    whole = " ".join(texts[:length])
    has_address, is_dated = (
        bool(ADDRESS.search(whole)),
        bool(_TIME.search(whole) and _DATE.search(whole)),
    )
    if len(values) < 2 or (not is_dated and any(map(_CONTACT.fullmatch, values))):
        return 0
    is_from = fields[0]["label"].lower() == "from"
    if has_address and (is_dated or is_from or start or len(values) > 2):
        return length
    return length if not certain and (is_from or len(values) > 2 or (start and is_dated)) else 0


def _attribution_length(texts: Sequence[str], before_a_quote: bool) -> int:
    """`On DATE, NAME <ADDRESS> wrote:` in any language, on one line or wrapped over three."""
    for length in range(1, min(3, len(texts)) + 1):
        line = " ".join(texts[:length])
        if not texts[length - 1] or (length > 1 and len(texts[0]) < 30):
            return 0
        has_address, has_time, has_date = (
            bool(each.search(line)) for each in (ADDRESS, _TIME, _DATE)
        )
        wrote = bool(re.search(r"\bwr(?:ote|ites)\b", line))
        announces = line.endswith((":", "：")) or bool(_RULE.match(line))
        first = texts[0]
        if length > 1 and not (_TIME.search(first) or _DATE.search(first) or ADDRESS.search(first)):
            return 0
        opening = ADDRESS.split(line)[0]
        if _PLAYERS_OWN.search(opening if has_address else opening.lower()):
            return 0
        signs = has_time + has_date + wrote + before_a_quote
        if (has_address and (has_time or has_date or wrote)) or (
            announces and signs + 2 * has_address >= 2
        ):
            # A wrapped line may leave its last word on the next.
            rest = texts[length] if length < len(texts) and not announces else ""
            return length + (rest.endswith((":", "：")) and len(rest.split()) <= 3)
    return 0
