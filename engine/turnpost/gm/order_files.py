"""What `orders` is given for one game: text or saved mail. Each player's is taken whole, or not."""

import dataclasses
import re
from collections.abc import Collection, Sequence
from math import inf
from typing import TYPE_CHECKING

from turnpost.core import events, limits
from turnpost.core.errors import Refusal, Remark
from turnpost.core.orders import Line
from turnpost.core.text import excerpt, listed
from turnpost.gm import headings
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.orders import NO_ORDERS, Arrival, ReadSet, Receipt, read_set, record, turn_for
from turnpost.readers.lines import lines_of
from turnpost.readers.orders import read_orders
from turnpost.readers.sections import Section, split_sections
from turnpost.readers.text_files import File, decoded
from turnpost.store.reader_list import ReaderList

if TYPE_CHECKING:
    from turnpost.mail.incoming import Mail


def inputs_in(file: File) -> "list[str | Mail]":
    """A text, or a file's mails, oldest first."""
    raw, name = file
    # Notepad may have saved a mail as UTF-16.
    raw = decoded(raw, name).encode() if raw.startswith((b"\xff\xfe", b"\xfe\xff")) else raw
    # Loading the mail parser takes longer than entering a text does.
    if re.search(rb"(?im)^(\xef\xbb\xbf)?from[: ]", raw[: limits.MIB]):
        from turnpost.mail.incoming import mails_in

        if mails := mails_in(raw):
            mails.sort(key=lambda mail: mail.received.timestamp() if mail.received else inf)
            return [*mails]
    limits.check_size(len(raw), limits.TEXT_BYTES, name)
    return [decoded(raw, name)]


def enter_input(
    game: LoadedGame, given: "str | Mail", player: str | None, arrival: Arrival
) -> list[Receipt]:
    if not isinstance(given, str):
        return _enter_mail(game, given, player, arrival)
    if player is None:
        # In a file of several players, an unmarked quote would swallow all who follow it.
        return enter_text(game, lines_of(given), None, arrival)
    from turnpost.mail.quotes import marked_lines

    lines = marked_lines(given, is_order=headings.reads_as_an_order([game]))
    return enter_text(game, lines, player, arrival)


def enter_text(
    game: LoadedGame, lines: Sequence[Line], player: str | None, arrival: Arrival
) -> list[Receipt]:
    """One player's text or, with no player given, several under their names."""
    own = [] if player is None else [game.table.known_player(player).name]
    receipts = _enter_sections(game, lines, own, arrival)
    if not (
        own or any(receipt.accepted or receipt.errors or receipt.is_moot for receipt in receipts)
    ):
        raise Refusal(
            "No orders were found.",
            "Put each player's under a line with their name, such as "
            f"`{game.table.roster[0].name}:`. `turnpost rules {game.rules.name}` lists the orders.",
        )
    return receipts


def _enter_sections(
    game: LoadedGame,
    lines: Sequence[Line],
    own: Collection[str],
    arrival: Arrival,
    subject_turn: int | None = None,
) -> list[Receipt]:
    turn = turn_for(game, arrival)
    names = headings.names_for([game], headings.catalogue_of(game.zine), ReaderList(game.zine), own)
    by_player: dict[str | None, list[Section]] = {name: [] for name in own if len(own) == 1}
    for section in split_sections(lines, names, game.name):
        by_player.setdefault(next(iter(own)) if len(own) == 1 else section.name, []).append(section)
    receipts = []
    for name, sections in by_player.items():
        read = [_read(game, section, own, arrival, subject_turn) for section in sections]
        receipts += _all_or_nothing(
            game, read or [(Receipt(name, turn), None)], name, len(own) == 1
        )
    return receipts


def _all_or_nothing(
    game: LoadedGame, read: Sequence[ReadSet], name: str | None, expects_orders: bool
) -> list[Receipt]:
    """One player's sections. There is a receipt for each turn, or one for them all if refused."""
    found = [(receipt, sent) for receipt, sent in read if sent or receipt.errors or receipt.is_moot]
    first = (found or read)[0][0]
    first.player, first.unread = name, [line for receipt, _ in read for line in receipt.unread]
    first.errors = [error for receipt, _ in found for error in receipt.errors]
    if not found and name in game.table.players:
        (first.errors if expects_orders else first.warnings).append(Remark.on(None, NO_ORDERS))
    if first.errors or not found:
        return [first]
    for receipt, sent in found:
        receipt.unread = receipt.unread if receipt is first else []
        if sent:
            record(game, receipt, sent)
    return [receipt for receipt, _ in found]


