"""A GM's words for a clue and its solution, checked and made ready to be sealed."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations, product

from turnpost.core import limits
from turnpost.core.actions import Values
from turnpost.core.errors import Refusal
from turnpost.core.table import Table
from turnpost.core.text import excerpt, listed, one_line
from turnpost.games.fragments.names import graphemes, key_of, keys_of, without_accents, words_of
from turnpost.games.fragments.numbers import read_year
from turnpost.games.fragments.sealed import Clue, Solution
from turnpost.games.fragments.state import HIDDEN, Board, house
from turnpost.games.fragments.variants import CLUE_TYPES, Variant

MOST_TITLES = 20


def read_clue(table: Table[Board], values: Values) -> Clue:
    text = one_line("".join(values.get("clue", ())), "The clue", limits.CLUE_CHARACTERS)
    if HIDDEN in text:
        raise Refusal(
            f"A clue cannot hold {HIDDEN}, which is what hides a character.", "Reword it."
        )
    words = [graphemes(word) for word in text.split(" ")]
    characters = tuple(character for word in words for character in word)
    letters = tuple(map(without_accents, characters))
    solution = read_solution(table, values)
    return Clue(text, characters, letters, tuple(map(len, words)), solution, table.coming_turn)


def parameters_of(variant: Variant) -> tuple[str, ...]:
    if variant.has_specials:
        return ("answer", "warm", "type", "year")
    return ("answer", "warm", "category") if variant.has_categories else ("answer", "warm")


def values_of(solution: Solution) -> Values:
    return {
        "answer": solution.answers,
        "warm": solution.warm,
        "category": (solution.category,) if solution.category else (),
        "type": (solution.type,) if solution.type else (),
        "year": solution.years,
    }


def read_solution(table: Table[Board], values: Values) -> Solution:
    variant = table.state.variant
    for name in ("category", "type", "year"):
        if values.get(name) and name not in parameters_of(variant):
            raise Refusal(f"A clue in {variant.title} has no {name}.", f"Leave out --{name}.")
    answers, warm = (_titles(variant, values.get(name, ()), name) for name in ("answer", "warm"))
    if not answers:
        raise Refusal("The clue has no answer.", "Give one with --answer.")
    keys, warm_keys = _keys(variant, answers), _keys(variant, warm)
    if not set(keys).isdisjoint(warm_keys):
        raise Refusal("A warm title is the same as an answer.", "Give it as one or the other.")
    if not variant.has_specials:
        return Solution(answers, keys, warm, warm_keys, category=_category(table, values))
    clue_type = _clue_type("".join(values.get("type", ())))
    if clue_type == "cougar-town":
        keys = tuple(dict.fromkeys([*keys, *_both_films(answers, warm)]))
    elif clue_type == "mouse-of-games":
        _check_one_letter_changed(answers, warm)
    years = _film_years(values.get("year", ()), clue_type)
    return Solution(answers, keys, warm, warm_keys, type=clue_type, years=years)


def right_keys(solution: Solution) -> list[str]:
    """What `read_solution` gives as the keys of an answer that is a name."""
    both = _both_films(solution.answers, solution.warm) if solution.type == "cougar-town" else []
    return [*(key for answer in solution.answers for key in keys_of(answer)), *both]


def _titles(variant: Variant, typed: Sequence[str], name: str) -> tuple[str, ...]:
    if len(typed) > MOST_TITLES:
        raise Refusal(f"The limit for --{name} is {MOST_TITLES} values.", "Keep the likeliest.")
    titles = [one_line(text, f"The value of --{name}", limits.CLUE_CHARACTERS) for text in typed]
    return tuple(dict.fromkeys(map(read_year, titles) if variant.answers_are_years else titles))


def _keys(variant: Variant, titles: Iterable[str]) -> tuple[str, ...]:
    if variant.answers_are_years:
        return tuple(map(key_of, titles))
    return tuple(dict.fromkeys(key for title in titles for key in keys_of(title)))


def _category(table: Table[Board], values: Values) -> str | None:
    options = house(table)
    if typed := values.get("category"):
        return one_line(listed(typed), "The category", limits.TITLE_CHARACTERS)
    if options.hint == "none":
        return None
    if options.hint == "category" and options.theme:
        return options.theme
    raise Refusal(f"Players may ask for a clue's {options.hint}, so give it with --category.")


def _clue_type(typed: str) -> str:
    name = "-".join(re.findall("[a-z]+", typed.lower()))
    if name not in CLUE_TYPES:
        cause = f'"{excerpt(typed)}" is not a type of clue' if typed else "The clue has no type"
        raise Refusal(f"{cause}.", f"Give --type {listed(CLUE_TYPES, 'or')}.")
    return name


def _film_years(typed: Sequence[str], clue_type: str) -> tuple[str, ...]:
    years = sorted(read_year(text.strip()) for text in typed)
    if not all(re.fullmatch("(18|19|20|21)[0-9]{2}", year) for year in years):
        raise Refusal(f"A film's year is needed in full, such as 1960, and not {listed(years)}.")
    if clue_type == "cougar-town" and len(years) != 2:
        raise Refusal("A Cougar Town needs two years, one for each film.", "Give --year twice.")
    if clue_type != "cougar-town" and len(years) != 1:
        raise Refusal(f"A {CLUE_TYPES[clue_type]} needs one year, the film's.", "Give --year once.")
    return tuple(years)


def _both_films(answers: Sequence[str], warm: Sequence[str]) -> list[str]:
    """The keys of a guess that names both films of a Cougar Town, which is right too."""
    for first, second in permutations(warm, 2):
        head = words_of(first)
        for tail in (words_of(second), words_of(second, article=False)):
            made = keys_of(" ".join(head + tail[1:]))
            overlaps = not set(keys_of(head[-1])).isdisjoint(keys_of(tail[0]))
            if overlaps and any(not set(keys_of(answer)).isdisjoint(made) for answer in answers):
                return [
                    one + joint + other
                    for pair in permutations((keys_of(first), keys_of(second)))
                    for one, other in product(*pair)
                    for joint in ("", "and", "+")
                ]
    raise Refusal(
        "A Cougar Town needs both films as --warm. The last word of one must be the first of "
        "the other, and joined at that word they must make the answer."
    )


def _check_one_letter_changed(answers: Sequence[str], warm: Sequence[str]) -> None:
    for answer, real, article in product(answers, warm, (True, False)):
        changed, original = ("".join(words_of(title, article)) for title in (answer, real))
        if len(changed) == len(original) and sum(map(str.__ne__, changed, original)) == 1:
            return
    raise Refusal(
        "A Mouse of Games needs the real film as --warm, and changing one letter of that "
        "title must make the answer."
    )
