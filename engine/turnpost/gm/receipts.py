"""Signing a receipt, and saying in public when an honest mend has made one untrue."""

from collections.abc import Sequence

import msgspec

from turnpost.core import events
from turnpost.core.events import Event, ReceiptWithdrawn
from turnpost.gm.loaded_game import LoadedGame
from turnpost.store.saved_mail import SavedMail
from turnpost.store.seals import commitment

_UNDONE = "the GM took them back before they were published"
_SET_ASIDE = "two copies of the zine had both added events, and these orders were set aside"
_IN_BOTH = "two copies of the zine had both recorded these orders, and the other record counts"


def signed_receipt(game: LoadedGame, event: Event) -> str:
    from turnpost.store.receipts import Statement, sign

    sent, runs = (
        game.sealed_state.submission(event),
        (*game.history.reports, *game.history.superseded),
    )
    statement = Statement(
        game=game.table.created.id,
        event=event.id,
        turn=event.public["turn"],
        runs=sum(run.event.number < event.number for run in runs),
        player=sent.player,
        received=sent.received,
        orders=msgspec.to_builtins(sent.orders),
        key=game.key.key_to(event, events.ORDERS_PART).hex(),
        digest=commitment(event.sealed[events.ORDERS_PART].text.encode()),
    )
    return str(sign(game.signing_secret, statement))


def note_undone(game: LoadedGame, undone: Sequence[Event]) -> None:
    """The next turn declares them. Until then a receipt only seems not to be published yet."""
    saved, game_id = SavedMail(game.zine), game.table.created.id
    for event in undone:
        if isinstance(what := game.history.said[event.id], ReceiptWithdrawn):
            saved.withdraw(game_id, what.event, what.why)
        elif saved.has_signed(event.id):
            saved.withdraw(game_id, event.id, _UNDONE)


def declare_withdrawals(game: LoadedGame) -> None:
    for event_id, why in SavedMail(game.zine).withdrawn(game.table.created.id).items():
        if event_id not in game.history.events:
            _declare(game, event_id, why)


def declare_what_repair_changed(
    game: LoadedGame, unpublished: Sequence[Event], set_aside: Sequence[Event]
) -> None:
    saved = SavedMail(game.zine)
    for event in unpublished:
        what, now = game.history.read(event), game.history.said.get(event.id)
        if isinstance(what, ReceiptWithdrawn):
            _declare(game, what.event, what.why)
        elif isinstance(what, events.OrdersReceived) and saved.has_signed(event.id):
            if not isinstance(now, events.OrdersReceived):
                _declare(game, event.id, _SET_ASIDE if event in set_aside else _IN_BOTH)
            elif now.turn != what.turn:
                why = (
                    f"turn {what.turn} was run on another computer, so they went to turn {now.turn}"
                )
                _declare(game, event.id, why)
    declare_withdrawals(game)


def _declare(game: LoadedGame, event_id: str, why: str) -> None:
    said = game.history.said.values()
    if not any(isinstance(what, ReceiptWithdrawn) and what.event == event_id for what in said):
        game.stage(ReceiptWithdrawn(event_id, why))
