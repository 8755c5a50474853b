"""A file of orders, which may be text or saved mail."""

import re
from math import inf
from typing import TYPE_CHECKING

from turnpost.core import limits
from turnpost.core.errors import Remark
from turnpost.core.orders import Line
from turnpost.core.text import excerpt
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.orders import Arrival, Receipt, enter_text
from turnpost.readers.orders import lines_of
from turnpost.readers.text_files import File, decoded

if TYPE_CHECKING:
    from turnpost.mail.incoming import Mail


def inputs_in(file: File, one_player: bool) -> "list[list[Line] | Mail]":
    """A text as its lines, or a file of mail as its mails, oldest first."""
    raw, name = file
    # Loading the mail parser takes longer than entering a text does.
    if re.search(rb"(?im)^(\xef\xbb\xbf)?from[: ]", raw[: limits.MIB]):
        from turnpost.mail.incoming import mails_in

        if mails := mails_in(raw):
            mails.sort(key=lambda mail: mail.received.timestamp() if mail.received else inf)
            return [*mails]
    limits.check_size(len(raw), limits.TEXT_BYTES, name)
    if not one_player:
        # In a file of several players, an unmarked quote would swallow all who follow it.
        return [lines_of(decoded(raw, name))]
    from turnpost.mail.quotes import marked_lines

    return [marked_lines(decoded(raw, name))]


def enter_input(
    game: LoadedGame, given: "list[Line] | Mail", player: str | None, arrival: Arrival
) -> list[Receipt]:
    if isinstance(given, list):
        return enter_text(game, given, player, arrival)
    from turnpost.gm.inbox import enter_mail

    if given.is_automatic:
        cause = f'an automatic mail from {given.sender}, "{excerpt(given.subject)}", was ignored'
        return [Receipt(None, game.table.coming_turn, warnings=[Remark.on(None, cause)])]
    return [enter_mail(game, given, player, arrival)]
