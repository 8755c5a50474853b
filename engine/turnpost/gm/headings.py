"""What the headings and the subject of a text may name in this zine."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache

from turnpost.core.events import GameCreated
from turnpost.core.names import folded
from turnpost.gm.loaded_game import LoadedGame
from turnpost.readers.heading_lines import Names
from turnpost.readers.orders import is_an_order, standard_forms
from turnpost.readers.sections import Section
from turnpost.store.reader_list import ReaderList
from turnpost.store.zine import Zine

Catalogue = dict[str, GameCreated]
"""Every game of the zine, by its name."""


def catalogue_of(zine: Zine) -> Catalogue:
    found = {game: zine.log(game).created() for game in zine.games()}
    return {game: created for game, created in found.items() if created}


def game_names(catalogue: Catalogue, playing: Collection[str]) -> dict[str, Sequence[str]]:
    """Each way to name a game. One that fits several means those that the sender plays."""
    by_rules: dict[str, list[str]] = {}
    by_title: dict[str, list[str]] = {}
    for game, created in catalogue.items():
        by_rules.setdefault(created.rules.replace("-", " "), []).append(game)
        title = folded(created.title).rstrip(".!?")
        for spelling in {title, re.sub("^(?:the|an?) (?=.+ )", "", title)} - {""}:
            by_title.setdefault(spelling, []).append(game)
    found = {
        typed: [game for game in games if game in playing] or games
        for typed, games in (by_rules | by_title).items()
    }
    return {**found, **{game: [game] for game in catalogue}}


def names_for(
    games: Sequence[LoadedGame], catalogue: Catalogue, people: ReaderList, own: Collection[str]
) -> Names:
    """For a text that may be for any of those games. `own` are the players that it may be from."""

    @cache
    def is_order(text: str) -> bool:
        return any(is_an_order(game.rules, game.table, text) for game in games)

    players = [player.name for game in games for player in game.table.roster]
    aliases = {
        alias: reader.seats[game.name]
        for game in games
        for reader in people.readers
        for alias in (reader.name, *reader.aliases)
        if reader.seats.get(game.name) in players
    }
    labels = {
        label.lower()
        for game in games
        for name in game.table.players[:1]
        for label in game.rules.order_form(game.table, name)
    }
    playing = [game.name for game in games]
    return Names(
        [*players, *own, *(r.name for r in people.readers if r.name not in aliases)],
        is_order,
        labels,
        own,
        aliases,
        game_names(catalogue, playing),
    )


def reads_as_an_order(games: Sequence[LoadedGame]) -> Callable[[str], bool]:
    """Such a line is never the header of a quote."""
    return lambda text: any(standard_forms(game.rules, game.table, text) for game in games)


def turn_named(section: Section, game: LoadedGame, otherwise: int | None) -> int | None:
    """None for the coming turn, where neither a heading nor `otherwise` says."""
    turn = otherwise if section.turn is None else section.turn
    if not section.turns_ahead:
        return turn
    return (turn or game.table.coming_turn) + section.turns_ahead


def turn_in_subject(subject: str, game: LoadedGame) -> int | None:
    """A reply to the last report has that report's number in it, and is for the coming turn."""
    found = re.search(r"(?i)\b(for )?(?:turn|round) ?#?(\d{1,6})\b", subject)
    if found is None:
        return None
    is_a_reply = re.match(r"(?:\[[^\]]*\] ?)?[^\W\d]{1,6}(?:\[\d+\])? ?[:：]", subject)
    answers_a_report = (is_a_reply or int(found[2]) == 0) and not found[1]
    return None if answers_a_report and int(found[2]) == game.table.turn else int(found[2])


def has_been_run(turn: int, game: LoadedGame) -> str:
    return (
        f"these orders name turn {turn}, which has been run. The coming turn is "
        f"{game.table.coming_turn}"
    )
