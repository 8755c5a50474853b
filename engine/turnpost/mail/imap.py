"""Fetching mail. The folder is opened read-only, so nothing is deleted or marked as read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email.utils import format_datetime
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.mail.servers import Inbox

SEARCHED_AT_ONCE = 20_000


class Place(NamedTuple):
    """How far a folder has been read. A new UIDVALIDITY means that it was renumbered."""

    folder: str
    uid_validity: int
    uid: int


class Fetched(NamedTuple):
    place: Place
    raw: bytes
    too_large: bool
    """If so, `raw` is only its headers."""


def fetch_after(inbox: Inbox, password: str, last: Place | None) -> Iterator[Fetched]:
    client = None
    try:
        tls = inbox.security == "tls"
        port = inbox.port or (993 if tls else 143)
        context = inbox.context()
        client = IMAPClient(inbox.host, port, ssl=tls, ssl_context=context, timeout=inbox.timeout)
        if inbox.security == "starttls":
            client.starttls(context)
        if inbox.token_command:
            client.oauth2_login(inbox.user, password)
        elif password.isascii() and inbox.user.isascii():
            client.login(inbox.user, password)
        else:
            client.plain_login(inbox.user, password)
        yield from _new_mail(client, inbox, last)
    except LoginError as error:
        hung_up = "socket error" in str(error)
        raise (
            inbox.trouble(error) if hung_up else inbox.turned_away(_words(error, password))
        ) from None
    except (OSError, IMAPClientError, UnicodeError) as error:
        raise inbox.trouble(error) from None
    finally:
        with suppress(OSError):
            if client:
                client.shutdown()


def _new_mail(client: Any, inbox: Inbox, last: Place | None) -> Iterator[Fetched]:
    if not client.folder_exists(inbox.folder):
        raise Refusal(f"{inbox.host} has no folder {inbox.folder}.", "Check private/mail.toml.")
    client.normalise_times = False
    name = f"{inbox.user} at {inbox.host}: {inbox.folder}"
    folder = client.select_folder(inbox.folder, readonly=True)
    validity = int(folder[b"UIDVALIDITY"])
    seen = last.uid if last and last[:2] == (name, validity) else 0
    for uid in _uids_after(client, seen, folder[b"EXISTS"], inbox):
        about = client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid)
        if not about:
            continue  # Deleted since the search.
        too_large = about[b"RFC822.SIZE"] > limits.MAIL_BYTES
        section = "HEADER" if too_large else ""
        raw = (
            client.fetch([uid], [f"BODY.PEEK[{section}]"])
            .get(uid, {})
            .get(f"BODY[{section}]".encode())
        )
        # The saved copy keeps the server's time, for when it is entered by hand.
        arrived = format_datetime(about[b"INTERNALDATE"].astimezone(UTC))
        stamp = f"Received: by IMAP; {arrived}\r\n".encode()
        if raw is not None:
            yield Fetched(Place(name, validity, uid), stamp + raw, too_large)


def _uids_after(client: Any, seen: int, mails: int, inbox: Inbox) -> list[int]:
    """A slice at a time, as the answer is one line, and imaplib takes only so long a line.

    From the newest down, since a deletion meanwhile moves mail only to lower numbers.
    """
    found: set[int] = set()
    for last in range(mails, 0, -SEARCHED_AT_ONCE):
        numbers = f"{max(1, last - SEARCHED_AT_ONCE + 1)}:{last}"
        since = ["SINCE", inbox.since] if inbox.since else []
        # A range that ends in * always matches the last mail, however old.
        new = [
            uid for uid in client.search([numbers, "UID", f"{seen + 1}:*", *since]) if uid > seen
        ]
        if not (new or since):
            break
        found.update(new)
    return sorted(found)


def _words(error: LoginError, password: str) -> str:
    """imapclient passes on the server's bytes as Python would print them."""
    return re.sub(r"^b(['\"])(.*)\1$", r"\2", str(error)).replace(password, "...")
