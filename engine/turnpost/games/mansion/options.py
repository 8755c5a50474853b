"""The house options, and what else a GM can set."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import Struct

from turnpost.core.events import Settings
from turnpost.core.settings import Setting, change_or_number, whole_number, words_or_none
from turnpost.games.mansion.plan import Plan, one_way, within_reach
from turnpost.games.mansion.standard_map import STANDARD

_MOST_WARNINGS = 50


class Options(Struct, frozen=True):
    victim: str | None
    backup: str | None
    map: Plan
    lead: int
    lure_cost: int


def _read_map(text: str) -> dict[str, Any]:
    from turnpost.games.mansion.map_file import read_map

    return read_map(text)


OPTIONS = (
    Setting("victim", "the first Victim; with none, one is drawn", words_or_none),
    Setting("backup", "who becomes the Victim if the Victim leaves", words_or_none),
    Setting("map", "standard, or a JSON file", _read_map, STANDARD, {"standard": STANDARD}),
    Setting("lead", "the lead in Body Count that wins", whole_number(1, 99), 2),
    Setting("lure_cost", "the Failure that a lure costs; 0 for no lures", whole_number(0, 99), 0),
)
ON_DROPPING = (Setting("successor", "the new Victim, if there is no backup", words_or_none),)
ON_ADJUSTING = (
    Setting("failure", "a change such as +2, or the new Failure", change_or_number),
    Setting("body_count", "a change such as +1, or the new Body Count", change_or_number),
    Setting("score", "the same as body_count", change_or_number),
    Setting("room", "where the player is put", words_or_none),
)


def typed(options: Settings) -> Options:
    return msgspec.convert(options, Options)


def map_warnings(options: Settings, given: Collection[str]) -> list[str]:
    if "map" not in given or options["map"] is STANDARD:
        return []
    plan = typed(options).map
    found = [
        f"The {room} is out of reach from the {start}."
        for start in dict.fromkeys((plan.start.players, plan.start.victim))
        for room in sorted(plan.passages.keys() - within_reach(plan.passages, start))
    ]
    for kind, pairs in (("Passage", plan.passages), ("Peephole", plan.peepholes)):
        found += [f"The {kind} ({room}, {end}) is one-way." for room, end in one_way(pairs)]
    if (more := len(found) - _MOST_WARNINGS) > 0:
        found[_MOST_WARNINGS:] = [f"The map has {more:,} more of these."]
    return found
