"""Finished work, kept on the GM's computer under a key made of all that it depends on.

It is outside the zine, and may be deleted at any time. Whatever is missing, damaged or out of date
is simply done again.
"""

import hashlib
import marshal
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_JUST_CHANGED_NS = 2 * 10**9
"""Some disks give a file's time only to two seconds."""
_DIGEST_BYTES = 32


class Snapshot(msgspec.Struct, frozen=True):
    """What tells whether a folder's files have changed."""

    taken: int
    digest: str

    @classmethod
    def of(cls, folder: Path) -> "Snapshot":
        return cls(taken := time.time_ns(), _digest_of(folder, taken))

    def still_holds(self, folder: Path) -> bool:
        return _digest_of(folder, self.taken) == self.digest


class Cache:
    def __init__(self, purpose: str, place: Path) -> None:
        """`place` is the folder that the work is about."""
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        top = Path(home or os.path.expanduser("~/.cache")) / "turnpost"
        self._folder = top / f"{purpose}-{digest(str(place.resolve()))[:16]}"

    def get(self, name: str, key: str, type: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            raw = (self._folder / name).read_bytes()
            if raw[:_DIGEST_BYTES] == _check(key, raw[_DIGEST_BYTES:]):
                return msgspec.msgpack.decode(raw[_DIGEST_BYTES:], type=type)
        return None

    def put(self, name: str, key: str, value: object) -> None:
        """A write that is cut short fails its check, so it need not be whole."""
        raw = msgspec.msgpack.encode(value)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._folder / name).write_bytes(_check(key, raw) + raw)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other process that is at the same work."""
        from filelock import FileLock

        with ExitStack() as held:
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(FileLock(self._folder / ".lock"))
            yield


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()


def stamps_in(folder: str | Path) -> list[tuple[str, int, int, int, int]]:
    """Each file's name, size, times and place on the disk. Writing a file changes them."""
    try:
        with os.scandir(folder) as entries:
            return sorted(map(_stamp, entries))
    except OSError:
        return []


def _stamp(entry: os.DirEntry[str]) -> tuple[str, int, int, int, int]:
    about = entry.stat(follow_symlinks=False)
    return entry.name, about.st_size, about.st_mtime_ns, about.st_ctime_ns, about.st_ino


def _digest_of(folder: Path, taken: int) -> str:
    stamps, recent = stamps_in(folder), taken - _JUST_CHANGED_NS
    # Version 2 gives equal bytes for equal values, and takes a name that is not UTF-8.
    found = hashlib.sha256(marshal.dumps(stamps, 2))
    for name, _, modified, changed, _ in stamps:
        # It could be written again with no change to its times.
        if modified > recent or changed > recent:
            with suppress(OSError):
                found.update((folder / name).read_bytes() if (folder / name).is_file() else b"")
    return found.hexdigest()


def _check(key: str, raw: bytes) -> bytes:
    return hashlib.sha256(f"{_program()}/{key}/".encode() + raw).digest()


@cache
def _program() -> str:
    """Changes with Turnpost's files, with Python, and whenever a library is installed."""
    package = Path(__file__).parent.parent
    folders = [parent for parent, _, _ in os.walk(package) if "__pycache__" not in parent]
    code = [
        [stamp for stamp in stamps_in(each) if stamp[0] != "__pycache__" and "." in stamp[0]]
        for each in sorted(folders)
    ]
    libraries = sorted(os.listdir(Path(msgspec.__file__).parent.parent))
    return digest(sys.version, code, [name for name in libraries if name.endswith("-info")])
