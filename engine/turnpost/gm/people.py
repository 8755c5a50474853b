"""Changing the list of readers."""

from collections.abc import Sequence
from datetime import datetime

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import ADDRESS, excerpt, listed, one_line, same_name
from turnpost.games import find_rules
from turnpost.store.reader_list import Reader, ReaderList, mailbox_of
from turnpost.store.saved_mail import SavedMail
from turnpost.store.zine import Zine
from turnpost.store.zine_toml import mail_address


def new_name(typed: str) -> str:
    name = one_line(typed, "The name", limits.NAME_CHARACTERS)
    if ADDRESS.search(name):
        raise Refusal(
            "A name is public, so it cannot hold a mail address.", "Give that with --email."
        )
    if name.lower() == "press" or name.strip("#()., ").isdecimal() or name.startswith(">"):
        raise Refusal(
            f'In a file of orders, "{name}:" would not read as a name.', "Choose another."
        )
    return name


def change_reader(
    zine: Zine,
    typed: str,
    emails: Sequence[str],
    aliases: Sequence[str],
    without: Sequence[str],
    now: datetime,
) -> Reader:
    """Add a reader, or add to what is known of one. `without` are addresses or aliases to drop."""
    people = ReaderList(zine)
    reader = people.named(typed) or people.add(new_name(typed))
    known = {each.lower() for each in (*reader.addresses, *reader.aliases)}
    if unknown := [each for each in without if each.lower() not in known]:
        raise Refusal(
            f"{reader.name} has no {excerpt(unknown[0])}.", "`turnpost readers` lists them."
        )
    people.erase_addresses(reader, [each for each in without if "@" in each], now)
    reader.aliases = [a for a in reader.aliases if not any(same_name(a, each) for each in without)]
    people.give_addresses(reader, list(map(mail_address, emails)), first=False)
    seats = _seats_with_no_reader(zine, people)
    for alias in map(new_name, aliases):
        other = people.named(alias)
        if other and other is not reader:
            raise Refusal(f'"{alias}" means {other.name} already.', "Choose another short name.")
        reader.aliases += [] if other else [alias]
    for game, player in seats:
        if reader.is_called(player):
            reader.seats.setdefault(game, player)
    reader.changed = now
    people.save()
    return reader


def forget_reader(zine: Zine, typed: str, now: datetime) -> tuple[Reader, int, list[str]]:
    """Returns them, how many saved mails were erased, and who shares an address of theirs."""
    people = ReaderList(zine)
    reader = people.named(typed)
    if reader is None:
        names = excerpt(listed(each.name for each in people.readers), 200)
        raise Refusal(f'No reader is called "{excerpt(typed)}".', f"There are: {names or 'none'}.")
    theirs = set(map(mailbox_of, reader.addresses))
    sharers = [
        r for r in people.readers if r is not reader and theirs & set(map(mailbox_of, r.addresses))
    ]
    shared = {mailbox_of(address) for each in sharers for address in each.addresses}
    # The mail goes first, as without the addresses a second try could not find it.
    erased = erase_mail(SavedMail(zine), theirs - shared)
    people.erase_addresses(reader, reader.addresses, now)
    people.readers.remove(reader)
    people.save()
    return reader, erased, [each.name for each in sharers]


def erase_mail(saved: SavedMail, mailboxes: set[str]) -> int:
    from turnpost.mail.incoming import Mail

    ids = [each for each in saved.ids() if mailbox_of(Mail(saved.raw(each)).sender) in mailboxes]
    saved.erase(ids, lambda address: mailbox_of(address) in mailboxes)
    return len(ids)


def _seats_with_no_reader(zine: Zine, people: ReaderList) -> list[tuple[str, str]]:
    in_play = (game for game in zine.games() if not zine.log(game).ending(find_rules))
    return [
        (game, player)
        for game in in_play
        for player in zine.log(game).replay(find_rules).table.players
        if not people.in_seat(game, player)
    ]
