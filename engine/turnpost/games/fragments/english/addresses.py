"""Which fragment each part of a line is addressed to."""

import re
from enum import Enum
from typing import NamedTuple

from turnpost.core import contacts
from turnpost.core.errors import BadLine, Refusal
from turnpost.games.fragments.numbers import CARDINALS, MONTH, ORDINALS
from turnpost.games.fragments.orders import FORM_LABEL
from turnpost.games.fragments.state import HIDDEN, Board


class Manner(Enum):
    LABEL = "`2) ...` or `Fragment 2: ...`"
    SENTENCE = "`Fragment 2 is ...`, which is addressed but may be talk"
    NUMBER = "`2 ...`, which may be an order, a date or a street"
    MENTION = "`... for number 2`"
    UNDER_MASK = "a line of its own, under a line that names the fragment"


class Part(NamedTuple):
    fragment: int
    words: str
    manner: Manner
    stated_length: int | None = None
    """The count after a mask that the player copied."""


_IN_WORDS = "|".join(word for word, value in CARDINALS.items() if 0 < value <= 20)
NOUN = (
    r"(?:(?:fragment|frag|headline|clue|film|movie|puzzle)s?(?: number| no\.?)?|numbers?"
    r"|n[or]s?\.?|n[°º])"
)
_NAME = rf"(?:{NOUN} ?#? ?|# ?|[fq](?=\d))(?P<named>\d{{1,4}}|(?<= )(?:{_IN_WORDS}))\b"
_LEAD = (
    r"(?:(?:and|also|then|ok|so|finally|p?p\.?s\.?:?),? )?"
    r"(?P<lead>(?:on|for|re|in|as for|about):? )?"
)
_MARK = r"/(?= )|\.?[)\]]\.?:?|[-=]*>|[.:=–—-]+(?!\d)|[.:=–—-](?=\d{4}\b(?![/.-]))|→"

_AT_START = re.compile(
    rf"(?:[-*•·+–—] ?)?[*_]{{0,2}}{_LEAD}(?:{_NAME}|[(\[]?(?P<bare>\d{{1,3}})(?!\d))"
    rf"(?: ?(?P<mark>{_MARK})(?:[*_]{{1,2}}(?= [^*]|$))?|(?P<comma>,)(?!\d)|(?= |$))",
    re.IGNORECASE,
)
_KEYWORD = "(?:guess|position|pos|letter|ltr|analysis|pass|category|type|year)"
_FURTHER_ON = re.compile(
    r"(?<= )(?=\d{1,3}\)|\(\d\d?\) \S)"
    rf"|(?:(?<=[,;])|(?<=[,;.!?] ))(?=\d{{1,3}}(?:\)|[.:] | [-–—] | {_KEYWORD}\b)|{_LEAD}{_NAME})"
    rf"|(?<= and )(?=\d{{1,3}} (?-i:{_KEYWORD})\b)|(?<= [/|] )(?=\d{{1,3}}(?:[.:]? {_KEYWORD}\b"
    r"|[.:] ))"
    r"|(?<=; )(?=\d{1,3} \S)|(?<= )(?=#\d|\d\d? ?= ?\w)",
    re.IGNORECASE,
)
_UNITS = r"(?:points?|days?|weeks?|months?|years|hours?|turns?|games?|of)\b"
_MENTION = re.compile(
    rf"(?:\b(?:for|on|of|in|at|to|from|about) )?(?<!\w){_NAME}"
    rf"|\b(?:for|on|(?<!out )of|in(?= \d\b(?! \w))) (?P<bare>\d{{1,2}})\b(?![,.:/]\d| {MONTH}"
    rf"| {_UNITS})",
    re.IGNORECASE,
)
_BY_PLACE = re.compile(
    rf"\b({'|'.join(ORDINALS)})(?: (?:one|{NOUN})\b|(?=,| is\b| to be| i\b| \w+s me\b))",
    re.IGNORECASE,
)
_LABEL_BY_PLACE = re.compile(rf"(?:the )?({'|'.join(ORDINALS)}) {NOUN}(?=:| [-–—] )", re.IGNORECASE)
_DATE = re.compile(rf"{MONTH}(?:,? \d|,|$)", re.IGNORECASE)
_COUNT = re.compile(r"\((\d{1,3})\)")
_ANOTHER_NUMBER = re.compile(r"(?:and|&|,|to) ?#?\d{1,3}\b")
_QUOTED = re.compile(r'"[^"]*"')


def parts_of(board: Board, line: str) -> list[Part]:
    """Empty if the line is addressed to no fragment."""
    parts = []
    if spelt := re.match(rf"({_IN_WORDS})(?=[:)] | [-–—] )", line, re.IGNORECASE):
        line = f"{CARDINALS[spelt[1].lower()]}{line[spelt.end() :]}"
    if (placed := _LABEL_BY_PLACE.match(line)) and places_are_numbers(board):
        line = f"{ORDINALS[placed[1].lower()]}{line[placed.end() :]}"
    while found := _AT_START.match(line):
        rest = line[found.end() :].strip().removeprefix(FORM_LABEL).strip()
        manner = _manner(found)
        if manner is Manner.NUMBER and (contacts.is_street(line) or _DATE.match(rest)):
            break
        if manner is not Manner.LABEL and _ANOTHER_NUMBER.match(rest):
            raise BadLine("is addressed to more than one fragment.", "Give each its own line")
        number = _number(found)
        rest, length = _without_mask(board, number, rest)
        end = _further_address(rest)
        words = re.sub(r"(?:[,;]? (?:and|then)|[,;]| [/|&+])$", "", rest[:end].strip())
        parts.append(Part(number, words, Manner.LABEL if length else manner, length))
        line = rest[end:]
    if parts and line:
        raise Refusal("the end of it cannot be read.", "Give each order its own line")
    return parts


