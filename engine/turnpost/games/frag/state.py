"""The fight as it stands, what each fact does to it, and a go while it is being taken."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from turnpost.core.dice import Die
from turnpost.core.names import renamed
from turnpost.core.outcome import Draft, Moment
from turnpost.games.frag import facts
from turnpost.games.frag.arenas import Arena
from turnpost.games.frag.grid import Square
from turnpost.games.frag.options import Options
from turnpost.games.frag.orders import Card
from turnpost.games.frag.weapons import PISTOL, Weapon


class Fighter(Struct, frozen=True):
    built: facts.Enlisted
    health: int
    at: Square | None = None
    """None while dead, and before the start."""
    weapon: Weapon | None = None
    """None for the pistol."""
    hand: tuple[Card, ...] = ()
    kept: int = 0
    """How many controls cards in the hand were kept, and can only be played on someone else."""
    boosts: int = 0
    hindered_by: tuple[str, ...] = ()
    frags: int = 0
    left: bool = False

    @property
    def team(self) -> str | None:
        return self.built.team

    @property
    def speed(self) -> int:
        return max(1, self.built.speed + self.boosts - len(self.hindered_by))

    @property
    def accuracy(self) -> int:
        return max(1, self.built.accuracy + self.boosts - len(self.hindered_by))


class Fight(Struct, frozen=True):
    options: Options
    friendly_fire: bool
    fighters: dict[str, Fighter] = {}
    """Everyone who ever joined, in seat order."""
    went_first: str | None = None

    @property
    def arena(self) -> Arena:
        return self.options.arena

    @property
    def present(self) -> dict[str, Fighter]:
        return {name: fighter for name, fighter in self.fighters.items() if not fighter.left}

    @property
    def squares(self) -> dict[str, Square]:
        return {name: fighter.at for name, fighter in self.fighters.items() if fighter.at}

    @property
    def has_teams(self) -> bool:
        return any(fighter.team for fighter in self.present.values())

    def teammates(self, one: str, other: str) -> bool:
        team = self.fighters[one].team
        return one == other or (team is not None and team == self.fighters[other].team)

    def weapon_of(self, player: str) -> Weapon:
        return self.fighters[player].weapon or Weapon(PISTOL, self.options.pistol_dice)

    def attacks_of(self, player: str) -> int:
        return -(-self.fighters[player].accuracy // self.options.accuracy_per_attack)

    def frags_of_side(self, player: str) -> int:
        """A team's frags add up, with those of any who have left."""
        return sum(f.frags for name, f in self.fighters.items() if self.teammates(player, name))

    def order_of_play(self) -> list[str]:
        """Seat order, with the first seat moved on from the last round."""
        seats = list(self.fighters)
        start = seats.index(self.went_first) + 1 if self.went_first else 0
        return [name for name in seats[start:] + seats[:start] if not self.fighters[name].left]


def fold(fight: Fight, fact: facts.AnyFact, at: Moment) -> Fight:
    match fact:
        case facts.Enlisted(player, health):
            fighter = fight.fighters.get(player, Fighter(fact, health))
            fighter = replace(fighter, built=fact, health=health, left=False)
            return replace(fight, fighters=fight.fighters | {player: fighter})
        case facts.Left(player):
            return _with(fight, player, left=True, at=None)
        case facts.Spawned(player, square):
            health = fight.fighters[player].built.health
            return _with(fight, player, at=square, health=health, weapon=None)
        case facts.GoBegan(player, first=True):
            return replace(fight, went_first=player)
        case facts.Moved(player, (*_, square)) | facts.Knocked(player, to=square):
            return _with(fight, player, at=square)
        case facts.Searched(player, found=found, taken=True):
            return _with(fight, player, weapon=found)
        case facts.Hurt(player, health=health):
            return _with(fight, player, health=health)
        case facts.Died(player, by=by, scores=scores):
            fight = _with(fight, player, at=None, weapon=None)
            return _with(fight, by, frags=fight.fighters[by].frags + scores)
        case facts.Adjusted():
            return _adjusted(fight, fact)
    return _fold_cards(fight, fact)


