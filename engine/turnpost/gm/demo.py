"""Playing each rule set's scripted sample, through the same actions as any GM."""

from turnpost.core import samples
from turnpost.core.errors import Refusal
from turnpost.games import find_rules, rule_names
from turnpost.gm import actions, orders, players, turns
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.games import create_game
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.readers.orders import lines_of
from turnpost.store.zine import Zine


def play_samples(zine: Zine, computer: Computer = THIS_COMPUTER) -> None:
    for name in rule_names():
        if sample := find_rules(name).sample():
            play_sample(zine, name, sample, computer)


def play_sample(
    zine: Zine, rules_name: str, sample: samples.Sample, computer: Computer = THIS_COMPUTER
) -> None:
    create_game(zine, sample.game, rules_name, sample.title, sample.options, True, computer)
    for step in sample.steps:
        with loaded(zine, sample.game, computer=computer) as game:
            _take(game, step)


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
