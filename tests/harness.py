"""A GM at the command line, for tests to play through."""

import csv
import json
import os
import random
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnpost import Computer
from turnpost.cli.main import turnpost

REPOSITORY = Path(__file__).parent.parent
CASES = Path(__file__).parent / "cases"
FORMAT_1 = Path(__file__).parent / "format-1"
FORMAT_2 = Path(__file__).parent / "format-2"
CHANCE = random.Random()
"""Keys and ids, and so the dice. It is seeded for each test."""
with (CASES / "headlines.csv").open(encoding="utf-8") as sheet:
    HEADLINES = [(row["clue"], row["answer"]) for row in csv.DictReader(sheet)]


def cases(name):
    return json.loads((CASES / name).read_text("utf-8"))


def block(page, language, holding=""):
    """The first block of code in a page of the manual that holds those words."""
    blocks = re.findall(rf"```{language}\n(.*?)```", (REPOSITORY / page).read_text("utf-8"), re.S)
    return next(text for text in blocks if holding in text)


def system_program(package, *names):
    """Its path. Without it the test is skipped, except in CI."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"install {package}")
    return found


def git(folder, *arguments):
    identity = ["-c", "user.name=GM", "-c", "user.email=gm@example.org"]
    command = ["git", *identity, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_under(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and ".git" not in path.parts and path.name != ".lock"
    }


def flags(**values):
    """`answer=["a", "b"]` as `--answer a --answer b`."""
    lists = {k: v if isinstance(v, list) else [v] for k, v in values.items()}
    return [word for key, items in lists.items() for item in items for word in (f"--{key}", item)]


def settings(**values):
    return flags(set=[f"{key}={value}" for key, value in values.items()])


class Clock:
    """It tells the true time until it is moved, and then stands still."""

    def __init__(self):
        self._moved_to = None

    def __call__(self):
        return self._moved_to or datetime.now(UTC)

    def move_to(self, when):
        self._moved_to = datetime.fromisoformat(when) if isinstance(when, str) else when

    def shift(self, **time):
        self._moved_to = self() + timedelta(**time)


class GM:
    def __init__(self, root):
        self.root = Path(root)
        self.clock = Clock()

    def call(self, *arguments, input=None):
        words = ["-C", str(self.root), *map(str, arguments)]
        computer = Computer(clock=self.clock, random_bytes=CHANCE.randbytes)
        return CliRunner().invoke(turnpost, words, input, catch_exceptions=False, obj=computer)

    def __call__(self, *arguments, input=None):
        """A command that must succeed."""
        result = self.call(*arguments, input=input)
        assert result.exit_code == 0, result.output
        return result

    def refused(self, *arguments, input=None):
        """A command that must be refused, and write nothing. Returns the message."""
        before = files_under(self.root)
        result = self.call(*arguments, input=input)
        assert result.exit_code == 1, result.output
        assert files_under(self.root) == before
        assert result.stderr.strip()
        return result.stderr

    def json(self, *arguments, input=None):
        return json.loads(self.call(*arguments, "--json", input=input).stdout)

    def commit(self):
        git(self.root, "add", "--all")
        git(self.root, "commit", "--quiet", "--allow-empty", "--message", "Publish")

    def new(self, name="news", rules="fragments", players=("Heron", "Wren"), **options):
        self("new", name, "--rules", rules, *settings(**options))
        for player in players:
            self("join", name, player)
        return Game(self, name)

    def site(self):
        self("build")
        return {name: raw.decode() for name, raw in files_under(self.root / "public").items()}


class Game:
    def __init__(self, gm, name):
        self.gm = gm
        self.name = name
        self.folder = gm.root / "events" / name

    def __call__(self, command, *arguments, input=None):
        return self.gm(command, self.name, *arguments, input=input)

    def refused(self, command, *arguments, input=None):
        return self.gm.refused(command, self.name, *arguments, input=input)

    def pose(self, clue, answer, **more):
        return self("pose", clue, *flags(answer=answer, **more))

    def start(self, *clues, arguments=()):
        for clue, answer in clues:
            self.pose(clue, answer)
        self("start", *arguments)
        return self

    def send(self, player, text, *arguments):
        return self("orders", "-", "--player", player, *arguments, input=text)

    def refused_orders(self, player, text, *arguments):
        return self.refused("orders", "-", "--player", player, *arguments, input=text)

    def check(self, text, player="Heron"):
        read = self.gm.json("orders", self.name, "-", "--player", player, "--check", input=text)
        return read["players"][0]

    def turn(self, *arguments, **orders):
        for player, text in orders.items():
            self.send(player, text)
        self("run", *arguments)
        return self.report()

    def report(self, *arguments):
        return Report(self.gm.json("show", self.name, *arguments))

    def text(self, *arguments):
        return self("show", *arguments).stdout

    def letter(self, player, *arguments):
        return self.report("--as", player, *arguments)["letter"]

    def audit(self, *arguments):
        return self.gm.json("audit", self.name, *arguments)["games"][0]

    def last_event(self):
        return int((self.folder / "HEAD").read_text().split()[0])


class Report(dict):
    @property
    def scores(self):
        return {row["player"]: row["score"] for row in self["standings"]}

    def fragment(self, number):
        return self["fragments"][number - 1]

    def shown(self, number):
        """Each position that the mask shows, with its character."""
        mask = self.fragment(number)["mask"].replace(" ", "")
        return {place: c for place, c in enumerate(mask, start=1) if c != "*"}
