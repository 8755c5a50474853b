"""The mansion as it stands, and what each fact does to it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from turnpost.core.names import renamed
from turnpost.core.outcome import Moment
from turnpost.games.mansion import facts
from turnpost.games.mansion.options import Options
from turnpost.games.mansion.plan import Plan
from turnpost.games.mansion.trail import Trail


class Guest(Struct, frozen=True):
    room: str
    failure: int
    body_count: int = 0
    left_turn: int | None = None
    destroyed_turn: int | None = None
    # The rest is about this Phase.
    settled: bool = False
    """Their room did not change in the Phase before."""
    moves_left: int = 1
    changed_room: bool = False
    gained: bool = False
    claimed: bool = False
    attempted: bool = False
    lured: bool = False
    standing: bool = False


class Attempt(Struct, frozen=True):
    attacker: str
    resolves: int
    destroyed: int = 0


class Offence(Struct, frozen=True):
    player: str
    turn: int
    origin: str
    room: str


class House(Struct, frozen=True):
    options: Options
    guests: dict[str, Guest] = {}
    """Everyone who ever joined, in seat order."""
    victim: str = ""
    """Empty until the game starts."""
    trail: Trail = Trail()
    attempts: tuple[Attempt, ...] = ()
    """Oldest first."""
    offences: tuple[Offence, ...] = ()

    @property
    def plan(self) -> Plan:
        return self.options.map

    @property
    def present(self) -> dict[str, Guest]:
        return {name: guest for name, guest in self.guests.items() if guest.left_turn is None}


def fold(house: House, fact: facts.AnyFact, at: Moment) -> House:
    match fact:
        case facts.Arrived(player, room, None):
            return _with(house, player, room=room, left_turn=None, changed_room=True, settled=False)
        case facts.Arrived(player, room, int(rolled)):
            guest = Guest(room, rolled, changed_room=True, gained=True)
            return replace(house, guests=house.guests | {player: guest})
        case facts.Left(player):
            return _with(house, player, left_turn=at.turn, standing=False)
        case facts.VictimNamed(player, room):
            house = _with(_put(house, player, room), player, standing=False)
            return replace(house, victim=player, trail=Trail((room,)))
        case facts.PhaseBegan():
            guests = {name: _in_next_phase(guest) for name, guest in house.guests.items()}
            return replace(house, guests=guests, trail=house.trail.in_next_phase())
        case facts.Moved(player, _, room, bonus_for):
            house = _with(house, player, moves_left=max(0, house.guests[player].moves_left - 1))
            return _with_bonus(_put(house, player, room, moves=1), bonus_for)
        case facts.Lured(player, cost, victim, room, bonus_for):
            house = _with(_gaining(house, player, -cost), player, lured=True)
            return _with_bonus(_put(house, victim, room), bonus_for)
        case facts.Placed(players, room):
            for player in players:
                house = _put(house, player, room)
        case facts.StoodReady(player) | facts.Cancelled(player):
            return _with(house, player, standing=isinstance(fact, facts.StoodReady))
        case facts.Barred(player, offence=True):
            return replace(house, offences=(*house.offences, Offence(player, at.turn, *fact.about)))
        case _:
            return _fold_failure(house, fact, at)
    return house


def with_standby(house: House, old: str, new: str) -> House:
    """The list of offences stays with whoever committed them."""
    attempts = (replace(a, attacker=new) if a.attacker == old else a for a in house.attempts)
    return replace(
        house,
        guests=renamed(house.guests, old, new),
        victim=new if house.victim == old else house.victim,
        attempts=tuple(attempts),
    )


def _fold_failure(house: House, fact: facts.AnyFact, at: Moment) -> House:
    match fact:
        case facts.Claimed(player):
            return _with(_gaining(house, player, 1), player, claimed=True, gained=True)
        case facts.Destroyed(player, points):
            house = _with(_gaining(house, player, -points), player, destroyed_turn=at.turn)
            attempts = (replace(each, destroyed=each.destroyed + points) for each in house.attempts)
            return replace(house, attempts=tuple(attempts))
        case facts.Attempted(player, resolves=resolves):
            house = _with(house, player, attempted=True, standing=False)
            return replace(house, attempts=(*house.attempts, Attempt(player, resolves)))
        case facts.Resolved(player, killed=killed):
            house = replace(house, attempts=house.attempts[1:])
            if killed:
                return _with(house, player, body_count=house.guests[player].body_count + 1)
            return _with(_gaining(house, player, 1), player, gained=True)
        case facts.AttemptsCancelled(players):
            others = (each for each in house.attempts if each.attacker not in players)
            return replace(house, attempts=tuple(others))
        case facts.Rerolled(player, rolled):
            return _with(house, player, failure=rolled)
        case facts.Adjusted(player, what, new=new):
            return _with(house, player, **{what: new})
    return house


def _with(house: House, player: str, **changes: Any) -> House:
    return replace(house, guests=house.guests | {player: replace(house.guests[player], **changes)})


def _gaining(house: House, player: str, points: int) -> House:
    return _with(house, player, failure=house.guests[player].failure + points)


def _put(house: House, player: str, room: str, moves: int = 0) -> House:
    if house.guests[player].room == room:
        return house
    if player == house.victim:
        house = replace(house, trail=house.trail.entering(room, moves))
    return _with(house, player, room=room, changed_room=True)


def _with_bonus(house: House, players: tuple[str, ...]) -> House:
    for player in players:
        house = _with(house, player, moves_left=house.guests[player].moves_left + 1)
    return house


def _in_next_phase(guest: Guest) -> Guest:
    return Guest(
        room=guest.room,
        failure=guest.failure,
        body_count=guest.body_count,
        left_turn=guest.left_turn,
        destroyed_turn=guest.destroyed_turn,
        settled=not guest.changed_room and guest.left_turn is None,
    )
