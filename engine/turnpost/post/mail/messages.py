"""A mail as it was received: who sent it, when, and what it says."""

import hashlib
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser, BytesParser
from email.utils import parsedate_to_datetime
from functools import cached_property

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import tidy
from turnpost.post.mail.bodies import Body, body_of, too_deep

_MOST_PARTS = 1000
_LONGEST_HEADER = 4000
_MBOX_LINE = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_NAME_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()]*\)')
_AUTOMATIC_SUBJECT = re.compile(
    r"(auto(matic)?[ -]?(reply|response)|out of (the )?office( auto-?reply)?|automatische antwort"
    r"|réponse automatique|respuesta automática|undeliverable) ?:",
    re.IGNORECASE,
)


class Mail:
    """The library's older parser is used, as it never raises over a malformed header."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._headers = BytesHeaderParser().parsebytes(raw[: limits.MIB])
        self.sender = _address_in(self._header("From"))
        self.subject = tidy(self._header("Subject"))
        with suppress(HeaderParseError, LookupError, ValueError):
            self.subject = tidy(str(make_header(decode_header(self.subject))))

    @property
    def tags(self) -> list[str]:
        return re.findall(r"\[ ?([\w-]{1,40}) ?\]", self.subject.lower())

    @property
    def received(self) -> datetime | None:
        """By the receiving server's clock, which its sender cannot set, or else by its Date."""
        for text in (self._header("Received").rpartition(";")[2], self._header("Date")):
            with suppress(ValueError, OverflowError):
                instant = parsedate_to_datetime(text.strip())
                if 1970 < instant.year < 3000:
                    return instant.replace(tzinfo=instant.tzinfo or UTC).astimezone(UTC)
        return None

    @property
    def is_automatic(self) -> bool:
        """A holiday reply, a bounce, or one of our own."""
        return bool(
            self._header("Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
            or self._header("X-Autoreply")
            or self._header("X-Autorespond")
            or self._header("Precedence").lower() == "auto_reply"
            or self._header("Return-Path") == "<>"
            or self._headers.get_content_type() == "multipart/report"
            or self.sender.partition("@")[0] in ("mailer-daemon", "postmaster")
            or _AUTOMATIC_SUBJECT.match(self.subject)
        )

    @cached_property
    def bodies(self) -> list[Body]:
        """Its HTML, where quotes are marked and no line is broken, and then its plain text."""
        limits.check_size(len(self._raw), limits.MAIL_BYTES, "The mail")
        if len(re.findall(rb"(?im)^content-type:", self._raw)) > _MOST_PARTS:
            raise too_deep()
        try:
            message = BytesParser().parsebytes(self._raw)
        except RecursionError:
            raise too_deep() from None
        both = any(_is_alternative(part) for part in message.walk())
        return [body_of(message, html) for html in ((True, False) if both else (True,))]

    @cached_property
    def digest(self) -> str:
        """The same for a mail however it was saved. Some programs reuse a Message-ID."""
        try:
            said = [line.text for line in self.bodies[0].lines if line.text and not line.quoted]
        except Refusal:
            said = [str(len(self._raw.partition(b"\r\n\r\n")[2]))]
        said = [text for text in said if not text.startswith("From ")]  # An mbox quotes these.
        parts = [self.sender, self._header("Message-ID"), self._header("Date"), *said]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]

    def _header(self, name: str) -> str:
        values = (value for key, value in self._headers.raw_items() if key.lower() == name.lower())
        raw = str(next(values, ""))[:_LONGEST_HEADER].encode("ascii", errors="surrogateescape")
        return " ".join(raw.decode(errors="replace").split())


def mails_in(raw: bytes) -> list[Mail]:
    """The mails of an .eml or an mbox. None at all if the file is just text."""
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    if _MBOX_LINE.match(raw):
        return [Mail(re.sub(rb"(?m)^>(>*From )", rb"\1", one)) for one in _MBOX_LINE.split(raw)[1:]]
    return [Mail(raw)] if _has_mail_headers(raw) else []


def _address_in(header: str) -> str:
    """The one in angle brackets, whatever the name before it holds.

    `email.utils.parseaddr` reads `Heron, Grey <h@example.org>` differently in each Python.
    """
    bare = _NAME_OR_COMMENT.sub(" ", header)
    addresses = re.findall(r"<([^<>]*)>", bare)[-1:] or re.findall(r"[^\s,;:]+", bare)
    return (
        str(next((each for each in addresses if "@" in each), "".join(addresses[:1])))
        .strip()
        .lower()
    )


def _has_mail_headers(raw: bytes) -> bool:
    headers = BytesHeaderParser().parsebytes(raw[: limits.MIB])
    others = ("Date", "Subject", "To", "Message-ID", "MIME-Version", "Received")
    return "From" in headers and any(name in headers for name in others)


def _is_alternative(part: Message) -> bool:
    return part.get_content_type() == "multipart/alternative"
