"""Noticing that the GM is about to print a secret."""

import re
from collections.abc import Iterator

from turnpost.core.table import Table
from turnpost.games.fragments.names import words_of
from turnpost.games.fragments.numbers import from_roman, in_digits
from turnpost.games.fragments.sealed import Secrets
from turnpost.games.fragments.state import Board

# Shorter answers, such as M or Up, are in too many innocent sentences.
_SHORTEST_ANSWER = 3
_WORD_EDGE = re.compile(r"['’‘`´ʼ]|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")


def giveaways(table: Table[Board], secrets: Secrets, text: str) -> Iterator[str]:
    """A retired fragment is a secret too, as guesses at it count until the next report."""
    board = table.state
    names = {queued.event: "a queued fragment" for queued in board.queue} | {
        fragment.posed: f"fragment {fragment.number}"
        for fragment in board.open
        if fragment.posed not in table.exposed
    }
    spellings = _spellings(text)
    for posed, name in names.items():
        clue = secrets.clues[posed]
        if _holds(spellings, clue.text):
            yield f"the clue of {name}"
        answers = [a for a in clue.solution.answers if len(a) >= _SHORTEST_ANSWER or a.isdigit()]
        if board.variant.answers_are_years:
            answers = [answer.removesuffix(" BC") for answer in answers]
        if any(_holds(spellings, answer) for answer in answers):
            yield f"the answer to {name}"


def _spellings(text: str) -> list[list[str]]:
    """Its words as typed, and with numbers in digits, so that `Henry 8` is Henry VIII.

    `1970AD` and `Louvre's` are two words each.
    """
    words = words_of(_WORD_EDGE.sub(" ", text.replace("+", "&")), article=False)
    return [words, list(map(from_roman, in_digits(words)))]


def _holds(spellings: list[list[str]], secret: str) -> bool:
    """Whether a run of whole words spells the secret or its plural, however it is spaced."""
    wanted = ["".join(words) for words in _spellings(secret)]
    either = "|".join(" ?".join(map(re.escape, letters)) for letters in wanted)
    return any(
        re.search(f" (?:the|an?|0+)?(?:{either})(?:e?s)? ", f" {' '.join(w)} ") for w in spellings
    )
