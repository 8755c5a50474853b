"""Making this clone follow on from what is published, with its own events put after that.

This clone's unpushed commits are taken apart and not merged. A merge would publish them, with
whatever secrets a turn in them had opened.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import Event
from turnpost.core.history import replay
from turnpost.games import find_rules
from turnpost.gm import pushing
from turnpost.gm.carrying import Carried, carry_over
from turnpost.gm.desk import Desk, now
from turnpost.gm.keys import load_key
from turnpost.gm.mail.settling import hold_again
from turnpost.gm.workflow import BRANCH
from turnpost.store.codec import log_ending_at, read_file
from turnpost.store.committed import Committed
from turnpost.store.files import write_private, write_whole
from turnpost.store.folder import EVENT_FILE, HEAD
from turnpost.store.git import Git
from turnpost.store.zine import GAME_NAME, SETTINGS_FILE, Zine

UNFINISHED = "repairing"
"""Under `private/`. The unpublished events wait there, so that a repair can be cut short."""

File = tuple[str, bytes]


@dataclass(frozen=True)
class _Mend:
    desk: Desk
    log: list[Event]
    """What the game's folder is put back to, before the rest is carried over."""
    unpublished: list[Event]
    carried: Carried
    not_events: list[File]
    """Files in the folder that no Turnpost wrote there."""


def repair(zine: Zine) -> list[str]:
    git = Git(zine.root)
    with zine.locked():
        load_key(zine.settings.key_fingerprint)
        tip = _published_commit(git)
        published = tip or git.empty_commit()
        base = git.ask("merge-base", "HEAD", published)
        if base is None and pushing.holds_a_zine(git, published):
            _refuse_another_zine(zine, git, published)
        theirs = Committed(zine.events, published)
        games = sorted({*zine.games(), *filter(GAME_NAME.fullmatch, theirs.heads())})
        logs = {game: _log_to_keep(zine, theirs, game) for game in games}
        hashes = {event.hash for log in logs.values() for event in log}
        lost = theirs.lost_since(hashes)
        placed = {event.id for log in logs.values() for event in log}
        plans = (_plan(zine, log, lost, placed) for log in logs.values())
        mends = list(filter(None, plans))
        behind = tip is not None and base != tip
        detached = not git.ask("branch", "--show-current")
        if not (mends or behind or detached or pushing.would_leak(zine, published, hashes)):
            if tip is None and git.remote() is None:
                raise Refusal("This zine has no remote, and its logs are whole: nothing is amiss.")
            return ["There is nothing to repair: this clone has all that is published."]
        aside = zine.private / "set-aside" / f"{now():%Y-%m-%d-%H%M%S}"
        told = [line for mend in mends for line in _keep_safe(zine, mend, aside)]
        for game, name, text in (file for file in lost if file[0] not in logs):
            write_private(aside / game / name, text)
            told.append(f"SET ASIDE {game}/{name}, as this zine no longer has that game.")
        told += _take_published(zine, git, base or git.empty_commit(), published, mends, aside)
        for mend in mends:
            mend.desk.save()
        shutil.rmtree(zine.private / UNFINISHED, ignore_errors=True)
    if aside.exists():
        told.append(
            f"What was set aside is in {aside.relative_to(zine.root).as_posix()}. Orders and notes "
            "are there as text too, for `turnpost orders` and `turnpost note`."
        )
    return [*told, "This clone now follows on from what is published. Next: turnpost publish"]


def _published_commit(git: Git) -> str | None:
    """None if nothing has been pushed yet."""
    if not git.is_repository():
        raise Refusal("This zine is not a git repository.", f"Run `git init -b {BRANCH}` in it.")
    remote, merging = git.remote(), git.commit_named("MERGE_HEAD")
    if git.is_rebasing():
        git.run("rebase", "--abort")
    # A merge in progress has fetched already, and can be mended with no network.
    if remote:
        (git.ask if merging else git.run)("fetch", "--quiet", "--", remote)
    branch = git.ask("branch", "--show-current")
    newest = pushing.remote_tip(git, remote, branch or BRANCH)
    if merging and (not newest or git.ask("merge-base", merging, newest) != merging):
        return merging
    if not branch:
        return _newest_of_main(git, newest)
    return newest


def _newest_of_main(git: Git, pushed: str | None) -> str | None:
    """For a detached HEAD. Unpushed commits of the branch are built on, and never dropped."""
    ours = git.commit_named(BRANCH)
    if ours and pushed and git.ask("merge-base", ours, pushed) == ours:
        return pushed
    return ours or pushed


def _refuse_another_zine(zine: Zine, git: Git, published: str) -> None:
    settings = git.ask("show", f"{published}:./{SETTINGS_FILE}") or ""
    if zine.settings.key_fingerprint not in settings:
        raise Refusal("The remote holds another zine's history.", "Check `git remote -v`.")


