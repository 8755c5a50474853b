"""Numbers and years as people write them. A year's standard form is `1066` or `44 BC`."""

import re
from collections.abc import Sequence

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt, ordinal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
CARDINALS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
    | _SCALES
)
_IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
ORDINALS = {
    _IRREGULAR.get(word, re.sub("y$", "ie", word) + "th"): value
    for word, value in CARDINALS.items()
}
_ROMAN = re.compile("(?=.)m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_BEFORE = r"b\.? ?c\.?(?: ?e\.?)?"
_SINCE = r"a\.? ?d\.?|c\.? ?e\.?"
_YEAR = re.compile(
    rf"(?P<date>(?:the )?{_DAY}(?: of)?[ -]{MONTH},?[ -]|{MONTH} (?:the )?{_DAY},? "
    rf"|{MONTH},?(?: of)? |\d\d?(?P<mark>[/.-])\d\d?(?P=mark))?"
    rf"(?:(?:(?P<before_first>{_BEFORE})|(?P<since_first>{_SINCE})) ?)?"
    r"(?P<year>\d{1,2},\d{3}|\d{1,5})"
    rf"(?: ?(?:(?P<before>{_BEFORE})|(?P<since>{_SINCE})))?",
    re.IGNORECASE | re.ASCII,
)
_YEAR_FIRST = re.compile(r"(\d{4})([/.-])\d\d?\2\d\d?(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
_SHORTENED = re.compile(r"(?:.* )?['’‘`´]\d\d")


def in_digits(words: Sequence[str]) -> list[str]:
    """`twenty first letter` becomes `21st letter`, and `nineteen eighty four` is `19 84`."""
    written, place = [], 0
    while place < len(words):
        number, place = _number_at(words, place)
        written.append(number)
    return written


def from_roman(word: str) -> str:
    if not _ROMAN.fullmatch(word):
        return word
    values = [_ROMAN_DIGITS[digit] for digit in word]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))


def _number_at(words: Sequence[str], start: int) -> tuple[str, int]:
    total = group = 0
    room, ceiling = 100, 10**9  # The next word must be under `room`, or a scale under `ceiling`.
    place = start
    while place < len(words):
        skip = words[place] == "and" and place > start and room == 100
        word = words[place + 1] if skip and place + 1 < len(words) else words[place]
        value = CARDINALS.get(word, ORDINALS.get(word))
        if value is None or (value >= 100 and skip):
            break
        if value < room:
            group, room = group + value, 10 if value >= 20 else 0
        elif value == 100 and group < 100:
            group, room = (group or 1) * 100, 100
        elif 100 < value < ceiling:
            total, group, room, ceiling = total + (group or 1) * value, 0, 100, value
        else:
            break
        place += 1 + skip
        if word in ORDINALS:
            return ordinal(total + group), place
    return (str(total + group), place) if place > start else (words[start], start + 1)


def year_in(text: str) -> str | None:
    """The year that a text gives, in standard form, or None if it is not a year."""
    if dated := _YEAR_FIRST.fullmatch(text):
        text = dated[1]
    found = _YEAR.fullmatch(text)
    before = found and (found["before"] or found["before_first"])
    since = found and (found["since"] or found["since_first"])
    # `4 July 76` and `March 15` are not the years 76 and 15.
    in_a_date = found and found["date"] and len(found["year"]) < 3 and not (before or since)
    if in_a_date or _SHORTENED.fullmatch(text):
        raise Refusal(f'the year is needed in full, and "{excerpt(text)}" does not give it')
    if not found or (before and since):
        return None
    year = int(found["year"].replace(",", ""))
    if year == 0 or (year > 9999 and not before):
        raise Refusal(f"there is no year {year}")
    return f"{year} BC" if before else str(year)


def read_year(text: str) -> str:
    year = year_in(text)
    if year is None:
        raise Refusal(f'"{excerpt(text)}" is not a year.', "Write it as 1066, or as 44 BC")
    return year
