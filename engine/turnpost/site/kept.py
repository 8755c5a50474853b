"""What an earlier build did that need not be done again: games' pages, and compiled templates."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache
from msgspec import Struct

from turnpost.games import BUILT_IN
from turnpost.site.theme import Theme
from turnpost.site.workers import Written
from turnpost.store.cache import Cache, Snapshot, digest, stamps_in
from turnpost.store.zine import Zine

_IN_PLACE = ".in-place"


class _InPlace(Struct, frozen=True):
    log: Snapshot
    pages: str
    """A digest of the game's folder in the site, as the build left it."""


class KeptGames:
    """Whole games and not single turns, as an old turn's page shows the present too."""

    def __init__(
        self, zine: Zine, out: Path, theme: Theme, in_issues: Mapping[str, Sequence[str]]
    ) -> None:
        self._zine = zine
        self._out = out
        self._cache = Cache("site", out)
        self._in_issues = in_issues
        self._shared = digest(zine.settings, theme.digest())
        self._in_place = self._cache.get(_IN_PLACE, self._shared, dict[str, _InPlace]) or {}
        self._logs: dict[str, Snapshot] = {}
        self.names: set[str] = set()
        """Filled in by `unchanged`."""

    def unchanged(self, untouched: Container[str]) -> Iterator[Written]:
        for game in self._zine.games():
            if written := self._kept(game, is_untouched=game in untouched):
                self.names.add(game)
                yield written
            else:
                # Before the log is read, so that a change meanwhile is seen next time.
                self._logs[game] = Snapshot.of(self._zine.events / game)

    def _kept(self, game: str, is_untouched: bool) -> Written | None:
        if (kept := self._in_place.get(game)) is None:
            return None
        holds = is_untouched or (
            kept.log.still_holds(self._zine.events / game) and kept.pages == self._pages(game)
        )
        return self._cache.get(game, self._key(game, kept.log), Written) if holds else None

    def put_aside(self, written: Written) -> Written:
        """A game from another package is never kept, as its code may change without a sign."""
        game = written.listing.game
        if written.listing.rules in BUILT_IN and game in self._logs:
            self._cache.put(game, self._key(game, self._logs[game]), written)
        return written

    def note_that_all_is_in_place(self) -> None:
        kept = {game: self._in_place[game] for game in self.names}
        kept |= {game: _InPlace(log, self._pages(game)) for game, log in self._logs.items()}
        self._cache.put(_IN_PLACE, self._shared, kept)

    def _key(self, game: str, log: Snapshot) -> str:
        return digest(self._shared, game, log, list(self._in_issues.get(game, ())))

    def _pages(self, game: str) -> str:
        return digest(stamps_in(self._out / game))


class KeptTemplates(BytecodeCache):
    """Jinja itself checks that each was compiled from the same source."""

    def __init__(self, out: Path) -> None:
        self._cache = Cache("site", out)

    def load_bytecode(self, bucket: Bucket) -> None:
        if compiled := self._cache.get(f".template-{bucket.key}", bucket.key, bytes):
            bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(f".template-{bucket.key}", bucket.key, bucket.bytecode_to_string())
