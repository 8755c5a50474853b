"""What a program can call in a copy of Turnpost. `first.json` is this, run at 7b848da."""

import ast
import importlib
import inspect
import json
import pkgutil

import click

import turnpost


def parameters(thing):
    """Each as its name, with `=` if it may be left out, and `*` if it must be given by name."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        f"{'*' if p.kind is p.KEYWORD_ONLY else ''}{p.name}{'' if p.default is p.empty else '='}"
        for p in found
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name not in ("self", "cls")
    ]


def names_defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign) or (isinstance(node, ast.AnnAssign) and node.value):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (n for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))
            yield from ((name.id, node) for name in names)


def names_of(module):
    for name, node in names_defined_in(ast.parse(inspect.getsource(module)).body):
        value = getattr(module, name)
        if name.startswith("_") or type(value).__name__ == "TypeVar":
            continue
        is_code = inspect.isfunction(value) or isinstance(node, ast.ClassDef)
        yield name, parameters(value) if is_code else None
        for member, _ in names_defined_in(node.body if isinstance(node, ast.ClassDef) else ()):
            if not member.startswith("_") and hasattr(value, member):
                method = getattr(value, member)
                yield f"{name}.{member}", parameters(method) if callable(method) else None


def commands_of(group, above=""):
    context = click.Context(group)
    yield above.strip(), [flag for parameter in group.params for flag in parameter.opts]
    for name in group.list_commands(context) if isinstance(group, click.Group) else ():
        yield from commands_of(group.get_command(context, name), f"{above} {name}")


if __name__ == "__main__":
    from turnpost.cli.main import turnpost as command

    modules = [each.name for each in pkgutil.walk_packages(turnpost.__path__, "turnpost.")]
    found = {"commands": dict(commands_of(command))}
    for name in modules:
        if name != "turnpost.__main__":
            found[name] = dict(names_of(importlib.import_module(name)))
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items())
    print("{\n" + ",\n".join(rows) + "\n}")
