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
            game, chance = f"game-{number:03d}", random.Random(number)
            desk = _begin(zine, game, PLAYERS, 0 if game == IN_PLAY else TURNS, chance)
            for _ in range(TURNS):
                for player in PLAYERS:
                    lines = lines_of(orders_of(desk, player, chance))
                    if errors := orders.enter(desk, player, lines, orders.Arrival()).errors:
                        raise SystemExit(errors[0])
                _run(desk, chance)
            desk.save()
        Git(folder).commit(["events"], "Play the archive")


def make_long_log(folder: Path) -> None:
    """One game of 200 players. Their orders are sealed as usual, but skip the checks of entry."""
    with new_zine(folder, "The Long Game", source=".") as zine:
        chance, names = random.Random(0), tuple(f"Player {n}" for n in range(1, 201))
        desk = _begin(zine, "long", names, 0, chance)
        while desk.history.head.number < LONG_LOG:
            for player in names[: LONG_LOG - desk.history.head.number]:
                read = read_orders(
                    desk.rules, desk.table, lines_of(orders_of(desk, player, chance))
                )
                sent = events.Submission(player, desk.now, tuple(read.orders))
                desk.stage(
                    events.OrdersReceived(desk.table.coming_turn), {events.ORDERS_PART: sent}
                )
            if desk.history.head.number < LONG_LOG:
                _run(desk, chance)
        desk.save()


def orders_of(desk: LoadedGame, player: str, chance: random.Random) -> str:
    """A go at three fragments: a right guess, a wrong one, or a letter."""
    unsolved = [each for each in desk.table.state.open if not each.solver(player)]
    lines = ["press: Still puzzling over these."] * (chance.random() < 0.05)
    for fragment in chance.sample(unsolved, min(3, len(unsolved))):
        right = desk.sealed_state.secrets().clue(fragment).solution.answers[0]
        wrong, letter = chance.randint(1001, 1900), chance.choice("AEIOSTRN")
        lines.append(f"{fragment.number}) {chance.choice([right, wrong, f'letter {letter}'])}")
    return "\n".join(lines)


def _begin(
    zine: Zine, game: str, names: tuple[str, ...], last: int, chance: random.Random
) -> LoadedGame:
    games.create_game(zine, game, "fragments", None, {"target": "0", "turns": str(last)}, True)
    desk = LoadedGame(zine, game)
    for name in names:
        players.join(desk, name, None, {})
    _run(desk, chance)
    return desk


def _run(desk: LoadedGame, chance: random.Random) -> None:
    for fragment in desk.table.state.open:
        if desk.table.coming_turn - fragment.presented >= _TURNS_OPEN:
            retire = actions.action_called(desk, "retire")
            actions.take_action(desk, retire, {"fragment": (str(fragment.number),)})
    is_last = desk.table.started and desk.table.coming_turn == desk.table.options["turns"]
    for _ in range(0 if is_last else 2):
        clue = " ".join(chance.sample(_WORDS.split(), 8)).capitalize()
        values = {"clue": (clue,), "answer": (str(chance.randint(1901, 2000)),)}
        actions.take_action(desk, actions.action_called(desk, "pose"), values)
    turns.run_turn(desk)
