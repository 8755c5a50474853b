"""Reading a GM's own map. docs/mansion.md describes the file."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from turnpost.core import limits
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.text import ADDRESS, count, excerpt, listed, one_line
from turnpost.games.mansion.layout import lay_out
from turnpost.games.mansion.plan import (
    MOST_ROOMS,
    Pairs,
    Plan,
    Room,
    RoomNames,
    Start,
    within_reach,
)
from turnpost.games.mansion.standard_map import STANDARD

_SHOW_ONE = "`turnpost mansion-map` prints a map to copy."
_FARTHEST = 1_000_000

Entry = dict[str, Any]


def read_map(text: str) -> dict[str, Any]:
    keys = ("rooms", "passages", "peepholes", "start", "title", "about")
    given = _object(_parsed(text), "the map", keys)
    entries = _room_entries(given.get("rooms"))
    names = RoomNames((entry["name"], entry["letter"]) for entry in entries)
    passages = _pairs(given.get("passages"), "Passage", names)
    for room, ends in passages.items():
        if room in ends:
            raise Refusal(f"the Passage ({room}, {room}) leads nowhere.", "Take it out.")
        if not ends:
            raise Refusal(f"the {room} has no exit.", "Give it a Passage, or take it out.")
    seen = _pairs(given.get("peepholes", {}), "Peephole", names)
    peepholes = {room: ends if room in ends else (*ends, room) for room, ends in seen.items()}
    start = _start(given.get("start", {}), names)
    title = given.get("title", f"a map of {count(len(entries), 'room')}")
    rooms = _placed(entries, passages, start)
    plan = Plan(_words(title, "the title"), start, rooms, passages, peepholes)
    recorded: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(plan))
    return recorded


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadLine(
            f"is not JSON ({error.msg.lower()}).",
            f"Look there for a missing or spare comma, or a curly quotation mark. {_SHOW_ONE}",
            error.lineno,
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("it is not a map.", _SHOW_ONE) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Entry:
    found: Entry = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f'"{excerpt(key)}" is given twice.', "Make the two into one.")
        found[key] = value
    return found


def _object(value: Any, what: str, keys: Collection[str]) -> Entry:
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be written between braces.", _SHOW_ONE)
    found = _without_repeats([(key.strip().lower(), each) for key, each in value.items()])
    for key in found:
        if key not in keys:
            raise Refusal(f'{what} has "{excerpt(key)}", and can have only {listed(keys)}.')
    return found


def _words(value: Any, what: str) -> str:
    if type(value) not in (str, int):
        raise Refusal(f"{what} must be text, in quotation marks.", _SHOW_ONE)
    words = one_line(str(value), what, limits.NAME_CHARACTERS)
    if ADDRESS.search(words):
        raise Refusal(f"{what} holds a mail address, and a map is public.", "Take it out.")
    return words


def _room_entries(given: Any) -> list[Entry]:
    if not isinstance(given, list) or not given:
        raise Refusal('it needs a list of "rooms".', f"{_SHOW_ONE}")
    if len(given) > MOST_ROOMS:
        raise Refusal(
            f"it has {len(given):,} rooms, and the limit is {MOST_ROOMS:,}.", "Use fewer."
        )
    entries = []
    for place, each in enumerate(given, start=1):
        each = {"name": each} if isinstance(each, str) else each
        entry = _object(each, f"room {place}", ("name", "letter", "floor", "x", "y"))
        name = re.sub("(?i)^the ", "", _words(entry.get("name"), f"the name of room {place}"))
        letter = entry.get("letter")
        letter = "" if letter in (None, "") else _words(letter, f"the letter of the {name}")
        numbers = {key: _whole(entry.get(key), key, name) for key in ("floor", "x", "y")}
        entries.append(numbers | {"name": name, "letter": letter, "floor": numbers["floor"] or 0})
    return entries


def _whole(value: Any, key: str, room: str) -> int | None:
    if value is None:
        return None
    if not re.fullmatch(r"-?[0-9]{1,7}(\.0)?", str(value)) or abs(float(value)) > _FARTHEST:
        raise Refusal(f"the {key} of the {room} must be a whole number, up to {_FARTHEST:,}.")
    return int(float(value))


def _pairs(given: Any, kind: str, names: RoomNames) -> dict[str, tuple[str, ...]]:
    ends: dict[str, dict[str, None]] = {name: {} for name in names.names}
    for origin, end in _typed_pairs(given, kind, names):
        try:
            ends[names.known(origin)][names.known(end)] = None
        except Refusal as cause:
            raise cause.about(f"in the {kind} ({excerpt(origin)}, {excerpt(end)})") from None
    return {room: tuple(found) for room, found in ends.items()}


def _typed_pairs(given: Any, kind: str, names: RoomNames) -> Iterator[tuple[str, str]]:
    what = f"a room in a {kind}"
    if isinstance(given, dict):
        for origin, ends in given.items():
            for end in ends if isinstance(ends, list) else _in_one_string(ends, origin, names):
                yield origin, _words(end, f"{what} from {excerpt(origin)}")
    elif isinstance(given, list) and all(isinstance(p, list) and len(p) == 2 for p in given):
        yield from ((_words(origin, what), _words(end, what)) for origin, end in given)
    else:
        raise Refusal(f'it needs "{kind.lower()}s", from each room to others.', f"{_SHOW_ONE}")


def _in_one_string(ends: Any, origin: str, names: RoomNames) -> list[Any]:
    """`"BHJ"`, `"Library"` or `"Library, Patio"`."""
    if not isinstance(ends, str):
        return [ends]
    letters = list("".join(ends.split()))
    spelt_out = all(map(names.find, letters))
    if names.find(ends) and ends not in names.names and spelt_out and len(letters) > 1:
        raise Refusal(
            f'"{excerpt(ends)}", under {excerpt(origin)}, could be one room or several letters.',
            'Write a list, such as ["B", "E"].',
        )
    if names.find(ends):
        return [ends]
    if "," in ends:
        return [end for end in ends.split(",") if end.strip()]
    return letters if spelt_out or not re.search("[a-z]", ends) else [ends]


def _start(given: Any, names: RoomNames) -> Start:
    start, rooms = _object(given, '"start"', ("players", "victim")), {}
    for who, usual in STANDARD["start"].items():
        if who not in start and not names.find(usual):
            raise Refusal(f'it has no {usual}, so it needs "start": {{"{who}": "A ROOM"}}.')
        try:
            rooms[who] = names.known(_words(start.get(who, usual), "a room"))
        except Refusal as cause:
            raise cause.about('in "start"') from None
    return Start(**rooms)


def _placed(entries: list[Entry], passages: Pairs, start: Start) -> tuple[Room, ...]:
    if all(entry["x"] is entry["y"] is None for entry in entries):
        by_name = {entry["name"]: entry for entry in entries}
        floors: dict[int, list[str]] = {}
        for name in dict.fromkeys([*within_reach(passages, start.players), *by_name]):
            floors.setdefault(by_name[name]["floor"], []).append(name)
        for floor in floors.values():
            for name, (x, y) in lay_out(floor, passages).items():
                by_name[name].update(x=x, y=y)
    taken: dict[tuple[int, int, int], str] = {}
    for entry in entries:
        name = entry["name"]
        if None in (entry["x"], entry["y"]):
            raise Refusal(
                f"the {name} needs an x and a y.", "Give them for every room, or for none."
            )
        if (other := taken.setdefault((entry["floor"], entry["x"], entry["y"]), name)) != name:
            raise Refusal(f"the {other} and the {name} have the same floor, x and y.", "Move one.")
    return tuple(Room(**entry) for entry in entries)
