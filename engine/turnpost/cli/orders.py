"""The command that enters orders."""

import sys

import click

from turnpost.cli.output import complain, print_json, say
from turnpost.cli.shared import bytes_of, command, game_argument, game_here, json_option
from turnpost.core import limits
from turnpost.core.text import excerpt, sentence
from turnpost.gm.orders import Receipt
from turnpost.readers.text_files import File


@command("orders news heron.txt --player Heron", "orders news everyone.txt saved.eml --check")
@game_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--player", metavar="NAME", help="Whose they are, if the text has no `Heron:` lines.")
@click.option("--check", is_flag=True, help="Show how they are read, and record nothing.")
@click.option("--received", metavar="WHEN", help="When they came, if not just now.")
@click.option("--late", is_flag=True, help="Take them for the coming turn, whenever they came.")
@click.option("--turn", type=int, metavar="N", help="For a later turn, or overlooked in the last.")
@json_option
def orders(
    game: str,
    files: tuple[str, ...],
    player: str | None,
    check: bool,
    received: str | None,
    late: bool,
    turn: int | None,
    as_json: bool,
) -> None:
    """Record orders from text, .eml or mbox files. A FILE of - is standard input."""
    given = [File(*bytes_of(file, limits.MAILBOX_BYTES)) for file in files]
    receipts = game_here(game).enter_orders(
        *given, player=player, check=check, received=received, late=late, turn=turn
    )
    if as_json:
        print_json({"players": [r.as_json() for r in receipts if r.player or r.errors]})
    for receipt in receipts:
        if not as_json:
            say_receipt(receipt, check)
        complain_of(receipt)
    if any(receipt.errors for receipt in receipts):
        sys.exit(1)


def say_receipt(receipt: Receipt, check: bool = False, game: str | None = None) -> None:
    outcome = "would be recorded" if check else "recorded"
    outcome = f"{outcome} for turn {receipt.turn}" if receipt.accepted else "nothing recorded"
    say(f"{receipt.player or 'Under no name'}{f' in {game}' if game else ''}: {outcome}")
    say(*(["  all earlier orders for this turn are withdrawn"] if receipt.replaces else []))
    say(*(f"  {order}" for order in receipt.orders))
    say(*(f"  press: {excerpt(line, 200)}" for line in receipt.press))
    say(*(f"  not read: {excerpt(line, 200)}" for line in receipt.unread))
    say(*(f"  warning: {sentence(warning)}" for warning in receipt.warnings))
    if receipt.on_file and sorted(receipt.on_file) != sorted(receipt.orders):
        say(f"  on file now: {'; '.join(receipt.on_file)}")


def complain_of(receipt: Receipt) -> None:
    who = receipt.player or "Under no name"
    for error in receipt.errors:
        complain(sentence(f"{who}{',' if error.line else ':'} {error}"))
    if receipt.errors:
        whose = f" for {receipt.player}" if receipt.player else " from those lines"
        complain(f"Nothing was recorded{whose}. Put that right, and enter the orders again.")
