"""What a player's page needs to open letters in the browser. All of it is public, and sealed."""

from typing import Any

import msgspec

from turnpost.core import events
from turnpost.projections.history import History


def sealed_letters(history: History) -> dict[str, Any]:
    links: dict[str, dict[str, dict[str, str | None]]] = {}
    for step in history.steps:
        what = step.what
        if isinstance(what, events.PlayerJoined | events.LinkReissued):
            old = what.old_link if isinstance(what, events.LinkReissued) else None
            link = {"hash": what.link_hash, "old_link": old}
            links.setdefault(what.player, {}).setdefault(what.link_hash, link)
    players = [
        {"name": name, "links": list(own.values()), "letters": _letters_of(history, name)}
        for name, own in links.items()
    ]
    return {"game_id": history.table.created.id, "players": players}


def _letters_of(history: History, name: str) -> list[dict[str, Any]]:
    letters = []
    for report in history.reports:
        if name in report.table.players:
            part = events.letter_part(report.table.seat_of(name))
            if sealed := report.event.sealed.get(part):
                place = {"turn": report.turn, "event": report.event.id, "part": part}
                letters.append(place | {"sealed": msgspec.structs.asdict(sealed)})
    return letters
