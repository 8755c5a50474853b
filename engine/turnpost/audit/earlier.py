"""Comparing a log with what is known of its past. Only this catches a chain that was rewritten."""

import re
from collections.abc import Sequence

from turnpost.audit.findings import Findings
from turnpost.audit.targets import Target
from turnpost.core.errors import Refusal
from turnpost.core.events import ZINE_LOG
from turnpost.core.text import excerpt
from turnpost.store.folder import HEAD


def read_hash(typed: str) -> str:
    """As it was copied from a report, perhaps across a line's end."""
    text = re.sub(r"(?i)^\s*head(?: hash)?:?|\s", "", typed).lower()
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise Refusal(
            f'"{excerpt(typed, 70)}" is not a head hash.',
            "Copy all 64 letters and digits from the foot of a report.",
        )
    return text


def check_expected(found: Sequence[Findings], kept: str) -> list[str]:
    """Returns a failure that cannot be laid at one game's door."""
    holders = [findings for findings in found if kept in findings.hashes]
    for findings in holders:
        findings.compared.append(f"The hash {kept} is still in the chain, with all before it.")
    cause = (
        f"the hash {kept} is not in the chain, so the history that it covered was changed or cut"
    )
    if not holders and len(found) == 1:
        found[0].fail(HEAD, cause)
    return [f"In every game here, {cause}."] if not holders and len(found) != 1 else []


def check_issues(found: Sequence[Findings]) -> None:
    """For a whole zine. Each game must still hold what every issue recorded of it."""
    games = {each.game: each for each in found}
    own = games.get(ZINE_LOG)
    for issue in own.issues if own else ():
        reports = {each.game: each.reports for each in issue.contents.games}
        for game, head in issue.contents.heads.items():
            log = games.get(game)
            if own and log is None:
                cause = f"issue {issue.number} has a head hash for {game}, whose folder is gone"
                own.fail(issue.event.file, cause)
            elif own and log and log.hashes and head not in log.hashes:
                cause = f"issue {issue.number} has a head hash that {game} no longer holds"
                own.fail(issue.event.file, cause)
            elif (
                own and log and log.hashes and not log.reports.keys() >= set(reports.get(game, ()))
            ):
                own.fail(issue.event.file, f"issue {issue.number} names a report that {game} lacks")
    if own and own.issues:
        own.compared.append("Each game still holds the head hash that each issue gave for it.")


def check_against(found: list[Findings], target: Target, ref: str) -> None:
    """A game that is gone altogether is added to the findings."""
    from turnpost.store.committed import Committed
    from turnpost.store.git import Git

    if target.events is None:
        raise Refusal(
            "--against compares with git, so it needs a clone.", "For a site, use --expect."
        )
    # GitHub gives zeros as the commit before a branch's first push.
    if re.fullmatch("0{40,}", ref):
        return
    if (commit := Git(target.events.parent).commit_named(ref)) is None:
        raise Refusal(
            f'git has no commit "{excerpt(ref)}" here.', "Check the name, or run `git fetch` first."
        )
    earlier, by_game = Committed(target.events, commit), {each.game: each for each in found}
    for game, head in earlier.heads().items():
        if game not in by_game and target.whole:
            found.append(by_game.setdefault(game, Findings(game)))
            found[-1].rewritten_since = ref
            found[-1].fail(HEAD, f"the game is in {ref}, and is gone. Events are only ever added")
        elif (findings := by_game.get(game)) is None or not findings.hashes:
            continue
        elif head is None:
            findings.compared.append(f"Its HEAD in {ref} is damaged, so nothing was compared.")
        elif head.hash in findings.hashes:
            findings.compared.append(f"Events were only added since {ref}.")
        else:
            file, findings.rewritten_since = earlier.first_changed(game) or HEAD, ref
            findings.fail(file, f"it is in {ref}, and has been changed or taken out since")
