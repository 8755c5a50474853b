"""The fight as its pages, its JSON and its GM see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from turnpost.core.table import Table
from turnpost.core.text import initials, listed
from turnpost.games.frag import drawing, facts, turn
from turnpost.games.frag.arenas import POWER_UP, WALL
from turnpost.games.frag.grid import in_text, written
from turnpost.games.frag.orders import CARD_TITLES
from turnpost.games.frag.shooting import in_sight
from turnpost.games.frag.state import Fight
from turnpost.games.frag.telling import tell

COLOURS = ("red", "blue", "green", "black", "purple", "orange", "teal", "pink")
_WIDEST_IN_TEXT = 24


@dataclass(frozen=True)
class ToldGo:
    player: str
    sentences: list[str]
    traces: list[drawing.Trace]
    ghosts: list[drawing.Ghost] = field(default_factory=list)
    changes: dict[str, tuple[int, int] | None] = field(default_factory=dict)
    """The centre of each fighter whom this go moved, or None for one whom it killed."""


@dataclass(frozen=True)
class View:
    fight: Fight
    happened: Sequence[facts.AnyFact]

    card_titles = CARD_TITLES
    outlines = drawing.SHAPES
    centre = staticmethod(drawing.centre)
    square = staticmethod(written)

    @cached_property
    def ground(self) -> drawing.Ground:
        return drawing.ground_of(self.fight.arena)

    @property
    def arena_in_text(self) -> list[str]:
        """Nothing for an arena that is too wide for a mail."""
        arena = self.fight.arena
        if arena.width > _WIDEST_IN_TEXT:
            return []
        marks = {square: arena.at(square) for square in arena.squares(WALL + POWER_UP)}
        marks |= {square: self.tokens[name] for name, square in self.fight.squares.items()}
        return in_text(marks, range(arena.width), range(arena.height))

    @cached_property
    def goes(self) -> list[ToldGo]:
        goes: list[tuple[str, list[facts.AnyFact]]] = []
        for fact in self.happened:
            if isinstance(fact, facts.GoBegan):
                goes.append((fact.player, []))
            if goes:
                goes[-1][1].append(fact)
        told, after = list[ToldGo](), self.fight.squares
        for player, own in reversed(goes):
            before = drawing.squares_before(own, after)
            changes = {
                name: drawing.centre(after[name]) if name in after else None
                for name in (*before, *after)
                if before.get(name) != after.get(name)
            }
            sentences, traces = (
                list(filter(None, map(tell, own))),
                drawing.traces_of(self.fight.arena, own),
            )
            told.insert(
                0, ToldGo(player, sentences, traces, drawing.ghosts_of(own, after), changes)
            )
            after = before
        return told

    @property
    def ghosts(self) -> list[drawing.Ghost]:
        return drawing.ghosts_of(self.happened, self.fight.squares)

    @property
    def steps(self) -> list[Mapping[str, tuple[int, int] | None]]:
        """Where everyone stood as the round began, and then what each go changed."""
        start = drawing.squares_before(self.happened, self.fight.squares)
        first = {name: drawing.centre(square) for name, square in start.items()}
        return [first, *(go.changes for go in self.goes)]

    @cached_property
    def tokens(self) -> dict[str, str]:
        return initials(list(self.fight.fighters))

    @cached_property
    def colours(self) -> dict[str, str]:
        """By team, or else by seat. A team that is named for a colour has that one."""
        sides = {name: fighter.team or f" {name}" for name, fighter in self.fight.fighters.items()}
        spare = [colour for colour in COLOURS if colour not in sides.values()] or COLOURS
        others = list(dict.fromkeys(side for side in sides.values() if side not in COLOURS))
        return {
            name: side if side in COLOURS else spare[others.index(side) % len(spare)]
            for name, side in sides.items()
        }

    @cached_property
    def shapes(self) -> dict[str, str]:
        """Each team has its own. So do fighters with no team, once the colours run out."""
        fighters, names = self.fight.fighters, list(drawing.SHAPES)
        teams = list(dict.fromkeys(each.team for each in fighters.values() if each.team))
        return {
            name: names[
                (teams.index(each.team) if each.team else seat // len(COLOURS)) % len(names)
            ]
            for seat, (name, each) in enumerate(fighters.items())
        }

    @property
    def teams(self) -> dict[str, int]:
        present = self.fight.present.items()
        return {each.team: self.fight.frags_of_side(name) for name, each in present if each.team}

    @property
    def choices(self) -> dict[str, Any]:
        """What the order form needs to know."""
        fight = self.fight
        fighters = [
            {
                "name": name,
                "at": fighter.at,
                "speed": fighter.speed,
                "attacks": fight.attacks_of(name),
                "accuracy": fighter.built.accuracy + fighter.boosts - len(fighter.hindered_by),
                "team": fighter.team,
                "hand": fighter.hand,
                "kept": fighter.kept,
                "sees": in_sight(fight, name) if fighter.at else [],
            }
            for name, fighter in fight.present.items()
        ]
        return {
            "rows": fight.arena.rows,
            "cell": drawing.CELL,
            "fighters": fighters,
            "accuracy_per_attack": fight.options.accuracy_per_attack,
        }


def view(table: Table[Fight], happened: Sequence[facts.AnyFact]) -> View:
    return View(table.state, happened)


def summary(table: Table[Fight], happened: Sequence[facts.AnyFact]) -> dict[str, Any]:
    fight = table.state
    fighters = [
        {
            "player": name,
            "team": fighter.team,
            "at": fighter.at,
            "health": fighter.health,
            "speed": fighter.speed,
            "accuracy": fighter.accuracy,
            "hand": fighter.hand,
            "weapon": fight.weapon_of(name).name,
            "frags": fighter.frags,
        }
        for name, fighter in fight.present.items()
    ]
    return {
        "friendly_fire": fight.friendly_fire,
        "fighters": fighters,
        "teams": view(table, happened).teams,
        "order_of_play": fight.order_of_play(),
    }


def reminders(table: Table[Fight]) -> list[str]:
    if winners := turn.winners(table.state):
        return [f"The frags of {listed(winners)} are enough, so the coming turn ends the game."]
    return []
