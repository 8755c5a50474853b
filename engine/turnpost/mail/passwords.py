"""Finding a mail server's password. It is never kept in a file of ours."""

import os
import subprocess
from collections.abc import Callable

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt, tidy
from turnpost.mail.servers import Server

_COMMAND_SECONDS = 120

Ask = Callable[[Server], str]


def password_for(protocol: str, server: Server, ask: Ask | None) -> str:
    if command := server.token_command or server.password_command:
        return _printed_by(command)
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


def _printed_by(command: str) -> str:
    """Its first line. A shell runs it, as in mutt and msmtp."""
    way_out = "Try it in a terminal, and mend it in private/mail.toml."
    try:
        done = subprocess.run(command, shell=True, capture_output=True, timeout=_COMMAND_SECONDS)
    except subprocess.TimeoutExpired:
        cause = f"The command for the password or token took over {_COMMAND_SECONDS} seconds."
        raise Refusal(cause, way_out) from None
    secret = done.stdout.decode(errors="replace").partition("\n")[0].rstrip("\r")
    if done.returncode or not secret:
        said = excerpt(tidy(done.stderr.decode(errors="replace")), 300)
        outcome = f"failed with exit {done.returncode}" if done.returncode else "printed nothing"
        cause = f"The command for the password or token {outcome}."
        raise Refusal(f'{cause} It said: "{said}".' if said else cause, way_out)
    return secret


def _kept(user: str) -> str | None:
    import keyring

    try:
        return keyring.get_password("turnpost", user)
    except Exception:  # Each system's keyring fails in its own way when it is locked or absent.
        return None
