"""Making a zine, and its keys."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnpost.core.errors import Refusal
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.workflow import (
    BRANCH,
    WORKFLOW,
    git_files,
    workflow_text,
)
from turnpost.store.files import write_whole
from turnpost.store.git import Git
from turnpost.store.zine import LOCK_FILE, SETTINGS_FILE, Zine
from turnpost.store.zine_toml import ZineSettings


@contextmanager
def new_zine(
    folder: Path,
    title: str,
    email: str = "",
    timezone: str = "UTC",
    url: str = "",
    source: str | None = None,
    computer: Computer = THIS_COMPUTER,
) -> Iterator[Zine]:
    """Make a zine with its key and its first commit. If anything fails, it is all removed."""
    from turnpost.gm.source import given_source, installed_source

    given = computer.keys.from_environment()
    key = given or computer.new_key()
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
                computer.keys.store(key)
            # This file makes the folder a zine, so it comes last.
            write_whole(folder / SETTINGS_FILE, settings.as_toml().encode())
            git.commit([*files, SETTINGS_FILE], "Start the zine")
        yield zine


def change_key(zine: Zine, computer: Computer = THIS_COMPUTER) -> str:
    """A new key for the games to come. Each earlier game still names its own."""
    key = computer.new_key()
    with zine.locked():
        old = zine.settings.key_fingerprint
        path = zine.root / SETTINGS_FILE
        computer.keys.store(key)
        write_whole(path, path.read_bytes().replace(old.encode(), key.fingerprint.encode()))
    return key.fingerprint


def _check_free(folder: Path, files: dict[str, str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file.", "Name a new or empty folder.")
    if (folder / SETTINGS_FILE).exists():
        raise Refusal(f"{folder} is a zine already.", "Begin a game in it with `turnpost new`.")
    # A fresh clone may hold a README and a licence, but anything else is someone's work.
    harmless = (".git", ".ds_store", "readme", "license", "licence")
    needed = {"private", *(name.split("/")[0] for name in files)}
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if path.name in needed:
            free = _is_from_an_earlier_try(folder, path, files)
        else:
            free = path.name.lower().startswith(harmless) or path.suffix == ".draft"
        if not free:
            raise Refusal(f"{folder} holds {path.name} already.", "Name a new or empty folder.")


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
