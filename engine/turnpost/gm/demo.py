"""Playing each rule set's scripted sample, through the same actions as any GM."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from turnpost.core import samples
from turnpost.core.errors import Refusal
from turnpost.games import find_rules, rule_names
from turnpost.gm import actions, articles, orders, players, turns
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.games import create_game
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.gm.press import Press, PressOrders
from turnpost.readers.lines import lines_of
from turnpost.store import press_run
from turnpost.store.zine import Zine

_EDITORIALS = (
    "# Welcome\n\nThis zine is a *scripted sample*, and its players are birds. Each issue has the "
    "reports of its games, and between issues the players post their orders to the editor.",
    "# The postbag\n\nA full postbag this time, and only one set of orders on the back of a seed "
    "packet. Do send **press** with your orders: it is printed under your name, and it gives the "
    "editor something to read.\n\nThe standings are beside each report. Anyone who doubts them can "
    "check the log, from the game's Audit page.",
    "# Murder, mostly\n\nThe house party has turned nasty, the headlines are giving way, and "
    "somebody has been issued with a pistol. It is a good moment to join.\n\nA game by post "
    "goes at the pace of a letter. You have a week to think about each move, which is a week "
    "longer than most of us need to make a mistake.",
)


def play_samples(zine: Zine, computer: Computer = THIS_COMPUTER) -> None:
    """An issue a week, the last of them yesterday. A short game starts in a later issue."""
    scripts = {name: sample for name in rule_names() if (sample := find_rules(name).sample())}
    evening = computer.now().replace(hour=18, minute=0, second=0) - timedelta(days=1)
    for place, editorial in enumerate(_EDITORIALS):
        to_come = len(_EDITORIALS) - 1 - place
        then = _at(computer, evening - timedelta(weeks=to_come))
        games = []
        for name, sample in scripts.items():
            if steps := _steps_for_issue(sample, to_come, is_first=not place):
                if not zine.has_game(sample.game):
                    create_game(zine, sample.game, name, sample.title, sample.options, True, then)
                _play(zine, sample.game, steps[:-1], then)
                games.append(sample.game)
        log = articles.own_log(zine, then)
        articles.add_article(log, editorial, None, "the editor", Path())
        log.save()
        deadline = then.now() + timedelta(weeks=1)
        press = Press(zine, then, PressOrders(deadline.isoformat(), games, force=True))
        press.stage()
        press.save()
        press_run.end(zine)
    for sample in scripts.values():
        _play(zine, sample.game, sample.steps[_runs_in(sample)[-1] + 1 :], computer)


def _at(computer: Computer, instant: datetime) -> Computer:
    return replace(computer, clock=lambda: instant)


def _runs_in(sample: samples.Sample) -> list[int]:
    return [place for place, step in enumerate(sample.steps) if isinstance(step, samples.Run)]


def _steps_for_issue(sample: samples.Sample, to_come: int, is_first: bool) -> Sequence[object]:
    """Up to the run that this issue makes. The first issue has any turns before it too."""
    runs = _runs_in(sample)
    if to_come >= len(runs):
        return ()
    own = len(runs) - 1 - to_come
    return sample.steps[0 if is_first or not own else runs[own - 1] + 1 : runs[own] + 1]


def _play(zine: Zine, name: str, steps: Sequence[object], computer: Computer) -> None:
    for step in steps:
        with loaded(zine, name, computer=computer) as game:
            _take(game, step)


def play_sample(
    zine: Zine, rules_name: str, sample: samples.Sample, computer: Computer = THIS_COMPUTER
) -> None:
    create_game(zine, sample.game, rules_name, sample.title, sample.options, True, computer)
    for step in sample.steps:
        _play(zine, sample.game, [step], computer)


def _take(game: LoadedGame, step: object) -> None:
    match step:
        case samples.Join():
            players.join(game, step.player, None, step.settings)
        case samples.Act():
            actions.take_action(game, actions.action_called(game, step.command), step.values)
        case samples.Write():
            turns.add_note(game, step.note)
        case samples.Run():
            turns.run_turn(game)
        case samples.Send():
            receipt = orders.enter(game, step.player, lines_of(step.text), orders.Arrival())
            if receipt.errors:
                raise Refusal(f"The sample {game.name} has bad orders: {receipt.errors[0]}")
