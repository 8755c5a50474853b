"""Sending mail."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.message import EmailMessage

from turnpost.core.errors import Refusal
from turnpost.mail.servers import Server

_PORTS = {"tls": 465, "starttls": 587, "none": 25}
_CLOSING, _TRIES = 421, 3


class NotSent(str):
    """The server's words on refusing one message."""

    for_now = False
    """A 4xx: the same message may go later."""
    bad_address = False
    """Only a 5xx to RCPT is about the recipient (RFC 5321)."""


Send = Callable[[EmailMessage], NotSent | None]


@contextmanager
def connected(server: Server, password: str) -> Iterator[Send]:
    client = _signed_in(server, password)

    def send(message: EmailMessage) -> NotSent | None:
        nonlocal client
        for _ in range(_TRIES):
            code, words, to_recipient = _offer(client, server, message)
            if code != _CLOSING:
                break
            # Many servers take only so many messages on one connection.
            client.close()
            client = _signed_in(server, password)
        else:
            raise Refusal(f'{server.host} keeps hanging up: "{words}".', "Try again later.")
        if not code:
            return None
        refused = NotSent(words)
        refused.for_now = code < 500
        # 5.7.x is the server's policy, such as on relaying, and 530 asks us to sign in.
        is_policy = code == 530 or " 5.7." in words
        refused.bad_address = to_recipient and not (refused.for_now or is_policy)
        return refused

    try:
        yield send
        with suppress(OSError):
            client.quit()
    finally:
        client.close()


def _offer(client: smtplib.SMTP, server: Server, message: EmailMessage) -> tuple[int, str, bool]:
    """The code and words of a refusal, and whether it answered RCPT. The code 0 is success."""
    try:
        client.send_message(message)
    except smtplib.SMTPRecipientsRefused as error:
        code, said = next(iter(error.recipients.values()))
        return code, _words(code, said), True
    except smtplib.SMTPResponseException as error:
        words = _words(error.smtp_code, error.smtp_error)
        if isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code >= 500:
            raise Refusal(
                f'{server.host} will not send mail from {error.sender}: "{words}".',
                "Check address and user in private/mail.toml.",
            ) from None
        return error.smtp_code, words, False
    except OSError as error:
        raise server.trouble(error) from None
    return 0, "", False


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
        if server.token_command:
            client.ehlo_or_helo_if_needed()
            token = f"user={server.user}\1auth=Bearer {password}\1\1"
            # A server that refuses it sends a challenge, and wants an empty answer.
            client.auth("XOAUTH2", lambda challenge=None: "" if challenge else token)
        elif server.user:
            client.login(server.user, password)
    except (OSError, UnicodeError) as error:
        if client:
            client.close()
        if isinstance(error, UnicodeEncodeError):
            raise Refusal(
                "SMTP takes only an ASCII user and password.", "Use an app password."
            ) from None
        if isinstance(error, smtplib.SMTPAuthenticationError) and error.smtp_code >= 500:
            raise server.turned_away(_words(error.smtp_code, error.smtp_error)) from None
        if isinstance(error, smtplib.SMTPResponseException):
            words = _words(error.smtp_code, error.smtp_error)
            way_out = "Try again later." if error.smtp_code < 500 else "Check private/mail.toml."
            raise Refusal(f'{server.host} turned us away: "{words}".', way_out) from None
        raise server.trouble(error) from None
    return client


def _words(code: int, said: bytes | str) -> str:
    return f"{code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"
