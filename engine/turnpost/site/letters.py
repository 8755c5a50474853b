"""What a player's page needs to open letters in the browser. All of it is public, and sealed."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from turnpost.core import events
from turnpost.projections.history import History

LETTERS_IN_A_FILE = 100


def sealed_letters(history: History) -> dict[str, Any]:
    """For each seat, its links from the first on, and its letters."""
    links: dict[int, dict[str, dict[str, str | None]]] = {}
    for step in history.steps:
        what = step.what
        if isinstance(what, events.PlayerJoined | events.LinkReissued | events.PlayerReplaced):
            old = None if isinstance(what, events.PlayerJoined) else what.old_link
            link = {"hash": what.link_hash, "old_link": old, "name": what.player}
            links.setdefault(step.table.seat_of(what.player), {}).setdefault(what.link_hash, link)
    players = [
        {
            "name": player.name,
            "links": list(links[seat].values()),
            "letters": _letters_of(history, seat),
        }
        for seat, player in enumerate(history.table.roster, start=1)
    ]
    return {"game_id": history.table.created.id, "players": players}


def letter_files(sealed: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The links, and each seat's letters apart. As scripts, they load from disk too."""
    seats = []
    for seat, player in enumerate(sealed["players"], start=1):
        letters, files = player["letters"], []
        for number, start in enumerate(range(0, len(letters), LETTERS_IN_A_FILE), start=1):
            files.append(name := f"letters-{seat}-{number}.js")
            batch = msgspec.json.encode(letters[start : start + LETTERS_IN_A_FILE]).decode()
            yield name, f'Turnpost.sealedLetters["{name}"] = {batch};\n'
        seats.append({"links": player["links"], "files": files})
    yield "links.js", f"Turnpost.links = {json.dumps(sealed | {'players': seats})};\n"


def _letters_of(history: History, seat: int) -> list[dict[str, Any]]:
    part = events.letter_part(seat)
    return [
        {
            "turn": report.turn,
            "event": report.event.id,
            "part": part,
            "sealed": msgspec.structs.asdict(report.event.sealed[part]),
        }
        for report in history.reports
        if part in report.event.sealed
    ]
