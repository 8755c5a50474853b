"""An issue's one mail for each reader: the public part, their own letters, and one order form."""

from collections.abc import Sequence

from turnpost.gm.outbox import (
    HOW_TO_ORDER,
    Ledger,
    Outbox,
    Outgoing,
    paragraphs,
    slug_of,
    without_brackets,
)
from turnpost.projections.issues import Issue
from turnpost.readers.lines import lines_of
from turnpost.store.reader_list import Reader
from turnpost.store.saved_mail import address_mark
from turnpost.store.zine import Zine


def readers_due(issue: Issue, ledger: Ledger) -> list[Reader]:
    return [reader for reader in ledger.people.readers if _key(issue, reader) not in ledger.sent]


def issue_mail(
    zine: Zine, issue: Issue, text: str, reader: Reader, boxes: Sequence[Outbox], ledger: Ledger
) -> Outgoing:
    """`text` is the public part. It takes the place of each report that it carries."""
    printed = {entry.game: entry.reports[-1] for entry in issue.contents.games}
    address = reader.addresses[0] if reader.addresses else None
    is_shared = address is not None and len(ledger.people.at(address)) > 1
    private: list[str] = []
    form: list[str] = []
    covers: list[str] = []
    for box in boxes:
        game, player = box.game, reader.seats.get(box.game.name)
        if game.name not in printed or player not in game.table.players:
            continue
        # A game may have moved on while this mail waited, and then it has a mail of its own.
        if not box.is_at(printed[game.name]):
            continue
        covers += box.report_keys(player)
        if own := paragraphs(box.private_parts(player)):
            private += [_underlined(f"{game.table.title}, for {player} alone"), own]
        if not game.table.finished:
            heading = _heading(box, player if is_shared else None)
            form.append("\n".join([heading, *game.rules.order_form(game.table, player), "press:"]))
    place = ledger.people.readers.index(reader) + 1
    return Outgoing(
        key=_key(issue, reader),
        name=f"issue-{issue.number}-{place}-{slug_of(reader.name)}".rstrip("-"),
        player=reader.name,
        address=address,
        subject=f"{without_brackets(zine.settings.title)}: issue {issue.number}"
        + (f", for {without_brackets(reader.name)}" if is_shared else ""),
        text=paragraphs([text, *private, *([HOW_TO_ORDER, *form] if form else [])]),
        also=tuple(covers),
    )


def _key(issue: Issue, reader: Reader) -> str:
    address = reader.addresses[0] if reader.addresses else None
    return f"issue/{issue.event.id}/{reader.name}/{address_mark(address)}"


def _underlined(heading: str) -> str:
    return f"{heading}\n{'-' * min(len(heading), 72)}"


def _heading(box: Outbox, player: str | None) -> str:
    """With the game's title, unless that would keep it from being read back as a heading."""
    # It is slow to load, and an idle `tick` has no use for it.
    from turnpost.readers.heading_lines import Names
    from turnpost.readers.sections import split_sections

    table = box.game.table
    plain = f"[{table.game}], turn {table.coming_turn}{f', {player}' if player else ''}:"
    games = {table.game: [table.game], table.title.rstrip(".!?"): [table.game]}
    names = Names(table.players, lambda _: False, games=games)
    full = f"{table.title} {plain}"
    *_, read = split_sections(lines_of(full), names)
    is_exact = (read.game, read.name, read.turn) == (table.game, player, table.coming_turn)
    return full if is_exact and table.title != table.game and len(full) <= 66 else plain
