"""Publishing: commit the zine's own files and no others, check that commit, and push it."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from turnpost.audit.earlier import check_against, check_issues
from turnpost.audit.findings import way_out
from turnpost.audit.targets import Target
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import ZINE_LOG
from turnpost.core.text import listed
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.keys import Keys
from turnpost.gm.publish_checks import THEME, audit_folder, check_commit, refuse_failures
from turnpost.gm.remote import current_branch, last_pushed, push, reverted_logs, would_leak
from turnpost.gm.repair import UNFINISHED
from turnpost.gm.workflow import BRANCH, WORKFLOW
from turnpost.store import pictures
from turnpost.store.committed import Committed
from turnpost.store.files import write_whole
from turnpost.store.folder import EVENT_FILE, HEAD, INTENT
from turnpost.store.git import Git, GitFailed
from turnpost.store.zine import SETTINGS_FILE, Zine

_NEEDED = (SETTINGS_FILE, WORKFLOW, ".gitignore", ".gitattributes")
_OWN_FILE = re.compile(
    rf"events/[a-z0-9_-]+/(?:{HEAD}|{EVENT_FILE.pattern})|(?:events|public)/\.gitkeep"
    rf"|{THEME}/.+|{'|'.join(map(re.escape, _NEEDED))}"
)


@dataclass(frozen=True)
class Published:
    message: str | None
    """None if there was nothing new to commit."""
    remote: str | None
    warnings: list[str]
    pushed: bool = False
    """False if the remote had it all already, or there is none."""
    first_push: bool = False


def publish(
    zine: Zine,
    try_theme: Callable[[Zine], None] = lambda _: None,
    computer: Computer = THIS_COMPUTER,
) -> Published:
    """`try_theme` is given the commit as a zine, if it has templates of its own."""
    git = Git(zine.root)
    branch = _branch(zine, git)
    remote = git.remote()
    with zine.locked():
        base = last_pushed(git, remote, branch)
        heads, changed = _check_folder(zine, git, base, computer.keys)
        own = [path for path in changed if _OWN_FILE.fullmatch(path)]
        own += pictures.to_commit(zine, own)
        message = _message(own) if own else None
        with _taken_back_on_failure(git, own):
            if message:
                _commit(git, own, message)
            check_commit(zine, heads, try_theme)
        pushed = bool(remote and push(git, remote, branch))
    warnings = list(_warnings(git, branch, [path for path in changed if path not in own]))
    return Published(message, remote, warnings, pushed, first_push=pushed and base is None)


def _branch(zine: Zine, git: Git) -> str:
    if not git.is_repository():
        raise Refusal(f"{zine.root} is not a git repository.", f"Run `git init -b {BRANCH}` in it.")
    if any((zine.private / UNFINISHED).glob("*/*.json")):
        raise Refusal("A repair was cut short.", "Run `turnpost repair` again, and then publish.")
    if git.commit_named("MERGE_HEAD") or git.is_rebasing():
        raise Refusal(
            "git is in the middle of a merge or a rebase.", "Run `turnpost repair`, then publish."
        )
    return current_branch(git)


def _check_folder(
    zine: Zine, git: Git, base: str | None, keys: Keys
) -> tuple[dict[str, str], list[str]]:
    """The logs, with the key, and the commits that are not pushed.

    Returns each game's head, and the files that have changed.
    """
    if tracked := git.paths("ls-files", "-z", "--", "private"):
        raise Refusal(
            f"git tracks {tracked[0]}, and private/ must never be published.",
            "Run `git rm -r --cached private`, and then `turnpost repair`.",
        )
    for game in zine.logs():
        if (zine.events / game / INTENT).exists():
            zine.log(game).folder.clear_interrupted()
    # In a large zine, git takes as long to look for changes as the audit takes.
    with ThreadPoolExecutor(1) as meanwhile:
        looking = meanwhile.submit(_changed_files, git)
        found = [audit_folder(zine, game, keys) for game in zine.logs()]
    changed = looking.result()
    _refuse_a_copied_game(zine, changed)
    check_issues(found)
    if base and not any(findings.failures for findings in found):
        check_against(found, Target({}, zine.events, whole=True), base[:12])
    refuse_failures("The audit failed", found, way_out(found))
    if git.commit_named("HEAD"):
        _refuse_rewrites(zine, {path for path in changed if path.startswith("events/")})
        hashes = {each for findings in found for each in findings.hashes}
        for game, events in reverted_logs(zine, base).items() if base else ():
            if events[-1].hash not in hashes:
                raise Refusal(
                    f"{game} was published up to event {len(events)}, and a later commit took "
                    "events off again. Players may have read them.",
                    "Run `turnpost repair` to put them back. `turnpost void` cancels one.",
                )
        if would_leak(zine, base or git.empty_commit(), hashes):
            raise Refusal(
                "This clone's unpushed commits hold events that are not in its logs, or files of "
                "private/, and pushing could give their secrets away.",
                "Run `turnpost repair`, which takes those commits apart and loses nothing.",
            )
    return {findings.game: findings.head for findings in found}, changed


def _refuse_a_copied_game(zine: Zine, changed: list[str]) -> None:
    """Once it was published, a backup of a game's folder could never be deleted."""
    firsts = (re.fullmatch(r"events/([^/]+)/000001-game\.created\.json", path) for path in changed)
    if not (new := {found[1] for found in firsts if found}):
        return
    by_id: dict[str, list[str]] = {}
    for game in zine.games():
        if created := zine.log(game).created():
            by_id.setdefault(created.id, []).append(game)
    for games in by_id.values():
        if len(games) > 1 and new.intersection(games):
            raise Refusal(
                f"{listed(games)} are copies of one game, so nothing was published.",
                "Move the copy out of events/, and publish again.",
            )


