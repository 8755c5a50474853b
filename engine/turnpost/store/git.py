"""The few things that Turnpost asks of git. No shell is involved, so text stays text."""

import os
import subprocess
import sys
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from turnpost.core.errors import Refusal

PUSH_SECONDS = 300
_LINK = "120000"
_STAND_IN = {"user.name": "Turnpost GM", "user.email": "gm@turnpost.invalid"}


class GitFailed(Refusal):
    def __init__(self, command: str, said: str) -> None:
        super().__init__(f"`git {command}` failed:\n{said}")
        self.said = said


class Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *arguments: str, given: str = "", config: Sequence[str] = ()) -> str:
        # git and ssh ask for passwords on the terminal, and must not wait where there is none.
        quiet = {} if sys.stdin and sys.stdin.isatty() else {"GIT_TERMINAL_PROMPT": "0"}
        try:
            done = subprocess.run(
                ["git", *config, *arguments],
                cwd=self.folder,
                input=given.encode(errors="surrogateescape"),
                capture_output=True,
                timeout=PUSH_SECONDS,
                env={**os.environ, **quiet, "LC_ALL": "C"},
            )
        except FileNotFoundError:
            raise Refusal("git is not installed.", "Install it, and try again.") from None
        except subprocess.TimeoutExpired:
            raise GitFailed(arguments[0], f"no answer in {PUSH_SECONDS} seconds") from None
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").strip()
            if "dubious ownership" in said:
                # No GitFailed, or `ask` would take it for an answer such as "never committed".
                raise Refusal(
                    f"git will not work in this folder, as another user owns it:\n{said}",
                    "Make the folder your own or, if you trust its owner, run that command.",
                )
            raise GitFailed(arguments[0], said)
        return done.stdout.decode(errors="surrogateescape")

    def ask(self, *arguments: str) -> str | None:
        """The answer to a question, or None where git has none."""
        try:
            return self.run(*arguments).strip()
        except GitFailed:
            return None

    def has_unpublished(self, folder: str) -> bool:
        """Changes there that are not committed, or any commit that is not pushed."""
        uncommitted = self.ask("--no-optional-locks", "status", "--porcelain", "--", folder)
        return bool(uncommitted or self.ask("rev-list", "--max-count=1", "@{upstream}..HEAD"))

    def paths(self, *arguments: str) -> list[str]:
        return [path for path in (self.ask(*arguments) or "").split("\0") if path]

    def is_repository(self) -> bool:
        """Raises GitFailed for one that git cannot read."""
        try:
            self.run("rev-parse", "--git-dir")
        except GitFailed as failure:
            if "not a git repository" not in failure.said:
                raise
            return False
        return True

    def is_rebasing(self) -> bool:
        asked = ("rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply")
        return any((self.folder / path).exists() for path in self.run(*asked).splitlines())

    def remote(self) -> str | None:
        remotes = (self.ask("remote") or "").split()
        return "origin" if "origin" in remotes else next(iter(remotes), None)

    def commit_named(self, ref: str) -> str | None:
        return self.ask("rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def blobs(self, ids: Sequence[str], missing: bytes = b"") -> list[bytes]:
        asked = "".join(f"{each}\n" for each in ids)
        answers = BytesIO(
            self.run("cat-file", "--batch", given=asked).encode(errors="surrogateescape")
            if ids
            else b""
        )
        sizes = (answers.readline().split()[-1] for _ in ids)
        return [answers.read(int(size) + 1)[:-1] if size.isdigit() else missing for size in sizes]

    def export(self, commit: str, paths: Sequence[str], out: Path) -> None:
        """Write those files as the commit holds them, untouched by this computer's settings."""
        entries = [entry.split(None, 3) for entry in self.paths("ls-tree", "-rz", commit, *paths)]
        files = [(mode, blob, name) for mode, kind, blob, name in entries if kind == "blob"]
        for (mode, _, name), text in zip(files, self.blobs([f[1] for f in files]), strict=True):
            if mode == _LINK:
                raise Refusal(f"{name} is a link, and the builder follows none.", "Use a copy.")
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(text)

    def run_on(self, paths: Sequence[str], *arguments: str, config: Sequence[str] = ()) -> None:
        """For any number of paths, none of which is taken for a pattern."""
        given = "\0".join(f":(literal){path}" for path in paths)
        self.run(
            *arguments, "--pathspec-from-file=-", "--pathspec-file-nul", given=given, config=config
        )

    def commit(self, paths: Sequence[str], message: str) -> None:
        """Commit these paths alone, whatever else is staged. If that fails, none stays staged."""
        # Only their names go into the index, so that not even a kill leaves them staged.
        self.run_on(paths, "add", "--force", "--intent-to-add")
        try:
            self.run_on(paths, "commit", "--quiet", "-m", message, config=self.identity())
        except GitFailed:
            self.unstage(paths)
            raise

    def unstage(self, paths: Sequence[str]) -> None:
        self.run_on(paths, "reset", "--quiet")

    def identity(self) -> list[str]:
        """Settings that let a GM commit who has never told git their name."""
        missing = [key for key in _STAND_IN if not self.ask("config", key)]
        return [word for key in missing for word in ("-c", f"{key}={_STAND_IN[key]}")]

    def empty_commit(self) -> str:
        """One with no files and no parent, on no branch."""
        tree = self.run("mktree").strip()
        return self.run("commit-tree", tree, "-m", "Begin", config=self.identity()).strip()
