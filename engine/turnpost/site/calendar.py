"""The deadlines as an iCalendar file (RFC 5545), which a player can subscribe to."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from turnpost.site.front import Listing

_LINE_OCTETS = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n", "\r": ""})


def calendar_of(title: str, url: str, games: Iterable[Listing]) -> str:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Turnpost//Deadlines//EN"]
    lines.append(f"X-WR-CALNAME:{title.translate(_ESCAPES)}")
    # A calendar must have a component, and there may be no deadline.
    lines += ["BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000"]
    lines += ["TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE"]
    for game in games:
        if game.deadline:
            summary = f"{game.title}: orders for turn {game.turn + 1}"
            lines += [
                "BEGIN:VEVENT",
                # One for each turn, so that a moved deadline replaces the old one.
                f"UID:turnpost-{game.id}-{game.turn + 1}",
                f"SEQUENCE:{game.events}",
                f"DTSTAMP:{_stamp(game.updated)}",
                f"DTSTART:{_stamp(game.deadline)}",
                f"SUMMARY:{summary.translate(_ESCAPES)}",
                *([f"URL:{url}{game.game}/index.html"] if url else []),
                "END:VEVENT",
            ]
    return "".join(f"{part}\r\n" for line in (*lines, "END:VCALENDAR") for part in _folded(line))


def _stamp(instant: datetime) -> str:
    return f"{instant.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _folded(line: str) -> Iterator[str]:
    part = ""
    for character in line:
        if len((part + character).encode()) > _LINE_OCTETS:
            yield part
            part = " "
        part += character
    yield part
