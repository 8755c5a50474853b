"""Where pictures are kept: in `private/` while their text is sealed, and then in `pictures/`.

Each is named by its hash, so the text that shows a picture fixes it too.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence

from turnpost.core.events import Event
from turnpost.store.files import write_private, write_whole
from turnpost.store.git import Git
from turnpost.store.zine import Zine

FOLDER = "pictures"
PATH = re.compile(rf"{FOLDER}/[0-9a-f]{{32}}\.(?:jpg|png)")


def path_for(content: bytes, ending: str) -> str:
    return f"{FOLDER}/{hashlib.sha256(content).hexdigest()[:32]}.{ending}"


def keep(zine: Zine, found: dict[str, bytes]) -> None:
    for path, content in found.items():
        write_private(zine.private / path, content)


def paths_in(events: Iterable[Event]) -> set[str]:
    """Those that the GM's own texts show. A player's press or letter shows none."""
    texts = []
    for event in events:
        articles = [each for each in event.public.get("articles", ()) if not each.get("is_letter")]
        texts += [*event.public.get("notes", ()), *(article["text"] for article in articles)]
    return set(PATH.findall("\n".join(texts)))


def missing(zine: Zine, events: Iterable[Event]) -> list[str]:
    places = (zine.private, zine.root)
    return [p for p in sorted(paths_in(events)) if not any((f / p).is_file() for f in places)]


def release(zine: Zine, events: Iterable[Event]) -> None:
    for path in paths_in(events):
        if (zine.private / path).is_file() and not (zine.root / path).exists():
            write_whole(zine.root / path, (zine.private / path).read_bytes())


def withdraw(zine: Zine, undone: Iterable[Event]) -> None:
    for path in paths_in(undone):
        if (zine.private / path).is_file() and not Git(zine.root).ask("ls-files", "--", path):
            (zine.root / path).unlink(missing_ok=True)


def to_commit(zine: Zine, new_files: Sequence[str]) -> list[str]:
    """The pictures that git lacks and that these files show, whatever it is told to ignore."""
    if not (zine.root / FOLDER).is_dir():
        return []
    waiting = Git(zine.root).paths("ls-files", "-z", "--others", "--", FOLDER)
    opening = ("-turn.run.json", "-issue.published.json")
    files = (zine.root / name for name in new_files if name.endswith(opening))
    text = "".join(file.read_text("utf-8") for file in files if file.is_file())
    return [path for path in waiting if PATH.fullmatch(path) and path in text]
