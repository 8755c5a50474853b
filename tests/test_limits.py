"""Each limit, at its very edge and one past it, under a cap on memory and on processor time."""

import io
import json
import os
import sys
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner

from tests.forgery import read_events, write_events
from tests.harness import files_under
from turnpost.cli.main import turnpost
from turnpost.games import find_rules
from turnpost.gm import players
from turnpost.gm.loaded_game import loaded
from turnpost.projections.history import replay
from turnpost.site.summary import summary
from turnpost.store.folder import hash_of
from turnpost.store.zine import Zine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
KIB, MIB = 2**10, 2**20
MEMORY, SECONDS = 1536 * MIB, 60
LIMITS = {}


def limit(size, named):
    """For a function from a game and a size to a command, with its input if it has any."""
    return lambda function: LIMITS.setdefault(function.__name__, (function, size, named))


def capped(gm, words):
    """All that was printed, and the exit status."""
    import resource

    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            with open("/proc/self/statm") as sizes:
                most = int(sizes.read().split()[0]) * resource.getpagesize() + MEMORY
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
            resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
            words = list(map(str, ["-C", gm.root, *words]))
            result = CliRunner().invoke(turnpost, words, catch_exceptions=False)
            os.write(writer, result.output[-4000:].encode())
            os._exit(result.exit_code)
        finally:
            os._exit(99)
    os.close(writer)
    with open(reader, "rb") as said:
        return said.read().decode(), os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def saved(game, content, name="input.txt"):
    path = game.gm.root.parent / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def from_heron(game, content, name="input.txt"):
    return ["orders", game.name, saved(game, content, name), "--player", "Heron"]


