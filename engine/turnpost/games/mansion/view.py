"""The mansion as its pages, its JSON and its GM see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from turnpost.core.table import Table
from turnpost.core.text import count, initials
from turnpost.games.mansion import clock, facts, legality, murder
from turnpost.games.mansion.drawing import Floor, floors_of
from turnpost.games.mansion.guests import no_backup
from turnpost.games.mansion.state import Attempt, House, Offence
from turnpost.games.mansion.trail import legal_moves

_MOST_OFFENCES = 8


@dataclass(frozen=True)
class Nday:
    number: int
    name: str
    begins_a_phase: bool
    past: bool
    awaited: bool
    resolves: bool


@dataclass(frozen=True)
class View:
    house: House
    turn: int
    """The turn that awaits orders."""
    finished: bool

    date_of = staticmethod(clock.date_of)

    @property
    def phase_ends(self) -> int:
        return clock.last_of_phase(self.turn)

    @property
    def calendar(self) -> list[Nday]:
        first = self.turn - clock.nday_of(self.turn) + 1
        due = {attempt.resolves for attempt in self.house.attempts}
        return [
            Nday(
                number=clock.nday_of(turn),
                name=clock.name_of(turn),
                begins_a_phase=clock.begins_a_phase(turn),
                past=turn < self.turn,
                awaited=turn == self.turn and not self.finished,
                resolves=turn in due,
            )
            for turn in range(first, first + clock.NWEEK)
        ]

    @property
    def latest_offences(self) -> Sequence[Offence]:
        return self.house.offences[-_MOST_OFFENCES:]

    @property
    def offences_heading(self) -> str:
        total = len(self.house.offences)
        return (
            f"Offences: the last {_MOST_OFFENCES} of {total}"
            if total > _MOST_OFFENCES
            else "Offences"
        )

    @property
    def nweek(self) -> int:
        return clock.nweek_of(self.turn)

    @cached_property
    def tokens(self) -> dict[str, str]:
        return initials(list(self.house.guests))

    @cached_property
    def floors(self) -> list[Floor]:
        return floors_of(self.house, self.tokens)

    @property
    def victim_moves(self) -> list[str]:
        house = self.house
        return legal_moves(house.plan, house.trail) if house.trail.owed else []

    def moves_left(self, player: str) -> int:
        house = self.house
        return house.trail.owed if player == house.victim else house.guests[player].moves_left

    def needed_to_foil(self, attempt: Attempt) -> int:
        return murder.needed_to_foil(self.house, attempt)

    @property
    def choices(self) -> dict[str, Any]:
        """What the order form offers."""
        house, plan = self.house, self.house.plan
        players = [
            {
                "name": name,
                "room": guest.room,
                "failure": guest.failure,
                "moves": self.moves_left(name),
                "standing": guest.standing,
                "claim": not legality.bar_to_claiming(house, name),
                "attempt": not legality.bar_for_this_phase(house, name),
                "lure": not legality.bar_to_luring(house, name),
            }
            for name, guest in house.present.items()
        ]
        routes = [[to, legal_moves(plan, house.trail.entering(to))] for to in self.victim_moves]
        return {
            "players": players,
            "passages": list(plan.passages.items()),
            "peepholes": list(plan.peepholes.items()),
            "victim": {"name": house.victim, "room": house.trail.now[-1], "routes": routes},
            "lure_cost": house.options.lure_cost,
        }


def view(table: Table[House], happened: Sequence[facts.AnyFact]) -> View:
    return View(table.state, max(1, table.coming_turn), table.finished)


def summary(table: Table[House], happened: Sequence[facts.AnyFact]) -> dict[str, Any]:
    house, shown = table.state, view(table, happened)
    return {
        "nweek": shown.nweek,
        "nday": clock.nday_of(shown.turn),
        "victim": house.victim or None,
        "victim_moves": shown.victim_moves,
        "players": [
            {
                "player": name,
                "room": guest.room,
                "failure": guest.failure,
                "body_count": guest.body_count,
                "moves_left": shown.moves_left(name),
            }
            for name, guest in house.present.items()
        ],
        "attempts": [
            {
                "attacker": attempt.attacker,
                "resolves_turn": attempt.resolves,
                "destroyed": attempt.destroyed,
                "to_foil": shown.needed_to_foil(attempt),
            }
            for attempt in house.attempts
        ],
        "offences": [{"player": each.player, "turn": each.turn} for each in house.offences],
    }


def reminders(table: Table[House]) -> list[str]:
    house, turn = table.state, table.coming_turn
    if not table.started:
        return []
    if winner := murder.winner(house):
        return [f"{winner} has a winning lead, so the coming turn ends the game."]
    told = [f"The coming turn is {clock.date_of(turn)}."]
    told += [f"{a.attacker}'s attempt resolves with turn {a.resolves}." for a in house.attempts]
    told += no_backup(table)
    if house.trail.owed:
        owed, last = count(house.trail.owed, "move"), clock.last_of_phase(turn)
        told.append(f"The Victim, {house.victim}, owes {owed} by turn {last}.")
    return told
