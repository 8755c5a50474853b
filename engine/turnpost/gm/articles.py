"""Articles and letters of comment, sealed in the zine's own log until their issue."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from turnpost.core import contacts, events, limits
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import ZINE_LOG, Article
from turnpost.core.text import ADDRESS, CONTROLS, one_line
from turnpost.games import find_rules
from turnpost.gm.computer import Computer
from turnpost.gm.games import first_event
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.people import new_name
from turnpost.gm.turns import checked_prose
from turnpost.projections.history import History
from turnpost.projections.issues import articles_due
from turnpost.store.zine import Zine


def own_log(zine: Zine, computer: Computer) -> LoadedGame:
    """If the zine has none yet, its first event is staged."""
    if zine.has_log(ZINE_LOG):
        return LoadedGame(zine, ZINE_LOG, computer=computer)
    first = first_event(zine, ZINE_LOG, zine.settings.title, ZINE_LOG, {}, computer)
    log = LoadedGame(zine, ZINE_LOG, History(first, find_rules), computer)
    log.staged.append(first)
    return log


def games_in_play(zine: Zine, computer: Computer) -> list[LoadedGame]:
    """Those that wait for players too."""
    names = (name for name in zine.games() if not zine.log(name).ending(find_rules))
    games = (LoadedGame(zine, name, computer=computer) for name in names)
    return [game for game in games if not game.table.finished]


def add_article(
    log: LoadedGame, text: str, title: str | None, by: str | None, folder: Path
) -> Article:
    """With no title given, a heading on its first line is the title."""
    heading = re.match(r"\s*(?:#{1,3} +(.+?)[ #]*|(.+)\n=+ *)(?:\n|$)", text)
    if heading and title in (None, heading[1] or heading[2]):
        title, text = heading[1] or heading[2], text[heading.end() :]
    title = one_line("Editorial" if title is None else title, "The title", limits.TITLE_CHARACTERS)
    byline = "" if by is None else new_name(by)
    log.refuse_addresses(title, "The title")
    return _stage(log, Article(title, checked_prose(log, text, "The article", folder), byline))


def add_letter(log: LoadedGame, text: str, by: str) -> Article:
    """A reader's own words, without quotes, addresses or telephone numbers."""
    lines = CONTROLS.sub("", ADDRESS.sub("(address removed)", text)).splitlines()
    own = [line for line in lines if not line.startswith(">")]
    # What follows a street in a signature is the rest of the address.
    end = next((n for n, line in enumerate(own) if contacts.is_street(line)), len(own))
    rest = next((n for n in range(end, len(own)) if not own[n]), len(own))
    kept = "\n".join(line for line in (*own[:end], *own[rest:]) if not contacts.is_telephone(line))
    text = checked_prose(log, contacts.without_contacts(kept), "The letter", None)
    return _stage(log, Article("Letters", text, new_name(by), is_letter=True))


def waiting_articles(log: LoadedGame) -> list[Article]:
    found = []
    for event in articles_due(log.history):
        try:
            found.append(log.sealed_state.article(event))
        except DamagedLog:
            raise Refusal(
                f"The article in event {event.number} of {ZINE_LOG} was sealed with an "
                "earlier key.",
                f"Cancel it, and add it again: turnpost void {ZINE_LOG} {event.number} --why TEXT",
            ) from None
    return found


def giveaways(articles: Iterable[Article], games: Iterable[LoadedGame]) -> Iterator[str]:
    games = [game for game in games if game.has_key]
    for article in articles:
        what = (
            f"The letter from {article.by}"
            if article.is_letter
            else f'The article "{article.title}"'
        )
        for game in games:
            if given_away := game.giveaways(f"{article.title}\n{article.text}"):
                yield f"{what} holds {given_away} of {game.name}."


def _stage(log: LoadedGame, article: Article) -> Article:
    """One that is waiting already is not added twice."""
    if article not in waiting_articles(log):
        log.stage(events.ArticleAdded(), {events.ARTICLE_PART: article})
    return article
