"""Each writing command is stopped at each of its file operations. Then it is tried again."""

import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.faults import stopped_at
from tests.forgery import forge_turn, read_events
from tests.harness import GM, HEADLINES, Game, files_under, git
from tests.post import mail_from, take

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="it forks the tests' own process")
each_way = pytest.mark.parametrize("how", ["kill", "full disk"])
ORDERS = "Heron:\n1) 1974\nThanks!\nWren:\n1) 1773"

COMMANDS = {
    "new other --rules mansion": None,
    "join news Rook --email rook@example.org": None,
    "drop news Wren": None,
    "pose news 'A new clue' --answer 1900": None,
    "retire news 1": None,
    "correct news 1 --answer 1975 --why Slip": None,
    "start party": lambda game: game.gm.new("party", "mansion"),
    "orders news -": None,
    "note news -": None,
    "deadline news +7d": None,
    "run news": None,
    "run party --until-due": lambda game: game.gm.new("party", "mansion").start(),
    "adjust news Wren --set score=+1 --why Slip": None,
    "amend news --set target=40 --why Vote": None,
    "link news Wren --reissue": None,
    "undo news": lambda game: game("orders", "-", input=ORDERS),
    "undo other": lambda game: game.gm.new("other", players=()),
    "void news --last-turn --why Slip": lambda game: game.gm.commit(),
    "acknowledge news --why Slip": lambda game: forge_turn(
        game.folder, 0, lambda t: t["scores"].clear()
    ),
    "join news Knot --replacing Wren": None,
    "article -": None,
    "undo _zine": lambda game: game.gm("article", "-", input="Hello"),
    "finish news --why Enough": None,
    "unseal news": lambda game: game("finish", "--why", "Enough"),
}


@pytest.fixture
def small(gm):
    return gm.new().start(HEADLINES[0])


def each_stop(how, tmp_path, words, given=""):
    """Yields after each stopped try, and last after one that ran to its end."""
    kept = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-kept"))
    for nth in count(1):
        stopped = stopped_at(nth, how, tmp_path, words, given)
        yield
        if not stopped:
            assert nth > 2
            return
        shutil.rmtree(tmp_path)
        shutil.copytree(kept, tmp_path)


def logs(gm):
    found = gm.json("audit", "--public")["games"]
    return tuple((game["game"], game["events"], len(game["failures"])) for game in found)


@needs_fork
@each_way
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_happens_whole_or_not_at_all_and_the_next_works(small, tmp_path, command, how):
    gm, words = small.gm, shlex.split(command)
    if prepare := COMMANDS[command]:
        prepare(small)
    before, stopped, again = logs(gm), set(), set()
    for _ in each_stop(how, tmp_path, ["-C", gm.root, *words], ORDERS):
        stopped.add(after := logs(gm))
        if after == before:
            gm(*words, input=ORDERS)
            again.add(logs(gm))
        else:
            small("link", "Heron", "--reissue")
            assert gm.json("audit")["ok"]
    assert (stopped, again) == ({before, after}, {after})


@needs_fork
@each_way
def test_init_leaves_a_whole_zine_or_can_be_run_again(tmp_path, how):
    gm = GM(tmp_path / "zine")
    words = ["init", gm.root, "--title", "The Post", "--source", "git+https://example.org/t"]
    for _ in each_stop(how, tmp_path, words):
        if not (gm.root / "zine.toml").exists():
            gm(*words)
        gm.new(players=())
        gm("publish")
        assert len(git(gm.root, "ls-files").split()) == 8


@needs_fork
@each_way
@pytest.mark.parametrize("command", ["backup", "restore", "key", "publish"])
def test_the_key_and_private_survive(small, remote, tmp_path, lose_key, command, how):
    gm, backup = small.gm, tmp_path / "backup.zip"
    small("join", "Heron", "--email", "heron@example.org")
    gm("backup", backup)
    words = {"key": ["key", "--new"], "publish": ["publish"]}.get(command, [command, backup])
    if command == "restore":
        lose_key()
        shutil.rmtree(gm.root / "private")
    for _ in each_stop(how, tmp_path, ["-C", gm.root, *words]):
        gm(*(words if command == "publish" else ["restore", backup]))
        gm.new("another", players=())
        assert small.audit()["replayed"] == [0]
        assert "heron@" in (gm.root / "private" / "readers.json").read_text()


@needs_fork
@each_way
@pytest.mark.parametrize("command", ["take", "settle", "letter", "join", "forget", "reader"])
def test_the_post_loses_nothing_and_doubles_nothing(gm, tmp_path, command, how):
    gm.new("party", "mansion").start()("join", "Heron", "--email", "heron@players.example")
    raw = mail_from(
        "Egret <e@x.example>" if command == "join" else "Heron", "destroy 1\nWren:\nclaim"
    )
    (tmp_path / "mail.eml").write_bytes(raw)
    held = "" if command == "take" else take(gm, raw)["held"][0]["id"]
    words = {
        "take": ["mail", "take", tmp_path / "mail.eml"],
        "settle": ["mail", "settle", held, "--player", "Wren", "--text", "-"],
        "letter": ["mail", "settle", held, "--letter"],
        "join": ["mail", "settle", held, "--join", "--player", "Egret", "--game", "party"],
        "forget": ["reader", "Heron", "--forget"],
        "reader": ["reader", "Wren", "--email", "wren@players.example"],
    }[command]
    ends = set()
    for _ in each_stop(how, tmp_path, ["-C", gm.root, *words], "destroy 2"):
        gm.call(*words, input="destroy 2")
        if command == "join":
            gm("mail", "take", tmp_path / "mail.eml")
        texts = [part["text"] for part in gm.json("mail", "held")["held"]]
        ends.add((logs(gm), *texts, gm("readers").stdout))
    assert len(ends) == 1