def places_are_numbers(board: Board) -> bool:
    """`The third` is fragment 3 only while the open ones are numbered from 1 with no gap."""
    return all(each.number == place for place, each in enumerate(board.open, start=1))


def after_a_greeting(line: str) -> tuple[str, str]:
    """`My orders: 1) 1974` as its talk and its orders."""
    found = re.search(r"(?<=[ :,])\d{1,3}\)|(?<=: )\d{1,3}(?:[.:]| [a-z])", line)
    start = found.start() if found and not _in_brackets(line, found.start()) else len(line)
    return line[:start].strip(), line[start:]


def mentions_in(line: str) -> list[Part]:
    """`1974 for number 1, and an analysis of clue 2`. Empty if it mentions no fragment."""
    several = len(_MENTION.findall(line)) > 1
    parts = []
    for clause in re.split(r"[,;.] (?:and )?| and ", line) if several else [line]:
        found = list(_MENTION.finditer(clause))
        if len(found) != 1:
            # Unclear as a whole, so the caller must judge whether it is just talk.
            return (
                [Part(_number(first), line, Manner.MENTION)]
                if (first := _MENTION.search(line))
                else []
            )
        rest = re.sub("^(?:is|must be|has to be) ", "", clause[found[0].end() :].strip(" :,"))
        words = f"{clause[: found[0].start()].strip()} {rest}"
        parts.append(Part(_number(found[0]), words.strip(), Manner.MENTION))
    return parts


def may_address_another(board: Board, fragment: int, title: str) -> bool:
    """`Alien, 2 Jaws` and `Alien, Jaws for 2` may. `Rocky 2` and `Shrek 2: Lost` do not."""
    others = "|".join(str(each.number) for each in board.open if each.number != fragment) or "$^"
    word = "[a-z]" if title.islower() else "(?!D\\b)[A-Z]"
    return bool(
        re.search(rf"(?<=[ ,;])(?:{others})(?:[.=-] ?| (?:- )?){word}", title)
        or re.search(rf"[,.] (?:{others})\W+[a-z]", title)
        or re.search(
            rf"(?i)\b(?:for|on|in) (?:{NOUN} ?)?#?(?:{others}|{fragment})\b"
            r"|\b(?:for|on|in) (?-i:the (?:others?|rest)|all\b|both\b)",
            title,
        )
    )


def outside_quotes(text: str) -> str:
    """The same length of text, with whatever is in quotes blanked out."""
    return _QUOTED.sub(lambda quoted: '"' + "_" * (len(quoted[0]) - 2) + '"', text)


def _number(found: re.Match[str]) -> int:
    number = (found["named"] or found["bare"]).casefold()
    return int(number) if number.isdecimal() else CARDINALS.get(number, 0)


def _manner(found: re.Match[str]) -> Manner:
    if found["mark"]:
        return Manner.LABEL
    return Manner.SENTENCE if found["named"] else Manner.NUMBER


def _without_mask(board: Board, number: int, text: str) -> tuple[str, int | None]:
    if text.startswith("guess "):
        return text, None
    mask = board.fragment(number).mask if 1 <= number <= len(board.fragments) else None
    copied = len(mask) if mask and text.startswith(mask) and (HIDDEN in mask or " " in mask) else 0
    count = _COUNT.search(text, copied)
    before = text[copied : count.start()].split() if count else []
    if count and (not before or (not copied and _looks_like_a_mask(before, int(count[1])))):
        if copied or before:
            return text[count.end() :].lstrip(" -–—:=>"), int(count[1])
    return text[copied:].lstrip(" -–—:=>") if copied else text, None


def _looks_like_a_mask(groups: list[str], length: int) -> bool:
    # Mail programs take some asterisks for bold, so the groups may not add up.
    joined = "".join(groups)
    in_fives = len(groups) > 1 and all(len(group) == 5 for group in groups[:-1])
    return (HIDDEN * 2 in joined) or (len(joined) == length and (in_fives or HIDDEN in joined))


def _further_address(text: str) -> int:
    bare = outside_quotes(text)
    starts = (found.start() for found in _FURTHER_ON.finditer(bare))
    return next((start for start in starts if not _in_brackets(bare, start)), len(text))


def _in_brackets(text: str, place: int) -> bool:
    return text.rfind("(", 0, place) > text.rfind(")", 0, place)


def numbers_in(text: str) -> list[int]:
    """The fragments that a text mentions anywhere: `clue 3`, `for 2` or `the second one`."""
    places = (ORDINALS[found.lower()] for found in _BY_PLACE.findall(text))
    return [*map(_number, _MENTION.finditer(text)), *places]
