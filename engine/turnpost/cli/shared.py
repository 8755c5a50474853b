"""The parts that several commands have in common."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt

if TYPE_CHECKING:
    from turnpost.app.game import GameApplication
    from turnpost.app.zine import ZineApplication
    from turnpost.gm.computer import Computer


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  turnpost {line}" for line in lines)


def command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(epilog=example(*examples))


def _pairs(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in typed:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Refusal(f'--set "{excerpt(pair)}" has no value.', "Write --set KEY=VALUE.")
        if pairs.setdefault(key, value) != value:
            raise Refusal(f"--set gives {excerpt(key)} two values.", "Keep one.")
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


def this_computer() -> "Computer":
    """A program that calls the commands may hand in its own, as click's `obj`."""
    from turnpost.gm.computer import THIS_COMPUTER

    return click.get_current_context().find_root().meta.get("computer") or THIS_COMPUTER


def zine_here() -> "ZineApplication":
    from turnpost.app.zine import open_zine

    root = click.get_current_context().find_root()
    if "zine" not in root.meta:
        root.meta["zine"] = open_zine(root.obj, this_computer())
    zine: ZineApplication = root.meta["zine"]
    return zine


def game_here(name: str) -> "GameApplication":
    return zine_here().game(name)


def bytes_of(file: str, limit: int = limits.TEXT_BYTES) -> tuple[bytes, str]:
    """A file or, for `-`, standard input, with its name for messages."""
    from turnpost.readers.text_files import read_file, read_stream

    if file == "-":
        return read_stream(sys.stdin.buffer, limit, "The input"), "The input"
    return read_file(Path(file), limit), file
