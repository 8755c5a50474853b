"""Names as people type them: in any case, with or without accents, and sometimes misspelt."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from turnpost.core.text import listed

Value = TypeVar("Value")


def folded(text: str) -> str:
    """In small letters, with no accents, and with plain apostrophes."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.sub("[‘’`´ʼ]", "'", bare.casefold())


def name_key(name: str) -> str:
    """The same for the ways in which people would type one name."""
    plain = folded(name).strip()
    return re.sub(r"[\W_]", "", plain.removeprefix("the ")) or plain


def names_in(text: str, names: Iterable[str]) -> list[str]:
    plain = folded(text)
    near = (name for name in names if len(name) > 1 and folded(name) in plain)
    return [name for name in near if re.search(rf"(?<!\w){re.escape(folded(name))}(?!\w)", plain)]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A question that names the likeliest, or nothing. It only ever prompts."""
    by_key, key = {name_key(name): name for name in names}, name_key(typed)[:200]
    holding = [
        each for each in by_key if len(key) > 2 and (key in each or (len(each) > 2 and each in key))
    ]
    holding += [each for each in by_key if each[:5] == key[:5] and each not in holding]
    close = get_close_matches(key, by_key, 1, 0.8) or holding or get_close_matches(key, by_key, 1)
    return f" Is it {listed((by_key[each] for each in close[:4]), 'or')}?" if close else ""


def respelt(text: str, names: Iterable[str]) -> str:
    """The text with each near miss of a word of those names put right. It only ever prompts."""
    known = {word for name in names for word in folded(name).split()}

    def corrected(word: re.Match[str]) -> str:
        return (get_close_matches(folded(word[0])[:40], known, 1, 0.75) or [word[0]])[0]

    return re.sub(r"[^\W\d]{4,}", corrected, text.rstrip("?"))


def renamed(by_name: Mapping[str, Value], old: str, new: str) -> dict[str, Value]:
    """The same entries in the same order, with one under a new name."""
    return {new if name == old else name: value for name, value in by_name.items()}
