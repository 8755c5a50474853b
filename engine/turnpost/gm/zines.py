"""Making a zine, and what is left to do before its site is live."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from turnpost.core.errors import Refusal
from turnpost.gm import keys
from turnpost.gm.workflow import (
    BRANCH,
    EDITION,
    NO_SOURCE,
    WORKFLOW,
    git_files,
    workflow_in,
    workflow_text,
)
from turnpost.store.files import write_private, write_whole
from turnpost.store.git import Git
from turnpost.store.settings import ZineSettings
from turnpost.store.zine import LOCK_FILE, SETTINGS_FILE, Zine

_ON_THIS_COMPUTER = re.compile(r"(git\+)?file:|[\w+]+://(localhost|127\.)|[/~]|\.\.|\w:[/\\]")
_IF_IT_FAILED = (
    "The site has not answered yet, and a deploy takes a minute or two. If it failed, run it "
    "again on GitHub: Actions > Pages > Run workflow."
)
_ANSWERED = "site-answered.txt"
"""Under `private/`. It holds the url at which the site was found."""


@contextmanager
def new_zine(
    folder: Path,
    title: str,
    email: str = "",
    timezone: str = "UTC",
    url: str = "",
    source: str | None = None,
) -> Iterator[Zine]:
    """Make a zine with its key and its first commit. If anything fails, it is all removed."""
    from turnpost.gm.source import given_source, installed_source

    given = keys.key_from_environment()
    key = given or keys.fresh_key()
    settings = ZineSettings(title, key.fingerprint, url, email, timezone).checked()
    files = {
        **git_files(),
        WORKFLOW: workflow_text(
            (installed_source() or "") if source is None else given_source(source)
        ),
        "events/.gitkeep": "",
        "public/.gitkeep": "",
    }
    _check_free(folder, files)
    with _undone_on_failure(folder):
        for name, text in files.items():
            write_whole(folder / name, text.encode())
        zine = Zine(folder.resolve())
        with zine.locked():
            git = Git(folder)
            if not (folder / ".git").exists():
                git.run("init", "--quiet")
            if git.ask("rev-parse", "--verify", "HEAD") is None:
                git.run("symbolic-ref", "HEAD", f"refs/heads/{BRANCH}")
            if not given:
                keys.store_key(key)
            # This file makes the folder a zine, so it comes last.
            write_whole(folder / SETTINGS_FILE, settings.as_toml().encode())
            git.commit([*files, SETTINGS_FILE], "Start the zine")
        yield zine


def change_key(zine: Zine) -> str:
    """A new key for the games to come. Each earlier game still names its own."""
    key = keys.fresh_key()
    with zine.locked():
        old = zine.settings.key_fingerprint
        path = zine.root / SETTINGS_FILE
        keys.store_key(key)
        write_whole(path, path.read_bytes().replace(old.encode(), key.fingerprint.encode()))
    return key.fingerprint


def steps_left(zine: Zine, may_ask: bool = True) -> list[str]:
    """`may_ask` allows a request to the site, to see whether it is live."""
    git, steps = Git(zine.root), []
    fingerprint = zine.settings.key_fingerprint
    if keys.find_key(fingerprint) and not keys.is_backed_up(fingerprint):
        steps.append(
            "Back up the key, as no game can go on without it: turnpost backup FILE, "
            "with a FILE outside the zine."
        )
    if workflow := workflow_in(zine.root):
        if workflow.source == "":
            steps.append(NO_SOURCE)
        elif workflow.source and _ON_THIS_COMPUTER.match(workflow.source):
            steps.append(f"GitHub cannot reach {workflow.source}. {NO_SOURCE}")
        elif workflow.source and workflow.about.edition < EDITION:
            steps.append("The workflow is an older Turnpost's, and may fail: turnpost upgrade")
    if git.remote() is None:
        steps.append("Make a public repository on GitHub, then: git remote add origin URL")
    pushed = bool(git.ask("for-each-ref", "--count=1", "refs/remotes"))
    if not (pushed and _site_has_answered(zine, may_ask)):
        then = "" if zine.settings.url else f" Put the site's address in {SETTINGS_FILE}, as url."
        steps.append(f'Switch Pages on: in Settings > Pages, set Source to "GitHub Actions".{then}')
        steps.append(_IF_IT_FAILED if pushed else "Send it all to GitHub: turnpost publish")
    return steps


def _site_has_answered(zine: Zine, may_ask: bool) -> bool:
    """Once it has, it is not asked again."""
    url, kept = zine.settings.url, zine.private / _ANSWERED
    if url and kept.exists() and kept.read_bytes() == url.encode():
        return True
    if not (url and may_ask):
        return False
    from turnpost.store.published import is_live

    if live := is_live(url):
        with suppress(OSError):
            write_private(kept, url.encode())
    return live


def _check_free(folder: Path, files: dict[str, str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file. Name a new or empty folder.")
    if (folder / SETTINGS_FILE).exists():
        raise Refusal(f"{folder} is a zine already. Begin a game in it with `turnpost new`.")
    # A fresh clone may hold a README and a licence, but anything else is someone's work.
    harmless = (".git", ".ds_store", "readme", "license", "licence")
    needed = {"private", *(name.split("/")[0] for name in files)}
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if path.name in needed:
            free = _is_from_an_earlier_try(folder, path, files)
        else:
            free = path.name.lower().startswith(harmless) or path.suffix == ".draft"
        if not free:
            raise Refusal(f"{folder} holds {path.name} already. Name a new or empty folder.")


def _is_from_an_earlier_try(folder: Path, path: Path, files: dict[str, str]) -> bool:
    if path.is_dir():
        return all(_is_from_an_earlier_try(folder, each, files) for each in path.iterdir())
    ours = files.get(path.relative_to(folder).as_posix())
    if ours is None:
        return path.name == LOCK_FILE or path.suffix == ".draft"
    return path.read_bytes() == ours.encode()


@contextmanager
def _undone_on_failure(folder: Path) -> Iterator[None]:
    before = set(folder.iterdir()) if folder.exists() else None
    try:
        yield
    except BaseException:
        made = [folder] if before is None else set(folder.iterdir()) - before
        for path in made:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            elif path.exists():
                path.unlink()
        raise
