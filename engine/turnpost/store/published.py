"""A log as a site publishes it: `log.jsonl`, by URL or from a built folder. It is untrusted."""

import json
import re
import time
from collections.abc import Iterator
from functools import cached_property
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlsplit

from turnpost.core import limits
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import ZINE_LOG, Event
from turnpost.core.text import excerpt
from turnpost.store.codec import chained, read_event
from turnpost.store.zine import GAME_NAME

LOG, STATE, GAMES = "log.jsonl", "state.json", "games.json"
_SILENCE_SECONDS = 30
_GLANCE_SECONDS = 3
_SLOWEST_BYTES_A_SECOND = 20 * limits.KIB
_TYPE = re.compile(rb'"type": ?"([a-z0-9_.]{1,64})"')


class Published:
    """A site's folder for one game, or its front."""

    def __init__(self, place: str | Path) -> None:
        self._place = place
        self.name = (place.name if isinstance(place, Path) else place.split("/")[-2]) or "game"

    @cached_property
    def state(self) -> dict[str, object] | None:
        return self._json(STATE)

    def games(self) -> list["Published"]:
        if self.state is not None:
            return [self]
        listing = self._json(GAMES) or {}
        names = listing.get("games")
        if not isinstance(names, list) or not all(GAME_NAME.fullmatch(str(n)) for n in names):
            raise Refusal(
                f"{self._place} is not a Turnpost site.", "Give its front page, or a game's."
            )
        place = self._place
        names += [ZINE_LOG] if listing.get("has_own_log") else []
        return [Published(place / n if isinstance(place, Path) else f"{place}{n}/") for n in names]

    def read(self) -> list[Event]:
        """Every event, with the chain checked, and its end checked against `state.json`."""
        head = (self.state or {}).get("head")
        log = list(chained(self._events(self._bytes(LOG, limits.FETCHED_LOG_BYTES) or b"")))
        if not log or log[-1].hash != head:
            cause = f"it does not end at the head that {STATE} gives, or the site has just changed"
            raise DamagedLog(self.name, LOG, cause)
        return log

    def _events(self, raw: bytes) -> Iterator[Event]:
        for number, line in enumerate(BytesIO(raw), start=1):
            try:
                text = json.loads(line).encode() if line.startswith(b'"') else b""
            except ValueError:
                text = b""
            kind = _TYPE.search(text)
            if kind is None or len(text) > limits.EVENT_BYTES:
                raise DamagedLog(self.name, LOG, f"line {number} is not an event of 8 MiB or less")
            yield read_event(self.name, number, kind[1].decode(), text.replace(b"\r\n", b"\n"))

    def _json(self, name: str) -> dict[str, object] | None:
        try:
            found = json.loads(self._bytes(name, limits.EVENT_BYTES) or b"")
        except (ValueError, RecursionError):
            return None
        return found if isinstance(found, dict) else None

    def _bytes(self, name: str, limit: int) -> bytes | None:
        if isinstance(self._place, str):
            return _fetch(self._place + name, limit)
        if not (self._place / name).is_file():
            return None
        limits.check_size((self._place / name).stat().st_size, limit, name)
        return (self._place / name).read_bytes()


def folder_of_url(url: str) -> str:
    """The folder of any page of a site. A private link's secret is left behind."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Refusal(f'"{excerpt(url)}" is not a URL.', "Copy it from the browser.") from None
    path = re.sub(r"[^/]*\.(html|txt|jsonl?)$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{path}/"


def is_live(site: str) -> bool:
    """Whether a Turnpost site answers there, without a long wait."""
    try:
        return b'"games"' in (_fetch(site + GAMES, limits.MIB, _GLANCE_SECONDS) or b"")
    except Refusal:
        return False


def _fetch(url: str, limit: int, seconds: float | None = None) -> bytes | None:
    seconds = seconds or _SILENCE_SECONDS
    # With no other handlers, a redirect cannot lead to a file or to another protocol.
    opener = request.OpenerDirector()
    opener.add_handler(request.ProxyHandler())
    opener.add_handler(request.UnknownHandler())
    opener.add_handler(request.HTTPRedirectHandler())
    opener.add_handler(request.HTTPHandler())
    opener.add_handler(request.HTTPSHandler())
    opener.add_handler(request.HTTPDefaultErrorHandler())
    opener.add_handler(request.HTTPErrorProcessor())
    give_up, body = time.monotonic() + seconds, BytesIO()
    try:
        with opener.open(url, timeout=seconds) as response:
            while chunk := response.read1(limits.MIB):
                limits.check_size(body.tell() + body.write(chunk), limit, url)
                if time.monotonic() > give_up + body.tell() / _SLOWEST_BYTES_A_SECOND:
                    raise TimeoutError("it is too slow")
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return None
        cause = getattr(error, "reason", error)
        raise Refusal(f"{url} cannot be fetched: {cause}.", "Check it in a browser.") from None
    return body.getvalue()
