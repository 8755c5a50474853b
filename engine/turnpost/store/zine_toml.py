"""`zine.toml`, and the checks on what goes into it."""

import json
import re
import tomllib
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import ADDRESS, excerpt, one_line
from turnpost.store.decoding import text_in
from turnpost.store.schedule import Schedule


class ZineSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    key_fingerprint: str
    url: str = ""
    email: str = ""
    timezone: str = "UTC"
    schedule: Schedule = Schedule()

    def checked(self) -> "ZineSettings":
        find_zone(self.timezone)
        self.schedule.check()
        if not re.fullmatch("[0-9a-f]{16}", self.key_fingerprint):
            raise Refusal("key_fingerprint should be 16 hex digits.", "Restore it from git.")
        return msgspec.structs.replace(
            self,
            title=one_line(self.title, "The zine's title", limits.TITLE_CHARACTERS),
            url=self.url and site_url(self.url),
            email=self.email and mail_address(self.email),
        )

    def as_toml(self) -> str:
        def quoted(text: str) -> str:
            return json.dumps(text, ensure_ascii=False)

        return (
            f"title = {quoted(self.title)}\n"
            f"# Where the site is served, such as https://NAME.github.io/REPO/\n"
            f"url = {quoted(self.url)}\n"
            f"# Where players send orders. The site prints it.\n"
            f"email = {quoted(self.email)}\n"
            f"timezone = {quoted(self.timezone)}\n"
            f"# Names the key, which is kept outside this repository.\n"
            f"key_fingerprint = {quoted(self.key_fingerprint)}\n"
        )


def read_toml(path: Path) -> dict[str, Any]:
    """A settings file, as any editor saves it."""
    try:
        return tomllib.loads(text_in(path.read_bytes(), path.name))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path.name} is not valid TOML: {error}.", "Mend that line.") from None


def find_zone(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    from zoneinfo import ZoneInfo, available_timezones

    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        for known in available_timezones():
            if known.lower() == name.strip().lower().replace(" ", "_"):
                return ZoneInfo(known)
        raise Refusal(
            f'The time zone "{excerpt(name)}" is unknown.',
            "Give one such as Europe/London, America/New_York or UTC.",
        ) from None


def site_url(text: str) -> str:
    url = text.strip()
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^\s\"'<>\\?#\x00-\x1f\x7f]*)?", url):
        raise Refusal(
            f'"{excerpt(text)}" is not a site\'s url.', "Give one like https://NAME.github.io/REPO/"
        )
    try:
        urlsplit(url)
    except ValueError:
        raise Refusal(f'"{excerpt(text)}" is not a site\'s url.', "Check its host name.") from None
    return url.rstrip("/") + "/"


def mail_address(text: str) -> str:
    address = text.strip()
    if not (address.isascii() and ADDRESS.fullmatch(address)) or re.search(r"^\.|\.[.@]", address):
        raise Refusal(
            f'"{excerpt(text)}" is not a mail address.', "Give one like name@example.org."
        )
    return address
