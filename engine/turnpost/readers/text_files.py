"""Text files as people save them, in any usual encoding."""

import codecs
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Settings
from turnpost.core.settings import Setting, read_settings

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Left in text that was copied from a terminal.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
# What text in some other code page looks like when it is read as Windows-1252.
_GARBLED = re.compile(
    r"[^\x00-\x7f\xa0‘’“”–—…]{4}|[a-z][À-ÞŠŽŸŒ]|[^\W\d_][ƒ†‡ˆ‰‹›˜‚„¡¢£¤¥¦§¨¬¯±³¶¸¹¼½¾¿][^\W\d_]"
)
# These bytes are the commonest accents of an old Mac, and are rare in Windows-1252.
_PERHAPS_MAC = re.compile("[šžŠŽŸ]")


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


def read_stream(stream: BinaryIO, limit: int, name: str) -> bytes:
    raw = stream.read(limit + 1)
    limits.check_size(len(raw), limit, name)
    return raw


def decoded(raw: bytes, name: str) -> str:
    """The text, with LF for every line ending. Where the encoding is in doubt, a refusal."""
    if raw.startswith(_DOCUMENTS):
        raise Refusal(f"{name} is a document or an archive.", "Save it as plain text.")
    try:
        text = _unicode(raw)
    except UnicodeDecodeError:
        raise Refusal(f"{name} is cut short or damaged.", "Save it again as UTF-8.") from None
    if text is None:
        text = _windows(raw, name)
    if "\0" in (text := text.rstrip("\0\x1a")):
        raise Refusal(f"{name} is not a text file.", "Save it as plain text, in UTF-8.")
    return re.sub("\r+\n|\r", "\n", _COLOUR_CODE.sub("", text)).lstrip("\ufeff")


def _unicode(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    even, odd = raw[:400:2].count(0), raw[1:400:2].count(0)
    if max(even, odd) > len(raw[:400]) // 4 > min(even, odd):
        return raw.decode("utf-16-le" if odd > even else "utf-16-be")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return None


def _windows(raw: bytes, name: str) -> str:
    # Line by line, as a file that was pasted together may be partly UTF-8.
    lines = []
    from_windows = b"\r\n" in raw or re.search(b"[\xe0-\xff]", raw)
    for number, line in enumerate(raw.splitlines(keepends=True), start=1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            text = line.decode("cp1252", errors="replace")
            if (
                "\ufffd" in text
                or _GARBLED.search(text)
                or (_PERHAPS_MAC.search(text) and not from_windows)
            ):
                raise Refusal(
                    f"{name}, line {number}: the encoding is not UTF-8, and may not be "
                    "Windows-1252 either.",
                    "Save the file again as UTF-8.",
                ) from None
            lines.append(text)
    return "".join(lines)


def typed_settings(declared: Sequence[Setting], typed: Mapping[str, str], what: str) -> Settings:
    """The GM's `--set` pairs, some of which name files."""

    def text_of(name: str) -> str:
        return decoded(read_file(Path(name).expanduser(), limits.SETTING_FILE_BYTES), name)

    return read_settings(declared, typed, what, text_of)
