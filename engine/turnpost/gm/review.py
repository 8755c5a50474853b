"""Settling a held part: taking its orders where the GM says that they belong."""

from dataclasses import dataclass

from msgspec.structs import replace

from turnpost.core.errors import Refusal, Remark
from turnpost.core.orders import Line
from turnpost.core.text import listed, sentence
from turnpost.gm import headings
from turnpost.gm.computer import Computer
from turnpost.gm.held_mail import keep_remarks, parts_named
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.gm.order_files import already_recorded, enter_text
from turnpost.gm.orders import Arrival, Receipt
from turnpost.gm.people import change_reader
from turnpost.gm.players import join
from turnpost.gm.postbag import Postbag, own_words
from turnpost.mail.incoming import Mail
from turnpost.readers.lines import lines_of
from turnpost.readers.orders import read_orders
from turnpost.readers.sections import split_sections
from turnpost.store.reader_list import ReaderList
from turnpost.store.saved_mail import Held, SavedMail
from turnpost.store.zine import Zine


@dataclass(frozen=True)
class Placing:
    """What the GM says of a held part. Whatever is left out stays as it was found."""

    game: str | None = None
    player: str | None = None
    turn: int | None = None
    text: str | None = None


def with_its_words(zine: Zine, held: Held) -> Held:
    """Release 1 kept no text with what it held."""
    if held.text is not None:
        return held
    try:
        return replace(held, text=own_words(Mail(SavedMail(zine).raw(held.id)).bodies[0].lines))
    except Refusal:
        return replace(held, text="")


def one_part(zine: Zine, typed: str) -> Held:
    held, *others = parts_named(zine, typed)
    if others:
        ids = listed((each.id for each in (held, *others)), "or")
        raise Refusal("More than one part of that mail is held.", f"Give {ids}.")
    return with_its_words(zine, held)


class WhichGame(Refusal):
    """Nothing says which game a held part is for."""


def take_part(postbag: Postbag, held: Held, placing: Placing) -> list[tuple[str, Receipt]]:
    """Record its orders, whole or not at all, and hold it no longer. Each comes with its game."""
    saved, taken = SavedMail(postbag.zine), []
    for game, text in _texts_by_game(postbag, held, placing):
        player = _player_for(postbag, game, held, placing)
        receipts = _stage(saved, game, player, held, placing.turn, text)
        taken += [(game.name, receipt) for receipt in receipts]
    postbag.save()
    saved.release(held.id)
    return taken


def _texts_by_game(postbag: Postbag, held: Held, placing: Placing) -> list[tuple[LoadedGame, str]]:
    """A text may have a heading for each of several games."""
    text = held.text or "" if placing.text is None else placing.text
    reader = postbag.people.named(placing.player or held.player or "")
    readers = [reader] if reader else postbag.people.at(held.sender)
    games, given = postbag.games_of(readers), placing.game or held.game
    given = postbag.zine.game_named(given) if given else games[0].name if len(games) == 1 else None
    names = headings.names_for(games, postbag.catalogue, postbag.people, [r.name for r in readers])
    found: dict[str | None, list[Line]] = {}
    for section in split_sections(lines_of(text), names, given):
        if any(names.is_order(x.text) for x in section.lines if not (x.heading or x.quoted)):
            found.setdefault(section.game, []).extend(section.lines)
    if None in found or not (found or given):
        way_out = "Say which with --game, or put each game's name above its orders."
        raise WhichGame(f"It is not known which game {held.id} is for.", way_out)
    if len(found) < 2:
        return [(postbag.game(given or str(next(iter(found)))), text)]
    return [(postbag.game(str(name)), own_words(lines)) for name, lines in found.items()]


def _stage(
    saved: SavedMail, game: LoadedGame, player: str, held: Held, turn: int | None, text: str
) -> list[Receipt]:
    # With its own number, a part is recorded once even if this is stopped and run again.
    mark = Mail(saved.raw(held.id)).digest + held.id.removeprefix(held.mail_id)
    mark = held.mail_id + mark[len(held.mail_id) :]
    if earlier := [e for e in game.recorded_mail.get(mark, ()) if e.id not in game.history.voids]:
        return [already_recorded(game, event) for event in earlier]
    is_in_time = game.name == held.game and (held.turn or 0) >= game.table.coming_turn
    turn = turn if turn is not None else held.turn if is_in_time else None
    lines = lines_of("\n".join([text, "", *_recorded_with(game, held, text)]))
    receipts = enter_text(game, lines, player, Arrival(held.received, True, turn, mark))
    if errors := [sentence(str(error)) for receipt in receipts for error in receipt.errors]:
        raise Refusal(
            "\n".join([f"{held.id} is still held, and nothing was recorded:", *errors]),
            "Give the orders in other words, or let it go.",
        )
    if game.name == held.game and held.turn is not None and held.turn < receipts[0].turn:
        moved = f"these were sent for turn {held.turn}, and are taken for turn {receipts[0].turn}"
        receipts[0].warnings.append(Remark.on(None, moved))
    for receipt in receipts:
        receipt.sender = held.sender
    keep_remarks(saved, receipts)
    return receipts


def admit(zine: Zine, held: Held, name: str | None, game: str | None, computer: Computer) -> None:
    """A newcomer who wrote asking to join. Their request is then settled, unless it has orders."""
    saved, people = SavedMail(zine), ReaderList(zine)
    known = people.at(held.sender)
    name = name or (known[0].name if len(known) == 1 else name_of_sender(zine, held))
    if not name:
        raise Refusal("The mail does not give its sender's name.", "Give one with --player.")
    if game:
        with loaded(zine, game, computer=computer) as joining:
            join(joining, name, held.sender, {})
    else:
        change_reader(zine, name, [held.sender], (), (), computer.now())
    if Postbag(zine, computer).sort(Mail(saved.raw(held.id))).is_only_a_letter:
        saved.release(held.id)


def name_of_sender(zine: Zine, held: Held) -> str:
    """As their mail gives it, unless that would pass them off as a reader who is here already."""
    name = Mail(SavedMail(zine).raw(held.id)).sender_name
    return "" if ReaderList(zine).named(name) else name


def _player_for(postbag: Postbag, game: LoadedGame, held: Held, placing: Placing) -> str:
    if typed := placing.player or held.player:
        reader = None if game.table.find_player(typed) else postbag.people.named(typed)
        return game.table.known_player(reader.seats.get(game.name, typed) if reader else typed).name
    seats = {reader.seats.get(game.name) for reader in postbag.people.at(held.sender)}
    seated = [name for name in game.table.players if name in seats]
    if len(seated) != 1:
        raise Refusal(f"It is not known whose {held.id} is.", "Say whose, with --player.")
    return seated[0]


def _recorded_with(game: LoadedGame, held: Held, text: str) -> list[str]:
    """Orders of the same mail that went through, and that these would displace as if later.

    A special replaces all earlier specials, for example. One on the same subject is meant to.
    """
    rules, table = game.rules, game.table
    if game.name != held.game or (held.turn or 0) < table.coming_turn:
        return []
    earlier, new = (
        read_orders(rules, table, lines_of(each)).orders
        for each in ("\n".join(held.recorded), text)
    )
    standing = rules.merge_orders(earlier, new) if new else earlier
    subjects = [set(rules.subjects_in(table, rules.write_order(order))) for order in new]
    displaced = (rules.write_order(order) for order in earlier if order not in standing)
    return [form for form in displaced if set(rules.subjects_in(table, form)) not in subjects]
