"""The secret state: clues, answers, and who guessed and was told what."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from turnpost.core.events import Kind, Record, Reply, Verdict
from turnpost.core.outcome import Moment, Outcome
from turnpost.core.table import Table
from turnpost.games.fragments.orders import Guess, Question
from turnpost.games.fragments.state import Board, Draft, Fragment


class Solution(Record, frozen=True):
    """All of a fragment that `correct` can change."""

    answers: Annotated[tuple[str, ...], Meta(min_length=1)]
    keys: tuple[str, ...]
    warm: tuple[str, ...] = ()
    warm_keys: tuple[str, ...] = ()
    category: str | None = None
    type: str | None = None
    years: tuple[str, ...] = ()
    """Earliest first."""


class Clue(Kind, frozen=True, tag="clue"):
    """Characters and letters are stored, as libraries differ on what they are."""

    text: str
    characters: tuple[str, ...]
    letters: tuple[str, ...]
    words: tuple[int, ...]
    solution: Solution
    turn: int
    """The report that it is meant for."""


class Correction(Kind, frozen=True, tag="correction"):
    fragment: int
    posed: str
    solution: Solution
    why: str


class Guessed(Kind, frozen=True, tag="guessed"):
    player: str
    turn: int
    guess: Guess
    verdict: Verdict = "reject"


class Told(Kind, frozen=True, tag="told"):
    player: str
    fragment: int
    question: Question
    reply: str
    nth: int = 0
    """Which of a Cougar Town's years it was."""
    counts: bool = False
    """In the tie-break."""


class Ruled(Kind, frozen=True, tag="ruled"):
    fragment: int
    spelling: str
    verdict: Verdict


AnySecret = Clue | Correction | Guessed | Told | Ruled


class Secrets(Struct, frozen=True):
    clues: dict[str, Clue] = {}
    """By the id of the event that posed each."""
    guesses: tuple[Guessed, ...] = ()
    told: tuple[Told, ...] = ()
    rulings: tuple[Ruled, ...] = ()
    corrections: frozenset[str] = frozenset()

    def clue(self, fragment: Fragment) -> Clue:
        return self.clues[fragment.posed]


def remember(secrets: Secrets, secret: AnySecret, at: Moment) -> Secrets:
    match secret:
        case Clue():
            return replace(secrets, clues=secrets.clues | {at.event: secret})
        case Correction():
            return replace(
                _corrected(secrets, secret), corrections=secrets.corrections | {at.event}
            )
        case Guessed():
            return replace(secrets, guesses=(*secrets.guesses, secret))
        case Told():
            return replace(secrets, told=(*secrets.told, secret))
        case Ruled():
            return replace(secrets, rulings=(*secrets.rulings, secret))


def with_standby(secrets: Secrets, old: str, new: str) -> Secrets:
    return replace(
        secrets,
        guesses=tuple(replace(g, player=new) if g.player == old else g for g in secrets.guesses),
        told=tuple(replace(t, player=new) if t.player == old else t for t in secrets.told),
    )


def _corrected(secrets: Secrets, correction: Correction) -> Secrets:
    clue = secrets.clues[correction.posed]
    rulings = secrets.rulings
    if not set(clue.solution.keys) <= set(correction.solution.keys):
        # They were rulings on an answer that is gone.
        rulings = tuple(ruled for ruled in rulings if ruled.fragment != correction.fragment)
    clues = secrets.clues | {correction.posed: replace(clue, solution=correction.solution)}
    return replace(secrets, clues=clues, rulings=rulings)


class TurnDraft(Draft):
    """The draft of the report, with the secret side that goes with it."""

    def __init__(self, table: Table[Board], secrets: Secrets) -> None:
        super().__init__(table)
        self.secrets = secrets
        self.opens: list[str] = []
        self.advice: list[str] = []
        self._kept: list[AnySecret] = []
        self._replies: dict[str, list[Reply]] = {}

    def keep(self, *secrets: AnySecret) -> None:
        for secret in secrets:
            self.secrets = remember(self.secrets, secret, Moment("", self.turn))
            self._kept.append(secret)

    def reply(self, player: str, text: str, **data: Any) -> None:
        self._replies.setdefault(player, []).append(Reply(text, data))

    def outcome(self, winners: tuple[str, ...] | None) -> Outcome:
        return Outcome(
            facts=tuple(self.facts),
            winners=winners,
            opens=tuple(self.opens),
            secrets=tuple(self._kept),
            replies=self._replies,
            advice=tuple(self.advice),
        )
