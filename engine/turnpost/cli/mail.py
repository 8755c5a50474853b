"""Commands for the GM's post."""

import os
import shlex
from pathlib import Path

import click

from turnpost.app.mail import Posted
from turnpost.cli.orders import say_receipt
from turnpost.cli.output import (
    has_terminal,
    say,
    warn,
)
from turnpost.cli.shared import command, example, zine_here
from turnpost.core.errors import Refusal
from turnpost.core.text import count, excerpt, listed
from turnpost.games import find_rules
from turnpost.gm.held_mail import causes_of
from turnpost.mail.servers import Server
from turnpost.store.saved_mail import Held, SavedMail
from turnpost.store.zine import Zine

_game = click.argument("game", required=False)
_out = click.option(
    "--out",
    type=Path,
    metavar="DIR",
    help="Write .eml drafts and printable slips, and send nothing.",
)


@command("mail fetch")
def fetch() -> None:
    """Fetch new mail over IMAP, and record the orders in it."""
    zine = zine_here()
    fetched = zine.mail.fetch(_ask_password if has_terminal() else None)
    for held, receipt in fetched.mails:
        if held.causes:
            say(*held_in_words(zine.files, held))
        elif receipt:
            say_receipt(receipt, game=held.game)
        else:
            say(f'Ignored an automatic mail from {held.sender}, "{excerpt(held.subject)}".')
    if fetched.failure:
        raise Refusal(
            f"{fetched.failure}\nNothing is lost.", "Fetch again, and it goes on from here."
        )
    say(f"{count(len(fetched.mails), 'new mail')}.")


@command("mail send", "mail send news --out private/drafts")
@_game
@_out
def send(game: str | None, out: Path | None) -> None:
    """Send each player their report and letter, and every receipt that is due."""
    _say_posted(zine_here().mail.send(game, out, _ask_password if has_terminal() else None))


@command("mail remind", "mail remind news")
@_game
@_out
def remind(game: str | None, out: Path | None) -> None:
    """Write to the players whose orders are missing, once a day at most."""
    _say_posted(zine_here().mail.remind(game, out, _ask_password if has_terminal() else None))


@command("mail dismiss 3f9c1e07a2b4", "mail dismiss --strangers")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--strangers", is_flag=True, help="All mail from addresses that no player has.")
def dismiss(ids: tuple[str, ...], strangers: bool) -> None:
    """Stop holding a mail. Its saved copy stays in private/."""
    if not ids and not strangers:
        raise click.UsageError("Give the ID of a held mail, as `turnpost status` lists it.")
    say(f"Dismissed {count(zine_here().mail.dismiss(ids, strangers), 'mail')}.")


mail = click.Group(
    "mail",
    commands=[fetch, send, remind, dismiss],
    help="Fetch orders, and send reports, receipts and reminders.",
    epilog=example("mail fetch", "mail send"),
)


def _ask_password(server: Server) -> str:
    return str(click.prompt(f"Password for {server.user} at {server.host}", hide_input=True))


def _say_posted(posted: Posted) -> None:
    if posted.no_address:
        say(f"No address for {listed(posted.no_address)}. --out DIR writes slips to print.")
    say(*(f"Wrote {path}" for path in posted.drafts))
    say(*(f"Sent to {each.player}: {each.subject}" for each in posted.sent))
    if posted.failure:
        raise posted.failure
    if not (posted.sent or posted.drafts):
        say("There is nothing to send.")
    elif not zine_here().files.settings.url:
        warn(["zine.toml has no url, so players' links work only on this computer."])
    if posted.site_is_behind:
        warn(["The site is behind this mail until you run `turnpost publish`."])


def held_in_words(zine: Zine, held: Held) -> list[str]:
    who = f"{held.player} ({held.sender})" if held.player else held.sender or "nobody"
    subject = f', "{excerpt(held.subject)}"' if held.subject else ""
    lines = [f"Held mail {held.id}, from {who}{subject}"]
    if not held.causes:
        return [*lines, "  It has not been read yet: turnpost mail fetch"]
    lines += [f"  {cause[:1].upper()}{cause[1:]}" for cause in causes_of(held)[:5]]
    path = SavedMail(zine).path_of(held.id)
    path = path.relative_to(zine.root) if os.getcwd() == str(zine.root) else path
    file, orders = shlex.quote(path.as_posix()), f"turnpost orders {held.game or 'GAME'}"
    player = f"--player {shlex.quote(held.player or 'NAME')}"
    dismiss = f"turnpost mail dismiss {held.id}"
    if held.late_for is not None:
        lines.append(f"  To take it: {orders} {file} {player} --late")
        if (
            held.game
            and (ran := zine.log(held.game).replay(find_rules).table.turn) == held.late_for
        ):
            lines.append(
                f"  That is now for turn {ran + 1}. For turn {ran}, put --turn {ran} for --late."
            )
    elif held.tell_player:
        when = f" --received {held.received:%FT%TZ}" if held.received else ""
        lines.append(f"  To type what they meant, read {file}, then: {orders} - {player}{when}")
        return [*lines, f"  After that, or to let it go: {dismiss}"]
    else:
        lines.append(f"  To take it: {orders} {file} {player}")
    return [*lines, f"  To let it go: {dismiss}"]
