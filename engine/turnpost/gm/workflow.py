"""A zine's Pages workflow: which Turnpost it installs, what that can read, and upgrading it."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.games import BUILT_IN, find_rules
from turnpost.store.files import write_whole
from turnpost.store.git import Git, GitFailed
from turnpost.store.zine import SETTINGS_FILE, Zine
from turnpost.store.zine_toml import ZineSettings

WORKFLOW = ".github/workflows/pages.yml"
BRANCH = "main"
NO_SOURCE = (
    f"Set TURNPOST_SOURCE in {WORKFLOW} to where Turnpost can be installed from: "
    "turnpost upgrade --source git+https://github.com/OWNER/turnpost@COMMIT"
)
EDITION = 2
"""Of pages.yml. To change a released one, copy it to zine_files/earlier/, and count up."""

_FILES = Path(__file__).with_name("zine_files")
_GIT_FILES = {".gitignore": "gitignore.txt", ".gitattributes": "gitattributes.txt"}
_SOURCE_LINE = re.compile(r"""(?m)^ +TURNPOST_SOURCE: *(?:'((?:[^']|'')*)'|"(.*)"|([^\s#]*)).*$""")
_ABOUT_LINE = re.compile(r"(?m)^ +TURNPOST_ABOUT: *'(.*)' *$")
_NO_SOURCE_LINE = re.compile(r'(?m)(?<=echo ")Set TURNPOST_SOURCE .*(?=" >&2$)')


class About(Struct, frozen=True):
    """What a workflow records of itself, and of the Turnpost that it installs."""

    edition: int
    format: int
    rules: dict[str, int]
    """The newest revision of each that it knows."""
    settings: tuple[str, ...]


_FIRST_COMMIT = "7b848da"
# That release recorded nothing of itself. Frag is left out, as it fails on the runner's Python.
_FIRST_RELEASE = About(
    edition=1,
    format=1,
    rules=dict.fromkeys(("fragments", "categories", "movie-madness", "mansion"), 1),
    settings=("title", "key_fingerprint", "url", "email", "timezone"),
)


class Workflow:
    def __init__(self, text: str) -> None:
        self.text = text
        found = _SOURCE_LINE.search(text)
        self.source = "".join(found.groups("")).replace("''", "'") if found else None
        """None if the GM has written a workflow of their own."""
        self.about = _FIRST_RELEASE
        if about := _ABOUT_LINE.search(text):
            try:
                self.about = msgspec.json.decode(about[1], type=About)
            except msgspec.DecodeError:
                raise Refusal(
                    f"TURNPOST_ABOUT in {WORKFLOW} is damaged.", "Restore that line from git."
                ) from None

    def cannot_read(self, log: Iterable[Event]) -> Iterator[str]:
        """Whatever in this game is newer than the Turnpost that the workflow installs."""
        for event in log:
            if event.number == 1:
                name = event.public["rules"]
                if name in BUILT_IN and name not in self.about.rules:
                    yield f"{event.game}, a game of {name}"
            if event.format > self.about.format:
                yield f"the events of {event.game}, which are in format {event.format}"
            revision = event.public.get("revision", 1)
            if name in self.about.rules and revision > self.about.rules[name]:
                yield f"{event.game}, which uses revision {revision} of its rules"

    def unknown_settings(self, keys: Iterable[str]) -> list[str]:
        return [f"{key} in {SETTINGS_FILE}" for key in keys if key not in self.about.settings]

    def installs_added_games(self) -> bool:
        return bool(re.search(r"(?m)^[^#]*(--with|pip install)\b", self.text))


class Upgraded(Struct, frozen=True):
    source: str
    changed: list[str]
    """The files that were written."""


def workflow_in(root: Path) -> Workflow | None:
    path = root / WORKFLOW
    return Workflow(path.read_text("utf-8-sig", errors="replace")) if path.is_file() else None


def workflow_text(source: str) -> str:
    return _filled_in(_template(EDITION), source)


def git_files() -> dict[str, str]:
    return {name: (_FILES / ours).read_text("utf-8") for name, ours in _GIT_FILES.items()}


def upgrade(zine: Zine, source: str) -> Upgraded:
    """Bring the workflow and git's files up to this Turnpost, with the GM's own changes kept."""
    with zine.locked():
        texts = {WORKFLOW: _filled_in(_merged(workflow_in(zine.root)), source).encode()}
        for name, ours in git_files().items():
            path = zine.root / name
            texts[name] = _with_lines(path.read_bytes() if path.exists() else b"", ours.encode())
        changed = []
        for name, text in texts.items():
            path = zine.root / name
            if not path.exists() or path.read_bytes() != text:
                write_whole(path, text)
                changed.append(name)
    return Upgraded(source, changed)


def _template(edition: int) -> str:
    name = "pages.yml" if edition == EDITION else f"earlier/pages-{edition}.yml"
    return (_FILES / name).read_text("utf-8")


def _filled_in(template: str, source: str) -> str:
    if f"@{_FIRST_COMMIT}" in source:
        about = replace(_FIRST_RELEASE, edition=EDITION)
    else:
        revisions = {name: find_rules(name).revision for name in BUILT_IN}
        about = About(EDITION, events.FORMAT, revisions, ZineSettings.__struct_fields__)
    text = template.replace("@NO_SOURCE@", NO_SOURCE)
    text = text.replace("@ABOUT@", f"'{msgspec.json.encode(about).decode()}'")
    return text.replace("@SOURCE@", "'" + source.replace("'", "''") + "'")


def _as_a_template(workflow: Workflow) -> str:
    text = _SOURCE_LINE.sub("  TURNPOST_SOURCE: @SOURCE@", workflow.text, count=1)
    return _NO_SOURCE_LINE.sub("@NO_SOURCE@", _ABOUT_LINE.sub("  TURNPOST_ABOUT: @ABOUT@", text))


def _merged(workflow: Workflow | None) -> str:
    """Today's template, with whatever the GM changed in the edition that they had."""
    if workflow is None:
        return _template(EDITION)
    if workflow.about.edition > EDITION or workflow.about.format > events.FORMAT:
        raise Refusal(
            f"A newer Turnpost wrote {WORKFLOW}.", "Install that one on this computer instead."
        )
    sides = {
        "yours": _as_a_template(workflow),
        "as it was made": _template(workflow.about.edition),
        "Turnpost's": _template(EDITION),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in sides.items():
            Path(folder, name).write_bytes(text.encode())
        try:
            Git(Path(folder)).run("-c", "merge.conflictStyle=merge", "merge-file", *sides)
        except GitFailed:
            clashes = re.findall(
                r"(?ms)^<{7} .*?^>{7} .*?$", Path(folder, "yours").read_text("utf-8")
            )
            raise Refusal(
                "\n".join(
                    [f"You and Turnpost have changed the same lines of {WORKFLOW}:", *clashes]
                ),
                "Nothing was changed. Take your change out, upgrade, and then put it in again. "
                "Or delete the file, and `turnpost upgrade` writes it afresh.",
            ) from None
        return Path(folder, "yours").read_text("utf-8")


def _with_lines(theirs: bytes, ours: bytes) -> bytes:
    """The GM's file, and then any of our rules that it lacks."""
    if not theirs.strip():
        return ours
    present = {line.strip() for line in theirs.splitlines()}
    missing = [x for x in ours.splitlines() if x not in present and not x.startswith(b"#")]
    return b"\n".join([theirs.rstrip(), *missing, b""]) if missing else theirs
