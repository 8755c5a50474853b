"""Checking a game, which anyone can do: in a zine, in a folder, or at a site's address."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from turnpost.audit import earlier
from turnpost.audit.auditor import audit_game
from turnpost.audit.findings import Findings
from turnpost.audit.replay import Replay, replay_turn
from turnpost.audit.resource_limits import LEAST_SECONDS, within_limits
from turnpost.audit.targets import Target, find_target
from turnpost.core.errors import Refusal
from turnpost.core.events import GameCreated
from turnpost.core.text import excerpt, listed
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.store.seals import commitment, read_key


class Audit(Struct, frozen=True):
    games: list[Findings]
    failures: list[str]
    """Those that cannot be laid at one game's door."""
    of_a_site: bool

    @property
    def ok(self) -> bool:
        return not (self.failures or any(findings.failures for findings in self.games))


class Checker:
    def __init__(
        self,
        place: str | Path | None = None,
        *,
        start: str | Path = ".",
        public: bool = False,
        game_key: str | None = None,
        limited: bool = True,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        """`place` is a game of the zine at `start`, a folder or a URL. None is that whole zine."""
        self._given = None if game_key is None else read_key(game_key, "--game-key")
        self._keys = None if public else computer.keys
        self._limited = limited
        self._given_fits = False
        place = None if place is None else str(place)
        with within_limits(place or "this zine", 4 * LEAST_SECONDS, limited):
            self.target: Target = find_target(place, Path(start))

    def audit(
        self,
        expect: Sequence[str] = (),
        against: str | None = None,
        advance: Callable[[], None] = lambda: None,
    ) -> Audit:
        """`advance` is called after each game."""
        kept, found = list(map(earlier.read_hash, expect)), []
        for game, read in self.target.logs.items():
            found.append(audit_game(game, read, self._find_key, self._limited))
            advance()
        if all(findings.hashes for findings in found):
            self._check_given_key()
        if self.target.whole:
            earlier.check_issues(found)
        failures = [failure for each in kept for failure in earlier.check_expected(found, each)]
        if against is not None:
            earlier.check_against(found, self.target, against)
        return Audit(found, failures, of_a_site=self.target.events is None)

    def replay(self, turn: int, player: str | None = None) -> Replay:
        logs = self.target.logs
        if len(logs) != 1:
            cause = f"The games there are {excerpt(listed(logs), 300) or 'none'}."
            raise Refusal(cause, "Give one game's name, folder or address.")
        ((game, read),) = logs.items()
        replayed = replay_turn(game, read, self._find_key, turn, player, self._limited)
        self._check_given_key()
        return replayed

    def _find_key(self, created: GameCreated) -> bytes | None:
        if self._given and commitment(self._given) == created.game_key_hash:
            self._given_fits = True
            return self._given
        return self._keys.find_game_key(created) if self._keys else None

    def _check_given_key(self) -> None:
        if self._given and not self._given_fits:
            raise Refusal(
                "--game-key fits no game here.", "The GM prints it: turnpost key --game GAME"
            )
