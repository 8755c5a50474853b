"""Commands for the zine's people."""

import click

from turnpost.cli.output import print_json, say, say_change
from turnpost.cli.shared import command, json_option, zine_here
from turnpost.core.text import listed
from turnpost.store.reader_list import Reader


@command("reader Heron --email heron@example.org --alias H", "reader Heron --forget")
@click.argument("name")
@click.option("--email", multiple=True, metavar="A", help="An address. Mail goes to their first.")
@click.option("--alias", multiple=True, metavar="N", help="Another name that they go by.")
@click.option("--without", multiple=True, metavar="A", help="An address or alias to take away.")
@click.option("--forget", is_flag=True, help="Erase their addresses and their saved mail.")
def reader(
    name: str,
    email: tuple[str, ...],
    alias: tuple[str, ...],
    without: tuple[str, ...],
    forget: bool,
) -> None:
    """Add a reader, or change what is known of one. A reader need not play."""
    if forget and (email or alias or without):
        raise click.UsageError("Give --forget by itself.")
    if forget:
        say_change(zine_here().forget(name))
    else:
        say(_in_words(zine_here().reader(name, email, alias, without)))


@command("readers")
@json_option
def readers(as_json: bool) -> None:
    """List the readers, with their addresses and games."""
    found = zine_here().readers()
    if as_json:
        keys = ("name", "aliases", "addresses", "seats")
        print_json({"readers": [{key: getattr(each, key) for key in keys} for each in found]})
    else:
        say(
            *map(_in_words, found)
            if found
            else ["There are none yet: turnpost reader NAME --email A"]
        )


def _in_words(reader: Reader) -> str:
    aliases = f" ({listed(reader.aliases, 'or')})" if reader.aliases else ""
    seats = (
        game if name == reader.name else f"{game} as {name}" for game, name in reader.seats.items()
    )
    games = f"; in {listed(seats)}" if reader.seats else ""
    return f"{reader.name}{aliases}: {', '.join(reader.addresses) or 'no address'}{games}"
