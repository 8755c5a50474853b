"""What the zine's front page says of each game."""

from dataclasses import dataclass
from datetime import datetime

from turnpost.core.table import Standing
from turnpost.projections.history import History


@dataclass(frozen=True)
class Listing:
    game: str
    id: str
    events: int
    title: str
    rules_title: str
    sample: bool
    turn: int
    deadline: datetime | None
    finished: bool
    winners: tuple[str, ...]
    standings: list[Standing]
    updated: datetime
    pitch: str = ""
    ended: datetime | None = None
    rules: str = ""


def listing_of(history: History) -> Listing:
    table = history.table
    return Listing(
        game=history.game,
        id="".join(filter(str.isalnum, table.created.id)),
        events=history.head.number,
        title=table.title,
        rules_title=history.rules.title,
        sample=table.created.sample,
        turn=table.turn,
        deadline=table.deadline,
        finished=table.finished,
        winners=table.winners,
        standings=list(history.rules.standings(table)),
        updated=history.head.at,
        rules=history.rules.name,
        pitch=history.rules.pitch,
        ended=next((step.event.at for step in history.steps if step.table.finished), None),
    )


@dataclass(frozen=True)
class Champion:
    player: str
    games: list[Listing]


def hall_of_fame(games: list[Listing]) -> list[Champion]:
    """Most wins first. A name is one player in any letter case."""
    champions: dict[str, Champion] = {}
    for game in sorted(games, key=lambda game: game.updated):
        for name in game.winners:
            champions.setdefault(name.casefold(), Champion(name, [])).games.append(game)
    return sorted(champions.values(), key=lambda champion: -len(champion.games))


@dataclass(frozen=True, order=True)
class FeedEntry:
    at: datetime
    game: str
    turn: int
    """Or any number that orders the entries of one moment."""
    id: str
    title: str
    page: str
    text: str
    changed: datetime | None = None
    """If its text has changed since, as when a deadline is moved."""
