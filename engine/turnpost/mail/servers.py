"""How to reach the GM's mail servers: `private/mail.toml`. It holds no password."""

import ipaddress
import ssl
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt, tidy
from turnpost.store.zine_toml import mail_address, read_toml

EXAMPLE = """\
address = "gm@example.org"

[imap]
host = "imap.example.org"
user = "gm@example.org"

[smtp]
host = "smtp.example.org"
user = "gm@example.org\""""


class _Credentials(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    password_command: str = ""
    token_command: str = ""
    """It prints an OAuth token, which is then sent by XOAUTH2."""


class Server(_Credentials, frozen=True):
    host: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9.:_-]+$")]
    user: str = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    security: Literal["tls", "starttls", "none"] = "tls"
    timeout: Annotated[float, msgspec.Meta(gt=0, le=600)] = 30
    ca_file: str = ""

    def context(self) -> ssl.SSLContext:
        """The standard library's mail clients check no certificate unless they are given this."""
        try:
            return ssl.create_default_context(cafile=self.ca_file or None)
        except OSError:
            raise Refusal(f"mail.toml: ca_file {self.ca_file} holds no certificate.") from None

    def trouble(self, error: Exception) -> Refusal:
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"its certificate is not trusted ({error.verify_message})"
        else:
            cause = "it did not answer in time" if "timed out" in str(error) else str(error)
        return Refusal(
            f"The connection to {self.host} failed: {cause or 'it hung up'}.",
            "If that was no passing fault, check its host, port and security in private/mail.toml.",
        )

    def turned_away(self, words: str = "") -> Refusal:
        said = f' It said: "{excerpt(tidy(words), 300)}".' if words else ""
        if self.token_command:
            way_out = "Check that token_command prints a fresh token for that user."
            return Refusal(f"{self.host} refused the token for {self.user}.{said}", way_out)
        return Refusal(
            f"{self.host} refused the password for {self.user}.{said}",
            "Many providers want an app password here, and not the one that you sign in with. "
            "Outlook wants a token, from token_command.",
        )


class Inbox(Server, frozen=True):
    folder: str = "INBOX"
    since: date | None = None


class MailSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    address: str = ""
    imap: Inbox | None = None
    smtp: Server | None = None


def read_mail_settings(path: Path) -> MailSettings:
    if not path.exists():
        return MailSettings()
    document = read_toml(path)
    if any("password" in table for table in (document, *document.values()) if type(table) is dict):
        raise Refusal(
            "mail.toml must hold no password, as backups copy it.",
            "Take it out, and use password_command, TURNPOST_MAIL_PASSWORD or the system keyring.",
        )
    try:
        settings = msgspec.convert(document, MailSettings, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"private/mail.toml: {error}.", f"It should look like this:\n\n{EXAMPLE}"
        ) from None
    if settings.address:
        mail_address(settings.address)
    for server in filter(None, (settings.imap, settings.smtp)):
        if server.security == "none" and not _is_loopback(server.host):
            raise Refusal(
                f'mail.toml: security = "none" would send your password to {server.host} in the '
                "clear, so it is only for this computer.",
                'Use "tls" or "starttls".',
            )
    return settings


def not_set_up(section: str) -> Refusal:
    return Refusal(
        f"private/mail.toml has no [{section}] yet.", f"Write it like this:\n\n{EXAMPLE}"
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
