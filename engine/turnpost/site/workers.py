"""Writing the games' folders, on several cores if there are many games.

Each process holds one game at a time, so memory does not grow with the archive.
"""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from turnpost.site.front import FeedEntry, Listing
from turnpost.site.game_pages import GamePages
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


_own: tuple[Zine, Theme, Path]
"""Set in each worker's process."""


def each_game_written(zine: Zine, theme: Theme, folder: Path) -> Iterator[Written]:
    games, cores = zine.games(), min(os.cpu_count() or 1, MOST_WORKERS)
    if len(games) < MANY_GAMES or cores == 1:
        yield from (_write(zine, theme, folder, game) for game in games)
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, None, _begin, (zine.root, zine.settings, folder))
    try:
        yield from pool.map(_write_in_a_worker, games)
    finally:
        pool.shutdown(cancel_futures=True)


def _write(zine: Zine, theme: Theme, folder: Path, game: str) -> Written:
    pages = GamePages(zine, theme, game)
    return Written(write_files(folder, pages.files()), pages.listing, pages.feed)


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


def _write_in_a_worker(game: str) -> Written:
    return _write(*_own, game)
