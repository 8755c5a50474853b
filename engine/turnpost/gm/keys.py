"""The zine key, which lives outside the repository. Only this layer loads one."""

import os
from pathlib import Path

import click

from turnpost.core.errors import Refusal
from turnpost.core.events import GameCreated
from turnpost.store.files import write_private
from turnpost.store.seals import ZineKey, read_key

KEY_VARIABLE = "TURNPOST_KEY"


class NoKey(Refusal):
    """The key is missing, or another was given."""


class Keys:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, they are in the user's settings folder, or in TURNPOST_KEY."""
        self._folder = folder

    def file(self, fingerprint: str) -> Path:
        # A log from elsewhere could hold a path where its fingerprint should be.
        name = "".join(filter(str.isalnum, fingerprint))[:16]
        return (self._folder or Path(click.get_app_dir("turnpost")) / "keys") / f"{name}.key"

    def from_environment(self) -> ZineKey | None:
        text = "" if self._folder else os.environ.get(KEY_VARIABLE, "").strip()
        return ZineKey(read_key(text, KEY_VARIABLE)) if text else None

    def store(self, key: ZineKey) -> None:
        write_private(self.file(key.fingerprint), f"{key.secret.hex()}\n".encode())

    def load(self, fingerprint: str) -> ZineKey:
        path, key = self.file(fingerprint), self.from_environment()
        source, way_out = KEY_VARIABLE, "Unset it, or set it to the right key."
        if key is None:
            source, way_out = str(path), "Run `turnpost restore FILE` with your backup."
            try:
                key = ZineKey(read_key(path.read_text("utf-8-sig", errors="replace"), source))
            except (FileNotFoundError, NotADirectoryError):
                raise NoKey(
                    f"The key {fingerprint} is not on this computer.",
                    f"Run `turnpost restore FILE` with your backup, or put the key in "
                    f"{KEY_VARIABLE}. If it is lost for good, `turnpost finish GAME --abandon "
                    "--why TEXT` ends a game, and `turnpost key --new` makes a key for new ones.",
                ) from None
        if key.fingerprint != fingerprint:
            cause = f"{source} holds the wrong key: {key.fingerprint}, not {fingerprint}."
            raise NoKey(cause, way_out)
        return key

    def find(self, fingerprint: str) -> ZineKey | None:
        try:
            return self.load(fingerprint)
        except NoKey:
            return None

    def find_game_key(self, created: GameCreated) -> bytes | None:
        key = self.find(created.key_fingerprint)
        return key.game_key(created.id).secret if key else None

    def mark_backed_up(self, fingerprint: str) -> None:
        write_private(self.file(fingerprint).with_suffix(".backed-up"), b"")

    def is_backed_up(self, fingerprint: str) -> bool:
        return self.file(fingerprint).with_suffix(".backed-up").exists()
