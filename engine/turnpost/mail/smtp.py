"""Sending mail."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.message import EmailMessage

from turnpost.core.errors import Refusal
from turnpost.mail.servers import Server

Send = Callable[[EmailMessage], str | None]
"""Returns the server's words if it refuses that one message."""

_PORTS = {"tls": 465, "starttls": 587, "none": 25}


@contextmanager
def connected(server: Server, password: str) -> Iterator[Send]:
    def send(message: EmailMessage) -> str | None:
        try:
            client.send_message(message)
        except smtplib.SMTPRecipientsRefused as error:
            return _words(*next(iter(error.recipients.values())))
        except smtplib.SMTPResponseException as error:
            return _words(error.smtp_code, error.smtp_error)
        except OSError as error:
            raise server.trouble(error) from None
        return None

    client = _signed_in(server, password)
    try:
        yield send
        with suppress(OSError):
            client.quit()
    finally:
        client.close()


def _signed_in(server: Server, password: str) -> smtplib.SMTP:
    port = server.port or _PORTS[server.security]
    # Our own host's name is nobody's business, and looking it up can take a long time.
    me = "[127.0.0.1]"
    client: smtplib.SMTP | None = None
    try:
        if server.security == "tls":
            client = smtplib.SMTP_SSL(
                server.host, port, me, timeout=server.timeout, context=server.context()
            )
        else:
            client = smtplib.SMTP(server.host, port, me, timeout=server.timeout)
        if server.security == "starttls":
            client.starttls(context=server.context())
        if server.user:
            client.login(server.user, password)
    except (OSError, UnicodeError) as error:
        if client:
            client.close()
        if isinstance(error, UnicodeEncodeError):
            raise Refusal(
                "SMTP takes only an ASCII user and password.", "Use an app password."
            ) from None
        refused = isinstance(error, smtplib.SMTPAuthenticationError)
        raise server.turned_away() if refused else server.trouble(error) from None
    return client


def _words(code: int, said: bytes | str) -> str:
    return f"{code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"