def filled(start, size, filler="x\n"):
    return (start + filler * (size // len(filler) + 1))[:size]


@limit(500, "500")
def clue(game, size):
    return ["pose", "news", "x" * size, "--answer", "1900"]


@limit(500, "500")
def answer(game, size):
    return [
        "pose",
        game.gm.new(f"names-{size}", "categories").name,
        "A clue",
        "--answer",
        "y" * size,
        "--category",
        "Z",
    ]


@limit(80, "80")
def name(game, size):
    return ["join", "news", "x" * size]


@limit(200, "200")
def title(game, size):
    return ["new", "other", "--rules", "frag", "--title", "x" * size]


@limit(1000, "1000")
def reason(game, size):
    return ["finish", "news", "--why", "x" * size]


@limit(256 * KIB, "256 KiB")
def text_of_orders(game, size):
    return from_heron(game, filled("1) 1974\n", size, "Thanks, and well played\n"))


@limit(256 * KIB, "256 KiB")
def note(game, size):
    return ["note", "news", saved(game, filled("", size, "*[a](b) > "))]


@limit(2000, "2,000")
def line_with_an_order(game, size):
    return from_heron(game.gm.new(f"party-{size}", "mansion").start(), filled("move E", size, "!"))


@limit(200, "200 orders")
def orders_in_a_turn(game, size):
    return from_heron(game.gm.new(f"match-{size}", "frag").start(), "move 1,1\n" * size)


@limit(4000, "4,000")
def press(game, size):
    return from_heron(game, "press: " + "x" * size)


MAIL = "From: heron@example.org\nSubject: Orders\n"
PART = 'Content-Type: multipart/mixed; boundary="b{0}"\n\n--b{0}\n'


@limit(25 * MIB, "25 MiB")
def mail(game, size):
    start = f"{MAIL}{PART.format(0)}\n1) 1974\n--b0\nContent-Type: image/png\n\n"
    return from_heron(game, filled(start, size, "A" * 76 + "\n"), "input.eml")


@limit(20, "20 deep")
def parts_of_a_mail(game, size):
    return from_heron(
        game, MAIL + "".join(map(PART.format, range(size))) + "\n1) 1974", "input.eml"
    )


@limit(256 * MIB, "256 MiB")
def mbox(game, size):
    start = f"From heron Mon Mar  1 18:00:00 2027\n{MAIL}{PART.format(0)}\n1) 1974\n--b0\n"
    one = filled(f"{start}Content-Type: image/png\n\n", 16 * MIB - 1, "A" * 998 + "\n") + "\n"
    return from_heron(game, one * 16 + "\n" * (size - 256 * MIB), "input.mbox")


@limit(10 * MIB, "10 MiB")
def sheet(game, size):
    text = filled("clue,answer\nA new clue,1900\n", size, ",\n" + " " * 200)
    return ["pose", "news", "--from", saved(game, text, "input.csv"), "--count", 1]


@limit(100 * MIB, "100 MiB")
def unpacked_sheet(game, size):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in (["clue", "answer"], ["A new clue", 1900]):
        book.active.append(row)
    book.save(packed)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(size - sum(m.file_size for m in archive.infolist())))
    return ["pose", "news", "--from", saved(game, packed.getvalue(), "input.xlsx"), "--count", 1]


def with_a_first_file(game, change):
    created = read_events(game.folder)[0]
    write_events(game.folder, [created])
    path = game.folder / "000001-game.created.json"
    path.write_bytes(text := change(path.read_bytes()))
    (game.folder / "HEAD").write_text(f"1 {hash_of(text)}")
    return ["audit"]


@limit(8 * MIB, "8 MiB")
def event_file(game, size):
    return with_a_first_file(game, lambda text: text.ljust(size))


@limit(256 * MIB, "256 MiB")
def published_log(game, size):
    created, lines, head = read_events(game.folder)[0], [], None
    for number in range(1, 34):
        event = created | {"number": number, "previous": head, "id": str(number)}
        event |= {"type": "note.added", "public": {"turn": 0}} if head else {}
        text = json.dumps(event)
        room = size - sum(map(len, lines)) if number == 33 else size // 33
        text += " " * (room - len(json.dumps(text)) - 1)
        lines.append(json.dumps(text) + "\n")
        head = hash_of(text.encode())
    only_created = replay(Zine(game.gm.root).log("news").read()[:1], find_rules)
    saved(game, json.dumps(summary(only_created) | {"head": head}), "state.json")
    return ["audit", saved(game, "".join(lines), "log.jsonl").parent]


@limit(200, "200 players")
def crowd(game, size):
    with loaded(Zine(game.gm.root), "news") as desk:
        while len(desk.table.players) < size - 1:
            players.join(desk, f"Player {len(desk.table.players)}", None, {})
    return ["join", "news", f"Last of {size}"]


@limit(1000, "1,000")
def rooms(game, size):
    names = [f"Room {n}" for n in range(size)]
    passages = {room: [names[n - 1], names[n - 31], names[n - 500]] for n, room in enumerate(names)}
    plan = {
        "rooms": names,
        "passages": passages,
        "start": {"players": "Room 0", "victim": "Room 1"},
    }
    return ["new", "party", "--rules", "mansion", "--set", f"map={saved(game, json.dumps(plan))}"]


def new_match(game, option, text):
    return ["new", "match", "--rules", "frag", "--set", f"{option}={saved(game, text)}"]


@limit(200, "200 by 200")
def arena_width(game, size):
    return new_match(game, "arena", "1" + ("." * size + "\n")[1:] + ("." * size + "\n") * 199)


@limit(200, "200 by 200")
def arena_height(game, size):
    return new_match(game, "arena", "1" + "." * 199 + ("\n" + "." * 200) * (size - 1))


@limit(100, "100 weapons")
def weapons(game, size):
    return new_match(game, "weapons", "".join(f"gun {n}, 30\n" for n in range(size)))


@limit(2 * MIB, "2 MiB")
def file_of_an_option(game, size):
    return new_match(game, "arena", filled("1..", size, "\n"))


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_is_exact_and_past_it_nothing_is_written(game, tmp_path, what):
    command_for, size, named = LIMITS[what]
    order = (size, size + 1) if what == "crowd" else (size + 1, size)
    for tried in order:
        words, before = command_for(game, tried), files_under(game.gm.root)
        said, status = capped(game.gm, words)
        assert status == (tried > size), said
        if tried > size:
            assert named in said
            assert files_under(game.gm.root) == before
    for large in tmp_path.glob("*.*"):
        large.unlink()


@pytest.mark.parametrize(("depth", "cause"), [(64, "not a valid"), (65, "more than 64 deep")])
def test_an_event_file_may_be_nested_64_deep(game, depth, cause):
    """No event has a field that deep, so at the limit it is refused for that instead."""
    nested = b'"public": {"x": ' + b"[" * (depth - 2) + b"]" * (depth - 2) + b","
    said, _ = capped(game.gm, with_a_first_file(game, lambda t: t.replace(b'"public": {', nested)))
    assert cause in said
