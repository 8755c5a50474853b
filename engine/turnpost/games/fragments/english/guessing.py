"""The ways to make a guess: at a year, or at a name."""

import re

from msgspec.structs import replace

from turnpost.core.errors import BadLine, Refusal
from turnpost.core.text import excerpt
from turnpost.games.fragments.names import is_letter
from turnpost.games.fragments.numbers import in_digits, year_in
from turnpost.games.fragments.orders import Guess, guess_of_name, guess_of_year

_YEAR_WORDS = (
    "i i'd i'll i'm my we will would like to guess guessing answer think reckon say try go going "
    "with for at is it it's its was be must that this the year in of how about maybe perhaps "
    "probably possibly surely please a make let's have circa c\\.? around has got me put "
    "down plump stab wild punt definitely pretty sure am that's one so then ok right again"
)
_BEFORE_YEAR = re.compile(f"(?:(?:{'|'.join(_YEAR_WORDS.split())})[:,=]? (?:- )?)*", re.IGNORECASE)
_AFTER = re.compile(
    r"(?:,? (?:please|pls|thanks|I think|I guess|I reckon|maybe|perhaps|not sure)"
    r"| as my guess| ?[:;]-?[)D]|[?!.…\s]|(?<=[\w\s])[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]+)$",
    re.IGNORECASE,
)
# Only the first word may have a capital, so that `Guess Who` and `Is It Fall Yet` stay whole.
_BEFORE_NAME = re.compile(
    r"(?:(?:(?:[Ii](?:['’]ll|['’]d like to| will)?|[Mm]y|[Aa]) )?(?:guess(?:ing)?|answer)"
    r"|Guess(?! Who)|GUESS|Answer(?=:))"
    r"(?:(?: at| on| is| that| it['’]s| it is)* ?[:=–—-] ?|(?: at| on| is| it['’]s| it is)* )"
    r"|(?:[Ii] (?:think|reckon|say)(?: it['’]?s| it is| this is| it must be)?|[Ii]s (?:it|this)"
    r"|(?:[Ii]t |[Tt]his |[Tt]hat )?(?:must|has to|has got to|might|could) be|surely"
    r"|[Pp]ut me down for"
    r"|[Ii]['’]m (?:guessing|going (?:for|with))|[Gg]oing (?:for|with)|[Ll]et['’]s try|try"
    r"|[Hh]ow about|[Ii](?:['’]ll| will) (?:try|say|hazard|(?:go|plump) (?:for|with)"
    r"|have a (?:go|stab|punt) at)"
    r"|[Cc]ould it be|maybe|perhaps|probably):? "
)


def lead_in(text: str) -> str:
    """The words before a name, such as `I think it's `."""
    found = _BEFORE_NAME.match(text)
    return found[0] if found else ""


def is_stated(text: str) -> bool:
    """Whether the player says in so many words that this is a guess."""
    return bool(_BEFORE_NAME.match(text) or re.fullmatch('"[^"]+"', without_thanks(text)))


def without_thanks(text: str, keep: str = "") -> str:
    """`keep` is the punctuation that may end a title."""
    while (found := _AFTER.search(text, max(0, len(text) - 12))) and found[0] not in tuple(keep):
        # With a capital, it is the last word of a title, as in `Definitely, Maybe`.
        if keep and found[0].istitle() and found[0] != ", Thanks":
            break
        text = text[: found.start()]
    return text


def year_guess(fragment: int, length: int, text: str) -> Guess | None:
    text = re.sub('["*_]', "", text).replace("’", "'").strip()
    lead = _BEFORE_YEAR.match(text)
    start = lead.end() if lead else 0
    year = without_thanks(text[start:])
    if year.isdecimal() and not re.search("(?i)guess|answer|year|think|reckon|say", text[:start]):
        _refuse_a_likely_position(year, length, fragment, "a year")
    if re.fullmatch("(?i)[a-z]+(?:[ -][a-z]+){1,5}", year):
        digits = "".join(in_digits(re.split("[ -]", year.lower())))
        year = digits if digits.isdecimal() and len(digits) == 4 else year
    found = year_in(year)
    if found is None and re.fullmatch(
        r"\d+(?: ?[a-z.]{2,6})?(?:,? or |/| ?[-–] ?| to )'?\d+.*", year, re.I
    ):
        raise Refusal(f'only one guess for a fragment, and "{excerpt(text)}" is more than one')
    return guess_of_year(fragment, found) if found else None


def name_guess(fragment: int, length: int, text: str) -> Guess:
    lead = _BEFORE_NAME.match(text)
    name = re.sub(r"(?: [-–—]|[,.]) [Tt]hanks \w+!?$", "", text[lead.end() :] if lead else text)
    name = without_thanks(name, keep=".!").strip()
    if quoted := re.fullmatch(r"""(?:"([^"]+)"|['‘]([^'‘’].*)['’]|\*([^*]+)\*)[.!]?""", name):
        name = next(filter(None, quoted.groups())).strip()
    elif not lead and is_letter(letter := name.rstrip(".!")):
        raise Refusal(
            f'"{letter}" is unclear, as it could be a letter or a guess.',
            f"Write `{fragment} letter {letter}` or `{fragment} guess {letter}`",
        )
    elif not lead and name.isdecimal():
        _refuse_a_likely_position(name, length, fragment, "a guess")
    if not name:
        raise BadLine("has no guess in it.", f"Write `{fragment} guess` and then the name")
    return guess_of_name(fragment, name.replace('"', "'"))


def in_quotes(guess: Guess) -> Guess:
    return replace(guess, text=f'"{guess.text}"')


def _refuse_a_likely_position(digits: str, length: int, fragment: int, otherwise: str) -> None:
    if len(digits) < 4 and 1 <= int(digits) <= length:
        raise Refusal(
            f'"{digits}" is unclear, as it could be a position or {otherwise}.',
            f"Write `{fragment} position {digits}` or `{fragment} guess {digits}`",
        )
