"""The parts that several commands have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt

if TYPE_CHECKING:
    from turnpost.core.history import History
    from turnpost.gm.desk import Desk
    from turnpost.store.zine import Zine


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  turnpost {line}" for line in lines)


def command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(epilog=example(*examples))


def _pairs(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in typed:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Refusal(f'--set "{excerpt(pair)}" has no value. Write --set KEY=VALUE.')
        if pairs.setdefault(key, value) != value:
            raise Refusal(f"--set gives {excerpt(key)} two values. Keep one.")
    return pairs


def set_option(help: str, required: bool = False) -> Callable[[Any], Any]:
    return click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_pairs,
        required=required,
        help=help,
    )


game_argument = click.argument("game")
why_option = click.option("--why", required=True, metavar="TEXT", help="The reason, in public.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def this_zine() -> "Zine":
    from turnpost.store.zine import Zine

    context = click.get_current_context()
    if "zine" not in context.meta:
        context.meta["zine"] = Zine.find(context.find_root().obj)
    zine: Zine = context.meta["zine"]
    return zine


def history_of(zine: "Zine", game: str) -> "History":
    from turnpost.games import find_rules

    return zine.log(zine.game_named(game)).replay(find_rules)


@contextmanager
def desk_for(game: str, rehearsal: bool = False) -> Iterator["Desk"]:
    from turnpost.gm.desk import at_desk

    with at_desk(this_zine(), game, rehearsal=rehearsal) as desk:
        yield desk


def last_event(desk: "Desk") -> str:
    from turnpost.core.telling import describe

    return describe(desk.history, desk.history.head, desk.zine.zone)


def new_reminders(desk: "Desk") -> list[str]:
    """What the last event gave the GM to think about."""
    before = desk.rules.reminders(desk.history.steps[-2].table)
    return [told for told in desk.rules.reminders(desk.table) if told not in before]


def bytes_of(file: str, limit: int = limits.TEXT_BYTES) -> tuple[bytes, str]:
    """A file or, for `-`, standard input, with its name for messages."""
    from turnpost.post.text_files import read_file, read_stream

    if file == "-":
        return read_stream(sys.stdin.buffer, limit, "The input"), "The input"
    return read_file(Path(file), limit), file
