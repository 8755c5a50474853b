"""A backup: the keys and `private/` in one zip file. With a clone, it is the whole zine."""

import io
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath

import msgspec

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import listed
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.people import erase_mail
from turnpost.store.files import write_private
from turnpost.store.folder import EVENT_FILE
from turnpost.store.git import Git
from turnpost.store.reader_list import FILE, FIRST_FILE, ReaderList
from turnpost.store.saved_mail import SavedMail
from turnpost.store.seals import ZineKey, read_key
from turnpost.store.zine import LOCK_FILE, Zine

_MARK = b"Turnpost backup 1"
_MAIL = "private/mail/"
_HEADS = "private/.last-events.json"
_READERS = (f"private/{FILE}", f"private/{FIRST_FILE}")
_UNPACKED_LIMIT = 4096 * limits.MIB


def back_up(zine: Zine, path: Path, computer: Computer = THIS_COMPUTER) -> int:
    """Returns how many files of `private/` went in."""
    current = computer.keys.load(zine.settings.key_fingerprint)
    _check_destination(zine, path)
    found = {
        current,
        *filter(None, map(computer.keys.find, _fingerprints(zine) - {current.fingerprint})),
    }
    packed = io.BytesIO()
    with (
        zine.locked(),
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.comment = _MARK
        for key in found:
            archive.writestr(f"keys/{key.fingerprint}.key", key.secret.hex() + "\n")
        files = [
            file
            for file in sorted(zine.private.rglob("*"))
            if file.is_file() and file.name != LOCK_FILE and file != path.resolve()
        ]
        heads = _last_events(zine)
        archive.writestr(_HEADS, msgspec.json.encode(heads))
        for file in files:
            archive.write(file, file.relative_to(zine.root).as_posix())
    write_private(path, packed.getvalue())
    computer.keys.mark_backed_up(current.fingerprint)
    return len(files)


def restore(zine: Zine, path: Path, computer: Computer = THIS_COMPUTER) -> list[str]:
    """What both sides know of readers and mail is merged, and no other file is overwritten.

    Returns a line for each file that had to go beside another.
    """
    found, files = _unpacked(path)
    if _fingerprints(zine).isdisjoint(key.fingerprint for key in found):
        raise Refusal(
            f"{path} is a backup of another zine: it lacks the key "
            f"{zine.settings.key_fingerprint}.",
            "Find this zine's backup.",
        )
    beside = []
    with zine.locked():
        for key in found:
            computer.keys.store(key)
            computer.keys.mark_backed_up(key.fingerprint)
        saved = SavedMail(zine)
        stems = (PurePosixPath(name).stem for name in files if name.endswith(".eml"))
        erased = set(filter(saved.is_known, stems)) - set(saved.ids())
        for name, (content, written) in files.items():
            target = zine.root / name
            if name == _HEADS:
                beside += _if_the_log_is_behind(zine, content)
                continue
            if name in _READERS:
                _merge_readers(zine, name, content, written)
                continue
            # A mail that was erased on this side stays so.
            if target.suffix == ".eml" and target.stem in erased:
                continue
            if target.exists() and target.read_bytes() != content:
                if name.startswith(_MAIL) and saved.merge(name.removeprefix(_MAIL), content):
                    continue
                target = target.with_name(f"{target.name}.from-backup")
                beside.append(f"{name} differs and was kept. The backup's copy is {target.name}.")
            write_private(target, content)
    return beside


def _merge_readers(zine: Zine, name: str, content: bytes, written: datetime) -> None:
    people = ReaderList(zine)
    if name.endswith(FIRST_FILE):
        people.merge_first_file(content, written)
    elif forgotten := people.merge(content):
        erase_mail(SavedMail(zine), forgotten - people.everyone())
    people.save()


def _last_events(zine: Zine) -> dict[str, int]:
    """A damaged log must not stand in the way of a backup."""
    found = {}
    for game in zine.games():
        with suppress(Refusal):
            found[game] = zine.log(game).folder.head().number
    return found


def _if_the_log_is_behind(zine: Zine, content: bytes) -> list[str]:
    """The backup knows its mail as fetched, so orders in events that are missing would be lost."""
    heads = msgspec.json.decode(content, type=dict[str, int])
    here = _last_events(zine)
    behind = [game for game, number in heads.items() if here.get(game, 0) < number]
    told = (
        f"The backup was made after events of {listed(behind)} that this clone lacks, and they may "
        "hold orders. Before you run a turn, `git pull`. If that does not bring them, they must be "
        "published from the computer that made the backup."
    )
    return [told] if behind else []


def _fingerprints(zine: Zine) -> set[str]:
    """Read from the first files alone, so that a damaged log does not stand in the way."""
    from turnpost.store.codec import read_file

    found = {zine.settings.key_fingerprint}
    for game in zine.games():
        for first in (zine.events / game).glob("000001-*"):
            if EVENT_FILE.fullmatch(first.name):
                try:
                    event = read_file(game, first.name, zine.log(game).folder.read(first.name))
                except Refusal:
                    continue
                found.add(str(event.public.get("key_fingerprint")))
    return found


def _check_destination(zine: Zine, path: Path) -> None:
    full = path.resolve()
    if not full.parent.is_dir() or full.is_dir():
        raise Refusal(f"{path} cannot be written.", "Name a file, in a folder that exists.")
    ignored = Git(zine.root).ask("check-ignore", "--", str(full)) is not None
    if full.is_relative_to(zine.root) and not (ignored and full.is_relative_to(zine.private)):
        raise Refusal(
            f"{path} is inside the zine, where the key in it could be published.",
            "Name a file outside, such as ../zine-backup.zip",
        )
    if full.exists() and full.stat().st_size:
        try:
            older, _ = _unpacked(full)
        except Refusal:
            older = []
        if not older or not _fingerprints(zine).issuperset(key.fingerprint for key in older):
            raise Refusal(f"{path} exists, and is not a backup of this zine.", "Name another file.")


def _unpacked(path: Path) -> tuple[list[ZineKey], dict[str, tuple[bytes, datetime]]]:
    """The keys and the private files. A text file that holds a bare key will do too."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.", "Name the file that `turnpost backup` wrote.")
    not_ours = Refusal(f"{path} is not a Turnpost backup, or is damaged.", "Try another copy.")
    if not zipfile.is_zipfile(path):
        from turnpost.readers.text_files import decoded, read_file

        try:
            return [ZineKey(read_key(decoded(read_file(path, limits.KIB), ""), ""))], {}
        except Refusal:
            raise not_ours from None
    found, files = [], {}
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            limits.check_size(
                sum(m.file_size for m in members), _UNPACKED_LIMIT, f"{path}, unpacked,"
            )
            for member in members:
                name = member.filename
                folder, *rest = PurePosixPath(name).parts
                if not rest or ".." in rest or set("\\:") & set(name):
                    raise not_ours
                if folder == "keys":
                    found.append(ZineKey(read_key(archive.read(member).decode(), name)))
                elif folder == "private":
                    files[name] = archive.read(member), datetime(*member.date_time).astimezone()
                else:
                    raise not_ours
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise not_ours from None
    return found, files
