"""Functions of release 1 in their old forms, made from their successors."""

from collections.abc import Iterator
from contextlib import contextmanager

from turnpost.app import game as game_application
from turnpost.cli.mistakes import repair_in_words
from turnpost.cli.shared import zine_here
from turnpost.cli.status import SETUP, game_in_words
from turnpost.core.text import count
from turnpost.games import find_rules
from turnpost.gm import repair as repairing
from turnpost.gm.computer import THIS_COMPUTER
from turnpost.gm.held_mail import held_before_turn
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.gm.status import finished_status, game_status, setup_steps
from turnpost.projections.history import History
from turnpost.store.zine import Zine

_KEYS = THIS_COMPUTER.keys

now = THIS_COMPUTER.now
random_id = THIS_COMPUTER.random_id
fresh_key = THIS_COMPUTER.new_key
key_file = _KEYS.file
key_from_environment = _KEYS.from_environment
store_key = _KEYS.store
load_key = _KEYS.load
find_key = _KEYS.find
find_game_key = _KEYS.find_game_key
mark_backed_up = _KEYS.mark_backed_up
is_backed_up = _KEYS.is_backed_up


def this_zine() -> Zine:
    return zine_here().files


def history_of(zine: Zine, game: str) -> History:
    return LoadedGame(zine, game).history


@contextmanager
def desk_for(game: str, rehearsal: bool = False) -> Iterator[LoadedGame]:
    with loaded(this_zine(), game, rehearsal=rehearsal) as desk:
        yield desk


def new_reminders(desk: LoadedGame) -> list[str]:
    return list(game_application.new_reminders(desk))


def held_warning(zine: Zine, game: str) -> list[str]:
    held = held_before_turn(zine, game)
    told = f"{count(len(held), 'mail')} held, and not in this turn. See: turnpost status {game}"
    return [told] if held else []


def repair(zine: Zine) -> list[str]:
    return repair_in_words(repairing.repair(zine), zine.root)


def status_of(desk: LoadedGame) -> list[str]:
    by_mail = (desk.zine.private / "mail.toml").exists()
    return game_in_words(game_status(desk), desk.zine.zone, by_mail)


def if_finished(zine: Zine, game: str) -> list[str] | None:
    ending = zine.log(game).ending(find_rules)
    return game_in_words(finished_status(game, ending, _KEYS), zine.zone) if ending else None


def steps_left(zine: Zine) -> list[str]:
    return [SETUP[step] for step in setup_steps(zine, _KEYS)]
