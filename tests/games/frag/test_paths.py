"""The quick search finds the very paths of the plain one, which old turns were run with."""

import random
from types import SimpleNamespace

import pytest

from turnpost.games.frag import paths
from turnpost.games.frag.arenas import Arena
from turnpost.games.frag.grid import range_between, shortest_path, steps_from
from turnpost.games.frag.moving import nearest_free


@pytest.mark.parametrize("most_rings", [1000, 3])
def test_the_same_path_in_any_arena(monkeypatch, most_rings):
    monkeypatch.setattr(paths, "_MOST_RINGS", most_rings)
    chance, lengths = random.Random(1), set()
    for _ in range(1500):
        width, height, walls = chance.randint(2, 14), chance.randint(2, 14), chance.random() / 2
        rows = [
            ["#" if chance.random() < walls else "." for _ in range(width)] for _ in range(height)
        ]
        squares = [(x, y) for x in range(width) for y in range(height)]
        start, goal = chance.sample(squares, 2)
        rows[start[1]][start[0]], rows[goal[1]][goal[0]] = "1", "."
        arena = Arena("Random", tuple(map("".join, rows)))
        taken, most = set(chance.sample(squares, chance.randint(0, 4))), chance.randint(1, 30)
        plain = shortest_path(start, goal, lambda s, a=arena, t=taken: s in t or a.is_wall(s))
        assert paths.first_steps(arena, start, goal, taken, most) == (plain and plain[:most])
        lengths.add(plain and len(plain))
    assert {None, 1, 20} <= lengths


def test_the_nearest_free_square_is_that_of_a_search_of_the_whole_arena():
    chance = random.Random(2)
    for _ in range(500):
        marks = chance.sample("1" + "." * 20 + "#" * 15, 36)
        arena = Arena("Random", tuple("".join(marks[y * 6 :][:6]) for y in range(6)))
        taken = chance.sample(arena.floor(), chance.randint(0, 15))
        square = chance.randrange(6), chance.randrange(6)
        on_foot = steps_from(square, arena.is_wall)
        ranks = {
            each: (each not in on_foot, on_foot.get(each, range_between(each, square)))
            for each in arena.floor()
            if each not in taken
        }
        fight = SimpleNamespace(arena=arena, squares=dict(enumerate(taken)))
        assert nearest_free(fight, square) == min(ranks, key=ranks.get)
