"""The rule sets: ours, and any that another package adds through `turnpost.games`."""

from functools import cache
from importlib import import_module

from turnpost.core.errors import Refusal
from turnpost.core.events import ZINE_LOG
from turnpost.core.rules import AnyRules
from turnpost.core.text import excerpt, listed

ENTRY_POINT = "turnpost.games"

# By name, so that a command imports only the game that it needs.
BUILT_IN = {
    "fragments": "turnpost.games.fragments:FRAGMENTS",
    "categories": "turnpost.games.fragments:CATEGORIES",
    "movie-madness": "turnpost.games.fragments:MOVIE_MADNESS",
    "mansion": "turnpost.games.mansion:MANSION",
    "frag": "turnpost.games.frag:FRAG",
}
_OWN_LOG = "turnpost.games.no_game:NO_GAME"


@cache
def find_rules(name: str) -> AnyRules:
    place = _OWN_LOG if name == ZINE_LOG else BUILT_IN.get(name) or _installed().get(name)
    if place is None:
        raise Refusal(
            f'There are no rules called "{excerpt(name)}".',
            "This Turnpost has "
            f"{listed(rule_names())}. For any other, upgrade Turnpost or install its package.",
        )
    module, _, attribute = place.partition(":")
    try:
        rules: AnyRules = getattr(import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise Refusal(f"The rules {name} cannot be loaded: {error}.", "Reinstall them.") from None
    return rules


def rule_names() -> list[str]:
    return list(BUILT_IN | _installed())


def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group=ENTRY_POINT)}
