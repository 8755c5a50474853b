"""The house options. Every number of the baseline is one, for a GM who has the rulebook."""

from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.core.events import Settings
from turnpost.core.settings import Setting, one_of, switch, whole_number
from turnpost.games.frag import arenas, weapons
from turnpost.games.frag.field import Shape
from turnpost.games.frag.weapons import Armoury

HIGHEST_STAT = 20


class Options(Struct, frozen=True):
    stray_shots: bool
    shape: Shape
    friendly_fire: bool
    controls_keeper: Literal["victim", "owner"]
    arena: arenas.Arena
    weapons: Armoury
    frags: int
    points: int
    min_stat: int
    max_stat: int
    accuracy_per_attack: int
    pistol_dice: int
    power_up: int
    starting_cards: int
    frag_cards: int
    knockback_dice: int
    dice_per_square: int
    wall_dice: int
    collision_dice: int
    collision_loss: int


def _number(name: str, help: str, low: int, high: int, default: int) -> Setting:
    return Setting(name, help, whole_number(low, high), default)


OPTIONS = (
    Setting("stray_shots", "whether a miss can hit someone else", switch, True),
    Setting("shape", "of a stray's field: wedge or box", one_of("wedge", "box"), "wedge"),
    Setting("friendly_fire", "whether shots damage teammates", switch, True),
    Setting(
        "controls_keeper",
        "who keeps a controls card after recovery: victim or owner",
        one_of("victim", "owner"),
        "victim",
    ),
    Setting(
        "arena",
        "courtyard, foundry, or a text file",
        arenas.read_arena,
        arenas.BUILT_IN["courtyard"],
        arenas.BUILT_IN,
    ),
    Setting(
        "weapons",
        "standard, or a text file",
        weapons.read_weapons,
        weapons.BUILT_IN["standard"],
        weapons.BUILT_IN,
    ),
    _number("frags", "the frags that win", 1, 999, 3),
    _number("points", "to split among Health, Speed and Accuracy", 3, 3 * HIGHEST_STAT, 7),
    _number("min_stat", "the least of each", 1, HIGHEST_STAT, 1),
    _number("max_stat", "the most of each", 1, HIGHEST_STAT, 4),
    _number("accuracy_per_attack", "the Accuracy that gives one attack", 1, HIGHEST_STAT, 2),
    _number("pistol_dice", "the pistol's dice", 1, weapons.MOST_DICE, 2),
    _number("power_up", "the lowest roll at a power-up that gives a weapon", 1, 7, 4),
    _number("starting_cards", "the cards that a fighter starts with", 0, 10, 1),
    _number("frag_cards", "the cards drawn for a frag", 0, 10, 1),
    _number("knockback_dice", "the fewest dice of a weapon that knocks back", 1, 99, 6),
    _number("dice_per_square", "the weapon's dice for each square of knockback", 1, 99, 2),
    _number("wall_dice", "the dice that a wall does for each square left", 0, 10, 1),
    _number("collision_dice", "the dice that striking a fighter does to both", 0, 10, 1),
    _number("collision_loss", "the squares lost when knockback is passed on", 0, 10, 1),
)


def typed(options: Settings) -> Options:
    return msgspec.convert(options, Options)


def review(options: Settings, given: Collection[str]) -> list[str]:
    house = typed(options)
    if not 3 * house.min_stat <= house.points <= 3 * house.max_stat:
        raise Refusal(
            f"Three stats from {house.min_stat} to {house.max_stat} cannot add up to "
            f"{house.points}.",
            "Change points, min_stat or max_stat.",
        )
    return house.arena.warnings() if "arena" in given else []
