"""Checking a game, which anyone can do: in a zine, in a folder, or at a site's address."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from turnpost.audit import earlier
from turnpost.audit.auditor import audit_game
from turnpost.audit.findings import Findings
from turnpost.audit.receipts import ReceiptCheck, check_receipt, not_checked
from turnpost.audit.replay import Replay, replay_turn
from turnpost.audit.resource_limits import LEAST_SECONDS, within_limits
from turnpost.audit.targets import Target, find_target
from turnpost.core.errors import Refusal
from turnpost.core.events import ZINE_LOG, GameCreated
from turnpost.core.text import excerpt, listed
from turnpost.decisions.verify import difference
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.projections.history import History
from turnpost.readers.text_files import File, as_file
from turnpost.store.receipts import SignedReceipt, receipts_in
from turnpost.store.seals import commitment, read_key

_IN_EVERY_RELEASE = ("turn", "deadline", "finished", "winners", "standings", "player", "score")


class NoReceipt(Refusal):
    """A file that was given as a receipt is none, which convicts nobody."""


class Audit(Struct, frozen=True):
    games: list[Findings]
    failures: list[str]
    """Those that cannot be laid at one game's door."""
    of_a_site: bool
    receipts: list[ReceiptCheck] = []

    @property
    def ok(self) -> bool:
        is_belied = any(each.verdict == "belied" for each in self.receipts)
        return not (is_belied or self.failures or any(each.failures for each in self.games))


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
        receipts: Sequence[str | Path | File] = (),
    ) -> Audit:
        """`advance` is called after each game. `receipts` are files, of mail or of text."""
        kept, found = list(map(earlier.read_hash, expect)), []
        given = dict.fromkeys(each for file in receipts for each in _receipts_in(as_file(file)))
        checked = {receipt: not_checked(receipt) for receipt in given}

        def check_further(history: History, findings: Findings) -> None:
            self._compare_the_sites_state(history, findings)
            for receipt in checked:
                if (said := receipt.statement) and said.game == history.table.created.id:
                    checked[receipt] = check_receipt(history, receipt, said)

        for game, read in self.target.logs.items():
            found.append(audit_game(game, read, self._find_key, self._limited, check_further))
            advance()
        if all(findings.hashes for findings in found):
            self._check_given_key()
        if self.target.whole:
            earlier.check_issues(found)
        failures = [failure for each in kept for failure in earlier.check_expected(found, each)]
        if against is not None:
            earlier.check_against(found, self.target, against)
        return Audit(found, failures, self.target.events is None, list(checked.values()))

    def replay(self, turn: int, player: str | None = None) -> Replay:
        logs = self.target.logs
        if len(logs) != 1:
            cause = f"The games there are {excerpt(listed(logs), 300) or 'none'}."
            raise Refusal(cause, "Give one game's name, folder or address.")
        ((game, read),) = logs.items()
        replayed = replay_turn(game, read, self._find_key, turn, player, self._limited)
        self._check_given_key()
        return replayed

    def _compare_the_sites_state(self, history: History, findings: Findings) -> None:
        from turnpost.site.summary import summary

        if findings.game == ZINE_LOG or findings.game not in self.target.states:
            return
        stated = self.target.states[findings.game]() or {}
        # The name comes from a folder, which an auditor may have renamed.
        true = msgspec.json.decode(msgspec.json.encode(summary(history))) | {
            "game": stated.get("game")
        }
        for found in difference("", _shared(stated, true), _shared(true, stated)):
            findings.fail("state.json", f"it does not agree with the log: {found}")
        findings.compared.append("The site's state.json agrees with the log.")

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


def _shared(one: Any, other: Any) -> Any:
    """Without keys that only the other release of Turnpost writes."""
    if isinstance(one, dict) and isinstance(other, dict):
        keys = (key for key in one if key in other or key in _IN_EVERY_RELEASE)
        return {key: _shared(one[key], other.get(key)) for key in keys}
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return list(map(_shared, one, other))
    return one


def _receipts_in(file: File) -> list[SignedReceipt]:
    from turnpost.gm.order_files import inputs_in

    texts = (
        each if isinstance(each, str) else "\n".join(line.text for line in each.bodies[-1].lines)
        for each in inputs_in(file)
    )
    if found := [receipt for text in texts for receipt in receipts_in(text)]:
        return found
    raise NoReceipt(
        f"{file.name} holds no signed receipt.",
        "Give the GM's mail, or its text from BEGIN TURNPOST RECEIPT to the end.",
    )
