"""Whatever a program could import or run in a release, it still can."""

import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.surface import commands_of, parameters
from turnpost.cli.main import turnpost

RELEASED = json.loads(Path(__file__).with_name("first.json").read_bytes())
COMMANDS = RELEASED.pop("commands")


def takes_the_same_calls(then, now):
    """Parameters may be added at the end, and may become optional."""
    names = [name.rstrip("=") for name in now]
    in_order = [name.rstrip("=") for name in then if not name.startswith("*")]
    return (
        names[: len(in_order)] == in_order
        and all(name in now or f"{name}=" in now for name in then)
        and all(name in then or name.endswith("=") for name in now)
    )


@pytest.mark.parametrize("module", RELEASED)
def test_every_name_is_there_with_its_parameters(module):
    for name, then in RELEASED[module].items():
        now = reduce(getattr, name.split("."), import_module(module))
        assert then is None or takes_the_same_calls(then, parameters(now)), name


def test_every_command_is_there_with_its_flags():
    now = dict(commands_of(turnpost))
    assert {name: set(flags) - set(now[name]) for name, flags in COMMANDS.items()} == {
        name: set() for name in COMMANDS
    }
