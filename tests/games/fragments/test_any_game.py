"""Seeded random play of every variant, against a model that shares no code with the rules."""

import copy
import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.harness import GM, files_under

NAMES = ["Heron", "Wren", "Rook"]
TITLES = ["Quokka", "Marzipan", "Xylophone", "Glockenspiel", "Fjord", "Didgeridoo"]
PRIVATE = {
    "fragments": {},
    "categories": {"category": "hushhush"},
    "movie-madness": {"type": "crossword", "year": "1931"},
}
WHY = ("--why", "A slip")


@dataclass
class Model:
    players: list = field(default_factory=list)
    turn: int = 0
    answers: list = field(default_factory=list)
    """Each fragment's answer, presented or queued."""
    presented: dict = field(default_factory=dict)
    closed: set = field(default_factory=set)
    on_file: dict = field(default_factory=dict)
    guesses: list = field(default_factory=list)
    awards: dict = field(default_factory=dict)
    corrected: set = field(default_factory=set)
    adjusted: dict = field(default_factory=dict)

    @property
    def open(self):
        return sorted(set(self.presented) - self.closed)

    def run(self, exposed):
        self.turn += 1
        new = [(*key, self.turn, guess) for key, guess in self.on_file.items() if guess]
        self.guesses += new
        for player in self.players:
            for number in self.open:
                tries = self.guesses if number in self.corrected else new
                if number in self.corrected:
                    self.awards.pop((player, number), None)
                for who, which, turn, guess in tries:
                    if (who, which, guess) == (player, number, self.answers[number - 1]):
                        points = max(1, 11 - (turn - self.presented[number]))
                        self.awards.setdefault((player, number), points)
        solved = {n for n in self.open if all((p, n) in self.awards for p in self.players)}
        self.closed |= solved | (exposed & set(self.open))
        self.on_file, self.corrected = {}, set()
        for number in range(len(self.presented) + 1, len(self.answers) + 1):
            self.presented[number] = self.turn

    def scores(self):
        return {
            player: self.adjusted.get(player, 0)
            + sum(points for (who, _), points in self.awards.items() if who == player)
            for player in self.players
        }


