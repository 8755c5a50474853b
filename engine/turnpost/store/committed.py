"""The games' logs as git holds them, in some commit."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from turnpost.core.errors import DamagedLog
from turnpost.core.events import Event
from turnpost.store.codec import log_ending_at
from turnpost.store.folder import EVENT_FILE, HEAD, Head, hash_of, read_head
from turnpost.store.git import Git

_NO_FILE = b"There is no such file."


class Committed:
    def __init__(self, events: Path, commit: str) -> None:
        """`events` is the folder that holds the games, in a working tree."""
        self._git, self._commit, self._folder = Git(events.parent), commit, events.name
        self._listed: dict[str, dict[str, str]] = {}

    @cached_property
    def trees(self) -> dict[str, str]:
        """git's own hash of each game's folder."""
        entries = (
            each.split(None, 3)
            for each in self._git.paths("ls-tree", "-z", self._commit, "--", f"{self._folder}/")
        )
        return {path.rpartition("/")[2]: tree for _, kind, tree, path in entries if kind == "tree"}

    def heads(self) -> dict[str, Head | None]:
        """By game. None where `HEAD` cannot be read."""
        return self._heads

    def files(self, game: str) -> list[str]:
        return sorted(self._blobs(game).keys() - {HEAD})

    def log(self, game: str) -> list[Event]:
        """The events that its `HEAD` covers. Any other file is no part of it."""
        if (head := self._heads.get(game)) is None:
            raise DamagedLog(game, HEAD, "it should hold a number and a hash")
        names = self.files(game)
        texts = self._git.blobs([self._blobs(game)[name] for name in names])
        return log_ending_at(game, head, zip(names, texts, strict=True))

    def first_changed(self, game: str) -> str | None:
        """Of the event files that the working tree has changed or lost."""
        changed = self._diff(game, "diff", "--diff-filter=MDT", self._commit)
        return next((name for _, name, _ in changed), None)

    def deletions(self, since: str | None = None) -> Iterator[tuple[str, str, int]]:
        """Each commit up to this one that deleted an event, with the event's game and number."""
        how = ["--format=%H", "--name-only", "--no-renames", "--diff-filter=D", self._commit]
        how += [f"^{since}"] if since and self._git.commit_named(since) else []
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

    def _blobs(self, game: str) -> dict[str, str]:
        if game not in self._listed:
            listing = (
                self._git.paths("ls-tree", "-z", "--full-tree", self.trees[game])
                if game in self.trees
                else []
            )
            entries = (each.split(None, 3) for each in listing)
            self._listed[game] = {
                name: blob
                for _, kind, blob, name in entries
                if kind == "blob" and (name == HEAD or EVENT_FILE.fullmatch(name))
            }
        return self._listed[game]

    @cached_property
    def _heads(self) -> dict[str, Head | None]:
        texts = self._git.blobs(
            [f"{tree}:{HEAD}" for tree in self.trees.values()], missing=_NO_FILE
        )
        found = zip(self.trees, texts, strict=True)
        return {game: read_head(text) for game, text in found if text is not _NO_FILE}

    def _added(self, game: str) -> Iterator[tuple[str, str, bytes]]:
        # With -m, what a merge itself added counts too.
        how = ("--format=", "--full-history", "-m", "--root", "--diff-filter=AM")
        changes = list(self._diff(game, "log", *how, f"{self._commit}..HEAD"))
        # A game that is new here may be an old one under another name.
        folders = {folder for folder, _, _ in changes}
        folders = folders if folders <= self.trees.keys() else set(self.trees)
        ours = {blob for folder in folders for blob in self._blobs(folder).values()}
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
