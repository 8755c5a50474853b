"""Writing the games' folders, on several cores if there are many games.

Each process holds one game at a time, so memory does not grow with the archive.
"""

import gc
import os
import signal
import threading
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from turnpost.site.front import FeedEntry, Listing
from turnpost.site.game_pages import GamePages
from turnpost.site.issue_pages import Excerpts
from turnpost.site.output import Sizes, write_files
from turnpost.site.theme import Theme
from turnpost.store.zine import Zine
from turnpost.store.zine_toml import ZineSettings

MANY_GAMES = 16
MOST_WORKERS = 4


@dataclass(frozen=True)
class Written:
    sizes: Sizes
    listing: Listing
    feed: list[FeedEntry]
    excerpts: Excerpts = field(default_factory=dict)
    pictures: set[str] = field(default_factory=set)


_own: tuple[Zine, Theme, Path]
"""Set in each worker's process."""


def each_game_written(
    zine: Zine,
    theme: Theme,
    folder: Path,
    in_issues: Mapping[str, Sequence[str]] | None = None,
    but: Container[str] = (),
) -> Iterator[Written]:
    """`in_issues` has, for each game, the ids of the reports that issues print."""
    games = [game for game in zine.games() if game not in but]
    cores = min(os.cpu_count() or 1, MOST_WORKERS)
    wanted = [(in_issues or {}).get(game, ()) for game in games]
    if len(games) < MANY_GAMES or cores == 1:
        yield from (
            write_game(GamePages(zine, theme, game), folder, ids)
            for game, ids in zip(games, wanted, strict=True)
        )
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, None, _begin, (zine.root, zine.settings, folder))
    try:
        yield from pool.map(_write_in_a_worker, games, wanted)
    finally:
        pool.shutdown(cancel_futures=True)


def write_game(pages: GamePages, folder: Path, in_issues: Sequence[str]) -> Written:
    sizes = write_files(folder, pages.files())
    return Written(sizes, pages.listing, pages.feed, pages.excerpts(in_issues), pages.pictures)


def _begin(root: Path, settings: ZineSettings, folder: Path) -> None:
    global _own
    zine = Zine(root)
    zine.settings = settings
    _own = zine, Theme(zine), folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # Or the collector would touch, and so copy, every page that is shared with the parent.
    gc.freeze()


def _end_with_the_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _write_in_a_worker(game: str, in_issues: Sequence[str]) -> Written:
    zine, theme, folder = _own
    return write_game(GamePages(zine, theme, game), folder, in_issues)