def with_standby(fight: Fight, old: str, new: str) -> Fight:
    def handed_over(fighter: Fighter) -> Fighter:
        return replace(
            fighter, hindered_by=tuple(new if o == old else o for o in fighter.hindered_by)
        )

    fighters = {name: handed_over(each) for name, each in renamed(fight.fighters, old, new).items()}
    went_first = new if fight.went_first == old else fight.went_first
    return replace(fight, fighters=fighters, went_first=went_first)


def _fold_cards(fight: Fight, fact: facts.AnyFact) -> Fight:
    match fact:
        case facts.Dealt(player, card):
            return _with(fight, player, hand=(*fight.fighters[player].hand, card))
        case facts.Played(player, target) if player == target:
            fight = _with(fight, player, boosts=fight.fighters[player].boosts + 1)
            return _without(fight, player, "controls", kept_first=False)
        case facts.Played(player, target):
            fight = _with(fight, target, hindered_by=(*fight.fighters[target].hindered_by, player))
            return _without(fight, player, "controls")
        case facts.TriedToRecover(player, owner, recovered=True, keeper=keeper):
            owners = list(fight.fighters[player].hindered_by)
            owners.remove(owner)
            fight = _with(fight, player, hindered_by=tuple(owners))
            if keeper:
                holder = fight.fighters[keeper]
                return _with(fight, keeper, hand=(*holder.hand, "controls"), kept=holder.kept + 1)
        case facts.Switched(friendly_fire, by):
            fight = replace(fight, friendly_fire=friendly_fire)
            return _without(fight, by, "friendly-fire") if by else fight
        case facts.Discarded(player, card):
            return _without(fight, player, card)
    return fight


def _adjusted(fight: Fight, fact: facts.Adjusted) -> Fight:
    changes = {key: value for key, value in asdict(fact).items() if value is not None}
    if fact.hand is not None:
        changes["kept"] = 0
    if fact.weapon and fact.weapon.name == PISTOL:
        changes["weapon"] = None
    if fact.health == 0:
        changes |= {"at": None, "weapon": None}
    return _with(fight, changes.pop("player"), **changes)


def _with(fight: Fight, player: str, /, **changes: Any) -> Fight:
    fighter = replace(fight.fighters[player], **changes)
    return replace(fight, fighters=fight.fighters | {player: fighter})


def _without(fight: Fight, player: str, card: Card, kept_first: bool = True) -> Fight:
    fighter = fight.fighters[player]
    hand = list(fighter.hand)
    hand.remove(card)
    kept = max(0, fighter.kept - (kept_first and card == "controls"))
    return _with(fight, player, hand=tuple(hand), kept=kept)


class CannotBeDone(Exception):
    """The order is skipped, and the report says why."""

    def __init__(self, cause: facts.Cause, target: str | None = None) -> None:
        self.cause: facts.Cause = cause
        self.target = target


@dataclass
class Go:
    draft: Draft[Fight]
    die: Die
    player: str
    attacks: int = 0
    steps_left: int | None = None
    """None until the fighter has rolled to move."""
    searched: set[Square] = field(default_factory=set)

    @property
    def fight(self) -> Fight:
        return self.draft.state

    @property
    def fighter(self) -> Fighter:
        return self.fight.fighters[self.player]

    @property
    def at(self) -> Square:
        return self.square_of(self.player)

    def square_of(self, name: str) -> Square:
        fighter = self.fight.fighters[name]
        if fighter.at is None:
            raise CannotBeDone("left" if fighter.left else "dead", name)
        return fighter.at

    def label(self, purpose: str, *details: object) -> str:
        """The name comes last, so that no name can make two labels alike."""
        return "/".join(map(str, (purpose, *details, self.player)))

    def roll(self, dice: int, purpose: str, *details: object) -> facts.Roll:
        labels = (self.label(purpose, *details, number) for number in range(1, dice + 1))
        return tuple(self.die.roll(label, 6) for label in labels)