@needs_fork
@each_way
def test_an_issue_that_is_stopped_is_finished_by_the_same_command(small, remote, tmp_path, how):
    gm = small.gm
    gm.new("party", "mansion").start(arguments=["--deadline", "+1d"])
    gm("article", "-", input="Welcome")
    words = ["issue", "--force"]
    for _ in each_stop(how, tmp_path, ["-C", gm.root, *words]):
        status = gm.json("status")
        if status["press_was_stopped"] or not status["issues"]:
            gm(*words)
        assert logs(gm) == (("news", 6, 0), ("party", 5, 0), ("_zine", 3, 0))
        assert git(remote, "rev-parse", "main") == git(gm.root, "rev-parse", "HEAD")


@needs_fork
@each_way
def test_drafts_of_mail_can_be_written_again(small, tmp_path, how):
    small("join", "Heron", "--email", "heron@example.org")
    words = ["mail", "send", "--out", tmp_path / "drafts"]
    for _ in each_stop(how, tmp_path, ["-C", small.gm.root, *words]):
        small.gm(*words)
        assert b"Head hash" in next((tmp_path / "drafts").glob("*.eml")).read_bytes()


@needs_fork
@each_way
def test_a_repair_that_is_stopped_loses_no_order(small, remote, tmp_path, how):
    small.gm("publish")
    git(tmp_path, "clone", "--quiet", remote, "other")
    other = Game(GM(tmp_path / "other"), "news")
    small.send("Heron", "1) 1974")
    small.gm("publish")
    other.send("Wren", "1) 1974")
    for _ in each_stop(how, tmp_path, ["-C", other.gm.root, "repair"]):
        other.gm("repair")
        assert [event["type"] for event in read_events(other.folder)].count("orders.received") == 2
        assert other.turn().scores == {"Heron": 10, "Wren": 10}


@needs_fork
@each_way
def test_a_stopped_build_leaves_a_site_that_reads(gm, tmp_path, how):
    gm("build")
    old = files_under(gm.root / "public")
    gm.new(players=())
    gm("build", "--out", tmp_path / "new")
    new = files_under(tmp_path / "new")
    for _ in each_stop(how, tmp_path, ["-C", gm.root, "build"]):
        site = {k: v for k, v in files_under(gm.root / "public").items() if k[0] != "."}
        whole = [{k: v for k, v in each.items() if k[0] != "."} for each in (old, new)]
        assert site in whole or how == "kill"
        assert site.keys() >= whole[0].keys()
        assert all(text in (old.get(name), new[name]) for name, text in site.items())
        gm("build")
        assert files_under(gm.root / "public") == new | {".gitkeep": b""}


ENTER_TWENTY = """
import io, sys
from turnpost.cli.main import turnpost
zine, player = sys.argv[1:]
print(flush=True)
sys.stdin.read()
for points in range(1, 21):
    sys.stdin = io.TextIOWrapper(io.BytesIO(f"destroy {points}".encode()))
    turnpost(["-C", zine, "orders", "party", "-", "--player", player], standalone_mode=False)
"""


def test_eight_processes_enter_orders_at_once_twenty_times_over(gm):
    players = [f"Player {letter}" for letter in "ABCDEFGH"]
    party = gm.new("party", "mansion", players).start()
    command = [sys.executable, "-c", ENTER_TWENTY, str(gm.root)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    processes = [subprocess.Popen([*command, player], **pipes) for player in players]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
        process.stdin = None
    with ThreadPoolExecutor(len(processes)) as readers:
        list(readers.map(subprocess.Popen.communicate, processes))
    assert [process.returncode for process in processes] == [0] * 8
    for player in players:
        on_file = party.check("press: Hello", player)["on_file"]
        assert on_file == [f"destroy {points}" for points in range(1, 21)]
    assert party.audit()["events"] == 10 + 160


def test_stray_files_of_other_systems_are_passed_over(small, remote):
    root = small.gm.root
    small.gm("build")
    for folder in ("", "events", "events/news", "public", "private"):
        for name in (".DS_Store", "Thumbs.db", "._000001-game.created.json"):
            (root / folder / name).write_bytes(b"\0\0\0\1Bud1")
    assert small.turn(heron="1) 1974").scores["Heron"] == 10
    small.gm("build")
    small.gm("publish")
    assert "DS_Store" not in git(remote, "ls-tree", "-r", "--name-only", "main")


def test_a_path_with_spaces_and_accents_works_on_a_terminal_that_is_not_utf_8(tmp_path):
    root = tmp_path / "Jeux d’été à Zürich"
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "LC_ALL": "C"}
    env |= {"PYTHONCOERCECLOCALE": "0"}
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    for words in (
        ["demo", root],
        ["status"],
        ["run", "scrimmage"],
        ["build"],
        ["publish"],
        ["audit"],
    ):
        place = [] if words[0] == "demo" else ["-C", root]
        command = [sys.executable, "-m", "turnpost", *place, *words]
        done = subprocess.run(command, env=env, capture_output=True)
        assert (done.returncode, done.stdout.isascii()) == (0, True), done.stderr
        if words[0] == "demo":
            git(root, "remote", "add", "origin", tmp_path / "remote.git")
