"""The proposal's mansion. Its one-way pairs are as printed there."""

import json
from typing import Any

from turnpost.core.actions import Answer, Tool, Values

# Letter, name, floor, x, y, where its Passages lead, and where it is seen from.
_ROOMS = (
    ("A", "Lancaster Room", 0, 2, 1, "BHJN", "BHJNA"),
    ("B", "Trophy Room", 0, 2, 2, "ACN", "ACNBJ"),
    ("C", "Drawing Room", 0, 2, 3, "DHM", "DHMCEF"),
    ("D", "Foyer", 0, 1, 2, "CEMGH", "CEMD"),
    ("E", "Library", 0, 1, 3, "DMF", "DME"),
    ("F", "Patio", 0, 1, 4, "MGE", "CMFG"),
    ("G", "Piazza", 0, 0, 2, "FHD", "FHG"),
    ("H", "Hedge Maze", 0, 1, 1, "ACGID", "ACGIH"),
    ("I", "Winter Garden", 0, 2, 0, "HJ", "HJIK"),
    ("J", "Kitchen", 0, 3, 1, "AIKN", "AIKNBJ"),
    ("K", "Wine Cellar", 0, 4, 1, "J*", "J*IKL"),
    ("L", "Dining Hall", 0, 3, 3, "MN*", "MN*BKL"),
    ("M", "Main Hall", 0, 2, 4, "CDEFNZ", "CDEFNM"),
    ("N", "Downstairs Hall", 0, 3, 2, "ABJLMO", "ABJLMN"),
    ("O", "Upstairs Hall", 1, 3, 2, "PRSUVZN", "PRSUVZO"),
    ("P", "Master Suite", 1, 3, 3, "OQ", "OQPRV"),
    ("Q", "Armory", 1, 4, 3, "PR", "PRQ"),
    ("R", "Servants' Quarters", 1, 4, 2, "OQS", "OQSPRT"),
    ("S", "White Room", 1, 4, 1, "ORT", "ORTS"),
    ("T", "Greenhouse", 1, 3, 1, "SU", "SURT"),
    ("U", "Nursery", 1, 2, 1, "OTVX", "OTVU"),
    ("V", "Lilac Room", 1, 2, 2, "OUW", "OUWPV"),
    ("W", "Tennessee Room", 1, 2, 3, "VX", "VXW"),
    ("X", "Billiard Room", 1, 1, 3, "WYZU", "WYZX"),
    ("Y", "TurnDraft Room", 1, 1, 4, "XZ", "XZY"),
    ("Z", "Parlor", 1, 2, 4, "OXYM", "OXYZ"),
    ("*", "Carriage House", 0, 4, 2, "KL", "KL*"),
)
_NAMES = {letter: name for letter, name, *_ in _ROOMS}

STANDARD: dict[str, Any] = {
    "title": "standard",
    "start": {"players": "Foyer", "victim": "Drawing Room"},
    "rooms": [
        {"letter": letter, "name": name, "floor": floor, "x": x, "y": y}
        for letter, name, floor, x, y, _, _ in _ROOMS
    ],
    "passages": {name: [_NAMES[end] for end in ends] for _, name, *_, ends, _ in _ROOMS},
    "peepholes": {name: [_NAMES[end] for end in ends] for _, name, *_, ends in _ROOMS},
}


def _as_a_file(_: Values) -> Answer:
    """A room to a line. It has no title, as it is printed to be changed."""
    rooms = ",\n    ".join(map(json.dumps, STANDARD["rooms"]))
    parts = [f'"start": {json.dumps(STANDARD["start"])}', f'"rooms": [\n    {rooms}\n  ]']
    for kind in ("passages", "peepholes"):
        pairs = (f'"{room}": {json.dumps(ends)}' for room, ends in STANDARD[kind].items())
        parts.append(f'"{kind}": {{\n    ' + ",\n    ".join(pairs) + "\n  }")
    text = "{\n  " + ",\n  ".join(parts) + "\n}"
    return Answer(text, json.loads(text))


PRINT_MAP = Tool(
    "mansion-map",
    "Print the mansion's standard map, as a file to change.",
    "> my-map.json",
    (),
    _as_a_file,
)
