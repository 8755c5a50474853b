"""The public state, and what each fact does to it."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turnpost.core import outcome
from turnpost.core.errors import Refusal
from turnpost.core.events import Fact
from turnpost.core.names import renamed
from turnpost.core.outcome import Moment
from turnpost.core.table import Table
from turnpost.games.fragments import facts
from turnpost.games.fragments.variants import House, Variant

HIDDEN = "*"


class Solver(Struct, frozen=True):
    player: str
    turn: int
    points: int


class Fragment(Struct, frozen=True):
    number: int
    posed: str
    """The id of the event that holds its clue."""
    presented: int
    characters: tuple[str, ...]
    solvers: tuple[Solver, ...] = ()
    corrections: tuple[str, ...] = ()
    corrected_for: int | None = None
    """The turn that judges its earlier guesses again."""
    retired: bool = False
    closed: facts.Closed | None = None

    @property
    def length(self) -> int:
        return len(self.characters)

    @property
    def mask(self) -> str:
        starts = range(0, self.length, 5)
        return " ".join(["".join(self.characters[start : start + 5]) for start in starts])

    @property
    def hidden(self) -> list[int]:
        return [place for place, shown in enumerate(self.characters, 1) if shown == HIDDEN]

    def solver(self, player: str) -> Solver | None:
        return next((solver for solver in self.solvers if solver.player == player), None)


class Board(Struct, frozen=True):
    variant: Variant
    fragments: tuple[Fragment, ...] = ()
    queue: tuple[Moment, ...] = ()
    scores: dict[str, int] = {}
    analyses: dict[str, int] = {}
    """Private until the last report."""

    @property
    def open(self) -> list[Fragment]:
        return [fragment for fragment in self.fragments if fragment.closed is None]

    def fragment(self, number: int) -> Fragment:
        if not 1 <= number <= len(self.fragments):
            raise IndexError(f"there is no fragment {number}")
        return self.fragments[number - 1]


def house(table: Table[Board]) -> House:
    return msgspec.convert(table.options, House)


def fragment_in_play(board: Board, number: int) -> Fragment:
    if not 1 <= number <= len(board.fragments):
        raise Refusal(f"there is no fragment {number}")
    if board.fragment(number).closed:
        raise Refusal(f"fragment {number} has closed")
    return board.fragment(number)


def fold(board: Board, fact: Fact, at: Moment) -> Board:
    match fact:
        case facts.Shown():
            fragment = board.fragment(fact.fragment)
            characters = list(fragment.characters)
            for place, character in fact.characters.items():
                characters[place - 1] = character
            return _with(board, replace(fragment, characters=tuple(characters)))
        case facts.WrongGuess() | facts.NoneHidden():
            board.fragment(fact.fragment)
        case facts.Queued():
            return replace(board, queue=(*board.queue, Moment(at.event, fact.turn)))
        case facts.Presented():
            if fact.fragment != len(board.fragments) + 1:
                raise ValueError("fragments are numbered in order")
            new = Fragment(fact.fragment, fact.posed, at.turn, (HIDDEN,) * fact.length)
            queue = tuple(queued for queued in board.queue if queued.event != fact.posed)
            return replace(board, fragments=(*board.fragments, new), queue=queue)
        case facts.Solved() | facts.Credited():
            fragment = board.fragment(fact.fragment)
            turn = fact.turn if isinstance(fact, facts.Credited) else at.turn
            solvers = (*fragment.solvers, Solver(fact.player, turn, fact.points))
            board = _with(board, replace(fragment, solvers=solvers))
            return _scored(board, fact.player, fact.points)
        case facts.Revoked():
            fragment = board.fragment(fact.fragment)
            solvers = tuple(solver for solver in fragment.solvers if solver.player != fact.player)
            board = _with(board, replace(fragment, solvers=solvers))
            return _scored(board, fact.player, -fact.points)
        case facts.Adjusted():
            return _scored(board, fact.player, fact.points)
        case facts.Retired():
            return _with(board, replace(board.fragment(fact.fragment), retired=True))
        case facts.Corrected():
            fragment = board.fragment(fact.fragment)
            corrections = (*fragment.corrections, at.event)
            return _with(board, replace(fragment, corrections=corrections, corrected_for=at.turn))
        case facts.Closed():
            return _with(board, replace(board.fragment(fact.fragment), closed=fact))
        case facts.TieBreak():
            return replace(board, analyses=fact.analyses)
    return board


def with_standby(board: Board, old: str, new: str) -> Board:
    def handed_over(fragment: Fragment) -> Fragment:
        solvers = (replace(s, player=new) if s.player == old else s for s in fragment.solvers)
        return replace(fragment, solvers=tuple(solvers))

    fragments = tuple(map(handed_over, board.fragments))
    return replace(board, fragments=fragments, scores=renamed(board.scores, old, new))


class Draft(outcome.Draft[Board]):
    def __init__(self, table: Table[Board]) -> None:
        super().__init__(table, fold)
        self.house = house(table)

    @property
    def board(self) -> Board:
        return self.state

    def scores(self) -> dict[str, int]:
        return scores_of(self.board, self.table.players)


def scores_of(board: Board, players: Sequence[str]) -> dict[str, int]:
    return {player: board.scores.get(player, 0) for player in players}


def _with(board: Board, changed: Fragment) -> Board:
    fragments = list(board.fragments)
    fragments[changed.number - 1] = changed
    return replace(board, fragments=tuple(fragments))


def _scored(board: Board, player: str, points: int) -> Board:
    return replace(board, scores=board.scores | {player: board.scores.get(player, 0) + points})