def _refuse_rewrites(zine: Zine, changed: set[str]) -> None:
    for game in {path.split("/")[1] for path in changed if not path.endswith(HEAD)}:
        # Where the committed log is damaged, a change is its mending.
        with suppress(DamagedLog):
            for event in Committed(zine.events, "HEAD").log(game):
                if (path := f"events/{game}/{event.file}") in changed:
                    raise Refusal(
                        f"{path} was committed, and has been changed or deleted. Events are only "
                        "ever added.",
                        f"Put it back with `git restore --source HEAD {path}`; `turnpost void` "
                        "cancels an event.",
                    )


def _changed_files(git: Git) -> list[str]:
    """No ignore rule may keep an event or a setting out of the commit."""
    new = git.paths("ls-files", "-z", "--others", "--exclude-standard")
    ignored = git.paths("ls-files", "-z", "--others", "--", "events", *_NEEDED)
    edited = git.paths("diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD")
    staged = [] if git.commit_named("HEAD") else git.paths("ls-files", "-z")
    return sorted({*new, *filter(_OWN_FILE.fullmatch, ignored), *edited, *staged})


def _message(paths: list[str]) -> str:
    """Made of folder names alone, so that no secret and no user's text can reach it."""
    games = dict.fromkeys(path.split("/")[1] for path in paths if path.endswith(f"/{HEAD}"))
    turns = {path.split("/")[1] for path in paths if path.endswith("-turn.run.json")}
    news = [f"{game} (new report)" if game in turns else game for game in games if game != ZINE_LOG]
    if any(path.endswith("-issue.published.json") for path in paths):
        news.insert(0, "a new issue")
    return f"Publish {listed(news)}" if news else "Update the zine"


def _commit(git: Git, paths: list[str], message: str) -> None:
    try:
        git.commit(paths, message)
    except GitFailed as failure:
        raise Refusal(
            str(failure),
            "Nothing was committed or left staged. If that came from a git hook, mend the hook "
            "or turn it off for this zine. Then publish again.",
        ) from None


@contextmanager
def _taken_back_on_failure(git: Git, paths: list[str]) -> Iterator[None]:
    """So that `undo` still works. A hook may have reformatted events, so they are put back too."""
    before = git.commit_named("HEAD")
    files = [git.folder / path for path in paths if path.startswith("events/")]
    texts = {file: file.read_bytes() for file in files if file.is_file()}
    try:
        yield
    except Refusal:
        if git.commit_named("HEAD") != before:
            git.run("update-ref", *(("HEAD", before) if before else ("-d", "HEAD")))
            git.unstage(paths)
        for file, text in texts.items():
            if not file.is_file() or file.read_bytes() != text:
                write_whole(file, text)
        raise


def _warnings(git: Git, branch: str, left: list[str]) -> Iterator[str]:
    def some(paths: list[str]) -> str:
        return listed([*paths[:5], "more"] if len(paths) > 5 else paths)

    lost = [p for p in left if pictures.PATH.fullmatch(p) and not (git.folder / p).exists()]
    if lost:
        yield f"Pictures are missing here: {some(lost)}. `git restore pictures` brings them back."
    if left := [path for path in left if path not in lost]:
        yield f"Not committed, as they are not the zine's own files: {some(left)}."
    ignored = git.paths("ls-files", "-z", "--others", "--", THEME)
    if ignored := [p for p in ignored if "/." not in p and not p.endswith(("~", "Thumbs.db"))]:
        yield f"git ignores {some(ignored)}. The site lacks that until you `git add --force` it."
    if branch != BRANCH:
        yield f"The workflow deploys the branch {BRANCH}, and this is {branch}."
