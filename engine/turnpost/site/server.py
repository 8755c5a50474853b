"""A preview of the site, on loopback only, that follows the zine as it changes."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from turnpost.core.errors import Refusal
from turnpost.site.builder import build
from turnpost.site.theme import FOLDER
from turnpost.store.folder import HEAD
from turnpost.store.zine import SETTINGS_FILE, Zine

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8000
_TYPES = {
    ".txt": "text/plain; charset=utf-8",
    ".jsonl": "text/plain; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
}


class Preview(ThreadingHTTPServer):
    def __init__(self, root: Path, port: int, tell: Callable[[str], None]) -> None:
        self.out = root / "public"
        self._root = root
        self._tell = tell
        self._building = threading.Lock()
        self._tried_with = self._sources()
        self._built_from: dict[Path, tuple[int, int, int]] = {}
        super().__init__((LOOPBACK, port), partial(_Handler, self, directory=str(self.out)))

    def service_actions(self) -> None:
        """Rebuild if anything has changed. A failed build leaves the last site up."""
        with self._building:
            if (sources := self._sources()) != self._tried_with:
                self._tried_with = sources
                self._built_from = {} if self.out in sources else self._built_from
                same = (path for path, _ in sources.items() & self._built_from.items())
                untouched = {path.parent.name for path in same if path.match(f"events/*/{HEAD}")}
                try:
                    build(Zine(self._root), self.out, untouched=untouched)
                    self._built_from = sources
                    self._tell("Rebuilt.")
                except (Refusal, OSError) as refusal:
                    self._tell(f"Not rebuilt. {refusal}")

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no cause for a traceback."""

    def _sources(self) -> dict[Path, tuple[int, int, int]]:
        root, found = self._root, {}
        for path in (
            root / SETTINGS_FILE,
            *root.glob(f"events/*/{HEAD}"),
            *(root / FOLDER).rglob("*"),
        ):
            with suppress(OSError):
                about = path.stat()
                found[path] = (about.st_mtime_ns, about.st_size, about.st_ino)
        # So that a site which has been deleted is built again.
        return found if self.out.exists() else found | {self.out: (0, 0, 0)}


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, preview: Preview, *arguments: Any, directory: str) -> None:
        self._preview = preview
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        self._preview.service_actions()
        super().do_GET()

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return _TYPES.get(Path(path).suffix) or super().guess_type(path)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = self._preview.out / "404.html"
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            # Its links lead to where the site will be, and the preview is at the top.
            text = page.read_text("utf-8").replace("%", "%%")
            root = re.search(r'"([^"]*)assets/style\.css"', text)
            self.error_message_format = (
                text.replace(f'="{root[1]}', '="/') if root and root[1] else text
            )
        super().send_error(code, message, explain)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def preview(root: Path, port: int | None, tell: Callable[[str], None]) -> Preview:
    """With no port given, the usual one if it is free and otherwise any."""
    try:
        return Preview(root, USUAL_PORT if port is None else port, tell)
    except OSError as error:
        if port is None:
            return Preview(root, 0, tell)
        raise Refusal(
            f"Port {port} cannot be used: {error.strerror}.", "Try another --port."
        ) from None
