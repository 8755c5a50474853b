"""Putting a site into a folder. It deletes only what an earlier build wrote."""

import os
import re
import shutil
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from turnpost.core.errors import Refusal
from turnpost.store.files import write_whole

MANIFEST = ".turnpost-site"
_STAGING = ".turnpost-staging"
_HARMLESS = {MANIFEST, _STAGING, ".gitkeep", ".DS_Store", "Thumbs.db", "CNAME", ".nojekyll"}
_LEADS_OUT = re.compile(r"[\\:\0]|/\.{0,2}/")


Sizes = dict[str, int]


def write_site(out: Path, gather: Callable[[Path], Sizes], in_place: Container[str] = ()) -> Sizes:
    """`gather` writes the files into a folder to one side. They are then moved in.

    It only lists those of the folders `in_place`, which are as they should be.
    """
    existed = out.exists()
    earlier = _written_earlier(out)
    staging = out / _STAGING
    _refuse_link(staging)
    try:
        shutil.rmtree(staging, ignore_errors=True)
        for draft in out.glob(f".{MANIFEST}.*.draft"):
            draft.unlink()
        sizes = gather(staging / "new")
        _check_paths(out, sizes.keys() | earlier, earlier)
        # Listed before they are moved, so that after a crash they are still known to be ours.
        if not earlier.issuperset(sizes):
            _write_manifest(out, earlier | sizes.keys())
        _move_in(staging, out, [name for name in sizes if name.partition("/")[0] not in in_place])
        if stale := earlier - sizes.keys():
            _remove(out, stale)
            _write_manifest(out, set(sizes))
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if not existed:
            with suppress(OSError):
                out.rmdir()
    return sizes


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> Sizes:
    sizes: Sizes = {}
    folders: set[str] = set()
    for name, content in files:
        if name in sizes:
            raise Refusal(f"Two parts of the site would both be {name}.", "Rename one of them.")
        sizes[name] = len(content)
        if (parent := name.rpartition("/")[0]) not in folders:
            (folder / parent).mkdir(parents=True, exist_ok=True)
            folders.add(parent)
        with open(os.path.join(folder, name), "xb") as file:
            file.write(content)
    return sizes


def _move_in(staging: Path, out: Path, names: Iterable[str]) -> None:
    """No page is ever missing, and after an error all that was moved is put back."""
    moves = dict.fromkeys(_topmost_missing(out, names))
    moved = []
    try:
        for number, name in enumerate(moves):
            kept = staging / str(number) if os.path.lexists(out / name) else None
            if kept:
                _keep(out / name, kept)
            os.replace(staging / "new" / name, out / name)
            moved.append((name, kept))
    except BaseException:
        for name, kept in moved:
            if kept:
                os.replace(kept, out / name)
            else:
                os.replace(out / name, staging / "new" / name)
        raise


def _topmost_missing(out: Path, names: Iterable[str]) -> Iterator[str]:
    """A folder that is new is moved whole."""
    exists = cache(lambda folder: (out / folder).is_dir())
    for name in names:
        folders = accumulate(name.split("/")[:-1], "{}/{}".format)
        yield next((folder for folder in folders if not exists(folder)), name)


def _keep(path: Path, copy: Path) -> None:
    try:
        os.link(path, copy)
    except OSError:  # Not every disk has links.
        shutil.copyfile(path, copy, follow_symlinks=False)


def _written_earlier(out: Path) -> set[str]:
    _refuse_link(out)
    if not out.exists():
        return set()
    if not out.is_dir():
        raise Refusal(f"{out} is a file.", "Give --out a new or empty folder.")
    if (out / MANIFEST).is_file():
        names = (out / MANIFEST).read_text("utf-8", errors="replace").splitlines()
        return {name for name in names if _stays_inside(name)}
    if theirs := sorted(
        n for n in os.listdir(out) if n not in _HARMLESS and not n.endswith(".draft")
    ):
        raise Refusal(
            f"{out} holds files that Turnpost did not write, such as {theirs[0]}.",
            "Move them, or give --out a new or empty folder.",
        )
    return set()


def _stays_inside(name: str) -> bool:
    return _LEADS_OUT.search(f"/{name}/") is None


def _check_paths(out: Path, names: set[str], ours: set[str]) -> None:
    folders = {name.rpartition("/")[0] for name in names}
    for folder in {each for f in map(PurePosixPath, folders) for each in (f, *f.parents)}:
        _refuse_link(out / folder)
    there = {folder for folder in folders if (out / folder).exists()}
    for name in names - ours:
        if name.rpartition("/")[0] in there and os.path.lexists(out / name):
            raise Refusal(
                f"{out / name} is not a file that Turnpost wrote.", "Move it out of the way."
            )


def _refuse_link(path: Path) -> None:
    if path.is_symlink():
        raise Refusal(f"{path} is a link, and the builder follows none.", "Use a real folder.")


def _write_manifest(out: Path, names: set[str]) -> None:
    write_whole(out / MANIFEST, "".join(f"{name}\n" for name in sorted(names)).encode())


def _remove(out: Path, names: set[str]) -> None:
    for name in names:
        (out / name).unlink(missing_ok=True)
        for folder in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):
                (out / folder).rmdir()
