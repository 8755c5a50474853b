"""Building a fighter, fitting fighters into an arena, and the GM's changes to one."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from turnpost.core.dice import Die
from turnpost.core.errors import Refusal
from turnpost.core.events import Fact, Settings
from turnpost.core.names import name_key
from turnpost.core.outcome import Draft
from turnpost.core.settings import Setting, change_or_number, changed, whole_number, words_or_none
from turnpost.core.table import Table
from turnpost.core.text import count, excerpt, listed, same_name, tidy
from turnpost.games.frag import facts, moving, turn
from turnpost.games.frag.arenas import Arena
from turnpost.games.frag.facts import MOST_HEALTH
from turnpost.games.frag.grid import Square, read_square, written
from turnpost.games.frag.options import HIGHEST_STAT, Options, typed
from turnpost.games.frag.orders import CARD_TITLES, NEAREST, Card
from turnpost.games.frag.state import Fight, Go, fold
from turnpost.games.frag.weapons import PISTOL, Weapon, read_weapon

STATS = ("health", "speed", "accuracy")
ON_JOINING = (
    Setting("health", "dice against damage", whole_number(1, HIGHEST_STAT)),
    Setting("speed", "dice for moving", whole_number(1, HIGHEST_STAT)),
    Setting("accuracy", "dice for hitting", whole_number(1, HIGHEST_STAT)),
    Setting("team", "any name, such as red", lambda text: words_or_none(text.lower())),
)
MOST_CARDS = 50


def _read_hand(text: str) -> str:
    cards = re.findall(r"[^\s,;]+", re.sub("friendly.?fire", "friendly-fire", text.lower()))
    if cards in ([], ["none"]):
        return "none"
    if len(cards) > MOST_CARDS or not set(cards) <= CARD_TITLES.keys():
        raise Refusal(f"give none, or up to {MOST_CARDS} of {listed(CARD_TITLES)}, with commas.")
    return ",".join(cards)


ON_ADJUSTING = (
    Setting("at", "a square, such as 4,7", lambda text: written(read_square(text))),
    Setting("health", "a change such as -1, or the new Health; 0 is dead", change_or_number),
    Setting("weapon", "pistol, one from the table, or NAME:DICE", tidy),
    Setting("hand", "cards with commas between, or none", _read_hand),
    Setting("frags", "a change such as +1, or the new number", change_or_number),
    Setting("score", "the same as frags", change_or_number),
)


def join(table: Table[Fight], player: str, given: Settings, die: Die) -> Sequence[Fact]:
    fight = table.state
    if name_key(player) == NEAREST:
        raise Refusal(f"`shoot {NEAREST}` is an order, so no fighter can be called that.")
    _check_room(fight.arena, len(table.players) + 1)
    before = fight.fighters.get(player)
    stats = {stat: given[stat] for stat in STATS if stat in given}
    if before and not stats:
        stats = {stat: getattr(before.built, stat) for stat in STATS}
    else:
        stats = _split(fight.options, stats)
    team = given.get("team", before.team if before else None)
    if before and before.frags and team != before.team:
        raise Refusal(
            f"{player} has frags, which would change sides with them.",
            "Leave out --set team, or join them under another name.",
        )
    draft = Draft(table, fold)
    draft.add(facts.Enlisted(player, stats["health"], stats["speed"], stats["accuracy"], team))
    if table.started:
        turn.enter(Go(draft, die, player), with_cards=before is None)
    return draft.facts


def amend(table: Table[Fight], options: Settings, die: Die) -> Sequence[Fact]:
    house = typed(table.options | options)
    _check_room(house.arena, len(table.players))
    draft = Draft(replace(table, state=replace(table.state, options=house)), fold)
    if "friendly_fire" in options:
        draft.add(facts.Switched(house.friendly_fire))
    for name, square in table.state.squares.items():
        if house.arena.is_wall(square):
            draft.add(facts.Adjusted(name, at=moving.nearest_free(draft.state, square)))
    return draft.facts


def _split(house: Options, given: dict[str, int]) -> dict[str, int]:
    """Points that are not given are shared evenly, with any odd one to Accuracy."""
    missing = [stat for stat in STATS if stat not in given]
    spare, stats = house.points - sum(given.values()), dict(given)
    for place, stat in enumerate(missing):
        stats[stat] = (spare + place) // len(missing)
    if sum(stats.values()) != house.points or not all(
        house.min_stat <= value <= house.max_stat for value in stats.values()
    ):
        raise Refusal(
            f"A fighter splits {house.points} points among health, speed and accuracy, each from "
            f"{house.min_stat} to {house.max_stat}. That cannot be done with "
            f"{listed(f'{stat}={value}' for stat, value in given.items())}.",
            "Change the numbers.",
        )
    return stats


def _check_room(arena: Arena, fighters: int) -> None:
    if fighters > (squares := len(arena.floor())):
        raise Refusal(
            f"The arena has {count(squares, 'square')} of floor, too few for {fighters} fighters.",
            "Use a larger one, with --set arena=FILE.",
        )


def adjust(table: Table[Fight], player: str, given: Settings) -> Sequence[Fact]:
    fight, fighter = table.state, table.state.fighters[player]
    if not table.started:
        raise Refusal(
            "The fighters enter the arena at the start.",
            f"Run `turnpost start {table.game}` first.",
        )
    if {"score", "frags"} <= given.keys():
        raise Refusal("The score is the number of frags.", "Set one of the two.")
    at = _free_square(fight, player, given["at"]) if "at" in given else None
    health = fighter.built.health if at and not fighter.at else None
    if "health" in given:
        health = changed(fighter.health, given["health"])
    frags = given.get("frags", given.get("score"))
    frags = changed(fighter.frags, frags) if frags else None
    if not 0 <= (health or 0) <= MOST_HEALTH:
        raise Refusal(f"That would leave {health} Health.", f"Keep it from 0 to {MOST_HEALTH}.")
    if (frags or 0) < 0:
        raise Refusal(f"That would leave {frags} frags.", "Take fewer away.")
    if health == 0 and given.keys() & {"at", "weapon"}:
        raise Refusal(
            "At 0 Health a fighter is dead, with no square and no weapon.", "Set it alone."
        )
    if not (at or fighter.at) and (health or "weapon" in given):
        raise Refusal(f"{player} is dead.", "To bring them back now, add --set at=X,Y.")
    weapon = _weapon(fight, given["weapon"]) if "weapon" in given else None
    hand = None
    if "hand" in given:
        hand = cast(tuple[Card, ...], tuple(c for c in given["hand"].split(",") if c != "none"))
    return [facts.Adjusted(player, at, health, weapon, hand, frags)]


def _free_square(fight: Fight, player: str, typed: str) -> Square:
    fight.arena.check_floor(square := read_square(typed))
    for name, at in fight.squares.items():
        if at == square and name != player:
            raise Refusal(f"{name} is at {typed}.", f"Give a free square, or move {name} first.")
    return square


def _weapon(fight: Fight, typed: str) -> Weapon:
    known = (Weapon(PISTOL, fight.options.pistol_dice), *fight.options.weapons.weapons)
    for weapon in known:
        if same_name(weapon.name, typed):
            return weapon
    if not re.search("[:,] ?[0-9]", typed):
        raise Refusal(
            f'There is no weapon called "{excerpt(typed)}".',
            f"Give {listed((weapon.name for weapon in known), 'or')}, or any other as NAME:DICE.",
        )
    if same_name((weapon := read_weapon(typed)).name, PISTOL):
        raise Refusal("The pistol's dice are an option, pistol_dice.", "Give this another name.")
    return weapon
