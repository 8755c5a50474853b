"""An import hook that answers for old module paths and names, as table.py gives them."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import Any

from turnpost.released.table import ADAPTED, ATTRIBUTES, FIRST_PARAMETERS, MOVED, RENAMED

_TOUCHED = {
    *MOVED,
    *ADAPTED,
    *(place.partition(":")[0] for place in (*RENAMED, *ATTRIBUTES)),
    *(module for _, modules in FIRST_PARAMETERS.values() for module in modules.split()),
}


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if not name.startswith("turnpost.") or name.removeprefix("turnpost.") not in _TOUCHED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return ModuleSpec(name, _Loader(name, ""), is_package=True)


class _Loader(SourceFileLoader):
    """With no path, the module is gone, and only its old names are left."""

    def exec_module(self, module: ModuleType) -> None:
        name = self.name.removeprefix("turnpost.")
        if self.path:
            super().exec_module(module)
            _take_old_parameters(name, module)
            _add_old_attributes(name, module)
        vars(module)["__getattr__"] = partial(_find, name)


def install() -> None:
    sys.meta_path.insert(0, _Finder)


def _find(module: str, name: str) -> Any:
    places = [f"{home}:{name}" for home in MOVED.get(module, ())]
    if name in ADAPTED.get(module, "").split():
        places = [f"released.adapters:{name}"]
    elif renamed := RENAMED.get(f"{module}:{name}"):
        places = [renamed]
    for home, _, new_name in (place.partition(":") for place in places):
        if not name.startswith("__") and hasattr(
            found := import_module(f"turnpost.{home}"), new_name
        ):
            return getattr(found, new_name)
    raise AttributeError(f"module 'turnpost.{module}' has no attribute {name!r}")


def _add_old_attributes(name: str, module: ModuleType) -> None:
    for place, attributes in ATTRIBUTES.items():
        home, _, cls = place.partition(":")
        for old, new in attributes.items() if home == name else ():
            setattr(getattr(module, cls), old, property(attrgetter(new)))


def _take_old_parameters(name: str, module: ModuleType) -> None:
    for new, (old, modules) in FIRST_PARAMETERS.items():
        for key, value in list(vars(module).items()) if name in modules.split() else ():
            if key.startswith("_") or getattr(value, "__module__", "") != module.__name__:
                continue
            # For a class, it is the parameter after `self`.
            owner, key, place = (value, "__init__", 1) if type(value) is type else (module, key, 0)
            function = vars(owner).get(key)
            if (
                type(function) is FunctionType
                and new in function.__code__.co_varnames[place : place + 1]
            ):
                setattr(owner, key, _with_old_name(function, old, new))


def _with_old_name(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return function(*arguments, **named)

    signature = inspect.signature(function)
    shown = [p.replace(name=old) if p.name == new else p for p in signature.parameters.values()]
    vars(call)["__signature__"] = signature.replace(parameters=shown)
    return call
