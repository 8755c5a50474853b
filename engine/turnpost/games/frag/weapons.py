"""Weapons: our own table, and reading a GM's."""

import re
from typing import Annotated, Any

from msgspec import Meta

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Record
from turnpost.core.text import ADDRESS, count, excerpt, one_line, same_name, tidy

PISTOL = "pistol"
MOST_DICE, MOST_WEAPONS = 30, 100
_WEAPON = re.compile(
    r"(?P<name>.*?[^\s,;:=])[\s,;:=]+\"?(?P<dice>[0-9]{1,9})(?:\.0)?(?: ?d6?| dice| die)?\"?",
    re.IGNORECASE,
)
_QUOTED_CELLS = re.compile(r'"((?:[^"]|"")*)"[ ,;]*(?:"([^"]*)"|([^",;]+))?(?:[ ,;]*"")*')
_HEADER = re.compile(r"\W*(?:name|weapons?)(?:\W+(?:dice|damage))?\W*", re.IGNORECASE)

BUILT_IN: dict[str, Any] = {
    "standard": {
        "title": "standard",
        "weapons": [
            {"name": "rivet gun", "dice": 3},
            {"name": "blunderbuss", "dice": 4},
            {"name": "harpoon", "dice": 5},
            {"name": "pile driver", "dice": 6},
            {"name": "thunderclap", "dice": 8},
        ],
    }
}


class Weapon(Record, frozen=True):
    name: str
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE)]


class Armoury(Record, frozen=True):
    title: str
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=MOST_WEAPONS)]


def read_weapon(text: str, quoted: bool = False) -> Weapon:
    """`harpoon, 5`, with any usual mark between the two. Only a `quoted` name has a comma."""
    found = _WEAPON.fullmatch(text[: 2 * limits.NAME_CHARACTERS + 1].rstrip(",; "))
    is_split = found and not quoted and re.search("[,;]", found["name"])
    if not found or len(text) > 2 * limits.NAME_CHARACTERS or is_split:
        raise Refusal(
            f'"{excerpt(text)}" should be a name with no comma in it, and then its dice, '
            "such as harpoon, 5."
        )
    name = one_line(
        found["name"] if quoted else found["name"].strip('"'),
        "the weapon's name",
        limits.NAME_CHARACTERS,
    )
    if ADDRESS.search(name):
        raise Refusal("a weapon's name is public, so it cannot hold a mail address.")
    if not 1 <= int(found["dice"]) <= MOST_DICE:
        raise Refusal(f"the {name} has {found['dice']} dice.", f"Give from 1 to {MOST_DICE}.")
    return Weapon(name, int(found["dice"]))


def read_weapons(text: str) -> dict[str, Any]:
    weapons: list[Weapon] = []
    for number, raw in enumerate(re.split("\r\n|[\r\n]", text), start=1):
        # A tab is a column's edge, so a third column must not pass for part of the name.
        line = tidy(raw.strip().replace("\t", ",") if raw.count("\t") > 1 else raw).strip(",; ")
        if cells := _QUOTED_CELLS.fullmatch(line):
            line = " ".join(cells.groups("")).replace('""', '"').strip()
        if not line or line.startswith("#") or (not weapons and _HEADER.fullmatch(line)):
            continue
        try:
            weapons.append(_new_weapon(read_weapon(line, quoted=bool(cells)), weapons))
        except Refusal as cause:
            raise cause.at_line(number) from None
    if not weapons:
        raise Refusal("it has no weapon.", "Give one on each line, such as harpoon, 5.")
    table = [{"name": weapon.name, "dice": weapon.dice} for weapon in weapons]
    return {"title": f"a table of {count(len(table), 'weapon')}", "weapons": table}


def _new_weapon(weapon: Weapon, earlier: list[Weapon]) -> Weapon:
    if same_name(weapon.name, PISTOL):
        raise Refusal(
            "the pistol is not in the table.", "Take it out, and use --set pistol_dice=N."
        )
    if weapon.name.lower() in ("total", "sum", "grand total"):
        raise Refusal(f'"{weapon.name}" looks like a sum and not a weapon.', "Take that line out.")
    if any(same_name(weapon.name, each.name) for each in earlier):
        raise Refusal(f"the {weapon.name} is in the table already.", "Keep one.")
    if len(earlier) == MOST_WEAPONS:
        raise Refusal(f"the limit is {MOST_WEAPONS} weapons.", "Use fewer.")
    return weapon
