"""What an audit found, and what that proves."""

from dataclasses import dataclass, field
from typing import Any

from turnpost.core.events import Event, Failure
from turnpost.core.text import count, listed
from turnpost.projections.issues import Issue


@dataclass
class Findings:
    game: str
    events: int = 0
    head: str = ""
    hashes: set[str] = field(default_factory=set)
    turns: int = 0
    replayed: list[int] = field(default_factory=list)
    opened: int = 0
    has_game_key: bool = False
    keeps_secrets: bool = False
    rulings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    broken_rules: list[Failure] = field(default_factory=list)
    """Those of the failures that the GM can acknowledge."""
    acknowledged: list[str] = field(default_factory=list)
    standings: str = ""
    rewritten_since: str = ""
    compared: list[str] = field(default_factory=list)
    """What was found of earlier states of the log."""
    needs_repair: bool = False
    reports: dict[str, str] = field(default_factory=dict)
    """The hash of each report's event, by its id."""
    issues: list[Issue] = field(default_factory=list)
    is_over: bool = False
    bound_from: int = 0
    """The first turn whose seed is a link of a chain. It may be yet to come."""

    def fail(self, file: str, cause: str) -> None:
        self.failures.append(f"{self.game}, {file}: {cause.rstrip('.')}.")

    def fail_a_rule(self, turn: int, event: Event, cause: str, acknowledged: bool) -> None:
        told = f"{self.game}, turn {turn}, {event.file}: {cause.rstrip('.')}."
        (self.acknowledged if acknowledged else self.failures).append(told)
        self.broken_rules += [] if acknowledged else [Failure(event.id, cause)]

    def as_json(self) -> dict[str, Any]:
        keys = (
            "game",
            "events",
            "replayed",
            "failures",
            "head",
            "rulings",
            "acknowledged",
            "bound_from",
        )
        return {key: getattr(self, key) for key in keys}

    def in_words(self) -> list[str]:
        if self.failures:
            return [f"{self.game}: FAILED", *(f"  {failure}" for failure in self.failures)]
        proved = [f"The chain of {count(self.events, 'event')} is whole. Head: {self.head}"]
        if self.turns:
            holds = "otherwise holds" if self.acknowledged else "holds"
            proved.append(
                f"In {count(self.turns, 'report')}, the seeds are as promised, the draws follow "
                f"from them, and the public arithmetic {holds}."
            )
            proved.append(self._dice_in_words())
        if self.issues:
            proved.append(
                f"In {count(len(self.issues), 'issue')}, each article is as it was sealed."
            )
        elif self.opened:
            proved.append(f"{count(self.opened, 'opened secret')} checked against the record.")
        if self.replayed:
            proved.append(f"Adjudicated again in full, and the same: {_turns(self.replayed)}.")
        if self.keeps_secrets and not self.has_game_key:
            proved.append(
                "Still sealed, so no turn was replayed: the orders, the letters and what is in "
                "play. Who solved what rests on the GM's word until the game is unsealed."
            )
        if self.standings:
            proved.append(f"Standings by the log: {self.standings}.")
        proved += [*self.compared, *(f"Ruling: {ruling}" for ruling in self.rulings)]
        lines = [*(f"Acknowledged: {failure}" for failure in self.acknowledged), *proved]
        but = ", apart from what the GM has acknowledged" if self.acknowledged else ""
        return [f"{self.game}: passed{but}", *(f"  {line}" for line in lines)]

    def _dice_in_words(self) -> str:
        if not self.bound_from:
            return "The dice are bound from turn 0: no seed was left to choose once the game began."
        earlier = (
            "the game's key shows that none was chosen"
            if self.has_game_key
            else "only `unseal` can show that none was chosen"
        )
        if self.bound_from > self.turns:
            return f"Its seeds are in no chain so far, and {earlier}."
        return (
            f"The dice are bound from turn {self.bound_from}, by a chain that turn "
            f"{self.bound_from - 1} promised. "
            f"For that promise and the seeds before it, {earlier}."
        )


def _turns(turns: list[int]) -> str:
    if len(turns) > 2 and turns == list(range(turns[0], turns[-1] + 1)):
        return f"turns {turns[0]} to {turns[-1]}"
    return f"{'turn' if len(turns) == 1 else 'turns'} {listed(turns)}"


def way_out(found: list[Findings]) -> str:
    # Not the `HEAD` files, as restoring those would cut off what is not yet committed.
    told = (
        'If event files were changed by hand, `git restore "events/*.json"` puts them back. If '
        "that change was committed, run `turnpost repair`."
    )
    if any(findings.needs_repair for findings in found):
        return (
            "Two clones have both added events, or a file is out of place. Run `turnpost repair`."
        )
    if rewritten := [findings for findings in found if findings.rewritten_since]:
        folders = " ".join(f"events/{findings.game}" for findings in rewritten)
        ref = rewritten[0].rewritten_since
        return f"`git restore --source {ref} {folders}` puts back what was there."
    for findings in found:
        if findings.broken_rules:
            acknowledge = f"turnpost acknowledge {findings.game} --why TEXT"
            return f"{told} Or else the GM can accept a failed rule check in public: {acknowledge}"
    return told
