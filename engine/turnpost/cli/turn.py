"""Commands for running a turn."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from turnpost.app.results import TurnResult
from turnpost.cli.output import (
    has_terminal,
    say,
    say_change,
    warn,
)
from turnpost.cli.shared import (
    bytes_of,
    command,
    game_argument,
    game_here,
    zine_here,
)
from turnpost.core.errors import Refusal
from turnpost.core.events import Ruling, Verdict
from turnpost.core.outcome import Doubt
from turnpost.core.text import count
from turnpost.gm.held_mail import MailIsHeld
from turnpost.gm.turns import NeedsRulings
from turnpost.projections.story import letter_in_words
from turnpost.readers.text_files import decoded

VERDICTS: dict[str, Verdict] = {"a": "accept", "w": "warm", "r": "reject"}
_deadline = click.option(
    "--deadline", "when", metavar="WHEN", help='For the next orders: "friday 18:00", or +7d.'
)
_dry_run = click.option(
    "--dry-run", is_flag=True, help="Show the report and every letter, and write nothing."
)


def _ruling_option(verdict: str, help: str) -> Callable[[Any], Any]:
    return click.option(f"--{verdict}", multiple=True, metavar="N:GUESS", help=help)


@command('start news --deadline "1 March 2027 6pm"')
@game_argument
@_deadline
@_dry_run
def start(game: str, when: str | None, dry_run: bool) -> None:
    """Make the opening report, turn 0."""
    _say_turn(game, game_here(game).start(when, dry_run), dry_run)


@command("run news --deadline +7d", 'run films --accept "3:Sparticus" --dry-run')
@game_argument
@_deadline
@_dry_run
@click.option("--turn", type=int, metavar="N", help="Refuse unless the coming turn is N.")
@click.option("--force", is_flag=True, help="Run with orders missing, or with mail held.")
@click.option("--until-due", is_flag=True, help="Go on through turns in which nothing is due.")
@_ruling_option("accept", "This guess at fragment N is right.")
@_ruling_option("warm", "It is wrong, but tell its sender that it is warm.")
@_ruling_option("reject", "It is wrong.")
def run(
    game: str,
    when: str | None,
    dry_run: bool,
    turn: int | None,
    force: bool,
    until_due: bool,
    **ruled: tuple[str, ...],
) -> None:
    """Adjudicate the next turn."""
    rulings = [
        ruling_from(typed, verdict) for verdict in VERDICTS.values() for typed in ruled[verdict]
    ]
    despite_held_mail = False
    while True:
        try:
            result = game_here(game).run(
                when,
                rulings=rulings,
                turn=turn,
                force=force,
                until_due=until_due,
                despite_held_mail=despite_held_mail,
                dry_run=dry_run,
            )
            break
        except MailIsHeld as stop:
            despite_held_mail = ask_about_held_mail(stop)
        except NeedsRulings as needed:
            rulings += ask_for_rulings(needed)
    _say_turn(game, result, dry_run)


@command('deadline news "friday 18:00"', "deadline news +2d")
@game_argument
@click.argument("when")
def deadline(game: str, when: str) -> None:
    """Move the deadline. WHEN is in the zine's time zone."""
    say_change(game_here(game).move_deadline(when))


@command("note news welcome.md")
@game_argument
@click.argument("file")
def note(game: str, file: str) -> None:
    """Add Markdown to the next report. A FILE of - is standard input."""
    added = game_here(game).add_note(decoded(*bytes_of(file)), Path(file).parent)
    say(f"The note will be in the report of turn {added.turn}. Until then it is sealed.")
    warn(f"{warning} If that is a slip: turnpost undo {game}" for warning in added.warnings)


def ruling_from(typed: str, verdict: Verdict) -> Ruling:
    about, colon, guess = typed.partition(":")
    if not colon:
        raise Refusal(
            f"--{verdict} takes N:GUESS, such as 3:Sparticus.", "Add the fragment's number."
        )
    return Ruling(about.strip(), guess, verdict)


def ask_about_held_mail(stop: MailIsHeld) -> bool:
    """Returns whether to go on without what is still held."""
    if not has_terminal():
        raise stop
    from turnpost.cli.review import review_all

    say("Some of the players' mail is held, and may have orders for this turn.")
    review_all(zine_here(), stop.held)
    left = {held.id for held in zine_here().mail.held()} & {held.id for held in stop.held}
    return bool(left) and click.confirm("Go on without those orders?", abort=True)


def ask_for_rulings(needed: NeedsRulings) -> list[Ruling]:
    if not has_terminal():
        raise _with_flags(needed) from None
    say(*([f"In {needed.game}:"] if needed.game else []))
    return list(map(_ask, needed.doubts))


def _ask(doubt: Doubt) -> Ruling:
    say(doubt.question)
    choices = click.Choice([*VERDICTS, *VERDICTS.values()], case_sensitive=False)
    answer = click.prompt(
        "(a)ccept, (w)arm or (r)eject?", type=choices, show_choices=False, prompt_suffix=" "
    )
    return Ruling(doubt.about, doubt.text, VERDICTS[answer[0]])


def _with_flags(needed: NeedsRulings) -> Refusal:
    lines = [needed.cause]
    for doubt in needed.doubts:
        guess = shlex.quote(f"{needed.game}{needed.game and ':'}{doubt.about}:{doubt.text}")
        flags = "  or  ".join(f"--{verdict} {guess}" for verdict in VERDICTS.values())
        lines += [doubt.question, f"  {flags}"]
    return Refusal("\n".join(lines), "Run it again with one flag for each.")


def _say_turn(game: str, result: TurnResult, dry_run: bool) -> None:
    first, last = result.turns[0], result.turns[-1]
    say(result.text)
    if dry_run:
        say(*(letter_in_words(letter) + "\n" for letter in result.letters))
        say("That was a dry run, and nothing was written.")
    else:
        which = f"Turn {last} is" if first == last else f"Turns {first} to {last} are"
        say(f"{which} recorded. Next: turnpost publish")
    warn(result.warnings)
    if result.held_mail:
        held = count(result.held_mail, "mail")
        warn([f"{held} held, and not in this turn. See: turnpost mail held"])
