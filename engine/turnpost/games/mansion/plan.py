"""The map, as it is recorded. Rooms go by name, and both kinds of pair are ordered."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from turnpost.core.errors import Refusal
from turnpost.core.events import Record
from turnpost.core.names import folded, name_key, suggestion
from turnpost.core.text import excerpt

MOST_ROOMS = 1000

Pairs = Mapping[str, Sequence[str]]


class Room(Record, frozen=True):
    name: str
    floor: int
    x: int
    y: int
    letter: str = ""


class Start(Record, frozen=True):
    players: str
    victim: str


class Plan(Record, frozen=True):
    title: str
    start: Start
    rooms: tuple[Room, ...]
    passages: dict[str, tuple[str, ...]]
    """From each room, to these."""
    peepholes: dict[str, tuple[str, ...]]
    """An attacker in each room is seen from these."""

    def __post_init__(self) -> None:
        # A log may come from anyone, so what the map's reader makes sure of is checked again.
        names = {room.name for room in self.rooms}
        ends = chain(*self.passages.values(), *self.peepholes.values())
        if not (
            len(names) == len(self.rooms) <= MOST_ROOMS
            and names == self.passages.keys() == self.peepholes.keys()
            and names >= {self.start.players, self.start.victim, *ends}
            and all(self.passages.values())
        ):
            raise ValueError("the map is not whole")


def one_way(pairs: Pairs) -> Iterator[tuple[str, str]]:
    ends = {room: set(others) for room, others in pairs.items()}
    return ((room, end) for room in pairs for end in pairs[room] if room not in ends[end])


def within_reach(passages: Pairs, start: str) -> list[str]:
    """Nearest first."""
    found, known = [start], {start}
    for room in found:
        found += [end for end in passages[room] if end not in known]
        known.update(passages[room])
    return found


class RoomNames:
    def __init__(self, names_and_letters: Iterable[tuple[str, str]]) -> None:
        self.names: list[str] = []
        self._by_key: dict[str, str] = {}
        for name, letter in names_and_letters:
            self.names.append(name)
            for key, word in {name_key(word): word for word in (letter or name, name)}.items():
                if key in self._by_key:
                    raise Refusal(
                        f'the {self._by_key[key]} and the {name} both go by "{word}".',
                        "Give each room its own name and letter.",
                    )
                self._by_key[key] = name

    @classmethod
    def of(cls, plan: Plan) -> "RoomNames":
        return cls((room.name, room.letter) for room in plan.rooms)

    @property
    def keys(self) -> list[str]:
        return list(self._by_key)

    def find(self, typed: str) -> str | None:
        shorter = folded(typed).removeprefix("the ").removeprefix("room ")
        return self._by_key.get(name_key(typed)) or self._by_key.get(name_key(shorter))

    def known(self, typed: str) -> str:
        if name := self.find(typed):
            return name
        way_out = suggestion(typed, self.names) or " Give a room's name or its letter."
        raise Refusal(f'there is no room called "{excerpt(typed)}".{way_out}')
