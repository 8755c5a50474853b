"""What `--set KEY=VALUE` may set, and how each value is read."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Settings
from turnpost.core.text import excerpt, listed, one_line

Reader = Callable[[str], Any]


class Setting(Struct, frozen=True):
    name: str
    help: str
    read: Reader
    """From text to the JSON value that is recorded. Raises Refusal."""
    default: Any = None
    built_in: Mapping[str, Any] | None = None
    """Makes it a file's setting: the GM names one of these values, or a file for `read`.

    Such a value is a dict with a `title`.
    """


def read_settings(
    declared: Sequence[Setting],
    typed: Mapping[str, str],
    what: str,
    text_of_file: Callable[[str], str],
) -> Settings:
    by_name = {setting.name: setting for setting in declared}
    values = {}
    for key, text in typed.items():
        setting = by_name.get(key.lower().replace("-", "_"))
        if setting is None:
            known = f"It takes {listed(by_name)}." if by_name else "It takes no --set."
            raise Refusal(f'{what} has no setting "{excerpt(key)}".', f"{known}")
        try:
            values[setting.name] = _value(setting, text.strip(), text_of_file)
        except Refusal as cause:
            raise cause.about(f"--set {setting.name}={excerpt(text)}") from None
    return values


def _value(setting: Setting, text: str, text_of_file: Callable[[str], str]) -> Any:
    if setting.built_in is None:
        return setting.read(text)
    if text.lower() in setting.built_in:
        return setting.built_in[text.lower()]
    try:
        content = text_of_file(text)
    except Refusal as cause:
        raise Refusal(
            cause.cause, f"{cause.way_out} Built in: {listed(setting.built_in)}."
        ) from None
    return setting.read(content)


def check_recorded(declared: Sequence[Setting], values: Settings) -> None:
    """Raise ValueError for a value that no `--set` gives, such as a billion dice."""
    by_name = {setting.name: setting for setting in declared}
    for key, value in values.items():
        setting = by_name[key]
        try:
            if setting.built_in is None and type(setting.read(written(value))) is not type(value):
                raise ValueError(key)
        except Refusal:
            raise ValueError(key) from None


def defaults(declared: Sequence[Setting]) -> Settings:
    return {setting.name: setting.default for setting in declared}


def written(value: Any) -> str:
    """A value as `--set` would take it."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return str(value["title"] if isinstance(value, dict) else value)


def whole_number(low: int, high: int) -> Reader:
    def read(text: str) -> int:
        if not re.fullmatch("-?[0-9]{1,9}", text) or not low <= int(text) <= high:
            raise Refusal(f"give a whole number from {low} to {high}.")
        return int(text)

    return read


def one_of(*choices: str) -> Reader:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise Refusal(f"give {listed(choices, 'or')}.")
        return text.lower()

    return read


def switch(text: str) -> bool:
    if text.lower() in ("true", "yes", "on", "1"):
        return True
    if text.lower() in ("false", "no", "off", "0"):
        return False
    raise Refusal("give true or false.")


def words_or_none(text: str) -> str | None:
    if text.lower() in ("", "none"):
        return None
    return one_line(text, "the value", limits.NAME_CHARACTERS)


def change_or_number(text: str) -> str:
    if not re.fullmatch("[+-]?[0-9]{1,6}", text):
        raise Refusal("give a change, such as +2 or -3, or the new number, such as 12.")
    return text


def changed(old: int, change_or_number: str) -> int:
    return int(change_or_number) + (old if change_or_number[0] in "+-" else 0)
