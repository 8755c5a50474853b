"""Commands for the GM's post."""

from functools import cache
from pathlib import Path

import click

from turnpost.app.mail import Fetched
from turnpost.app.outgoing_mail import Posted
from turnpost.cli.orders import say_receipt
from turnpost.cli.output import has_terminal, print_json, say, say_change, warn
from turnpost.cli.review import held_in_words, review_all, say_sorted
from turnpost.cli.shared import bytes_of, command, example, json_option, zine_here
from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import count, listed, sentence
from turnpost.gm.postbag import SortedMail
from turnpost.mail.passwords import Ask
from turnpost.mail.servers import Server
from turnpost.readers.text_files import File, decoded
from turnpost.store.saved_mail import Held

_game = click.argument("game", required=False)
_out = click.option(
    "--out",
    type=Path,
    metavar="DIR",
    help="Write .eml drafts and printable slips, and send nothing.",
)


@command("mail fetch")
@json_option
def fetch(as_json: bool) -> None:
    """Fetch new mail over IMAP, and record the orders in it."""
    _say_fetched(zine_here().mail.fetch(password_prompt()), as_json)


@command("mail take saved.eml inbox.mbox --check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Show how they are sorted, and record nothing.")
@json_option
def take(files: tuple[str, ...], check: bool, as_json: bool) -> None:
    """Sort saved .eml and mbox files, as `mail fetch` would."""
    given = [File(*bytes_of(file, limits.MAILBOX_BYTES)) for file in files]
    _say_fetched(zine_here().mail.take(*given, check=check), as_json, check)


@command("mail review")
def review() -> None:
    """Go through the held mail at a terminal, one part at a time."""
    if not has_terminal():
        way_out = "In a script, use `turnpost mail held` and `turnpost mail settle`."
        raise Refusal("`mail review` needs a terminal.", way_out)
    review_all(zine_here())


@command("mail held --json")
@json_option
def held(as_json: bool) -> None:
    """List each held part, with its cause and the sender's own words."""
    zine = zine_here()
    parts = zine.mail.held()
    if as_json:
        print_json({"held": list(map(_held_as_json, parts))})
        return
    for part in parts:
        say(*held_in_words(zine.files, part), "")
    say("To take one: turnpost mail settle ID" if parts else "No mail is held.")


@command("mail settle 3f9c1e07a2b4-1 --game news", "mail settle 3f9c1e07a2b4-1 --text meant.txt")
@click.argument("part", metavar="ID")
@click.option("--game", metavar="G", help="The game that it is for.")
@click.option("--player", metavar="P", help="Whose it is.")
@click.option("--turn", type=int, metavar="N", help="The turn that it is for.")
@click.option("--text", metavar="FILE", help="Its orders in other words. - is standard input.")
@click.option(
    "--likeliest", is_flag=True, help="Take the likeliest reading, as `mail held` has it."
)
@click.option("--letter", is_flag=True, help="Keep it as a letter of comment, for the next issue.")
@click.option("--join", is_flag=True, help="Make its sender a reader, and a player of --game.")
def settle(
    part: str,
    game: str | None,
    player: str | None,
    turn: int | None,
    text: str | None,
    likeliest: bool,
    letter: bool,
    join: bool,
) -> None:
    """Record a held part, where you say that it belongs."""
    if (likeliest and text) or letter + join + likeliest > 1:
        raise click.UsageError(
            "Give only one of --likeliest, --letter and --join, and no --text with the first."
        )
    mail, words = zine_here().mail, decoded(*bytes_of(text)) if text else None
    if letter:
        say_change(mail.keep_as_letter(part, player, words))
    elif join:
        known = {reader.name for reader in zine_here().readers()}
        fetched = mail.admit(part, player, game)
        name = next((r.name for r in zine_here().readers() if r.name not in known), "Its sender")
        say(f"{name} is now {f'in {game}, where that name is public' if game else 'a reader'}.")
        say_sorted(zine_here().files, fetched.mails)
    else:
        for name, receipt in mail.settle(part, game, player, turn, words, likeliest):
            say_receipt(receipt, game=name)


@command("mail send", "mail send news --out private/drafts")
@_game
@_out
def send(game: str | None, out: Path | None) -> None:
    """Send each player their report and letter, and every receipt that is due."""
    say_posted(zine_here().mail.send(game, out, password_prompt()))


@command("mail remind", "mail remind news")
@_game
@_out
def remind(game: str | None, out: Path | None) -> None:
    """Write to the players whose orders are missing, once a day at most."""
    say_posted(zine_here().mail.remind(game, out, password_prompt()))


@command("mail dismiss 3f9c1e07a2b4", "mail dismiss --strangers")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--strangers", is_flag=True, help="All mail from addresses that no player has.")
def dismiss(ids: tuple[str, ...], strangers: bool) -> None:
    """Stop holding a mail. Its saved copy stays in private/."""
    if not ids and not strangers:
        raise click.UsageError("Give the ID of a held mail, as `turnpost mail held` lists it.")
    say(f"Dismissed {count(zine_here().mail.dismiss(ids, strangers), 'mail')}.")


mail = click.Group(
    "mail",
    commands=[fetch, take, review, held, settle, dismiss, send, remind],
    help="Fetch orders, and send reports, receipts and reminders.",
    epilog=example("mail fetch", "mail send"),
)


def password_prompt() -> Ask | None:
    return cache(_ask_password) if has_terminal() else None


def _say_fetched(fetched: Fetched, as_json: bool, check: bool = False) -> None:
    if as_json:
        print_json({"mails": list(map(_mail_as_json, fetched.mails))})
    else:
        say_sorted(zine_here().files, fetched.mails, check)
    if fetched.failure:
        raise Refusal(
            f"{fetched.failure}\nNothing is lost.", "Fetch again, and it goes on from here."
        )
    if not as_json:
        held = sum(len(mail.held) for mail in fetched.mails)
        review = f" {count(held, 'part')} held: turnpost mail review" if held and not check else ""
        say(f"{count(len(fetched.mails), 'new mail')}.{review}")


def _mail_as_json(mail: SortedMail) -> dict[str, object]:
    keys = ("player", "turn", "orders", "press", "unread", "warnings")
    sets = [
        {"game": game} | {key: getattr(each, key) for key in keys[:3]} for game, each in mail.sets
    ]
    rest = {key: [line for _, each in mail.sets for line in getattr(each, key)] for key in keys[3:]}
    held = list(map(_held_as_json, mail.held))
    return {"id": mail.id, "sets": sets, "held": held, **rest, "ignored": mail.ignored or None}


def _held_as_json(held: Held) -> dict[str, object]:
    keys = (
        "text",
        "likeliest",
        "game",
        "player",
        "turn",
        "sender",
        "subject",
        "stranger",
        "is_letter",
    )
    why = " ".join(map(sentence, held.causes)) or "It has not been read yet."
    return {"id": held.id, "why": why} | {key: getattr(held, key) for key in keys}


def _ask_password(server: Server) -> str:
    return str(click.prompt(f"Password for {server.user} at {server.host}", hide_input=True))


def say_posted(posted: Posted) -> None:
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
    if posted.issue_waits:
        warn(["The issue is mailed only once it is pushed. Run `turnpost publish` first."])
    if posted.site_is_behind:
        warn(["The site is behind this mail until you run `turnpost publish`."])
