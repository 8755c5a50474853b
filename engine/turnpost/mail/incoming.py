"""A mail as it was received: who sent it, when, and what it says."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser, BytesParser
from email.utils import parsedate_to_datetime
from functools import cached_property
from pathlib import Path

import webencodings
from msgspec.structs import replace

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.orders import Line
from turnpost.core.text import excerpt, tidy
from turnpost.mail.quotes import IsOrder, marked_lines
from turnpost.store.decoding import text_in

_MOST_PARTS = 1000
_LONGEST_HEADER = 4000
_NAME_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()]*\)')
_AUTOMATIC_SUBJECT = re.compile(
    r"(auto(matic)?[ -]?(reply|response)|out of (the )?office( auto-?reply)?|automatische antwort"
    r"|réponse automatique|respuesta automática|undeliverable) ?:",
    re.IGNORECASE,
)
_NEVER_ORDERS = re.compile(
    "application/(x-)?(pgp|pkcs7)-.*|text/(x-)?vcard|text/calendar|message/rfc822"
)


@dataclass
class Body:
    lines: list[Line] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The attachments that are not text."""


class Mail:
    """The library's older parser is used, as it never raises over a malformed header."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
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

    @property
    def sender_name(self) -> str:
        name = re.sub(r"<[^<>]*>|\S+@\S+|\"", "", self._header("From"))
        with suppress(HeaderParseError, LookupError, ValueError):
            name = str(make_header(decode_header(name)))
        return tidy(name).strip("() ")

    @property
    def failed_dmarc(self) -> bool:
        """By the topmost verdict, as only the receiving server's can be trusted (RFC 8601)."""
        results = (_NAME_OR_COMMENT.sub("", each) for each in self._all("Authentication-Results"))
        verdicts = (re.search(r"(?i)(?:^|[; ])dmarc ?= ?(\w+)", each) for each in results)
        verdict = next(filter(None, verdicts), None)
        return verdict is not None and verdict[1].lower() == "fail"

    @property
    def written_by(self) -> list[str]:
        """Who may have written it, where a mailing list has put its own address for theirs."""
        names = ("X-Original-From", "X-Original-Sender", "Reply-To")
        return [_address_in(value) for name in names for value in self._all(name)]

    @property
    def is_a_reaction(self) -> bool:
        """An emoji in answer to a mail, by RFC 9078 or in Gmail's way."""
        return any(
            part.get_content_disposition() == "reaction"
            or "email-reaction" in part.get_content_type()
            for part in self._message.walk()
        )

    @property
    def is_encrypted(self) -> bool:
        kinds = r"multipart/encrypted|application/(x-)?pkcs7-mime"
        return b"-----BEGIN PGP MESSAGE-----" in self.raw or any(
            re.fullmatch(kinds, part.get_content_type()) for part in self._message.walk()
        )

    @property
    def attached(self) -> list["Mail"]:
        """The mails that it forwards as attachments."""
        found = []
        for part in _leaves(self._message, html=True, depth=0):
            inner = part.get_payload()
            if part.get_content_type() == "message/rfc822" and isinstance(inner, list):
                with suppress(ValueError, LookupError, RecursionError, HeaderParseError):
                    found += [Mail(each.as_bytes()) for each in inner if isinstance(each, Message)]
            elif str(part.get_filename()).lower().endswith(".eml"):
                raw = part.get_payload(decode=True)
                found += mails_in(raw) if isinstance(raw, bytes) else []
        return found

    @cached_property
    def bodies(self) -> list[Body]:
        """Its HTML, where quotes are marked and no line is broken, and then its plain text."""
        both = any(_is_alternative(part) for part in self._message.walk())
        return [body_of(self._message, html) for html in ((True, False) if both else (True,))]

    def body(self, is_order: IsOrder) -> Body:
        """What its writer saw: the HTML, unless that is blank."""
        html = body_of(self._message, True, is_order)
        is_blank = not any(line.text for line in html.lines)
        return body_of(self._message, False, is_order) if is_blank else html

    @cached_property
    def _message(self) -> Message:
        limits.check_size(len(self.raw), limits.MAIL_BYTES, "The mail")
        if len(re.findall(rb"(?im)^content-type:", self.raw)) > _MOST_PARTS:
            raise too_deep()
        try:
            return BytesParser().parsebytes(self.raw)
        except RecursionError:
            raise too_deep() from None

    @cached_property
    def digest(self) -> str:
        """The same for a mail however it was saved. Some programs reuse a Message-ID."""
        try:
            said = [line.text for line in self.bodies[0].lines if line.text and not line.quoted]
        except Refusal:
            said = [str(len(self.raw.partition(b"\r\n\r\n")[2]))]
        said = [text for text in said if not text.startswith("From ")]  # An mbox quotes these.
        marks = [self._header("Message-ID"), self._header("Date")]
        # With neither, only the subject tells the same words for two games apart.
        parts = [self.sender, *(marks if any(marks) else [self.subject]), *said]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]

    def _header(self, name: str) -> str:
        return next(self._all(name), "")

    def _all(self, name: str) -> Iterator[str]:
        for key, value in self._headers.raw_items():
            if key.lower() == name.lower():
                raw = str(value)[:_LONGEST_HEADER].encode("ascii", errors="surrogateescape")
                yield " ".join(raw.decode(errors="replace").split())


