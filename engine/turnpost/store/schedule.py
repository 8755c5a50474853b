"""`[schedule]` in `zine.toml`: when `tick` goes to press."""

import re
from datetime import timedelta

from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


class Timing(Struct, frozen=True, forbid_unknown_fields=True):
    every: str = ""
    """From one deadline to the next. If it is not given, as long as last time."""
    grace: str = "0h"
    remind: str = "2d"
    early: bool = False
    wait_if_silent: bool = True
    until_due: bool = False


class Schedule(Timing, frozen=True):
    games: dict[str, Timing] = {}
    """Those that keep a time of their own, between issues."""

    def of(self, game: str) -> Timing:
        return self.games.get(game, self)

    def check(self) -> None:
        for timing in (self, *self.games.values()):
            duration(timing.grace)
            duration(timing.remind)
            if timing.every and not duration(timing.every):
                raise Refusal("In zine.toml, `every` is no time at all.", 'Give one such as "14d".')


def duration(text: str) -> timedelta:
    found = re.fullmatch(r"\+?(\d{1,3}) ?(m(?!o)|h|d|w)[a-z]*", text.strip().lower())
    if found is None:
        raise Refusal(
            f'In zine.toml, "{excerpt(text)}" is not a length of time.',
            'Give one such as "14d", "4 weeks" or "12h".',
        )
    return timedelta(**{_UNITS[found[2]]: int(found[1])})