class AnyGame(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rules = rules
        self.folder = Path(tempfile.mkdtemp())
        self.model = Model(players=NAMES[:2])
        self.trail = []
        """For each command in force: the model before it, its kind and its event."""
        self.committed = 0
        self.exposed = set()
        self.guessed = set()

    def teardown(self):
        shutil.rmtree(self.folder, ignore_errors=True)

    def answer(self, number, version=0):
        """No two are alike, so that no guess is doubtful and each can be searched for."""
        if self.rules == "fragments":
            return str(7000 + 10 * number + version)
        return TITLES[number - 1][:: -1 if version else 1]

    def do(self, kind, *arguments, input=None):
        before = copy.deepcopy(self.model)
        self.game(kind, *arguments, input=input)
        self.trail.append((before, kind, self.game.last_event()))

    @initialize()
    def begin(self):
        self.gm = GM(self.folder)
        self.gm("init", self.folder, "--title", "Any")
        self.game = self.gm.new(rules=self.rules, players=self.model.players, target=0)
        self.pose()
        self.pose()
        self.game("start")
        self.model.presented = {1: 0, 2: 0}
        self.trail = []

    @precondition(lambda self: len(self.model.answers) < len(TITLES))
    @rule()
    def pose(self):
        number = len(self.model.answers) + 1
        private = [f"--{key}={value}" for key, value in PRIVATE[self.rules].items()]
        self.do("pose", f"Secret clue {number} in words", "--answer", self.answer(number), *private)
        self.model.answers.append(self.answer(number))

    @rule(player=st.sampled_from(NAMES))
    def join_or_drop(self, player):
        if player not in self.model.players:
            self.do("join", player, "--email", f"{player}@players.example")
            self.model.players.append(player)
        elif len(self.model.players) > 1:
            self.do("drop", player)
            self.model.players.remove(player)
            self.model.on_file = {k: v for k, v in self.model.on_file.items() if k[0] != player}

    @rule(data=st.data())
    def play(self, data):
        """Most turns have orders, or little would ever be solved."""
        for _ in range(data.draw(st.integers(0, 3))):
            self.send_orders(data)
        self.do("run")
        self.model.run(self.exposed)

    @rule(data=st.data())
    def send_orders(self, data):
        """Any orders at all. Whatever --check accepts, entry and the turn must accept."""
        player = data.draw(st.sampled_from(self.model.players))
        kinds = st.sampled_from(
            [0, 0, 0, 1, 1, "analysis", "category", "year", "letter E", "position 9", "pass"]
        )
        numbers = st.integers(1, len(self.model.presented))
        orders = data.draw(st.lists(st.tuples(numbers, kinds), min_size=1, max_size=2))
        guesses = {order: self.answer(*order) for order in orders if isinstance(order[1], int)}
        text = "\n".join(
            f"{o[0]} {f'guess {guesses[o]}' if o in guesses else o[1]}" for o in orders
        )
        if self.game.check(text, player)["errors"]:
            self.game.refused_orders(player, text)
            return
        self.do("orders", "-", "--player", player, input=text)
        self.guessed |= set(guesses.values())
        for order in orders:
            if not (self.rules == "movie-madness" and order[1] in ("analysis", "year")):
                self.model.on_file[player, order[0]] = guesses.get(order)

    @precondition(lambda self: self.model.open)
    @rule(data=st.data())
    def correct(self, data):
        number = data.draw(st.sampled_from(self.model.open))
        first = self.model.answers[number - 1] == self.answer(number)
        self.do("correct", number, "--answer", self.answer(number, int(first)), *WHY)
        self.model.answers[number - 1] = self.answer(number, int(first))
        self.model.corrected.add(number)

    @rule(data=st.data())
    def adjust(self, data):
        player = data.draw(st.sampled_from(self.model.players))
        self.do("adjust", player, "--set", "score=+2", *WHY)
        self.model.adjusted[player] = self.model.adjusted.get(player, 0) + 2

    @precondition(lambda self: self.trail and self.trail[-1][2] > self.committed)
    @rule()
    def undo(self):
        self.game("undo")
        self.model = self.trail.pop()[0]

    @precondition(lambda self: self.trail)
    @rule()
    def publish_and_void(self):
        self.gm("publish")
        before, _, event = self.trail.pop()
        self.game("void", event, *WHY)
        self.exposed |= self.model.closed - before.closed
        self.model = before
        self.committed = self.game.last_event()
        # A clue that a voided turn opened is never presented again, which the model leaves out.
        if self.exposed:
            self.trail = [step for step in self.trail if self.exposed <= set(step[0].presented)]

    @precondition(lambda self: self.model.turn > 1)
    @rule()
    def finish_and_void_that(self):
        self.game("finish", *WHY)
        self.the_audit_passes()
        self.gm("publish")
        self.game("void", self.game.last_event(), *WHY)
        self.exposed |= set(self.model.open)
        self.committed, self.trail = self.game.last_event(), []

    @invariant()
    def scores_equal_the_models(self):
        report = self.game.report()
        assert report.scores == self.model.scores()
        assert [f["number"] for f in report["fragments"] if f["open"]] == self.model.open

    @invariant()
    def the_audit_passes(self):
        assert self.game.audit("--public")["failures"] == []
        found = self.game.audit()
        assert (found["failures"], found["replayed"]) == ([], [*range(self.model.turn + 1)])

    @invariant()
    def nothing_private_is_public(self):
        self.gm("build")
        files = files_under(self.folder / "events") | files_under(self.folder / "public")
        public = re.sub(r"[A-Za-z0-9+/]{16,}", " ", b"\n".join(files.values()).decode())
        secrets = ["hushhush", "1931", "words (", "@players.example"]
        for number, answer in enumerate(self.model.answers, start=1):
            if number not in self.model.closed | self.exposed:
                secrets.append(f"Secret clue {number}")
                # It may have been printed as a wrong guess, before a correction made it right.
                secrets += [] if answer in self.guessed else [answer]
        assert [secret for secret in secrets if secret.lower() in public.lower()] == []


@pytest.mark.parametrize("rules", PRIVATE)
def test_any_game(rules):
    run_state_machine_as_test(
        lambda: AnyGame(rules), settings=settings(max_examples=5, stateful_step_count=18)
    )
