"""The benchmark's other games. Release 1 plays the Frag game, so its paths are the old ones."""

import random
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

import turnpost
from benchmarks.archive import PLAYERS, TURNS, play_fragments
from turnpost.gm import orders, turns
from turnpost.gm.loaded_game import loaded
from turnpost.readers.lines import lines_of

FIRST_RELEASE = "7b848da"
SOURCE = "git+https://example.org/turnpost"


def make_mansion(folder: Path, last_turn: int) -> None:
    """Everyone wanders, with an offence now and then, and one of them has a Body Count."""
    zine, chance = turnpost.create_zine(folder, "The Mansion", source=SOURCE), random.Random(0)
    zine.new_game("party", "mansion", settings={"lead": 50})
    party = zine.game("party")
    for player in PLAYERS:
        party.join(player)
    party.start()
    party.adjust(PLAYERS[0], {"body_count": 1}, "So that there is a chart")
    with loaded(zine.files, "party") as game:
        for _ in range(last_turn):
            house = game.table.state
            for player in chance.sample(PLAYERS, 2):
                exits = house.plan.passages[house.guests[player].room]
                room = chance.choice(exits if chance.random() < 0.8 else list(house.plan.passages))
                orders.enter(game, player, lines_of(f"move {room}"), orders.Arrival())
            turns.run_turn(game)


def make_long_games(folder: Path) -> None:
    """Fragments and Frag, at ten times the usual length."""
    zine, chance = turnpost.create_zine(folder, "The Long Haul", source=SOURCE), random.Random(0)
    play_fragments(zine.files, "news", 10 * TURNS, True, chance)
    zine.new_game("match", "frag", settings={"frags": 99})
    for player in PLAYERS[:6]:
        zine.game("match").join(player)
    zine.game("match").start()
    with loaded(zine.files, "match") as game:
        while game.table.turn < 10 * TURNS and not game.table.finished:
            for player in PLAYERS[:6]:
                given = lines_of("chase nearest\nshoot nearest")
                if errors := orders.enter(game, player, given, orders.Arrival()).errors:
                    raise SystemExit(errors[0])
            turns.run_turn(game)


def unpack_the_first_release(folder: Path) -> None:
    packed = subprocess.check_output(["git", "archive", FIRST_RELEASE, "engine", "site_templates"])
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")


def in_the_first_release(folder: Path) -> list[object]:
    """The command, from where it was unpacked."""
    path = f"import sys; sys.path.insert(0, {str(folder / 'engine')!r})"
    return [sys.executable, "-c", f"{path}; from turnpost.cli.main import main; main()"]


def make_big_frag(folder: Path, command: list[object]) -> None:
    """45 rounds, with 30 fighters on 200 by 200 and one square in twelve a wall."""
    chance, names = random.Random(0), [f"Fighter {a}{b}" for a in "ABC" for b in "abcdefghij"]

    def call(*words: object, given: str = "") -> None:
        subprocess.run(
            [*map(str, (*command, *words))], input=given, text=True, check=True, capture_output=True
        )

    rows = [["#" if chance.random() < 1 / 12 else "." for _ in range(200)] for _ in range(200)]
    for point, (x, y) in enumerate((x, y) for x in (5, 100, 195) for y in (5, 195)):
        rows[y][x] = str(point + 1)
    floor = [f"{x},{y}" for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
    call("init", folder, "--title", "Frag", "--source", SOURCE)
    (arena := folder / "arena.txt").write_text("\n".join(map("".join, rows)))
    command = [*command, "-C", folder]
    call("new", "match", "--rules", "frag", "--set", f"arena={arena}", "--set", "frags=99")
    for name in names:
        call("join", "match", name)
    call("start", "match")
    for _ in range(45):
        given = "".join(f"{name}:\nmove {chance.choice(floor)}\nshoot nearest\n" for name in names)
        call("orders", "match", "-", given=given)
        call("run", "match")


def make_postbag(folder: Path, mails: int) -> None:
    """A game of 100 players, and an mbox of that many mails for its first turn."""
    zine, chance = turnpost.create_zine(folder, "The Post", source=SOURCE), random.Random(0)
    zine.new_game("news", "fragments")
    news = zine.game("news")
    for number in range(100):
        news.join(f"Player {number}", f"p{number}@example.org")
    for number in range(4):
        news.act("pose", clue=f"A headline of some length, number {number}", answer=1900 + number)
    news.start()
    (folder / "post.mbox").write_text(
        "".join(
            f"From p\nFrom: p{number % 100}@example.org\nSubject: Orders\nMessage-ID: "
            f"<{number}@example.org>\n\n"
            f"Hello,\n\n{chance.randint(1, 4)}) {chance.randint(1000, 1899)}\n\nCheers\n\n"
            for number in range(mails)
        )
    )
