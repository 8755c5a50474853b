"""How a game declares what its GM can do between turns. Each action becomes a command."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from turnpost.core.dice import Die
from turnpost.core.errors import Refusal, WrongUsage
from turnpost.core.events import Fact, Record
from turnpost.core.table import Table

Values = Mapping[str, tuple[str, ...]]
"""The text given for each parameter: none, one or several."""


class Parameter(Struct, frozen=True):
    name: str
    help: str = ""
    positional: bool = False
    repeats: bool = False
    required: bool = False
    metavar: str | None = None


class Stock(Struct, frozen=True):
    """How an action takes its requests from the rows of a sheet, with `--from`."""

    columns: Mapping[str, tuple[str, ...]]
    """For each parameter, the headers that its column may have. The first one is required."""
    years: tuple[str, ...]
    """The parameters for which a date stands for its year."""
    count: int
    identity: Callable[[str], str]
    """Tells one row from another by that first value, however it is spelt."""
    used: Callable[[Any], str]
    """That same value, from a recorded request."""
    wanted: Callable[[Table[Any]], int] = lambda _: 0
    """How many rows `issue` should take before the coming turn."""


class Action(Struct, frozen=True):
    command: str
    event: str
    """Its event type, such as `fragment.posed`. Permanent once released."""
    help: str
    example: str
    parameters: tuple[Parameter, ...]
    request: type[Record]
    read: Callable[[Table[Any], Any, Values], Any]
    """From the table, the secrets and the GM's words to a request. Never replayed."""
    decide: Callable[[Table[Any], Any, Die], tuple[Fact, ...]]
    """From the table and the request to facts. The audit replays it."""
    confirm: Callable[[Table[Any], Any], str]
    """What to tell the GM, given the table afterwards and the request."""
    sealed_behind: type[Fact] | None = None
    """For a secret request, the one fact that shows. The game's `remember` gets the request."""
    stock: Stock | None = None


class Answer(Struct, frozen=True):
    text: str
    json: Any


class Tool(Struct, frozen=True):
    """A command that needs no zine, and records nothing."""

    command: str
    help: str
    example: str
    parameters: tuple[Parameter, ...]
    run: Callable[[Values], Answer]


def check_values(action: Action | Tool, values: Values) -> None:
    declared = {parameter.name: parameter for parameter in action.parameters}
    for name in values.keys() - declared.keys():
        raise Refusal(f"In this game, `{action.command}` takes no --{name}.", "Leave it out.")
    for name, parameter in declared.items():
        if parameter.required and name not in values:
            raise WrongUsage(f"Missing {name.upper()}.")
        if len(values.get(name, ())) > 1 and not parameter.repeats:
            raise WrongUsage(f"--{name} is given twice.", "Give it once.")
