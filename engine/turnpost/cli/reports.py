"""Commands that show a game and change nothing."""

import click

from turnpost.cli.output import print_json, say
from turnpost.cli.shared import (
    command,
    game_argument,
    game_here,
    json_option,
    zine_here,
)
from turnpost.core.text import excerpt
from turnpost.projections.story import letter_in_words


@command("show news", "show news --turn 3 --as Heron")
@game_argument
@click.option("--turn", type=int, metavar="N", help="An earlier report, as it stood.")
@click.option("--as", "player", metavar="NAME", help="Add this player's letter. Needs the key.")
@json_option
def show(game: str, turn: int | None, player: str | None, as_json: bool) -> None:
    """Print the last report."""
    shown = game_here(game)
    letter = None if player is None else shown.letter(player, turn)
    letter_text = letter_in_words(letter) if letter else ""
    if as_json:
        print_json(shown.summary(turn) | ({} if player is None else {"letter": letter_text}))
    else:
        say(shown.report(turn).rstrip("\n") + (f"\n\n{letter_text}" if letter else ""))


@command("log news")
@game_argument
@json_option
def log(game: str, as_json: bool) -> None:
    """List a game's events. With the key, it shows each set of orders too."""
    shown, zone = game_here(game), zine_here().files.zone
    if as_json:
        print_json({"game": shown.name, "events": shown.log()})
        return
    for entry in shown.log():
        void = "[void] " if entry.voided else ""
        whose = f" {entry.player}: {excerpt('; '.join(entry.orders), 300)}" if entry.player else ""
        when = f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M}"
        say(f"{entry.number:4}  {when}  {entry.type:18}  {void}{entry.description}{whose}")
