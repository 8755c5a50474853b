"""Commands for the zine's issues."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnpost.cli.output import complain, print_json, say, say_change, warn
from turnpost.cli.shared import bytes_of, command, json_option, zine_here
from turnpost.core.errors import Refusal
from turnpost.core.events import Ruling
from turnpost.core.text import count, listed
from turnpost.core.times import time_in_words

if TYPE_CHECKING:
    from turnpost.app.press import Issued


@command('article editorial.md --title "From the editor" --by Heron')
@click.argument("file")
@click.option("--title", metavar="T", help="If it does not begin with a heading.")
@click.option("--by", metavar="NAME", help="Its byline.")
def article(file: str, title: str | None, by: str | None) -> None:
    """Add Markdown, with its pictures, to the next issue."""
    from turnpost.readers.text_files import decoded

    say_change(zine_here().add_article(decoded(*bytes_of(file)), title, by, Path(file).parent))


@command("issue --deadline +14d --dry-run", 'issue --accept "films:3:Sparticus"')
@click.option("--deadline", "when", metavar="WHEN", help="For the next orders, in every game.")
@click.option("--game", "games", multiple=True, metavar="G", help="Only this game. It may be new.")
@click.option("--force", is_flag=True, help="Go on with orders missing, or with mail held.")
@click.option("--no-mail", is_flag=True, help="Neither fetch nor send.")
@click.option(
    "--dry-run", is_flag=True, help="Make a proof to read, and write nothing to the zine."
)
@click.option("--accept", multiple=True, metavar="G:N:GUESS", help="This guess is right.")
@click.option("--warm", multiple=True, metavar="G:N:GUESS", help="It is wrong, but warm.")
@click.option("--reject", multiple=True, metavar="G:N:GUESS", help="It is wrong.")
@json_option
def issue(
    when: str | None,
    games: tuple[str, ...],
    force: bool,
    no_mail: bool,
    dry_run: bool,
    as_json: bool,
    **ruled: tuple[str, ...],
) -> None:
    """Go to press: fetch the mail, run every game, publish, and mail."""
    from turnpost.cli.mail import password_prompt
    from turnpost.cli.review import say_sorted
    from turnpost.cli.turn import ask_about_held_mail, ask_for_rulings
    from turnpost.gm.held_mail import MailIsHeld
    from turnpost.gm.turns import NeedsRulings

    zine, rulings, despite_held_mail = zine_here(), _rulings(ruled), False
    ask_password = password_prompt()
    while True:
        try:
            issued = zine.issue(
                when,
                games,
                rulings=rulings,
                force=force,
                despite_held_mail=despite_held_mail,
                mail=not no_mail,
                dry_run=dry_run,
                ask_password=ask_password,
                on_fetch=lambda fetched: say_sorted(zine.files, [] if as_json else fetched.mails),
            )
            break
        except MailIsHeld as stop:
            despite_held_mail = ask_about_held_mail(stop)
        except NeedsRulings as needed:
            rulings.setdefault(needed.game, []).extend(ask_for_rulings(needed))
    if as_json:
        print_json(_as_json(issued))
    else:
        _say_issued(issued)
    warn(issued.warnings)
    if issued.posted and issued.posted.failure:
        warn([f"{issued.posted.failure.cause} `turnpost mail send` sends what is left."])


@command("tick", "tick --json")
@json_option
def tick(as_json: bool) -> None:
    """Do whatever is due, and ask nothing. It is for a scheduler."""
    zine = zine_here()
    done = zine.tick()
    if as_json:
        print_json(done)
    elif done.busy:
        say("Another Turnpost command is at work, so this one did nothing.")
    else:
        turns = listed(f"{game} turn {turn}" for game, turn in done.turns.items())
        lines = {
            f"Fetched {count(done.fetched, 'mail')}: {count(done.recorded, 'set')} recorded, "
            f"{count(done.held, 'part')} held.": done.fetched,
            f"Issue {done.issue} is out: {turns}." if done.issue else f"Ran {turns}.": done.turns,
            f"Sent {count(done.sent, 'mail')}.": done.sent,
        }
        told = [line for line, happened in lines.items() if happened]
        told += [f"Waiting for the GM. {why}" for why in done.needs_the_gm]
        say(*told or ([] if done.failures else ["Nothing is due."]))
    for failure in done.failures:
        complain(failure)
    if done.failures:
        sys.exit(1)


def _rulings(ruled: dict[str, tuple[str, ...]]) -> dict[str, list[Ruling]]:
    from turnpost.cli.turn import VERDICTS, ruling_from

    found: dict[str, list[Ruling]] = {}
    for verdict in VERDICTS.values():
        for typed in ruled[verdict]:
            game, _, rest = typed.partition(":")
            if ":" not in rest:
                raise Refusal(
                    f"--{verdict} takes GAME:N:GUESS here.", "Write it like films:3:Sparticus."
                )
            found.setdefault(zine_here().files.game_named(game), []).append(
                ruling_from(rest, verdict)
            )
    return found


def _as_json(issued: "Issued") -> dict[str, object]:
    return {
        "issue": issued.number,
        "turns": issued.turns,
        "deadline": issued.deadline,
        "head": issued.head,
        "proof": issued.proof,
        "pushed": bool(issued.published and issued.published.remote),
        "sent": len(issued.posted.sent) if issued.posted else 0,
        "warnings": issued.warnings,
    }


def _say_issued(issued: "Issued") -> None:
    from turnpost.cli.site import say_published

    what = "The turn" if issued.number is None else f"Issue {issued.number}"
    turns = listed(f"{game} turn {turn}" for game, turn in issued.turns.items()) or "no game"
    if issued.was_begun:
        say(f"{what} had been begun, so this finished it.")
    say(f"{what} {'would have' if issued.proof else 'has'} {turns}.")
    if issued.deadline:
        say(f"The next deadline is {time_in_words(issued.deadline, zine_here().files.zone)}.")
    if issued.proof:
        say(
            f"Read the proof at {issued.proof.as_uri()}",
            "That was a dry run. No mail was fetched, and the zine is unchanged.",
        )
    if issued.published:
        say_published(issued.published)
    if issued.posted:
        say(f"Sent {count(len(issued.posted.sent), 'mail')}.")
        if issued.posted.no_address:
            say(
                f"No address for {listed(issued.posted.no_address)}. `turnpost mail send --out "
                "DIR` writes slips."
            )
    elif not issued.proof:
        say("No mail was sent. `turnpost mail send` sends it, or writes drafts with --out DIR.")
