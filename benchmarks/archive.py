"""The games that the benchmark measures. They are scripted, and played through the GM's actions."""

import random
from pathlib import Path

from turnpost.core import events
from turnpost.gm import actions, games, orders, players, turns
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.zines import new_zine
from turnpost.readers.lines import lines_of
from turnpost.readers.orders import read_orders
from turnpost.store.git import Git
from turnpost.store.zine import Zine

GAMES, TURNS = 100, 20
PLAYERS = ("Heron", "Wren", "Dunlin", "Plover", "Snipe", "Teal", "Rook", "Tern")
IN_PLAY = "game-100"
LONG_LOG = 50_000
_TURNS_OPEN = 4
_WORDS = "king fleet storm bridge opens falls treaty signed north harbour comet seen great fire"


def make_archive(folder: Path) -> None:
    """Each game has 20 turns and an opening report. All but the last have ended."""
    with new_zine(folder, "The Archive", source=".") as zine:
        for number in range(1, GAMES + 1):
            game = f"game-{number:03d}"
            play_fragments(zine, game, TURNS, game != IN_PLAY, random.Random(number))
        Git(folder).commit(["events"], "Play the archive")


def play_fragments(zine: Zine, game: str, last: int, ends: bool, chance: random.Random) -> None:
    loaded = _begin(zine, game, PLAYERS, last if ends else 0, chance)
    for _ in range(last):
        for player in PLAYERS:
            lines = lines_of(orders_of(loaded, player, chance))
            if errors := orders.enter(loaded, player, lines, orders.Arrival()).errors:
                raise SystemExit(errors[0])
        _run(loaded, chance)
    loaded.save()


def make_long_log(folder: Path) -> None:
    """One game of 200 players. Their orders are sealed as usual, but skip the checks of entry."""
    with new_zine(folder, "The Long Game", source=".") as zine:
        chance, names = random.Random(0), tuple(f"Player {n}" for n in range(1, 201))
        loaded = _begin(zine, "long", names, 0, chance)
        while loaded.history.head.number < LONG_LOG:
            for player in names[: LONG_LOG - loaded.history.head.number]:
                read = read_orders(
                    loaded.rules, loaded.table, lines_of(orders_of(loaded, player, chance))
                )
                sent = events.Submission(player, loaded.now, tuple(read.orders))
                loaded.stage(
                    events.OrdersReceived(loaded.table.coming_turn), {events.ORDERS_PART: sent}
                )
            if loaded.history.head.number < LONG_LOG:
                _run(loaded, chance)
        loaded.save()


def orders_of(loaded: LoadedGame, player: str, chance: random.Random) -> str:
    """A go at three fragments: a right guess, a wrong one, or a letter."""
    unsolved = [each for each in loaded.table.state.open if not each.solver(player)]
    lines = ["press: Still puzzling over these."] * (chance.random() < 0.05)
    for fragment in chance.sample(unsolved, min(3, len(unsolved))):
        right = loaded.sealed_state.secrets().clue(fragment).solution.answers[0]
        wrong, letter = chance.randint(1001, 1900), chance.choice("AEIOSTRN")
        lines.append(f"{fragment.number}) {chance.choice([right, wrong, f'letter {letter}'])}")
    return "\n".join(lines)


def _begin(
    zine: Zine, game: str, names: tuple[str, ...], last: int, chance: random.Random
) -> LoadedGame:
    games.create_game(zine, game, "fragments", None, {"target": "0", "turns": str(last)}, True)
    loaded = LoadedGame(zine, game)
    for name in names:
        players.join(loaded, name, None, {})
    _run(loaded, chance)
    return loaded


def _run(loaded: LoadedGame, chance: random.Random) -> None:
    for fragment in loaded.table.state.open:
        if loaded.table.coming_turn - fragment.presented >= _TURNS_OPEN:
            retire = actions.action_called(loaded, "retire")
            actions.take_action(loaded, retire, {"fragment": (str(fragment.number),)})
    is_last = loaded.table.started and loaded.table.coming_turn == loaded.table.options["turns"]
    for _ in range(0 if is_last else 2):
        clue = " ".join(chance.sample(_WORDS.split(), 8)).capitalize()
        values = {"clue": (clue,), "answer": (str(chance.randint(1901, 2000)),)}
        actions.take_action(loaded, actions.action_called(loaded, "pose"), values)
    turns.run_turn(loaded)
