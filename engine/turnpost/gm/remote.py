"""The zine's remote: what it has already, what a push would add to that, and the push."""

import re
from collections.abc import Collection
from contextlib import suppress

from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import Event
from turnpost.gm.workflow import BRANCH
from turnpost.store.cache import Cache
from turnpost.store.committed import Committed
from turnpost.store.git import Git, GitFailed
from turnpost.store.zine import SETTINGS_FILE, Zine

# git and GitHub say these things only in words.
_BEHIND = re.compile("fetch first|non-fast-forward")
_NO_WORKFLOW_SCOPE = re.compile("refusing to allow .* workflow|`workflows?` (scope|permission)")
_NOTHING_DELETED = ".nothing-deleted"
"""The cache's name for a commit up to which no event was ever deleted."""


def is_off_main(git: Git) -> bool:
    """On a detached HEAD or a side branch. A zine with no such branch may deploy another."""
    branch = git.ask("branch", "--show-current")
    return branch == "" or (branch not in (None, BRANCH) and bool(git.commit_named(BRANCH)))


def current_branch(git: Git) -> str:
    branch = git.run("branch", "--show-current").strip()
    if not is_off_main(git):
        return branch
    where = f"on the branch {branch}" if branch else "on no branch (a detached HEAD)"
    ahead = git.ask("merge-base", "--is-ancestor", BRANCH, "HEAD") is not None
    raise Refusal(
        f"git is {where}, and the site is made from {BRANCH}, so a commit here would be stranded.",
        f"Run `git switch -C {BRANCH}`, and then try again."
        if ahead
        else f"To go on from {BRANCH}, with what you recorded here put after it, run "
        "`turnpost repair`.",
    )


def reverted_logs(zine: Zine, pushed: str) -> dict[str, list[Event]]:
    """Each log that was published in full, and whose end a later commit took off again."""
    now, found = Committed(zine.events, pushed), dict[str, list[Event]]()
    cache = Cache("publish", zine.root)
    deletions = list(now.deletions(since=cache.get(_NOTHING_DELETED, "", str)))
    if not deletions:
        cache.put(_NOTHING_DELETED, "", Git(zine.root).commit_named(pushed))
    for commit, game, number in deletions:
        head = now.heads().get(game)
        if head and number == head.number + 1 and game not in found:
            with suppress(DamagedLog):
                log = Committed(zine.events, f"{commit}^").log(game)
                if len(log) > head.number and log[head.number - 1].hash == head.hash:
                    found[game] = log
    return found


def remote_tip(git: Git, remote: str | None, branch: str) -> str | None:
    """As it was when git last fetched or pushed."""
    tips = (git.commit_named(f"refs/remotes/{remote}/{name}") for name in (branch, BRANCH))
    return next(filter(None, tips), None) if remote else None


def last_pushed(git: Git, remote: str | None, branch: str) -> str | None:
    """The newest commit of this branch that the remote has."""
    tip = remote_tip(git, remote, branch)
    return git.ask("merge-base", "HEAD", tip) if tip else None


def is_pushed(zine: Zine, event: Event) -> bool:
    """In a zine with no remote, it is enough that the event is committed."""
    git = Git(zine.root)
    remote = git.remote()
    tip = (
        remote_tip(git, remote, git.ask("branch", "--show-current") or BRANCH) if remote else "HEAD"
    )
    path = f"events/{event.game}/{event.file}"
    return bool(tip) and event.id in (git.ask("show", f"{tip}:./{path}") or "")


def would_leak(zine: Zine, base: str, hashes: Collection[str]) -> bool:
    """Whether the commits since `base` hold a file of `private/`, or an event that no log has."""
    added = ("--format=%H", "--full-history", "--diff-filter=AM", f"{base}..HEAD")
    private = Git(zine.root).run("log", *added, "--", "private")
    return bool(private or Committed(zine.events, base).lost_since(hashes))


def holds_a_zine(git: Git, commit: str) -> bool:
    return bool(git.paths("ls-tree", "-z", "--name-only", commit, "--", SETTINGS_FILE, "events"))


def push(git: Git, remote: str, branch: str) -> bool:
    """Whether there was anything to send."""
    try:
        try:
            return _push(git, remote)
        except GitFailed as failure:
            if not (_BEHIND.search(failure.said) and _take_in_first_files(git, remote, branch)):
                raise
            return _push(git, remote)
    except GitFailed as failure:
        raise Refusal(
            f"{failure}\nYour events are committed here, and nothing is lost.",
            f"{_what_next(failure)}, then publish again.",
        ) from None


def _push(git: Git, remote: str) -> bool:
    refs = git.run("push", "--porcelain", "--set-upstream", "--", remote, "HEAD")
    # That is git's flag for a branch that was up to date.
    return not re.search(r"(?m)^=\t", refs)


def _take_in_first_files(git: Git, remote: str, branch: str) -> bool:
    """GitHub can make a repository with a README or a licence. Such a history is merged in."""
    git.run("fetch", "--quiet", "--", remote)
    tip = remote_tip(git, remote, branch)
    if tip is None or holds_a_zine(git, tip):
        return False
    how = ("--quiet", "--ff", "--allow-unrelated-histories", "--strategy-option=ours")
    try:
        git.run("merge", *how, "-m", "Take in the first files", tip, config=git.identity())
    except GitFailed:
        git.ask("merge", "--abort")
        return False
    return True


def _what_next(failure: GitFailed) -> str:
    if _NO_WORKFLOW_SCOPE.search(failure.said):
        return (
            "GitHub takes a workflow file only from a token that has the `workflow` scope. Give "
            "your token that under Settings > Developer settings > Personal access tokens, or "
            "run `gh auth refresh --scopes workflow`"
        )
    if _BEHIND.search(failure.said):
        return "The remote has commits that this clone lacks. Run `turnpost repair`"
    return "Check the remote's address, your access to it and any git hook that spoke above"
