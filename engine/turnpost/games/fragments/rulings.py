"""Putting near misses to the GM. Likeness only prompts a question, and is never replayed."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from turnpost.core.errors import Refusal
from turnpost.core.events import Ruling
from turnpost.core.orders import Sent
from turnpost.core.outcome import Doubt
from turnpost.core.table import Table
from turnpost.core.text import excerpt, tidy
from turnpost.games.fragments import judging
from turnpost.games.fragments.names import key_of, keys_of, standard_spelling, words_of
from turnpost.games.fragments.numbers import CARDINALS, ORDINALS, in_digits, read_year
from turnpost.games.fragments.orders import Guess, Order, guess_of_name, guess_of_year
from turnpost.games.fragments.sealed import Secrets
from turnpost.games.fragments.state import Board


def is_near(guess: str, title: str) -> bool:
    """A likely typo, or one title inside the other."""
    from rapidfuzz.distance import DamerauLevenshtein

    ours, theirs = (set(re.findall(r"\w+", standard_spelling(name))) for name in (guess, title))
    if ours <= theirs or theirs <= ours or _numbers_loosely(guess) == _numbers_loosely(title):
        return True
    for one in keys_of(guess):
        for other in keys_of(title):
            short, long = sorted((one, other), key=len)
            inside = short in long and len(short) >= (4 if short.isascii() else 2)
            slips = max(1, (len(long) + 2) // 4)
            if inside or DamerauLevenshtein.distance(one, other) <= min(slips, len(long) - 1):
                return True
    return False


def _numbers_loosely(name: str) -> str:
    """The same for `Fourty-two`, `42` and `42nd`."""
    known = [*CARDINALS, *ORDINALS]
    words = [
        (get_close_matches(word, known, 1, 0.8) or [word])[0] for word in words_of(name, False)
    ]
    return "".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", word) for word in in_digits(words))


def doubts(
    table: Table[Board], secrets: Secrets, orders: Sequence[Sent[Order]], rulings: Sequence[Ruling]
) -> list[Doubt]:
    board = table.state
    if board.variant.answers_are_years:
        return []
    guessed = judging.new_guesses(table, orders)
    for fragment in board.open:
        if fragment.corrected_for == table.coming_turn:
            guessed += judging.earlier_guesses(table, secrets, fragment)
    ruled = [*secrets.rulings, *judging.as_ruled(rulings)]
    found: dict[tuple[int, str], Doubt] = {}
    for guess in (each.guess for each in guessed):
        solution = secrets.clue(board.fragment(guess.fragment)).solution
        if judging.plain_verdict(solution, guess) != "reject" or judging.ruling_on(ruled, guess):
            continue
        text = guess.text.strip('"')
        if near := next((t for t in (*solution.answers, *solution.warm) if is_near(text, t)), None):
            warm = "" if near in solution.answers else f', and "{near}" is warm'
            question = (
                f'Fragment {guess.fragment}: the guess is "{text}". '
                f'The answer is "{solution.answers[0]}"{warm}.'
            )
            key = (guess.fragment, key_of(guess.spelling))
            found.setdefault(key, Doubt(str(guess.fragment), text, question))
    return [found[key] for key in sorted(found)]


def read_ruling(
    table: Table[Board], secrets: Secrets, orders: Sequence[Sent[Order]], typed: Ruling
) -> Ruling:
    board, text = table.state, tidy(typed.text)
    number = int(typed.about) if typed.about.isdecimal() and len(typed.about) < 9 else 0
    if not 1 <= number <= len(board.fragments) or not text:
        raise Refusal(
            f"there is no fragment {number}" if number and text else "a ruling is N:GUESS"
        )
    fragment = board.fragment(number)
    years = board.variant.answers_are_years
    wanted = guess_of_year(number, read_year(text)) if years else guess_of_name(number, text)
    made = judging.new_guesses(table, orders)
    if fragment.closed is None:
        made += judging.earlier_guesses(table, secrets, fragment)
    guess = _the_same_guess([each.guess for each in made], wanted)
    if judging.plain_verdict(secrets.clue(fragment).solution, guess) == "accept":
        if typed.verdict != "accept":
            raise Refusal(
                "that guess is plainly right.", "If the answer is wrong, `correct` mends it"
            )
    return Ruling(str(number), guess.spelling, typed.verdict)


def _the_same_guess(made: Sequence[Guess], wanted: Guess) -> Guess:
    own = [guess for guess in made if guess.fragment == wanted.fragment]
    for guess in sorted(own, key=lambda guess: guess.spelling != wanted.spelling):
        if not set(guess.keys).isdisjoint(wanted.keys):
            return guess
    raise Refusal(f'nobody guessed "{excerpt(wanted.text)}" at fragment {wanted.fragment}')
