"""Mail that is held: which parts bear on a turn, and letting them go."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.core.text import count, excerpt, sentence
from turnpost.gm.loaded_game import LoadedGame
from turnpost.readers.lines import written_out
from turnpost.store.reader_list import ReaderList
from turnpost.store.saved_mail import ID_LENGTH, Held, Remarks, SavedMail
from turnpost.store.zine import Zine

if TYPE_CHECKING:
    from turnpost.gm.orders import Receipt


class MailIsHeld(Refusal):
    """The turn waits for the GM to settle each of `held`."""

    def __init__(self, held: Sequence[Held]) -> None:
        lines = [
            f"  {each.id}, from {each.player or each.sender}: "
            f"{each.causes[0] if each.causes else 'not read yet'}"
            for each in held[:10]
        ]
        super().__init__(
            "\n".join(
                [
                    f"The turn was not run, as {count(len(held), 'part')} of players' mail "
                    "is held:",
                    *lines,
                ]
            ),
            "Go through them with `turnpost mail review`, or leave them out with --force.",
        )
        self.held = held


def keep_remarks(saved: SavedMail, receipts: Iterable["Receipt"]) -> None:
    for receipt in receipts:
        if receipt.event and (receipt.unread or receipt.warnings or receipt.sender):
            warnings = tuple(map(str, receipt.warnings))
            saved.remark_on(receipt.event, Remarks(tuple(receipt.unread), warnings, receipt.sender))


def settle(zine: Zine, receipts: Iterable["Receipt"], game: str | None = None) -> None:
    """Once `orders` has saved a mail's sets, what was held of it for that game is held no more."""
    saved, receipts = SavedMail(zine), list(receipts)
    keep_remarks(saved, receipts)
    refused = {receipt.mail for receipt in receipts if receipt.errors}
    done = {r.mail[:ID_LENGTH] for r in receipts if r.mail and r.mail not in refused}
    for held in saved.held() if done else ():
        if (
            held.mail_id in done
            and not held.recorded
            and (game is None or held.game in (None, game))
        ):
            saved.release(held.id)


def hold_again(game: LoadedGame, undone: Sequence[Event], by: str = "undo") -> None:
    """A fetched mail is not fetched twice, so its undone orders would be out of sight."""
    saved = SavedMail(game.zine)
    sets = [event for event in undone if game.has_key and event.type == "orders.received"]
    taken = {held.id: held for held in saved.held()} if sets else {}
    for event in sets:
        sent = game.sealed_state.submission(event)
        if sent.mail and saved.path_of(mail_id := sent.mail[:ID_LENGTH]).exists():
            lines = tuple(written_out(game.rules, sent))
            again = Held(
                next(each for each in saved.part_ids(mail_id) if each not in taken),
                saved.remarks_on(event.id).sender or sent.player,
                "",
                (f"its orders were taken back by {by}",),
                game.name,
                sent.player,
                received=sent.received,
                text="\n".join(lines),
                turn=event.public["turn"],
                likeliest=lines,
            )
            # After a crash, the same command comes here again.
            if not any(replace(held, id=again.id) == again for held in taken.values()):
                saved.hold(taken.setdefault(again.id, again))


def parts_named(zine: Zine, typed: str) -> list[Held]:
    """One part by its id, or all of a mail's by the mail's."""
    found = [held for held in SavedMail(zine).held() if typed in (held.id, held.mail_id)]
    if not found:
        raise Refusal(f'No mail is held as "{excerpt(typed)}".', "`turnpost mail held` lists them.")
    return found


def dismiss(zine: Zine, ids: Sequence[str], strangers: bool) -> int:
    saved = SavedMail(zine)
    with zine.locked():
        chosen = {held.id for typed in ids for held in parts_named(zine, typed)}
        chosen |= {held.id for held in saved.held() if strangers and held.stranger}
        if chosen:
            saved.release(*chosen)
    return len(chosen)


def held_for(zine: Zine, game: str | None) -> list[Held]:
    """With a game given, the mail that is for it or might be."""
    return [held for held in SavedMail(zine).held() if game is None or held.game in (None, game)]


def held_before_turn(game: LoadedGame) -> list[Held]:
    """What might hold a player's orders for the coming turn."""
    table, held = game.table, held_for(game.zine, game.name)
    people = ReaderList(game.zine) if held else None

    def bears_on_it(each: Held) -> bool:
        seats = {r.seats.get(game.name) for r in people.at(each.sender)} if people else set()
        players = {each.player, *seats} & set(table.players)
        if not players or (each.turn or 0) > table.coming_turn:
            return False
        # A letter may be orders in words that nobody foresaw, unless its writer has sent some.
        is_new = not each.received or each.received >= game.history.reports[-1].event.at
        return not each.is_letter or (is_new and bool(players & set(game.on_file.missing())))

    return list(filter(bears_on_it, held)) if table.started else []


def causes_of(held: Held) -> list[str]:
    return [sentence(cause) for cause in held.causes]
