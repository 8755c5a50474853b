"""Mail's way out: over SMTP, or as drafts."""

from collections.abc import Callable, Sequence
from datetime import datetime
from email.message import EmailMessage
from pathlib import Path

from turnpost.core.errors import Refusal
from turnpost.core.text import count
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.outbox import Outgoing
from turnpost.mail.outgoing import compose
from turnpost.mail.servers import MailSettings, Server
from turnpost.mail.smtp import NotSent, connected
from turnpost.store.files import write_private
from turnpost.store.git import Git
from turnpost.store.saved_mail import SavedMail
from turnpost.store.zine import Zine


class Bounced(Refusal):
    """All was sent but what the server refused for good, so trying again would not help."""


def send(
    zine: Zine,
    settings: MailSettings,
    server: Server,
    password: str,
    mail: Sequence[Outgoing],
    tell: Callable[[Outgoing], None],
    computer: Computer = THIS_COMPUTER,
) -> None:
    """Each is marked as sent as soon as the server takes it, so a second call sends the rest."""
    if not (settings.address or zine.settings.email):
        raise Refusal(
            "Mail needs a sender.", 'Put address = "gm@example.org" atop private/mail.toml.'
        )
    saved, troubles, left = SavedMail(zine), [], len(mail)
    may_pass = False
    try:
        with connected(server, password) as deliver:
            saved.mark_signed(key for each in mail for key in (each.key, *each.also))
            for each in mail:
                if refusal := deliver(_message(zine, settings, each, computer.now())):
                    troubles.append(_trouble(server, each, refusal))
                    may_pass = may_pass or refusal.for_now
                    continue
                saved.mark_sent(each.key, *each.also)
                left -= 1
                tell(each)
    except Refusal as failure:
        troubles.append(str(failure))
        may_pass = True
    if troubles:
        left_over = f"{count(left, 'message')} not sent."
        raise (Refusal if may_pass else Bounced)(
            "\n".join([*troubles, left_over]), "The same command sends only what is left."
        )


def _trouble(server: Server, mail: Outgoing, refusal: NotSent) -> str:
    if refusal.for_now:
        return f"{server.host} put off {mail.player}'s mail: {refusal}. That should pass."
    told = f"{server.host} refused {mail.player}'s mail: {refusal}."
    if refusal.bad_address:
        told += " Mend their address: `turnpost reader NAME --email NEW --without OLD`."
    return told


def write_drafts(
    zine: Zine,
    settings: MailSettings,
    mail: Sequence[Outgoing],
    out: Path,
    computer: Computer = THIS_COMPUTER,
) -> list[Path]:
    """Drafts are not marked as sent, as nothing says that they will be."""
    for folder in ("public", "site_templates", "events", ".github"):
        if out.resolve().is_relative_to(zine.root / folder) or out.resolve() == zine.root:
            raise Refusal(
                f"Drafts hold secrets, and {out} is published.", "Try --out private/drafts"
            )
    SavedMail(zine).mark_signed(key for each in mail for key in (each.key, *each.also))
    written = []
    for each in mail:
        if each.address:
            message = _message(zine, settings, each, computer.now())
            # This makes a mail program open it for sending, and the GM then sends it by hand.
            message["X-Unsent"] = "1"
            path, content = out / f"{each.name}.eml", message.as_bytes()
        else:
            slip = f"To {each.player}\n{each.subject}\n\n{each.text}\n"
            path, content = out / f"{each.name}-slip.txt", slip.encode()
        write_private(path, content)
        written.append(path)
    git = Git(out)
    if written and git.is_repository() and git.ask("check-ignore", written[0].name) is None:
        with (out / ".gitignore").open("a") as ignored:
            if ignored.tell() == 0:
                ignored.write("/.gitignore")
            ignored.write("\n*.eml\n*-slip.txt\n")
    return written


def _message(zine: Zine, settings: MailSettings, each: Outgoing, now: datetime) -> EmailMessage:
    sender = settings.address or zine.settings.email
    title = zine.settings.title
    return compose(each.key, title, sender, each.address or "", each.subject, each.text, now)
