"""Finding the logs that an audit is asked for: by a game's name, a folder or a URL."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.core.text import excerpt
from turnpost.store.folder import HEAD, EventFolder
from turnpost.store.log import GameLog
from turnpost.store.zine import SETTINGS_FILE, Zine


@dataclass(frozen=True)
class Target:
    logs: dict[str, Callable[[], Sequence[Event]]]
    events: Path | None = None
    """The folder that holds the games, unless they are read from a site."""
    whole: bool = False
    """These are all of a zine's games."""
    states: dict[str, Callable[[], dict[str, object] | None]] = field(default_factory=dict)
    """For a site, what each game's `state.json` says."""


def find_target(typed: str | None, start: Path) -> Target:
    """`start` is where to look for the zine. A game's name comes before a folder's."""
    if typed and typed.lower().startswith(("http://", "https://")):
        from turnpost.store.published import folder_of_url

        return _published(folder_of_url(typed))
    folder = Path(typed) if typed and Path(typed).is_dir() else None
    try:
        zine = Zine.find(start)
        return _whole(zine) if typed is None else _one(zine.events / zine.log_named(typed))
    except Refusal:
        if folder is None and typed and set(typed) & set("/\\.:"):
            raise Refusal(
                f"There is no folder {excerpt(typed, 200)}.", "For a site, begin with https://"
            ) from None
        if folder is None:
            raise
    return _in_folder(folder.resolve())


def _whole(zine: Zine) -> Target:
    return Target({game: _reader(zine.events / game) for game in zine.logs()}, zine.events, True)


def _one(folder: Path) -> Target:
    return Target({folder.name: _reader(folder)}, folder.parent)


def _reader(folder: Path) -> Callable[[], Sequence[Event]]:
    # Made afresh, so that no log stays in memory once it is audited.
    return lambda: GameLog(EventFolder(folder), nullcontext).read()


def _in_folder(folder: Path) -> Target:
    for root in (folder, folder.parent):
        if (root / SETTINGS_FILE).is_file() and folder in (root, root / "events"):
            return _whole(Zine(root))
    if (folder / HEAD).is_file() or any(folder.glob("000001-*.json")):
        return _one(folder)
    return _published(folder)


def _published(place: str | Path) -> Target:
    from turnpost.store.published import Published

    site = Published(place)
    games = site.games()
    states = {game.name: partial(getattr, game, "state") for game in games}
    return Target(
        {game.name: game.read for game in games}, whole=games != [site], states=dict(states)
    )
