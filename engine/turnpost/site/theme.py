"""Templates and styles: the packaged ones, with a zine's own in their place where it has any."""

import os
import traceback
from collections.abc import Iterator
from datetime import UTC
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2

from turnpost.core import settings, text, times
from turnpost.core.errors import Refusal
from turnpost.projections.story import result_in_words
from turnpost.site.prose import from_markdown, without_pictures
from turnpost.site.quick_jinja import QuickEnvironment
from turnpost.store import cache
from turnpost.store.zine import Zine

FOLDER = "site_templates"
_TEMPLATE_ENDINGS = (".html", ".txt", ".xml", ".md")


def packaged_folder() -> Path:
    package = Path(__file__).parent.parent
    # An editable install has no copy inside the package, so it uses the checkout's.
    return package / FOLDER if (package / FOLDER).is_dir() else package.parent.parent / FOLDER


class Theme:
    def __init__(self, zine: Zine, compiled: jinja2.BytecodeCache | None = None) -> None:
        self._files = dict(_files_in(packaged_folder(), ours=True))
        self._files |= _files_in(zine.root / FOLDER, ours=False)
        self._jinja = QuickEnvironment(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=lambda name: not (name or "").endswith(".txt"),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=compiled,
            optimized=False,
        )
        self._jinja.globals |= {
            "zine": zine.settings,
            "theme_has": self._files.__contains__,
            "theme_text": lambda name: (self._source(name) or [""])[0],
        }
        self._jinja.filters |= {
            "markdown": from_markdown,
            "without_pictures": without_pictures,
            "day": partial(times.day_in_words, zone=zine.zone),
            "time": partial(times.time_in_words, zone=zine.zone),
            "iso": lambda instant: f"{instant.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "counted": text.count,
            "listed": text.listed,
            "sentence": text.sentence,
            "written": settings.written,
            "result": result_in_words,
        }

    def templates_in(self, folder: str) -> list[str]:
        names = (name for name in self._files if name.endswith(_TEMPLATE_ENDINGS))
        return sorted(name for name in names if name.rpartition("/")[0] == folder)

    def assets(self) -> Iterator[tuple[str, bytes]]:
        """Whatever is not a template is copied as it is."""
        for name, path in sorted(self._files.items()):
            if not name.endswith(_TEMPLATE_ENDINGS):
                content = path.read_bytes()
                plain_text = name.endswith((".css", ".js", ".svg"))
                yield name, content.replace(b"\r\n", b"\n") if plain_text else content

    def digest(self) -> str:
        """Of every file, so it changes with anything that could change a page."""
        return cache.digest(
            [
                (name, sha256(path.read_bytes()).digest())
                for name, path in sorted(self._files.items())
            ]
        )

    def render(self, name: str, **context: Any) -> str:
        try:
            return self._jinja.get_template(name).render(context)
        except Refusal:
            raise
        except Exception as error:  # A template can raise whatever Python can.
            raise Refusal(
                f"{self._place_of(error, name)}: {_cause(error)}.",
                f"Mend that template, or delete it from {FOLDER}/ to use the packaged one.",
            ) from error

    def _source(self, name: str) -> tuple[str, str, None] | None:
        if (path := self._files.get(name)) is None:
            return None
        try:
            return path.read_text("utf-8-sig"), f"{FOLDER}/{name}", None
        except UnicodeDecodeError:
            raise Refusal(f"{FOLDER}/{name} is not UTF-8.", "Save it again as UTF-8.") from None

    def _place_of(self, error: Exception, name: str) -> str:
        if isinstance(error, jinja2.TemplateSyntaxError):
            return f"{error.filename}, line {error.lineno}"
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{f.filename}, line {f.lineno}" for f in frames if f.filename.startswith(FOLDER)]
        return places[-1] if places else f"{FOLDER}/{name}"


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template {error.name}"
    return str(getattr(error, "message", None) or error).rstrip(".")


def _files_in(folder: Path, ours: bool) -> Iterator[tuple[str, Path]]:
    for parent, folders, files in os.walk(folder):
        for name in ("", *folders, *files):
            path = Path(parent, name)
            # A link could put the key or private/ on the site. Installers may link our own files.
            if not ours and path.is_symlink():
                raise Refusal(f"{path} is a link, and the builder follows none.", "Use a copy.")
            if name in files and not name.startswith(".") and not name.endswith("~"):
                yield path.relative_to(folder).as_posix(), path
        folders[:] = [name for name in folders if not name.startswith(".")]
