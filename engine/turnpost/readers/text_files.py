"""Text files as people save them, in any usual encoding."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Settings
from turnpost.core.settings import Setting, read_settings
from turnpost.store.decoding import text_in

# Left in text that was copied from a terminal.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


class File(NamedTuple):
    raw: bytes
    name: str
    """For messages."""


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, limit, str(path))
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.", "Check its name and folder.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.", "Name a file.") from None


def as_file(given: str | Path | File) -> File:
    if isinstance(given, File):
        return given
    return File(read_file(Path(given), limits.MAILBOX_BYTES), str(given))


def read_stream(stream: BinaryIO, limit: int, name: str) -> bytes:
    raw = stream.read(limit + 1)
    limits.check_size(len(raw), limit, name)
    return raw


def decoded(raw: bytes, name: str) -> str:
    if raw.startswith(_DOCUMENTS):
        raise Refusal(f"{name} is a document or an archive.", "Save it as plain text.")
    text = text_in(raw, name).rstrip("\0\x1a")
    if text.count("\0") > 1:
        raise Refusal(
            f"{name} is not text, or is UTF-16 that is cut short or has no byte-order mark.",
            "Save it as plain text, in UTF-8.",
        )
    return _COLOUR_CODE.sub("", text)


def typed_settings(declared: Sequence[Setting], typed: Mapping[str, str], what: str) -> Settings:
    """The GM's `--set` pairs, some of which name files."""

    def text_of(name: str) -> str:
        return decoded(read_file(Path(name).expanduser(), limits.SETTING_FILE_BYTES), name)

    return read_settings(declared, typed, what, text_of)
