"""Deciding a recorded event again, to see whether the record still follows from the rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.dice import Dice
from turnpost.core.events import Decided, Event
from turnpost.core.text import excerpt
from turnpost.decisions.adjudicate import Decision, decide_action, decide_finish, decide_turn
from turnpost.projections.sealed_state import SealedState


def differences(
    sealed_state: SealedState,
    event: Event,
    what: Decided[Any],
    dice: Dice,
    marks: Callable[[Sequence[tuple[str, int]]], tuple[str, ...]] | None = None,
) -> list[str]:
    """How the record differs from what the rules give. The sealed_state is from before the event.

    `marks` makes a turn's `displaced`.
    Raises StillSealed if that needs a key which the sealed_state lacks.
    """
    if isinstance(what, events.TurnRun):
        decision = decide_turn(sealed_state, what, sealed_state.memo(event).rulings, dice)
        if marks and event.format > 1:
            expected = replace(
                cast(events.TurnRun[Any], decision.public), displaced=marks(decision.displaced)
            )
            decision = replace(decision, public=expected)
    elif isinstance(what, events.GameFinished):
        decision = decide_finish(sealed_state, what)
    else:
        request = sealed_state.request(event) if isinstance(what, events.ActionTaken) else None
        decision = decide_action(sealed_state.history, event.type, what, request, dice.public)
    return [
        *(
            found
            for field in what.__struct_fields__
            if field != "opened"
            for found in difference(field, getattr(what, field), getattr(decision.public, field))
        ),
        *difference("opened", [(part.event, part.part) for part in what.opened], decision.opens),
        *_sealed_differences(sealed_state, event, decision),
    ]


def _sealed_differences(
    sealed_state: SealedState, event: Event, decision: Decision
) -> Iterator[str]:
    # These name the part and no more: an audit's output may be shown to players.
    if decision.memo is not None and sealed_state.memo(event) != decision.memo:
        yield "the turn's sealed memo is not what the rules give"
    for seat, letter in decision.letters.items():
        if sealed_state.letter(event, seat) != letter:
            yield f"{letter.player}'s letter is not what the rules give"


def difference(name: str, recorded: Any, expected: Any) -> list[str]:
    """The first place at which two values part, if they do."""
    if recorded == expected:
        return []
    found = _first_difference(name, _plain(recorded), _plain(expected))
    return [found] if found else []


def _first_difference(path: str, recorded: Any, expected: Any) -> str | None:
    pairs: list[tuple[str, Any, Any]]
    if recorded == expected:
        return None
    if isinstance(recorded, list) and isinstance(expected, list):
        both = zip_longest(recorded, expected)
        pairs = [(f"{path}[{index}]", *pair) for index, pair in enumerate(both)]
    elif (
        isinstance(recorded, dict)
        and isinstance(expected, dict)
        and recorded.get("kind") == expected.get("kind")
    ):
        pairs = [
            (f"{path}.{key}".lstrip("."), recorded.get(key), expected.get(key))
            for key in recorded | expected
        ]
    else:
        pairs = []
    for pair in pairs:
        if found := _first_difference(*pair):
            return found
    return f"{path} is recorded as {_shown(recorded)}, but the rules give {_shown(expected)}"


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _shown(value: Any) -> str:
    return "nothing" if value is None else excerpt(msgspec.json.encode(value).decode(), 120)
