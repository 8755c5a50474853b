"""The game as its readers see it, from public facts alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup, escape

from turnpost.core.events import Fact
from turnpost.core.table import Table
from turnpost.core.text import count, listed, sentence
from turnpost.games.fragments import facts
from turnpost.games.fragments.arithmetic import worth
from turnpost.games.fragments.names import as_title, capital
from turnpost.games.fragments.state import HIDDEN, Board, Fragment, Solver, house
from turnpost.games.fragments.variants import SPECIAL_COSTS, SPECIAL_POINTS, House, Variant

FRAGMENTS_ON_A_PAGE = 40


@dataclass
class Entry:
    """A fragment, with what one report says of it."""

    fragment: Fragment
    worth: int
    """In the coming turn."""
    is_new: bool = False
    just_closed: bool = False
    fresh: set[int] = field(default_factory=set)
    """The positions that this report shows."""
    solved: list[Solver] = field(default_factory=list)
    wrong_guesses: list[str] = field(default_factory=list)
    none_hidden: list[str] = field(default_factory=list)

    @property
    def part(self) -> int:
        """Of the page that shows its unmasking."""
        return (self.fragment.number - 1) // FRAGMENTS_ON_A_PAGE + 1

    @property
    def unmasking(self) -> str:
        part = f"-{self.part}" if self.part > 1 else ""
        return f"unmasking{part}.html#fragment-{self.fragment.number}"

    @property
    def solved_earlier(self) -> list[Solver]:
        return [solver for solver in self.fragment.solvers if solver not in self.solved]

    @cached_property
    def spoken(self) -> str:
        return spoken(self.fragment.characters, self.fresh)

    @property
    def tiles(self) -> str:
        return tiles(self.fragment.characters, self.fresh)

    @property
    def typed(self) -> str:
        return typed(self.fragment.characters, self.fresh)

    @property
    def accepted(self) -> list[str]:
        return (
            [as_title(text) for text in self.fragment.closed.accepted]
            if self.fragment.closed
            else []
        )


@dataclass
class View:
    variant: Variant
    house: House
    entries: list[Entry]
    analyses: dict[str, int]
    missing: tuple[str, ...] = ()

    @cached_property
    def open(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.fragment.closed]

    @property
    def closed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fragment.closed]

    @property
    def special_points(self) -> int:
        return SPECIAL_POINTS

    @property
    def special_costs(self) -> dict[str, int]:
        return SPECIAL_COSTS

    @cached_property
    def just_closed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.just_closed]


def view(table: Table[Board], reported: Sequence[Fact]) -> View:
    board = table.state
    entries = [Entry(f, worth(f, table.coming_turn)) for f in board.fragments]
    seen = View(board.variant, house(table), entries, board.analyses)
    for fact in reported:
        match fact:
            case facts.Shown():
                entries[fact.fragment - 1].fresh.update(fact.characters)
            case facts.WrongGuess():
                entries[fact.fragment - 1].wrong_guesses.append(as_title(fact.guess))
            case facts.Solved():
                entries[fact.fragment - 1].solved.append(
                    Solver(fact.player, table.turn, fact.points)
                )
            case facts.NoneHidden():
                entries[fact.fragment - 1].none_hidden.append(capital(fact.letter))
            case facts.Presented():
                entries[fact.fragment - 1].is_new = True
            case facts.Closed():
                entries[fact.fragment - 1].just_closed = True
            case facts.Missing():
                seen.missing = fact.players
    return seen


def parts_of_a_page(table: Table[Board], page: str) -> int:
    fragments = len(table.state.fragments) if page == "unmasking" else 0
    return max(1, -(-fragments // FRAGMENTS_ON_A_PAGE))


def summary(table: Table[Board], reported: Sequence[Fact]) -> dict[str, Any]:
    fragments = [_summary_of(entry) for entry in view(table, reported).entries]
    tie_break = {"analyses": table.state.analyses} if table.state.analyses else {}
    return {"fragments": fragments, **tie_break}


def _summary_of(entry: Entry) -> dict[str, Any]:
    fragment, closed = entry.fragment, entry.fragment.closed
    keys = {
        "number": fragment.number,
        "mask": fragment.mask,
        "length": fragment.length,
        "open": closed is None,
        "solved_by": [solver.player for solver in fragment.solvers],
        "wrong_guesses": entry.wrong_guesses,
    }
    if closed is None:
        return keys | {"worth": entry.worth}
    answers = {"answer": closed.answers[0], "answers": closed.answers, "accepted": entry.accepted}
    return keys | {"clue": closed.clue} | answers


def tell(fact: Fact) -> str | None:
    match fact:
        case facts.Queued():
            return "A clue was sealed and queued."
        case facts.Retired():
            return f"The GM retired fragment {fact.fragment}."
        case facts.Corrected():
            return sentence(f"The GM corrected fragment {fact.fragment}. The reason: {fact.why}")
        case facts.Adjusted():
            verb = "gains" if fact.points > 0 else "loses"
            return f"{fact.player} {verb} {count(abs(fact.points), 'point')}."
        case facts.Solved():
            return (
                f"{fact.player} solved fragment {fact.fragment} for {count(fact.points, 'point')}."
            )
        case facts.Credited():
            return (
                f"{fact.player}'s guess at fragment {fact.fragment} in turn {fact.turn} was right, "
                f"and scores {count(fact.points, 'point')}."
            )
        case facts.Revoked():
            taken = count(fact.points, "point")
            return f"{fact.player} gives back the {taken} scored for fragment {fact.fragment}."
        case facts.Closed():
            return (
                f'Fragment {fact.fragment} closed: "{fact.clue}" was {listed(fact.answers, "or")}.'
            )
    return None


def tiles(characters: Sequence[str], fresh: Collection[int]) -> Markup:
    """Hidden tiles are <i>, shown ones <b> and new ones <mark>. Their text is the plain mask."""
    each = list(map(_tile, characters))
    for place in fresh:
        each[place - 1] = _marked(characters[place - 1])
    fives = range(0, len(each), 5)
    return Markup(
        "".join([f'<span data-from="{n + 1}">{"".join(each[n : n + 5])}</span> ' for n in fives])
    )


def typed(characters: Sequence[str], fresh: Collection[int]) -> Markup:
    """The plain mask, with what is new marked."""
    each = list(map(_escaped, characters))
    for place in fresh:
        each[place - 1] = _marked(characters[place - 1])
    return Markup(" ".join(["".join(each[n : n + 5]) for n in range(0, len(each), 5)]))


def spoken(characters: Sequence[str], fresh: Collection[int]) -> str:
    """For a screen reader, which would otherwise say "star" forty times."""
    shown = [
        f"{place} is {character} (new)" if place in fresh else f"{place} is {character}"
        for place, character in enumerate(characters, start=1)
        if character != HIDDEN
    ]
    return f"{count(len(characters), 'character')}, {len(shown)} shown: {'; '.join(shown)}"


@lru_cache(1024)
def _escaped(character: str) -> str:
    return str(escape(character))


@lru_cache(1024)
def _tile(character: str) -> str:
    return f"<i>{HIDDEN}</i>" if character == HIDDEN else f"<b>{escape(character)}</b>"


@lru_cache(1024)
def _marked(character: str) -> str:
    return f"<mark>{escape(character)}</mark>"
