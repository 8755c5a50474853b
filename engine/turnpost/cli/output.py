"""Printing. Whatever a log or a mail holds, it reaches the terminal as plain text."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO
from warnings import catch_warnings, simplefilter

import click

from turnpost.core.errors import Notice
from turnpost.core.text import CONTROLS

if TYPE_CHECKING:
    from turnpost.app.results import Change

_MANY_GAMES = 10
_UNSAFE = re.compile(f"{CONTROLS.pattern}|[\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that is not UTF-8 shows an escape, where it would otherwise crash.
            stream.reconfigure(errors="backslashreplace")


def say(*lines: str) -> None:
    for line in lines:
        _print(_harmless(line))


def complain(message: str) -> None:
    _print(_harmless(message), err=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"Warning: {warning}")


@contextmanager
def notices_printed() -> Iterator[None]:
    with catch_warnings(record=True) as caught:
        simplefilter("always", Notice)
        try:
            yield
        finally:
            warn(dict.fromkeys(str(each.message) for each in caught if each.category is Notice))


def print_json(document: Any) -> None:
    _print(json.dumps(document, indent=2, default=_plain))


def say_change(change: "Change", *more: str) -> None:
    say(change.description, *more)
    warn(change.warnings)


def say_steps_left(steps: list[str]) -> None:
    if steps:
        say("", "Before the site is live:", *(f"  {n}. {s}" for n, s in enumerate(steps, start=1)))


@contextmanager
def progress(doing: str, games: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each game. Only a terminal is shown anything."""
    hidden = games < _MANY_GAMES or not sys.stderr.isatty()
    with click.progressbar(length=games, label=doing, file=sys.stderr, hidden=hidden) as bar:
        yield lambda: bar.update(1)


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def discard(stream: TextIO) -> None:
    """Or Python would try to print once more as it exits, and fail with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _plain(result: object) -> Any:
    import msgspec

    return msgspec.to_builtins(result, enc_hook=str)


def _print(text: str, err: bool = False) -> None:
    """A stream that fails stops no command, so that its refusals and warnings still come out."""
    try:
        click.echo(text, err=err)
    except OSError as error:
        discard(sys.stderr if err else sys.stdout)
        click.get_current_context().meta["unprinted"] = error


def _harmless(text: str) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)
