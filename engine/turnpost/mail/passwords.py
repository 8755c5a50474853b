"""Finding a mail server's password. It is never kept in a file of ours."""

import os
from collections.abc import Callable

from turnpost.core.errors import Refusal
from turnpost.mail.servers import Server

Ask = Callable[[Server], str]


def password_for(protocol: str, server: Server, ask: Ask | None) -> str:
    variables = (f"TURNPOST_{protocol}_PASSWORD", "TURNPOST_MAIL_PASSWORD")
    if password := next(filter(None, map(os.environ.get, variables)), None) or _kept(server.user):
        return password
    if ask:
        return ask(server)
    raise Refusal(
        f"There is no password for {server.user}.",
        f"Set {variables[1]}, or keep it in the system keyring under the service turnpost, or "
        "run this at a terminal.",
    )


def _kept(user: str) -> str | None:
    import keyring

    try:
        return keyring.get_password("turnpost", user)
    except Exception:  # Each system's keyring fails in its own way when it is locked or absent.
        return None