def _read(
    game: LoadedGame,
    section: Section,
    own: Collection[str],
    arrival: Arrival,
    subject_turn: int | None,
) -> ReadSet:
    turn = headings.turn_named(section, game, arrival.turn or subject_turn)
    # --late and --turn say what to do with orders that name a turn which has been run.
    if turn is not None and turn <= game.table.turn and (arrival.late or arrival.turn):
        turn = arrival.turn
    try:
        _check_the_place(game, section, own)
        if turn is not None and turn <= game.table.turn and turn != arrival.turn:
            way_out = f"--late takes them for that, and --turn {turn} counts them as overlooked"
            overlooked = turn == game.table.turn > 0 and game.rules.takes_overlooked_orders
            raise Refusal(
                f"{headings.has_been_run(turn, game)}.",
                way_out if overlooked else "--late takes them for that",
            )
        return read_set(
            game, str(section.name), section.lines, dataclasses.replace(arrival, turn=turn)
        )
    except Refusal as refusal:
        reading = read_orders(game.rules, game.table, section.lines)
        receipt = Receipt(
            section.name, turn_for(game, arrival), unread=reading.unread, mail=arrival.mail
        )
        is_elsewhere = section.game != game.name and any(
            x.text and not x.heading and not x.quoted for x in section.lines
        )
        if not reading.is_empty or is_elsewhere:
            receipt.errors.append(Remark.of(refusal.at_line(section.lines[0].number)))
        return receipt, None


def _check_the_place(game: LoadedGame, section: Section, own: Collection[str]) -> None:
    if section.doubt:
        raise Refusal(section.doubt)
    if section.game != game.name:
        raise Refusal(
            f"this is for {section.game}, and not for {game.name}.",
            "Enter each game's orders by themselves, or sort a whole mail with `turnpost "
            "mail take`",
        )
    if section.name is None:
        raise Refusal(
            "these orders are under no name.",
            "Put a line such as `Heron:` above them, or give --player",
        )
    if own and section.name not in own:
        raise Refusal(
            f"this is under the name {section.name}, but the orders are from {listed(own, 'or')}"
        )
    game.table.known_player(section.name)


def _enter_mail(
    game: LoadedGame, mail: "Mail", player: str | None, arrival: Arrival
) -> list[Receipt]:
    """With no player given, the mail is matched by its sender."""
    turn = turn_for(game, arrival)
    name = None if player is None else game.table.known_player(player).name
    if mail.is_automatic:
        cause = f'an automatic mail from {mail.sender}, "{excerpt(mail.subject)}", was ignored.'
        way_out = "If it holds orders, `turnpost mail take` puts them up for review"
        return [Receipt(None, turn, warnings=[Remark.on(None, cause, way_out)])]
    if earlier := [
        e for e in game.recorded_mail.get(mail.digest, ()) if e.id not in game.history.voids
    ]:
        return [already_recorded(game, event) for event in earlier]
    try:
        own = [name] if name else _senders(game, mail)
        body = mail.body(headings.reads_as_an_order([game]))
    except Refusal as refusal:
        return [Receipt(name, turn, errors=[Remark.of(refusal)], mail=mail.digest)]
    arrival = dataclasses.replace(
        arrival, received=arrival.received or mail.received, mail=mail.digest
    )
    subject_turn = headings.turn_in_subject(mail.subject, game)
    receipts = _enter_sections(game, body.lines, own, arrival, subject_turn)
    receipts = [each for each in receipts if each.player or each.errors] or [
        Receipt(own[0], turn, errors=[Remark.on(None, NO_ORDERS)])
    ]
    receipts[0].warnings += attachments_not_read(
        [*body.unread, *(m.subject or "mail" for m in mail.attached)]
    )
    for receipt in receipts:
        receipt.mail, receipt.sender = mail.digest, mail.sender
    return receipts


def attachments_not_read(names: Sequence[str]) -> list[Remark]:
    return [
        Remark.on(None, f"the attachment {name} is not text, and was not read") for name in names
    ]


def already_recorded(game: LoadedGame, event: events.Event) -> Receipt:
    sent = game.sealed_state.submission(event)
    warning = Remark.on(None, f"this mail was recorded already, as event {event.number}")
    orders = list(map(game.rules.write_order, sent.orders))
    return Receipt(sent.player, game.table.coming_turn, orders, warnings=[warning], mail=sent.mail)


def _senders(game: LoadedGame, mail: "Mail") -> list[str]:
    games = [tag for tag in mail.tags if game.zine.has_game(tag)]
    if games and game.name not in games:
        raise Refusal(
            f"the mail's subject is for {listed(games)}.", "--player takes it for this game"
        )
    if mail.failed_dmarc:
        raise Refusal("the mail failed DMARC, so its sender may be forged.", "--player takes it")
    seats = [reader.seats.get(game.name) for reader in ReaderList(game.zine).at(mail.sender)]
    seated = [player.name for player in game.table.roster if player.name in seats]
    if not seated:
        raise Refusal(
            f"no player of {game.name} has the address {excerpt(mail.sender) or '(none)'}.",
            "Say whose it is with --player",
        )
    return [name for name in seated if name in game.table.players] or seated
