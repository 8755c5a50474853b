"""A zine: one GM's repository, and the games in it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from turnpost.core.errors import Refusal
from turnpost.core.events import ZINE_LOG
from turnpost.core.text import excerpt, listed
from turnpost.games import find_rules
from turnpost.projections.issues import Issue, issues_in
from turnpost.store.folder import EVENT_FILE, HEAD, INTENT, EventFolder
from turnpost.store.log import GameLog
from turnpost.store.zine_toml import ZineSettings, find_zone, read_toml

if TYPE_CHECKING:
    from filelock import BaseFileLock

SETTINGS_FILE = "zine.toml"
LOCK_FILE = ".lock"
LOCK_SECONDS = 120
GAME_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,39}")
# The site's own folder, and the names that Windows keeps for devices.
_RESERVED = re.compile("assets|con|prn|aux|nul|(com|lpt)[0-9]")


class Busy(Refusal):
    """Another command holds the zine's lock."""


class Zine:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.events = root / "events"
        self.private = root / "private"
        self.changed_games: set[str] = set()
        """Those whose logs have been changed through this object."""

    @classmethod
    def find(cls, start: Path) -> "Zine":
        if not start.is_dir():
            raise Refusal(f"There is no folder {start}.", "Check the path given to -C.")
        start = start.resolve()
        for folder in (start, *start.parents):
            if (folder / SETTINGS_FILE).is_file():
                return cls(folder)
        raise Refusal(
            f"There is no {SETTINGS_FILE} in {start} or above it.",
            "Go to your zine's folder, "
            "name it with `turnpost -C ZINE`, or make one with `turnpost init`.",
        )

    @cached_property
    def settings(self) -> ZineSettings:
        try:
            return msgspec.convert(read_toml(self.root / SETTINGS_FILE), ZineSettings).checked()
        except msgspec.ValidationError as error:
            raise Refusal(
                f"{SETTINGS_FILE}: {error}.", "Mend it, or restore it from git."
            ) from None

    @property
    def zone(self) -> tzinfo:
        return find_zone(self.settings.timezone)

    def games(self) -> list[str]:
        names = sorted(os.listdir(self.events)) if self.events.is_dir() else []
        return [name for name in names if self.has_game(name)]

    def logs(self) -> list[str]:
        """The games, and then the zine's own log if it has one."""
        return [*self.games(), *filter(self.has_log, [ZINE_LOG])]

    def has_game(self, name: str) -> bool:
        return name != ZINE_LOG and self.has_log(name)

    def has_log(self, name: str) -> bool:
        folder = self.events / name
        if not is_a_logs_name(name) or folder.is_symlink() or not folder.is_dir():
            return False
        if (folder / HEAD).exists():
            return True
        # With an intent file and no HEAD, the game's creation was interrupted.
        return not (folder / INTENT).exists() and any(map(EVENT_FILE.fullmatch, os.listdir(folder)))

    def log_named(self, typed: str) -> str:
        return typed if typed == ZINE_LOG and self.has_log(typed) else self.game_named(typed)

    def game_named(self, typed: str) -> str:
        if self.has_game(name := typed.lower()):
            return name
        games = self.games()
        known = f"Its games are {excerpt(listed(games), 300)}." if games else "It has none yet."
        raise Refusal(
            f'This zine has no game called "{excerpt(typed)}". {known}',
            "`turnpost new` begins one.",
        )

    def issues(self) -> list[Issue]:
        return issues_in(self.log(ZINE_LOG).replay(find_rules)) if self.has_log(ZINE_LOG) else []

    def log(self, game: str) -> GameLog:
        return GameLog(EventFolder(self.events / game), self.locked, self.changed_games)

    @contextmanager
    def locked(self, wait: bool = True) -> Iterator[None]:
        """Keep other writers out. The same process may take it again."""
        try:
            self._lock.acquire(timeout=LOCK_SECONDS if wait else 0)
        except TimeoutError:
            raise Busy(
                "Another Turnpost command is writing to this zine.", "Let it end, and try again."
            ) from None
        try:
            yield
        finally:
            self._lock.release()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        self.private.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.private / LOCK_FILE)


def is_a_logs_name(name: str) -> bool:
    return name == ZINE_LOG or GAME_NAME.fullmatch(name) is not None


def check_game_name(name: str) -> None:
    if _RESERVED.fullmatch(name):
        raise Refusal(
            f'"{name}" cannot be a folder on every system and site.', "Choose another name."
        )
    if not GAME_NAME.fullmatch(name):
        like = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:40] or "news"
        raise Refusal(
            f'"{excerpt(name)}" is not a safe folder name.',
            "Use up to 40 small letters, digits and "
            f'hyphens, such as "{like}". --title takes any text.',
        )
