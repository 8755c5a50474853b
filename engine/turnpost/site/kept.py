"""Games whose pages an earlier build left in place, and which need not be written again."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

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

    def unchanged(self) -> Iterator[Written]:
        for game in self._zine.games():
            kept, folder = self._in_place.get(game), self._zine.events / game
            holds = kept and kept.log.still_holds(folder) and kept.pages == self._pages(game)
            if (
                kept
                and holds
                and (written := self._cache.get(game, self._key(game, kept.log), Written))
            ):
                self.names.add(game)
                yield written
            else:
                # Before the log is read, so that a change meanwhile is seen next time.
                self._logs[game] = Snapshot.of(folder)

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
