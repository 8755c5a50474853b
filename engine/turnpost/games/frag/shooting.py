"""Aimed shots, the strays that come of missing, and what a hit does."""

from typing import Literal

from turnpost.games.frag import facts, orders
from turnpost.games.frag.cards import deal
from turnpost.games.frag.field import SIDES, Field
from turnpost.games.frag.grid import Square, clear_line, range_between, sign
from turnpost.games.frag.state import CannotBeDone, Fight, Go


def in_sight(fight: Fight, player: str) -> list[str]:
    """Nearest first, and equals in seat order."""
    squares = fight.squares
    here, taken = squares.pop(player), set(squares.values())

    def blocks(square: tuple[int, int]) -> bool:
        return square in taken or fight.arena.is_wall(square)

    seen = (name for name, at in squares.items() if clear_line(here, at, blocks))
    return sorted(seen, key=lambda name: range_between(here, squares[name]))


def shoot(go: Go, order: orders.Shoot) -> None:
    if go.attacks >= go.fight.attacks_of(go.player):
        raise CannotBeDone("no-attacks")
    target = _target(go, order)
    go.attacks += 1
    miss = _attack(go, target, penalty=0)
    if miss > 0 and go.fight.options.stray_shots:
        stray(go, Field(go.at, go.square_of(target), miss, go.fight.options.shape))


def stray(go: Go, field: Field) -> None:
    """Each figure on the side that is rolled is attacked once, until one is hit."""
    (rolled,) = go.roll(1, "side", go.attacks)
    side = SIDES[0 if rolled <= 3 else 1]
    at_risk = field.at_risk(side, go.fight.squares, go.fight.arena.is_wall)
    go.draft.add(facts.Strayed(field, rolled, side, tuple(at_risk)))
    for penalty, name in enumerate(at_risk, start=1):
        if _attack(go, name, penalty) <= 0:
            break


def _target(go: Go, order: orders.Shoot) -> str:
    seen = in_sight(go.fight, go.player)
    if order.target is not None and order.target in seen:
        return order.target
    if order.target is not None and not order.else_nearest:
        go.square_of(order.target)
        raise CannotBeDone("hidden", order.target)
    for name in seen:
        if not go.fight.teammates(go.player, name):
            return name
    raise CannotBeDone("nobody-in-sight")


def _attack(go: Go, target: str, penalty: int) -> int:
    """Returns the number needed less the roll."""
    at = go.square_of(target)
    rolled = go.roll(go.fighter.accuracy, "shot", go.attacks, penalty)
    miss = range_between(go.at, at) + penalty - sum(rolled)
    go.draft.add(facts.Shot(go.player, target, go.at, at, rolled, miss <= 0, penalty))
    if miss <= 0:
        hit(go, target)
    return miss


def hit(go: Go, target: str) -> None:
    fight, weapon = go.fight, go.fight.weapon_of(go.player)
    if fight.teammates(go.player, target) and not fight.friendly_fire:
        go.draft.add(facts.Spared(target))
    else:
        _damage(go, target, "weapon", weapon.dice, "hit")
    squares = weapon.dice // fight.options.dice_per_square
    if weapon.dice >= fight.options.knockback_dice and squares and target in go.fight.squares:
        knock_back(go, target, squares)


def knock_back(go: Go, target: str, squares: int) -> None:
    """It hurts teammates too, whatever the friendly-fire switch says."""
    options = go.fight.options
    step, axis_roll = _main_axis(go, go.square_of(target))
    for link in range(1, len(go.fight.fighters) + 1):
        origin = go.square_of(target)
        to, left, struck = _slide(go, origin, step, squares)
        go.draft.add(facts.Knocked(target, origin, to, squares, struck, axis_roll))
        if struck is None:
            _damage(go, target, "wall", left * options.wall_dice, "wall")
            return
        _damage(go, target, "collision", options.collision_dice, f"striker-{link}")
        _damage(go, struck, "collision", options.collision_dice, f"struck-{link}")
        target, squares, axis_roll = struck, left - options.collision_loss, None
        if squares <= 0 or target not in go.fight.squares:
            return


def _main_axis(go: Go, at: Square) -> tuple[Square, int | None]:
    """On an exact diagonal a die chooses: 1 to 3 along the row, and 4 to 6 along the column."""
    across, down = at[0] - go.at[0], at[1] - go.at[1]
    rolled = go.roll(1, "axis", go.attacks)[0] if abs(across) == abs(down) else None
    along_row = rolled <= 3 if rolled else abs(across) > abs(down)
    return ((sign(across), 0) if along_row else (0, sign(down))), rolled


def _slide(go: Go, at: Square, step: Square, squares: int) -> tuple[Square, int, str | None]:
    """Where the fighter stops, the squares that are left, and whom they strike."""
    holders = {square: name for name, square in go.fight.squares.items()}
    for left in range(squares, 0, -1):
        ahead = (at[0] + step[0], at[1] + step[1])
        if ahead in holders or go.fight.arena.is_wall(ahead):
            return at, left, holders.get(ahead)
        at = ahead
    return at, 0, None


def _damage(
    go: Go, target: str, by: Literal["weapon", "wall", "collision"], dice: int, occasion: str
) -> None:
    if not dice:
        return
    health, at = go.fight.fighters[target].health, go.square_of(target)
    attack = go.roll(dice, "damage", go.attacks, occasion)
    defence = go.roll(health, "defence", go.attacks, occasion)
    health = max(0, health - sum(attack) // sum(defence))
    weapon = go.fight.weapon_of(go.player).name if by == "weapon" else ""
    go.draft.add(facts.Hurt(target, by, attack, defence, health, weapon))
    if health == 0:
        scores = not go.fight.teammates(go.player, target)
        go.draft.add(facts.Died(target, at, go.player, scores))
        if scores:
            deal(go, go.fight.options.frag_cards, f"frag-{go.fighter.frags}")
