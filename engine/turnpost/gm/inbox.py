"""Mail's way in: save every new mail, record what can be recorded, and hold the rest."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from turnpost.core import events, limits
from turnpost.core.errors import Refusal, Remark
from turnpost.core.text import excerpt, listed
from turnpost.games import find_rules
from turnpost.gm.addresses import AddressBook
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.held_mail import settle
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.gm.orders import Arrival, Receipt, enter_text, turn_for
from turnpost.mail.imap import Place, fetch_after
from turnpost.mail.incoming import Body, Mail
from turnpost.mail.servers import Inbox
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.readers.orders import read_orders
from turnpost.store.saved_mail import ID_LENGTH, Held, SavedMail
from turnpost.store.zine import Zine

_TOO_LARGE = (
    f"it is over the limit of {limits.size_in_words(limits.MAIL_BYTES)}, "
    "so only its headers were saved"
)


def download(zine: Zine, inbox: Inbox, password: str) -> None:
    """Each mail is on disk before our place moves past it, so a dropped line loses nothing."""
    room = SavedMail(zine)
    last = room.place()
    for fetched in fetch_after(inbox, password, Place(*last) if last else None):
        mail = Mail(fetched.raw)
        held = Held(mail.digest[:ID_LENGTH], mail.sender, mail.subject, too_large=fetched.too_large)
        with zine.locked():
            if not room.path_of(held.id).exists():
                room.keep(held, fetched.raw)
            room.move_place(fetched.place)


def sort_the_post(
    zine: Zine, tell: Callable[[Held, Receipt | None], None], computer: Computer = THIS_COMPUTER
) -> int:
    """Deal with each new mail, oldest first. Returns how many there were."""
    room, known = SavedMail(zine), AddressBook(zine).everyone()
    # A stranger's mail gets another look once the GM has entered their address.
    new = [h for h in room.held() if not h.causes or (h.stranger and h.sender in known)]
    never = datetime.max.replace(tzinfo=UTC)
    for held in sorted(new, key=lambda held: _mail_of(room, held).received or never):
        with zine.locked():
            tell(*_deal_with(zine, room, held, computer))
    return len(new)


def _mail_of(room: SavedMail, held: Held) -> Mail:
    return Mail(room.path_of(held.id).read_bytes())


def _deal_with(
    zine: Zine, room: SavedMail, held: Held, computer: Computer
) -> tuple[Held, Receipt | None]:
    mail = _mail_of(room, held)
    held = Held(
        held.id, held.sender, held.subject, received=mail.received, too_large=held.too_large
    )
    if mail.is_automatic:
        room.release(held.id)
        return held, None
    receipt = None
    try:
        held = replace(held, stranger=mail.sender not in AddressBook(zine).everyone())
        held = _addressed(zine, mail, held)
        name = held.game
        if not (name and held.player):
            raise Refusal(_why_unclear(zine, mail, held))
        if held.too_large:
            held = replace(held, tell_player=True)
            raise Refusal(_TOO_LARGE)
        with loaded(zine, name, computer=computer) as game:
            if earlier := recorded_before(game, mail, even_if_voided=True):
                warning = f"this mail was recorded already, as event {earlier.number}"
                receipt = Receipt(
                    held.player,
                    game.table.coming_turn,
                    warnings=[Remark.on(None, warning)],
                    mail=mail.digest,
                )
            else:
                receipt = enter_mail(game, mail, held.player, Arrival())
        held = replace(
            held,
            causes=_causes(receipt),
            late_for=receipt.turn if receipt.late else None,
            tell_player=True,
        )
    except Refusal as refusal:
        held = replace(held, causes=(str(refusal),))
    if held.causes:
        room.hold(held)
    elif receipt:
        settle(zine, [receipt])
    return held, receipt


def _causes(receipt: Receipt) -> tuple[str, ...]:
    """Where nothing was found, the warnings may say why."""
    if receipt.late:
        # The way out is a flag, which goes stale and means nothing to a player.
        return tuple(error.cause for error in receipt.errors)
    found_nothing = not (receipt.orders or receipt.press)
    remarks = (
        receipt.errors + receipt.warnings if receipt.errors and found_nothing else receipt.errors
    )
    return tuple(map(str, remarks))


def _addressed(zine: Zine, mail: Mail, held: Held) -> Held:
    """By the tag in its subject or, with none, by its sender's only game."""
    seats = dict(_seats_of(zine, mail.sender))
    games = _tagged(zine, mail) or list(seats)
    game = games[0] if len(games) == 1 else None
    one_name = not game and len(set(seats.values())) == 1
    player = next(iter(seats.values())) if one_name else seats.get(game or "")
    return replace(held, game=game, player=player)


