"""Why an order cannot be carried out at this moment. Each function gives None if it can."""

from turnpost.games.mansion import orders
from turnpost.games.mansion.facts import Cause
from turnpost.games.mansion.state import House
from turnpost.games.mansion.trail import legal_moves, unvisited_exits

Bar = tuple[Cause, *tuple[str, ...]] | None
"""The cause, and what it names."""


def bar_to(house: House, player: str, order: orders.Order) -> Bar:
    match order:
        case orders.Move(room):
            return bar_to_moving(house, player, room)
        case orders.Claim():
            return bar_to_claiming(house, player)
        case orders.Destroy(points):
            return _lacking(house, player, points or 1)
        case orders.Attempt(if_able=True):
            return bar_for_this_phase(house, player)
        case orders.Attempt():
            return bar_to_attempting(house, player)
        case orders.Lure(room):
            origin = house.guests[house.victim].room
            return bar_to_luring(house, player) or _no_way(house, origin, room)
    return None


def bar_to_moving(house: House, player: str, room: str) -> Bar:
    if bar := _no_way(house, house.guests[player].room, room):
        return bar
    if player != house.victim:
        return None if house.guests[player].moves_left else ("no-moves",)
    if not house.trail.owed:
        return ("victim-moved",)
    if room in (legal := legal_moves(house.plan, house.trail)):
        return None
    return ("visited", room) if unvisited_exits(house.plan, house.trail) else ("trapped", *legal)


def bar_to_claiming(house: House, player: str) -> Bar:
    if house.guests[player].claimed:
        return ("claimed",)
    return None if house.guests[player].settled else ("unsettled",)


def bar_for_this_phase(house: House, player: str) -> Bar:
    """What rules out an attempt, whoever moves where."""
    if player == house.victim:
        return ("victim",)
    if house.guests[player].attempted:
        return ("attempted",)
    return ("gained",) if house.guests[player].gained else None


def bar_to_attempting(house: House, player: str) -> Bar:
    if bar := bar_for_this_phase(house, player):
        return bar
    if (room := house.guests[house.victim].room) != house.guests[player].room:
        return ("apart", room)
    seen_by = witnesses(house, player)
    return ("seen", *seen_by) if seen_by else None


def witnesses(house: House, attacker: str) -> list[str]:
    room = house.guests[attacker].room
    seen_from = {room, *house.plan.peepholes[room]}
    return [
        name
        for name, guest in house.present.items()
        if guest.room in seen_from and name not in (attacker, house.victim)
    ]


def bar_to_luring(house: House, player: str) -> Bar:
    if not house.options.lure_cost:
        return ("no-lures",)
    if player == house.victim:
        return ("victim",)
    if house.guests[player].lured:
        return ("lured",)
    return _lacking(house, player, house.options.lure_cost)


def _lacking(house: House, player: str, points: int) -> Bar:
    failure = house.guests[player].failure
    return ("too-little", str(failure)) if failure < points else None


def _no_way(house: House, origin: str, room: str) -> Bar:
    if room not in house.plan.passages:
        return ("no-room", room)
    if room == origin:
        return ("already-there", room)
    return None if room in house.plan.passages[origin] else ("no-passage", origin, room)
