"""Letters and names, and when two are the same. Used on entry only; the results are stored."""

import re
import unicodedata

from turnpost.games.fragments.numbers import from_roman, in_digits

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not split these into a letter and its mark.
_STROKES = str.maketrans("øłđħŧıς", "oldhtiσ")
_LEADING_ARTICLE = re.compile(r"^\W*(?:the|an?) +(?=\W*\w)")
_TRAILING_ARTICLE = re.compile(r"(.+), ?(the|an?)\W{0,3}")
_REWRITTEN = str.maketrans(
    {"&": " and ", "æ": "ae", "œ": "oe"} | dict.fromkeys("'’‘`´ʼ™®©\u200c\u200d\ufe0f", "")
)


def graphemes(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex

    return list(regex.findall(r"\X", text))


def without_accents(text: str) -> str:
    """Marks that change the letter itself, as in kana or Devanagari, stay."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).lower().translate(_STROKES)


def folds_alike_everywhere(text: str) -> bool:
    """A newer character may be unknown to some Python, and the rules for joining marks change."""
    kinds = ((unicodedata.ucd_3_2_0.category(each), unicodedata.category(each)) for each in text)
    return all(old == new and not old.startswith(("Cn", "M")) for old, new in kinds)


def is_letter(text: str) -> bool:
    return text[:1].isalpha() and len(graphemes(text)) == 1


def capital(letter: str) -> str:
    """The capital of ß is two letters, so it is left as it is."""
    return upper if without_accents(upper := letter.upper()) == letter else letter


def words_of(name: str, article: bool = True) -> list[str]:
    """Without case, accents or punctuation. `Matrix, The` has its article put back in front."""
    text = without_accents(name.casefold().translate(_REWRITTEN)).casefold()
    if trailing := _TRAILING_ARTICLE.fullmatch(text):
        text = f"{trailing[2]} {trailing[1]}"
    if not article:
        text = _LEADING_ARTICLE.sub("", text)
    spaced = "".join(" " if unicodedata.category(c).startswith("P") else c for c in text)
    # A title may be nothing but punctuation.
    return spaced.split() or name.split()


def standard_spelling(name: str) -> str:
    """One way to print a guess, whoever typed it."""
    first, *rest = in_digits(words_of(name, article=False))
    # Only likely numerals, and not `I`, `mix` or the X of `X-Men`.
    return " ".join(
        [first, *(from_roman(w) if re.fullmatch("[ivx]{2,}|v", w) else w for w in rest)]
    )


def keys_of(name: str) -> tuple[str, ...]:
    """Two names are the same if they share a key."""
    keys = {standard_spelling(name).replace(" ", "")}
    for words in (words_of(name), words_of(name, article=False)):
        keys |= {"".join(words), "".join(map(from_roman, in_digits(words)))}
    return tuple(sorted(keys))


def as_title(spelling: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in spelling.split(" "))


def key_of(spelling: str) -> str:
    return spelling.replace(" ", "")
