"""Commands made from the actions and tools that the games declare."""

from functools import cache
from pathlib import Path
from typing import Any

import click

from turnpost.cli.output import print_json, say, say_change
from turnpost.cli.shared import example, game_here, json_option
from turnpost.core.actions import Action, Parameter, Tool, Values, check_values
from turnpost.games import find_rules, rule_names


@cache
def declared_commands() -> dict[str, click.Command]:
    actions: dict[str, list[Action]] = {}
    tools: dict[str, click.Command] = {}
    for rules in map(find_rules, rule_names()):
        for action in rules.actions:
            actions.setdefault(action.command, []).append(action)
        tools |= {tool.command: _tool_command(tool) for tool in rules.tools}
    return {name: _command(same_name) for name, same_name in actions.items()} | tools


def _tool_command(tool: Tool) -> click.Command:
    def run(as_json: bool, **typed: Any) -> None:
        check_values(tool, values := _values(typed))
        answer = tool.run(values)
        if as_json:
            print_json(answer.json)
        else:
            say(answer.text)

    params = [_parameter(parameter, parameter.required) for parameter in tool.parameters]
    epilog = example(f"{tool.command} {tool.example}")
    made = click.Command(tool.command, params=params, callback=run, help=tool.help, epilog=epilog)
    return json_option(made)


def _values(typed: dict[str, Any]) -> Values:
    return {k: v if isinstance(v, tuple) else (v,) for k, v in typed.items() if v not in (None, ())}


def _command(actions: list[Action]) -> click.Command:
    """Rule sets may share a command's name. It then takes the parameters of them all."""
    first = actions[0]
    declared = {parameter.name: parameter for action in actions for parameter in action.parameters}
    params: list[click.Parameter] = [click.Argument(["game"])]
    params += [_parameter(p, p.required and first.stock is None) for p in declared.values()]
    examples = [f"{first.command} {first.example}"]
    if first.stock:
        help = f"How many rows to take from the sheet. Usually {first.stock.count}."
        params += [
            click.Option(
                ["--from", "sheet"], type=Path, metavar="SHEET", help="A CSV or xlsx file."
            ),
            click.Option(["--count"], type=click.IntRange(min=1), metavar="N", help=help),
        ]
        examples.append(f"{first.command} {first.example.split()[0]} --from private/stock.csv")

    def run(game: str, sheet: Path | None = None, count: int | None = None, **typed: Any) -> None:
        values = _values(typed)
        if count and not sheet:
            raise click.UsageError("--count goes with --from.")
        if sheet and values:
            raise click.UsageError("--from takes everything from the sheet. Give one or the other.")
        if sheet:
            say_change(game_here(game).act_from_sheet(first.command, sheet, count))
        else:
            say_change(game_here(game).act(first.command, **values))

    return click.Command(
        first.command, params=params, callback=run, help=first.help, epilog=example(*examples)
    )


def _parameter(parameter: Parameter, required: bool) -> click.Parameter:
    if parameter.positional:
        return click.Argument([parameter.name], required=required)
    # Every option may repeat here, so that a second value is refused and not dropped.
    return click.Option(
        [f"--{parameter.name}"],
        multiple=True,
        required=required,
        help=parameter.help,
        metavar=parameter.metavar,
    )
