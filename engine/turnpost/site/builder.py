"""The whole site, from the public side of the logs. The same events give the same bytes."""

import heapq
import json
import tempfile
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from turnpost.core.events import ZINE_LOG
from turnpost.games import find_rules
from turnpost.projections.history import History
from turnpost.projections.issues import issues_in, voided_issues
from turnpost.site.calendar import calendar_of
from turnpost.site.front import FeedEntry, Listing, hall_of_fame
from turnpost.site.game_pages import GamePages, log_file
from turnpost.site.issue_pages import Excerpt, IssuePages, reports_wanted
from turnpost.site.kept import KeptGames, KeptTemplates
from turnpost.site.output import Sizes, write_files, write_site
from turnpost.site.theme import Theme
from turnpost.site.workers import Written, each_game_written, write_game
from turnpost.store import pictures
from turnpost.store.cache import Cache
from turnpost.store.zine import Zine

FEED_ENTRIES = 40


def build(
    zine: Zine,
    out: Path,
    advance: Callable[[], None] = lambda: None,
    untouched: Container[str] = (),
) -> tuple[int, int]:
    """Returns the number of files and their size. `advance` is called after each game.

    `untouched` are games that the caller has watched since it last built them.
    """

    def each_game(folder: Path) -> Iterator[Written]:
        fresh = each_game_written(zine, theme, folder, wanted, but=kept.names)
        for written in chain(kept.unchanged(untouched), map(kept.put_aside, fresh)):
            yield written
            advance()

    def gather(folder: Path) -> Sizes:
        return _write_the_rest(zine, theme, folder, each_game(folder), own_log, (zine.root,))

    with Cache("site", out).locked():
        theme, own_log = Theme(zine, KeptTemplates(out)), _own_log(zine)
        wanted = reports_wanted([*issues_in(own_log), *voided_issues(own_log)])
        kept = KeptGames(zine, out, theme, wanted)
        sizes = write_site(out, gather, in_place=kept.names)
        kept.note_that_all_is_in_place()
    return len(sizes), sum(sizes.values())


def rehearse(zine: Zine) -> None:
    """Render everything and keep nothing. Raises Refusal where a build would."""
    theme, own_log = Theme(zine), _own_log(zine)
    wanted = reports_wanted([*issues_in(own_log), *voided_issues(own_log)])
    with tempfile.TemporaryDirectory() as scratch:
        games = each_game_written(zine, theme, folder := Path(scratch), wanted)
        _write_the_rest(zine, theme, folder, games, own_log, (zine.root,))


def write_proof(zine: Zine, folder: Path, games: Sequence[History], own_log: History) -> None:
    """A site of those games alone, as they would stand. Its pictures may still be private."""
    theme, wanted = Theme(zine), reports_wanted(issues_in(own_log))
    pages = (GamePages(zine, theme, history.game, history) for history in games)
    written = (write_game(each, folder, wanted.get(each.listing.game, ())) for each in pages)
    _write_the_rest(zine, theme, folder, written, own_log, (zine.root, zine.private))


def _own_log(zine: Zine) -> History | None:
    return zine.log(ZINE_LOG).replay(find_rules) if zine.has_log(ZINE_LOG) else None


def _write_the_rest(
    zine: Zine,
    theme: Theme,
    folder: Path,
    games: Iterable[Written],
    own_log: History | None,
    picture_places: Sequence[Path],
) -> Sizes:
    sizes, listings, feed = Sizes(), [], list[FeedEntry]()
    excerpts: dict[tuple[str, str], Excerpt] = {}
    shown = pictures.paths_in(own_log.events.values()) if own_log else set()
    for written in games:
        sizes |= written.sizes
        excerpts |= written.excerpts
        shown |= written.pictures
        listings.append(written.listing)
        feed = heapq.nlargest(FEED_ENTRIES, [*feed, *written.feed], key=_feed_order)
    listings.sort(key=lambda listing: listing.game)
    issues = IssuePages(theme, own_log, excerpts, listings)
    sizes |= write_files(folder, ((name, text.encode()) for name, text in issues.texts()))
    feed = heapq.nlargest(FEED_ENTRIES, [*feed, *issues.feed], key=_feed_order)
    files = (
        _zine_files(zine, theme, listings, feed, issues, own_log),
        _pictures(shown, picture_places),
    )
    return sizes | write_files(folder, chain(*files))


def _feed_order(entry: FeedEntry) -> tuple[object, ...]:
    """An issue comes after the reports in it."""
    return entry.at, not entry.game, entry.game, entry.turn, entry.id


def _zine_files(
    zine: Zine,
    theme: Theme,
    games: list[Listing],
    feed: list[FeedEntry],
    issues: IssuePages,
    own_log: History | None,
) -> Iterator[tuple[str, bytes]]:
    settings, render = zine.settings, theme.render
    front = {
        "games": games,
        "hall": hall_of_fame(games),
        "issues": issues.issues,
        "latest": issues.context_of(issues.issues[-1]) if issues.issues else None,
    }
    listing: dict[str, object] = {"games": [game.game for game in games]}
    listing |= {"has_own_log": True} if own_log else {}
    texts = {
        "index.html": render("front.html", root="", path="", **front),
        # Pages serves this one at any depth, so it alone needs to know where the site is.
        "404.html": render("404.html", root=urlsplit(settings.url).path, path=None),
        "follow.html": render("follow.html", root="", path="follow.html"),
        "feed.xml": render("feed.xml", entries=feed),
        "deadlines.ics": calendar_of(settings.title, settings.url, games),
        "games.json": json.dumps(listing) + "\n",
    }
    if own_log:
        state = {"head": own_log.head.hash, "issues": len(issues.issues)}
        texts[f"{ZINE_LOG}/state.json"] = json.dumps(state) + "\n"
        yield f"{ZINE_LOG}/log.jsonl", log_file(own_log)
    yield from ((name, text.encode()) for name, text in texts.items())
    yield from ((f"assets/{name}", content) for name, content in theme.assets())


def _pictures(shown: set[str], places: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """Only a file that has its own hash for a name, so no link can put a secret on the site."""
    for path in sorted(shown):
        file = next((place / path for place in places if (place / path).is_file()), None)
        content = file.read_bytes() if file else b""
        if pictures.path_for(content, path.rpartition(".")[2]) == path:
            yield f"assets/{path}", content
