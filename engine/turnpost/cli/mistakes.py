"""Commands that put mistakes right."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnpost.cli.output import say, say_change, warn
from turnpost.cli.shared import (
    command,
    game_argument,
    game_here,
    set_option,
    why_option,
    zine_here,
)

if TYPE_CHECKING:
    from turnpost.gm.repair import Repaired


@command("undo news")
@game_argument
def undo(game: str) -> None:
    """Take back the last command, if git has not committed it."""
    undone = game_here(game).undo()
    say(*(f"Took back event {event.number}: {event.description}" for event in undone.events))
    if undone.receipt_was_sent:
        warn(
            [
                "A receipt for those orders has been sent, so the next report will say that it "
                "was withdrawn. Enter them again, or tell the player."
            ]
        )
    say(f"The files are in {undone.kept_in.relative_to(zine_here().files.root).as_posix()}.")


@command(
    'void news 31 --why "Entered for the wrong player"',
    'void news --last-turn --why "Run too soon"',
)
@game_argument
@click.argument("number", metavar="[EVENT_NUMBER]", type=int, required=False)
@click.option("--last-turn", is_flag=True, help="Void the last turn, to run it again.")
@why_option
def void(game: str, number: int | None, last_turn: bool, why: str) -> None:
    """Cancel a committed event, in public. `turnpost log` gives its number."""
    if last_turn == (number is not None):
        raise click.UsageError("Give either an event's number or --last-turn.")
    voided = game_here(game).void(number, why)
    say_change(voided)
    if voided.target.player:
        say(f"They were {voided.target.player}'s: {'; '.join(voided.target.orders)}")
    if voided.target.type == "turn.run":
        say("Its page stays on the site, marked as superseded. Its orders are on file again.")


@command('adjust news Heron --set score=+2 --why "Miscounted in turn 3"')
@game_argument
@click.argument("name")
@set_option("What to change. `turnpost rules R` lists what can be.", required=True)
@why_option
def adjust(game: str, name: str, settings: dict[str, str], why: str) -> None:
    """Correct a player's position, with an erratum in the next report."""
    say_change(game_here(game).adjust(name, settings, why))


@command('amend news --set letters=all --why "By a vote of the players"')
@game_argument
@set_option("A house option. `turnpost rules R` lists them.", required=True)
@why_option
def amend(game: str, settings: dict[str, str], why: str) -> None:
    """Change a house option from the next turn on."""
    say_change(game_here(game).amend(settings, why))


@command('acknowledge news --why "A fault in Turnpost gave Heron a point too many"')
@game_argument
@why_option
def acknowledge(game: str, why: str) -> None:
    """Accept a failed rule check in public, so that the audit passes."""
    lasting = "The game's pages show that for good. `turnpost adjust` mends a score."
    say_change(game_here(game).acknowledge(why), lasting)


@command("repair")
def repair() -> None:
    """After two clones have both added events, put this one's last."""
    zine = zine_here()
    say(*repair_in_words(zine.repair(), zine.files.root))


def repair_in_words(repaired: "Repaired | None", root: Path) -> list[str]:
    if repaired is None:
        return ["There is nothing to repair: this clone has all that is published."]
    lines = []
    for game, told in repaired.games.items():
        lines += [f"{game}:", *(f"  {line}" for line in told)] if told else []
    lines += repaired.other_files
    if repaired.set_aside_in:
        lines.append(
            f"What was set aside is in {repaired.set_aside_in.relative_to(root).as_posix()}. "
            "Orders and notes are there as text too, for `turnpost orders` and `turnpost note`."
        )
    return [*lines, "This clone now follows on from what is published. Next: turnpost publish"]
