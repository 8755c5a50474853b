"""Random games, each followed by a small model of its own."""

import random
from collections import Counter

import pytest

from tests.random_play import RandomGame
from turnpost.games.mansion import facts
from turnpost.games.mansion.standard_map import STANDARD

PASSAGES, PEEPHOLES = STANDARD["passages"], STANDARD["peepholes"]
NAMES = ("Heron", "Wren", "Dunlin", "Plover")


def some_orders(chance, house, player):
    room, prey = house.guests[player].room, house.guests[house.victim].room
    near = [end for end in PASSAGES[room] if end == prey or prey in PASSAGES[end]]
    choices = [
        *[f"move {prey if prey in near else chance.choice(near or PASSAGES[room])}"] * 4,
        f"move {chance.choice(list(PASSAGES))}",
        *["attempt", "attempt if able", "attempt if able", "claim", "destroy all"],
        f"destroy {chance.randint(1, 6)}",
        *[f"lure {chance.choice(PASSAGES[prey])}"] * bool(house.options.lure_cost),
        chance.choice(["pass", "cancel"]),
    ]
    return chance.sample(choices, chance.randint(1, 3))


def follow(before, happened, seen):
    """Check each fact against where everyone is at that moment. Returns where they end."""
    rooms = {name: guest.room for name, guest in before.present.items()}
    victim = before.victim
    for fact in happened:
        seen[type(fact), getattr(fact, "killed", None)] += 1
        match fact:
            case facts.Moved(player=mover, room=room) | facts.Lured(victim=mover, room=room):
                assert room in PASSAGES[rooms[mover]]
                rooms[mover] = room
            case facts.Placed(players, room):
                rooms |= dict.fromkeys(players, room)
            case facts.VictimNamed(player):
                victim = player
            case facts.Attempted(player):
                assert player != victim
                assert rooms[player] == rooms[victim]
                others = {rooms[name] for name in rooms if name not in (player, victim)}
                assert not others & set(PEEPHOLES[rooms[player]])
    return rooms, victim


def play(game, chance, seen):
    for name in NAMES[: chance.randint(2, 4)]:
        game.join(name)
    game.run()
    while game.table.turn < 20 and not game.table.finished:
        game.perhaps_slip(chance)
        name = chance.choice(NAMES)
        if chance.random() < 0.08 and name in game.table.players:
            successor = {"successor": chance.choice(NAMES)}
            game.try_to_drop(name, **(successor if name == game.table.state.victim else {}))
        elif chance.random() < 0.08 and name not in game.table.players:
            game.join(name)
        before = game.table.state
        for player in chance.sample(game.table.players, len(game.table.players)):
            if chance.random() < 0.4:
                game.send(player, some_orders(chance, before, player))
        rooms, victim = follow(before, game.run(), seen)
        house = game.table.state
        assert rooms == {name: guest.room for name, guest in house.present.items()}
        assert house.victim == victim
        assert victim in game.table.players
        assert all(guest.failure >= 0 for guest in house.guests.values())
        assert 0 <= house.trail.owed <= 2


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_fifty_random_games_keep_every_invariant_and_replay(tmp_path, first):
    seen = Counter()
    for seed in range(first, first + 50):
        chance = random.Random(seed)
        options = {"lure_cost": chance.choice([0, 1]), "backup": chance.choice(["Wren", "none"])}
        game = RandomGame(tmp_path, seed, "mansion", options)
        play(game, chance, seen)
        game.assert_replays_with_no_key()
    assert seen[facts.Resolved, True] > 10
    assert seen[facts.Resolved, False] > 0
    assert seen[facts.Lured, None] > 10
