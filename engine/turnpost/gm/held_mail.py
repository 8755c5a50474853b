"""Mail that is held, and how the GM settles it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.core.text import excerpt, sentence
from turnpost.gm.addresses import AddressBook
from turnpost.gm.loaded_game import LoadedGame
from turnpost.store.saved_mail import ID_LENGTH, Held, Remarks, SavedMail
from turnpost.store.zine import Zine

if TYPE_CHECKING:
    from turnpost.gm.orders import Receipt


def settle(zine: Zine, receipts: Iterable["Receipt"]) -> None:
    """Once orders are saved: their mail is held no longer, and their receipt has its remarks."""
    room = SavedMail(zine)
    for receipt in receipts:
        if receipt.event and (receipt.unread or receipt.warnings):
            room.remark_on(
                receipt.event, Remarks(tuple(receipt.unread), tuple(map(str, receipt.warnings)))
            )
        if receipt.mail and not receipt.errors:
            room.release(receipt.mail[:ID_LENGTH])


def hold_again(game: LoadedGame, undone: Sequence[Event], by: str = "undo") -> None:
    """A fetched mail is not fetched twice, so its undone orders would be out of sight."""
    room = SavedMail(game.zine)
    for event in (event for event in undone if game.has_key and event.type == "orders.received"):
        sent = game.sealed_state.submission(event)
        if sent.mail and room.path_of(mail_id := sent.mail[:ID_LENGTH]).exists():
            address = AddressBook(game.zine).address_of(game.name, sent.player) or sent.player
            causes = (f"its orders were taken back by {by}",)
            room.hold(Held(mail_id, address, "", causes, game.name, sent.player))


def dismiss(zine: Zine, ids: Sequence[str], strangers: bool) -> int:
    room = SavedMail(zine)
    with zine.locked():
        held = {each.id: each for each in room.held()}
        for unknown in set(ids) - held.keys():
            raise Refusal(
                f'No mail is held as "{excerpt(unknown)}".', "`turnpost status` lists them."
            )
        chosen = {*ids, *(each.id for each in held.values() if strangers and each.stranger)}
        for mail_id in chosen:
            room.release(mail_id)
    return len(chosen)


def held_for(zine: Zine, game: str | None) -> list[Held]:
    """With a game given, the mail that is for it or might be."""
    return [held for held in SavedMail(zine).held() if game is None or held.game in (None, game)]


def held_before_turn(zine: Zine, game: str) -> list[Held]:
    """The mail that might have held orders for that game."""
    return [each for each in held_for(zine, game) if each.game or not each.stranger]


def causes_of(held: Held) -> list[str]:
    return [sentence(cause) for cause in held.causes]
