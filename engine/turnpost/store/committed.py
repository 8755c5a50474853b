"""The games' logs as git holds them, in some commit."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event
from turnpost.store.codec import log_ending_at
from turnpost.store.folder import EVENT_FILE, HEAD, Head, hash_of, read_head
from turnpost.store.git import Git


class Committed:
    def __init__(self, events: Path, commit: str) -> None:
        """`events` is the folder that holds the games, in a working tree."""
        self._git, self._commit, self._folder = Git(events.parent), commit, events.name
        self._blobs: dict[str, dict[str, str]] = {}
        for entry in self._git.paths("ls-tree", "-r", "-z", commit, "--", self._folder):
            about, _, path = entry.partition("\t")
            game, _, name = path.partition("/")[2].partition("/")
            if name == HEAD or EVENT_FILE.fullmatch(name):
                self._blobs.setdefault(game, {})[name] = about.split()[2]

    def heads(self) -> dict[str, Head | None]:
        """By game. None where `HEAD` cannot be read."""
        return self._heads

    def files(self, game: str) -> list[str]:
        return sorted(self._blobs[game].keys() - {HEAD})

    def log(self, game: str) -> list[Event]:
        """The events that its `HEAD` covers. Any other file is no part of it."""
        if (head := self._heads.get(game)) is None:
            raise DamagedLog(game, HEAD, "it should hold a number and a hash")
        names = self.files(game)
        texts = self._git.blobs([self._blobs[game][name] for name in names])
        return log_ending_at(game, head, zip(names, texts, strict=True))

    def first_changed(self, game: str) -> str | None:
        """Of the event files that the working tree has changed or lost."""
        changed = self._diff(game, "diff", "--diff-filter=MDT", self._commit)
        return next((name for _, name, _ in changed), None)

    def deletions(self) -> Iterator[tuple[str, str, int]]:
        """Each commit up to this one that deleted an event, with the event's game and number."""
        how = ("--format=%H", "--name-only", "--no-renames", "--diff-filter=D", self._commit)
        for line in self._git.run("log", *how, "--", self._folder).split():
            *folders, name = line.split("/")
            if not folders:
                commit = name
            elif file := EVENT_FILE.fullmatch(name):
                yield commit, folders[-1], int(file[1])

    def added_since(self, game: str) -> Iterator[tuple[str, bytes]]:
        """Every event file of the commits that are in `HEAD` and not in this one."""
        return ((name, text) for _, name, text in self._added(game))

    def lost_since(self, hashes: Collection[str]) -> list[tuple[str, str, bytes]]:
        """Those of such files that have none of these hashes, each as its game, name and text."""
        return [file for file in self._added("") if hash_of(file[2]) not in hashes]

    def strays(self) -> bool:
        """Whether the commits since this one hold an event file that `HEAD` has lost again."""
        now = Committed(self._git.folder / self._folder, "HEAD")
        return bool(self.lost_since({e.hash for game in now.heads() for e in now.log(game)}))

    @cached_property
    def _heads(self) -> dict[str, Head | None]:
        games = [game for game, files in self._blobs.items() if HEAD in files]
        texts = self._git.blobs([self._blobs[game][HEAD] for game in games])
        return dict(zip(games, map(read_head, texts), strict=True))

    def _added(self, game: str) -> Iterator[tuple[str, str, bytes]]:
        # With -m, what a merge itself added counts too.
        how = ("--format=", "--full-history", "-m", "--root", "--diff-filter=AM")
        ours = {blob for files in self._blobs.values() for blob in files.values()}
        changes = self._diff(game, "log", *how, f"{self._commit}..HEAD")
        added = [change for change in dict.fromkeys(changes) if change[2] not in ours]
        texts = self._git.blobs([blob for _, _, blob in added])
        for (folder, name, _), text in zip(added, texts, strict=True):
            yield folder, name, text.replace(b"\r\n", b"\n")

    def _diff(self, game: str, *command: str) -> Iterator[tuple[str, str, str]]:
        """Each event file's folder and name, with the id of its new text."""
        how = ("--raw", "--no-abbrev", "--no-renames", "--", f"{self._folder}/{game}")
        for line in self._git.run(*command, *how).splitlines():
            *folders, name = line.rstrip('"').split("/")
            if EVENT_FILE.fullmatch(name):
                yield folders[-1], name, line.split()[3]