def _why_unclear(zine: Zine, mail: Mail, held: Held) -> str:
    if held.stranger:
        return "no player has that address"
    games = _tagged(zine, mail) or [game for game, _ in _seats_of(zine, mail.sender)]
    if len(games) > 1:
        return f"it could be for {listed(games, 'or')}, and its subject does not settle which"
    return f"its sender is not playing {games[0] if games else 'any game'} now"


def _tagged(zine: Zine, mail: Mail) -> list[str]:
    return [tag for tag in dict.fromkeys(mail.tags) if zine.has_game(tag)]


def _seats_of(zine: Zine, address: str) -> Iterator[tuple[str, str]]:
    """The games that the address is playing, with its player in each."""
    book = AddressBook(zine)
    for game in filter(zine.has_game, book.games):
        if names := book.players_at(game, address):
            table = zine.log(game).replay(find_rules).table
            playing = [] if table.finished else [name for name in names if name in table.players]
            yield from ((game, name) for name in playing)


def enter_mail(game: LoadedGame, mail: Mail, player: str | None, arrival: Arrival) -> Receipt:
    """With no player given, the mail is matched by its sender."""
    turn = turn_for(game, arrival)
    name = None if player is None else game.table.known_player(player).name
    if earlier := recorded_before(game, mail):
        sent = game.sealed_state.submission(earlier)
        orders = list(map(game.rules.write_order, sent.orders))
        warning = f"this mail was recorded already, as event {earlier.number}"
        return Receipt(
            sent.player, turn, orders, warnings=[Remark.on(None, warning)], mail=mail.digest
        )
    try:
        name = name or _sender(game, mail)
        body, warnings = _best_body(game, mail, turn)
        _refuse_a_second_game(game, body)
    except Refusal as refusal:
        return Receipt(name, turn, errors=[Remark.of(refusal)], mail=mail.digest)
    arrival = dataclasses.replace(
        arrival, received=arrival.received or mail.received, mail=mail.digest
    )
    (receipt,) = enter_text(game, body.lines, name, arrival)
    receipt.mail = mail.digest
    receipt.warnings += [Remark.on(None, warning) for warning in warnings]
    receipt.warnings += [
        Remark.on(None, f"the attachment {file} is not text, and was not read")
        for file in body.unread
    ]
    return receipt


def recorded_before(
    game: LoadedGame, mail: Mail, even_if_voided: bool = False
) -> events.Event | None:
    for event in game.history.events.values():
        counts = even_if_voided or event.id not in game.history.voids
        if event.type == "orders.received" and counts:
            if game.sealed_state.submission(event).mail == mail.digest:
                return event
    return None


def _sender(game: LoadedGame, mail: Mail) -> str:
    games = [tag for tag in mail.tags if game.zine.has_game(tag)]
    if games and game.name not in games:
        raise Refusal(
            f"the mail's subject is for {listed(games)}.", "--player takes it for this game"
        )
    names = AddressBook(game.zine).players_at(game.name, mail.sender)
    seated = [player.name for player in game.table.roster if player.name in names]
    if not seated:
        raise Refusal(
            f"no player of {game.name} has the address {excerpt(mail.sender) or '(none)'}.",
            "Say whose it is with --player",
        )
    return min(seated, key=lambda name: name not in game.table.players)


def _refuse_a_second_game(game: LoadedGame, body: Body) -> None:
    others = set(game.zine.games()) - {game.name}
    for line in body.lines:
        heading = re.match(r"(?i)\W{0,3}(?:for |in )?([\w-]+)(?:\]|:|\W{0,3}$)", line.text)
        if heading and not line.quoted and heading[1].lower() in others:
            raise Refusal(
                f"line {line.number} names the game {heading[1].lower()}, but the mail is for "
                f"{game.name}.",
                "Send one mail for each game",
            )


def _best_body(game: LoadedGame, mail: Mail, turn: int) -> tuple[Body, list[str]]:
    """A mail may say it all twice, as HTML and as text. The first that holds orders counts."""
    table = OrdersOnFile(game.sealed_state).table_for(turn)
    readings = [read_orders(game.rules, table, body.lines) for body in mail.bodies]
    useful = [n for n, read in enumerate(readings) if read.orders or read.errors or read.press]
    taken = useful[0] if useful else 0
    left = [o for n in useful[1:] for o in readings[n].orders if o not in readings[taken].orders]
    written = listed(f"`{game.rules.write_order(order)}`" for order in left)
    warning = f"its HTML was read, and its plain text differs: {written} was not taken"
    return mail.bodies[taken], [warning] if left else []
