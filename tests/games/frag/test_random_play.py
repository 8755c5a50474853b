import random
from collections import Counter

from tests.random_play import RandomGame
from turnpost.core.outcome import Moment
from turnpost.games.frag import facts
from turnpost.games.frag.state import fold

NAMES = ("Heron", "Wren", "Dunlin", "Plover", "Snipe", "Teal")


def some_orders(chance, fight, player):
    other = chance.choice([name for name in fight.present if name != player] or ["nearest"])
    x, y = chance.choice(fight.arena.floor())
    choices = [f"move {x},{y}", f"move toward {other}", f"shoot {other}", "shoot nearest"]
    choices += ["shoot nearest", "play controls", "play friendly-fire", "discard controls"]
    if other != "nearest":
        choices += [f"play controls on {other}", f"shoot {other} else nearest"]
    return chance.sample(choices, chance.randint(1, 5))


def check(fight, fact):
    """The invariants hold after every fact, and not only at a round's end."""
    rows, squares = fight.arena.rows, list(fight.squares.values())
    assert len(squares) == len(set(squares))
    assert all(min(x, y) >= 0 and rows[y][x] != "#" for x, y in squares)
    assert all(min(each.speed, each.accuracy) >= 1 for each in fight.fighters.values())
    if isinstance(fact, facts.Moved):
        assert not set(fact.path[:-1]) & set(squares)
        for (x, y), (next_x, next_y) in zip(fact.path, fact.path[1:], strict=False):
            assert abs(x - next_x) + abs(y - next_y) == 1
            assert rows[y][x] != "#"


def join(game, chance, name, teams):
    stats = dict(
        zip(("health", "accuracy"), chance.choice([(1, 4), (4, 1), (3, 1), (2, 2)]), strict=True)
    )
    back = name in game.table.state.fighters
    game.join(name, **stats, **({} if back else {"team": chance.choice(teams)}))


def play(game, chance, seen):
    teams = chance.choice([["none"], ["red", "blue"], ["red", "blue", "none"]])
    for name in NAMES[: chance.randint(3, 6)]:
        join(game, chance, name, teams)
    game.run()
    while game.table.turn < 12 and not game.table.finished:
        game.perhaps_slip(chance)
        name = chance.choice(NAMES)
        if chance.random() < 0.15 and name not in game.table.players:
            join(game, chance, name, teams)
        elif chance.random() < 0.1 and len(game.table.players) > 1:
            game.try_to_drop(name)
        fight = game.table.state
        for player in game.table.players:
            game.send(player, some_orders(chance, fight, player))
        for fact in game.run():
            check(fight := fold(fight, fact, Moment("", 0)), fact)
            seen[type(fact)] += 1
            seen["stray hit"] += isinstance(fact, facts.Shot) and fact.hit and fact.penalty > 0
            seen["chain"] += isinstance(fact, facts.Knocked) and fact.struck is not None
        assert all((each.health > 0) == bool(each.at) for each in fight.present.values())


def test_200_random_games_keep_every_invariant_and_replay(tmp_path):
    (tmp_path / "pit.txt").write_text("1..+.\n.#...\n+..#2\n")
    seen = Counter()
    for seed in range(200):
        chance = random.Random(seed)
        options = {
            "arena": chance.choice(["courtyard", "foundry", tmp_path / "pit.txt"]),
            "shape": chance.choice(["wedge", "box"]),
            "pistol_dice": chance.choice([2, 6]),
            "controls_keeper": chance.choice(["victim", "owner"]),
            "frags": 6,
        }
        game = RandomGame(tmp_path, seed, "frag", options)
        play(game, chance, seen)
        game.assert_replays_with_no_key()
    wanted = ("stray hit", "chain", facts.Died, facts.Spared, facts.TriedToRecover, facts.Searched)
    assert all(seen[kind] for kind in wanted), seen
