"""A note in `private/` of a press run that has begun, so that the same command can finish it."""

from datetime import datetime

import msgspec

from turnpost.core.errors import Refusal
from turnpost.store.files import write_private
from turnpost.store.zine import Zine

_FILE = "press-run.json"


class PressRun(msgspec.Struct, frozen=True):
    number: int | None
    """The issue's. None for a turn between issues."""
    deadline: datetime | None
    turns: dict[str, int]
    """For each game that it runs, the turn that was coming."""
    games: tuple[str, ...] = ()
    """All that it prints."""


def unfinished(zine: Zine) -> PressRun | None:
    try:
        return msgspec.json.decode((zine.private / _FILE).read_bytes(), type=PressRun)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError:
        way_out = "Delete it, and see with `turnpost status` which games have been run."
        raise Refusal(f"private/{_FILE} is damaged.", way_out) from None


def begin(zine: Zine, run: PressRun) -> None:
    write_private(zine.private / _FILE, msgspec.json.encode(run))


def end(zine: Zine) -> None:
    (zine.private / _FILE).unlink(missing_ok=True)