def _log_to_keep(zine: Zine, theirs: Committed, game: str) -> list[Event]:
    """This clone's log, if it is whole and has all the published events. Otherwise theirs."""
    log: list[Event] = []
    with suppress(DamagedLog):
        log = log_ending_at(game, zine.log(game).folder.head(), _files_in(zine.events / game))
    if game not in theirs.heads():
        # With nothing to fall back on, reading it names the damage.
        return log or zine.log(game).read()
    if theirs.heads()[game] in [(event.number, event.hash) for event in log]:
        return log
    try:
        return theirs.log(game)
    except DamagedLog as damage:
        raise Refusal(
            f"The published log of {game} is damaged ({damage.file}: {damage.cause}).",
            "Mend it in the clone that pushed it, and then repair this one.",
        ) from None


def _plan(
    zine: Zine, log: list[Event], lost: list[tuple[str, str, bytes]], placed: set[str]
) -> _Mend | None:
    """Stage what can be carried over. Nothing is written yet."""
    game, kept = log[0].game, {event.file: event.text for event in log}
    in_folder = _files_in(zine.events / game)
    elsewhere = _files_in(zine.private / UNFINISHED / game)
    elsewhere += [(name, text) for folder, name, text in lost if folder == game]
    with suppress(DamagedLog):
        if not elsewhere and zine.log(game).read() == log:
            return None
    desk = Desk(zine, game, replay(log, find_rules))
    found: dict[str, Event] = {}
    for name, text in (*elsewhere, *in_folder):
        if kept.get(name) != text and (event := _event_in(desk, name, text)):
            found.setdefault(event.id, event)
    ours = sorted((e for e in found.values() if e.id not in placed), key=lambda e: e.number)
    if any(event.number == 1 and (event.file, event.text) in in_folder for event in ours):
        raise Refusal(
            f"Each clone began its own game called {game}.",
            f"Run `git merge --abort` if you are merging, give the folder events/{game} another "
            "name, and repair again.",
        )
    events = {event.file for event in found.values()}
    not_events = [(name, text) for name, text in in_folder if name not in kept.keys() | events]
    return _Mend(desk, log, ours, carry_over(desk, ours), not_events)


def _event_in(desk: Desk, name: str, text: bytes) -> Event | None:
    """None for a file with a conflict in it, each side of which is in a commit, or a fake."""
    try:
        event = read_file(desk.game, name, text)
        desk.history.read(event)
        for part in event.sealed:
            desk.key.open_part(event, part)
    except DamagedLog:
        return None
    return event


def _files_in(folder: Path) -> list[File]:
    files = (path for path in sorted(folder.glob("*.json")) if EVENT_FILE.fullmatch(path.name))
    return [(path.name, path.read_bytes().replace(b"\r\n", b"\n")) for path in files]


def _keep_safe(zine: Zine, mend: _Mend, aside: Path) -> list[str]:
    game, carried = mend.desk.game, mend.carried
    for event in mend.unpublished:
        write_private(zine.private / UNFINISHED / game / event.file, event.text)
    for event in carried.set_aside:
        write_private(aside / game / event.file, event.text)
    for name, text in carried.texts.items():
        write_private(aside / game / name, text.encode())
    told = list(carried.told)
    for name, content in mend.not_events:
        write_private(aside / game / name, content)
        told.append(f"SET ASIDE {name}, which is no event of this game.")
    hold_again(mend.desk, carried.set_aside, "repair")
    return [f"{game}:", *(f"  {line}" for line in told)] if told else []


def _take_published(
    zine: Zine, git: Git, base: str, published: str, mends: list[_Mend], aside: Path
) -> list[str]:
    def differing(*commits: str) -> set[str]:
        paths = git.paths("diff", "-z", "--name-only", "--no-renames", "--relative", *commits)
        return {path for path in paths if not path.startswith("events/")}

    taken, told = differing(base, published) & differing(published), []
    if not pushing.holds_a_zine(git, published):
        # A new repository's own .gitignore would not keep private/ out.
        taken = {path for path in taken if not (zine.root / path).exists()}
    for path in sorted(taken & {*differing(base), *git.paths("ls-files", "-z", "--others")}):
        if (zine.root / path).is_file():
            write_private(aside / path, (zine.root / path).read_bytes())
            told.append(f"SET ASIDE this clone's {path}, as both clones changed it.")
    for mend in mends:
        _put_back(zine.events / mend.desk.game, mend.log)
    if taken:
        git.run_on(sorted(taken), "restore", "--source", published, "--staged", "--worktree")
    git.run("reset", "--quiet", "--mixed", published)
    if not git.ask("branch", "--show-current"):
        git.run("switch", "--quiet", "--force-create", BRANCH)
    return told


def _put_back(folder: Path, log: list[Event]) -> None:
    there, wanted = dict(_files_in(folder)), {event.file: event.text for event in log}
    for name in there.keys() - wanted.keys():
        (folder / name).unlink()
    for name, text in wanted.items():
        if there.get(name) != text:
            write_whole(folder / name, text)
    write_whole(folder / HEAD, f"{log[-1].number} {log[-1].hash}\n".encode())
