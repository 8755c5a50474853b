"""Who is in the mansion: joining, leaving, the choice of Victim, and the GM's corrections."""

from collections.abc import Sequence

from turnpost.core.dice import Die
from turnpost.core.errors import Refusal
from turnpost.core.events import Fact, Settings
from turnpost.core.outcome import Draft
from turnpost.core.settings import changed
from turnpost.core.table import Table
from turnpost.core.text import listed, same_name
from turnpost.games.mansion import facts, murder
from turnpost.games.mansion.clock import NWEEK
from turnpost.games.mansion.options import typed
from turnpost.games.mansion.state import House, fold

NDAYS_REMEMBERED = 2 * NWEEK


def join(table: Table[House], player: str, given: Settings, die: Die) -> Sequence[Fact]:
    room, before = table.state.plan.start.players, table.state.guests.get(player)
    if before and table.coming_turn - (before.left_turn or 0) <= NDAYS_REMEMBERED:
        return [facts.Arrived(player, room)]
    return [facts.Arrived(player, room, die.roll(f"join/{player}", murder.FAILURE_DIE))]


def first_victim(table: Table[House], die: Die) -> facts.VictimNamed:
    named, room = table.state.options.victim, table.state.plan.start.victim
    if named is None:
        return facts.VictimNamed(die.choose("victim", table.players), room, "drawn")
    if player := _playing(table, named):
        return facts.VictimNamed(player, room, "named")
    raise Refusal(
        f"The Victim is to be {named}, who is not playing.",
        "Join them, or choose again with "
        f"`turnpost amend {table.game} --set victim=NAME --why TEXT`. With `none`, one is drawn.",
    )


def no_backup(table: Table[House]) -> tuple[str, ...]:
    backup = table.state.options.backup
    if backup is None or _playing(table, backup):
        return ()
    return (f"The backup Victim, {backup}, is not playing, and so cannot take over.",)


def drop(table: Table[House], player: str, given: Settings, die: Die) -> Sequence[Fact]:
    draft = Draft(table, fold)
    draft.add(facts.Left(player))
    if player == table.state.victim:
        murder.cancel_attempts(draft)
        draft.add(_next_victim(table, given.get("successor")))
    elif given.get("successor"):
        raise Refusal(f"{player} is not the Victim, so needs no successor.", "Leave out --set.")
    else:
        murder.cancel_attempts(draft, only=player)
    return draft.facts


def adjust(table: Table[House], player: str, given: Settings) -> Sequence[Fact]:
    from turnpost.games.mansion.plan import RoomNames

    if {"score", "body_count"} <= given.keys():
        raise Refusal("The score is the Body Count.", "Set one of the two.")
    guest, found = table.state.guests[player], list[Fact]()
    if failure := given.get("failure"):
        new = changed(guest.failure, failure)
        found.append(facts.Adjusted(player, "failure", guest.failure, new))
    if body_count := given.get("body_count", given.get("score")):
        new = changed(guest.body_count, body_count)
        found.append(facts.Adjusted(player, "body_count", guest.body_count, new))
    if any(isinstance(fact, facts.Adjusted) and fact.new < 0 for fact in found):
        raise Refusal(
            f"{player} has {guest.failure} Failure and a Body Count of {guest.body_count}, "
            "and neither can fall below 0.",
            "Take less away.",
        )
    if "room" in given:
        room = RoomNames.of(table.state.plan).known(given["room"] or "none")
        found.append(facts.Placed((player,), room, "gm"))
    return found


def amend(table: Table[House], options: Settings, die: Die) -> Sequence[Fact]:
    house = table.state
    if "victim" in options and table.started:
        raise Refusal(
            f"That option names the first Victim, and {table.game} has started. "
            "The Victim changes by a kill, or by leaving the game."
        )
    plan = typed(table.options | options).map
    displaced: dict[str, list[str]] = {}
    for name, guest in house.present.items():
        start = plan.start.victim if name == house.victim else plan.start.players
        if guest.room not in plan.passages or (not table.started and guest.room != start):
            displaced.setdefault(start, []).append(name)
    return [facts.Placed(tuple(names), room, "map") for room, names in displaced.items()]


def _next_victim(table: Table[House], successor: str | None) -> facts.VictimNamed:
    house = table.state
    others = [name for name in table.players if name != house.victim]
    backup, chosen = _playing(table, house.options.backup), _playing(table, successor)
    if backup in others and (successor is None or chosen == backup):
        return facts.VictimNamed(backup, house.guests[backup].room, "backup")
    if backup in others:
        raise Refusal(f"{backup} is the backup, and so becomes the Victim.", "Leave out --set.")
    if chosen in others:
        return facts.VictimNamed(chosen, house.guests[chosen].room, "successor")
    if not others:
        raise Refusal(
            f"{house.victim} is the Victim, and nobody is left to take over.",
            f"End the game with `turnpost finish {table.game} --why TEXT`.",
        )
    cause = f"{successor} cannot" if successor else "there is no backup to"
    raise Refusal(
        f"{house.victim} is the Victim, and {cause} take over.",
        f"Give --set successor=NAME, naming {listed(others, 'or')}.",
    )


def _playing(table: Table[House], name: str | None) -> str | None:
    standby = next((new for old, new in table.standbys.items() if same_name(old, name or "")), None)
    player = table.find_player(standby or name) if name else None
    return player.name if player and not player.dropped else None