def mails_in(raw: bytes) -> list[Mail]:
    """The mails of an .eml or an mbox. None at all if the file is just text."""
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    if not _has_mail_headers(raw):
        return []
    return list(map(Mail, _mbox_parts(raw))) if raw.startswith(b"From ") else [Mail(raw)]


def _mbox_parts(raw: bytes) -> list[bytes]:
    import mailbox
    import tempfile

    parts: list[bytes] = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mbox").write_bytes(raw)
        with closing(mailbox.mbox(Path(folder, "mbox"))) as box:
            for key in box.iterkeys():
                whole = box.get_bytes(key, from_=True)
                if _has_mail_headers(whole) or not parts:
                    parts.append(whole.partition(b"\n")[2])
                else:
                    # Not every program quotes a line of the text that starts with `From `.
                    parts[-1] += b"\n" + whole
    return [re.sub(rb"(?m)^>(>*From )", rb"\1", part) for part in parts]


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


def body_of(message: Message, html: bool, is_order: IsOrder = lambda _: False) -> Body:
    """`html` says which to take where the mail has both HTML and plain text."""
    body = Body()
    for part in _leaves(message, html, depth=0):
        kind, name = part.get_content_type(), str(part.get_filename() or "")
        if kind == "text/html":
            from turnpost.mail.html_text import text_of

            lines = marked_lines(text_of(_text(part)), is_order=is_order)
        elif kind == "text/plain" or name.lower().endswith((".txt", ".text", ".md")):
            lines = _plain_lines(part, is_order)
        else:
            inline_picture = kind.startswith("image/") and part.get("Content-ID")
            if not (inline_picture or _NEVER_ORDERS.fullmatch(kind)):
                body.unread.append(excerpt(name or kind))
            continue
        above = body.lines[-1].number if body.lines else 0
        body.lines += [replace(line, number=above + line.number) for line in lines]
    own = sum(len(line.text.encode(errors="replace")) for line in body.lines if not line.quoted)
    limits.check_size(own, limits.TEXT_BYTES, "The text of the mail")
    return body


def _leaves(part: Message, html: bool, depth: int) -> Iterator[Message]:
    if depth > limits.MAIL_DEPTH:
        raise too_deep()
    children = part.get_payload() if part.get_content_maintype() == "multipart" else None
    if not isinstance(children, list):
        if children is not None:
            raise Refusal(
                "Its parts are damaged.", "Ask for it again, or enter the orders as text."
            )
        yield part
        return
    versions = [
        list(_leaves(child, html, depth + 1)) for child in children if isinstance(child, Message)
    ]
    if part.get_content_subtype() == "alternative":
        wanted = "text/html" if html else "text/plain"
        matching = [v for v in versions if any(leaf.get_content_type() == wanted for leaf in v)]
        versions = (matching or versions)[:1]
    for version in versions:
        yield from version


def too_deep() -> Refusal:
    return Refusal(
        f"Its parts are nested more than {limits.MAIL_DEPTH} deep, or are too many.",
        "Ask for the orders as plain text.",
    )


def _plain_lines(part: Message, is_order: IsOrder) -> list[Line]:
    text = _text(part)
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
        return marked_lines(text, is_order=is_order)
    return marked_lines(text, not part.get_filename(), is_order)


def _text(part: Message) -> str:
    raw = part.get_payload(decode=True)
    raw = raw if isinstance(raw, bytes) else b""
    # ASCII is what a program declares when it knows nothing.
    label = (part.get_content_charset() or "").removeprefix("us-").removeprefix("ascii")
    if charset := webencodings.lookup(label):
        return re.sub("\r+\n|\r", "\n", webencodings.decode(raw, charset)[0])
    return text_in(raw, excerpt(str(part.get_filename() or "A mail with no charset")))


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on into the next at the same depth of quoting."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        flows = content.endswith(" ") and content != "-- "
        if depth != open_depth or content == "-- ":
            paragraphs.append(["> " if depth else ""])
        paragraphs[-1].append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "\n".join(map("".join, paragraphs))
