"""Functions of release 1 in their old forms, made from their successors."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager

from turnpost.app import game as game_application
from turnpost.cli.mistakes import repair_in_words
from turnpost.cli.shared import zine_here
from turnpost.cli.status import SETUP, game_in_words
from turnpost.core.events import Event
from turnpost.core.orders import Line
from turnpost.core.text import count
from turnpost.games import find_rules
from turnpost.gm import repair as repairing
from turnpost.gm.computer import THIS_COMPUTER
from turnpost.gm.held_mail import held_for
from turnpost.gm.inbox import sort_new_mail
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.gm.order_files import enter_input
from turnpost.gm.orders import Arrival, Receipt
from turnpost.gm.status import finished_status, game_status, setup_steps
from turnpost.mail.incoming import Mail
from turnpost.projections.history import History
from turnpost.readers.heading_lines import Names
from turnpost.readers.sections import Section, split_sections
from turnpost.store.reader_list import ReaderList
from turnpost.store.saved_mail import Held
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
    held = [each for each in held_for(zine, game) if each.game or not each.stranger]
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


Addresses = dict[str, dict[str, str]]


class AddressBook:
    def __init__(self, zine: Zine) -> None:
        self._people = ReaderList(zine)

    @property
    def games(self) -> Addresses:
        found: Addresses = {}
        for reader in (reader for reader in self._people.readers if reader.addresses):
            for game, player in reader.seats.items():
                found.setdefault(game, {})[player] = reader.addresses[0]
        return found

    def address_of(self, game: str, player: str) -> str | None:
        return self._people.address_of(game, player)

    def players_at(self, game: str, address: str) -> list[str]:
        return [reader.seats[game] for reader in self._people.at(address) if game in reader.seats]

    def everyone(self) -> set[str]:
        return {address.lower() for reader in self._people.readers for address in reader.addresses}

    def enter(self, game: str, player: str, address: str) -> None:
        people = self._people
        reader = people.in_seat(game, player) or people.named(player) or people.add(player)
        people.give_addresses(reader, [address], first=True)
        reader.seats[game], reader.changed = player, now()
        people.save()


def enter_mail(desk: LoadedGame, mail: Mail, player: str | None, arrival: Arrival) -> Receipt:
    return enter_input(desk, mail, player, arrival)[0]


def recorded_before(desk: LoadedGame, mail: Mail, even_if_voided: bool = False) -> Event | None:
    sets = desk.recorded_mail.get(mail.digest, ())
    return next((e for e in sets if even_if_voided or e.id not in desk.history.voids), None)


def sort_the_post(zine: Zine, tell: Callable[[Held, Receipt | None], None]) -> int:
    mails = sort_new_mail(zine, THIS_COMPUTER)
    for mail in mails:
        for game, receipt in mail.sets:
            tell(Held(mail.id, mail.sender, mail.subject, (), game, receipt.player), receipt)
        for held in mail.held or ([] if mail.sets else [Held(mail.id, mail.sender, mail.subject)]):
            tell(held, None)
    return len(mails)


def sections_of(
    lines: Sequence[Line],
    roster: Sequence[str],
    labels: Container[str],
    is_order: Callable[[str], bool],
) -> list[Section]:
    return split_sections(lines, Names(roster, is_order, labels))
