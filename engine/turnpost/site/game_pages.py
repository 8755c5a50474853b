"""One game's folder of the site."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from turnpost.core.events import Event
from turnpost.games import find_rules
from turnpost.projections.history import History
from turnpost.projections.story import acknowledgement
from turnpost.site.chronicle import chapters_of
from turnpost.site.front import FeedEntry, listing_of
from turnpost.site.issue_pages import Excerpts, excerpts_of
from turnpost.site.letters import sealed_letters
from turnpost.site.reports import position_now, report_page
from turnpost.site.summary import summary
from turnpost.site.theme import Theme
from turnpost.store.pictures import paths_in
from turnpost.store.zine import Zine


class GamePages:
    def __init__(self, zine: Zine, theme: Theme, game: str, history: History | None = None) -> None:
        """A history is given for a proof, whose events are not saved."""
        self._zine, self._theme, self._zone = zine, theme, zine.zone
        self._history = history = history or zine.log(game).replay(find_rules)
        now = position_now(history, self._zone)
        banners = [acknowledgement(history, each) for each in history.acknowledgements]
        self._shared = {"rules": history.rules, "now": now, "at": now, "banners": banners}
        self.listing = listing_of(history)
        self.feed: list[FeedEntry] = []
        """Filled in by `files`."""

    def files(self) -> Iterator[tuple[str, bytes]]:
        game = self._history.game
        yield from ((f"{game}/{name}", text.encode()) for name, text in self._texts())
        yield f"{game}/log.jsonl", log_file(self._history)

    def excerpts(self, wanted: Sequence[str]) -> Excerpts:
        return excerpts_of(self._zine, self._theme, self._history, wanted)

    @property
    def pictures(self) -> set[str]:
        return paths_in(
            report.event for report in (*self._history.reports, *self._history.superseded)
        )

    def _texts(self) -> Iterator[tuple[str, str]]:
        history, page, reports = self._history, self._page, []
        for report in (*history.superseded, *history.reports):
            told = report_page(history, report, self._zone)
            yield page(f"{told.page}.html", "turn.html", report=told, at=told.position)
            name, text = page(f"{told.page}.txt", "turn.txt", report=told, at=told.position)
            yield name, text
            if not told.why_voided:
                reports.append(told)
                title, event = f"{history.table.title}: turn {told.turn}", told.event
                self.feed.append(
                    FeedEntry(event.at, history.game, told.turn, event.id, title, told.page, text)
                )
        latest = [reports[report.turn] for report in history.latest_reports()]
        chapters = chapters_of(history, self._zone)
        yield page("index.html", "game.html", report=latest[-1] if latest else None, latest=latest)
        yield page("history.html", chapters=chapters)
        yield page("events.html", chapters=chapters)
        yield page("player.html", letters=sealed_letters(history))
        yield from map(page, ("rules.html", "orders.html", "audit.html"))
        for template in self._theme.templates_in(f"{history.rules.folder}/pages"):
            yield page(template.rpartition("/")[2], template, reports=reports)
        yield (
            "state.json",
            msgspec.json.format(msgspec.json.encode(summary(history))).decode() + "\n",
        )

    def _page(self, name: str, template: str = "", **more: Any) -> tuple[str, str]:
        place = {"root": "../", "path": f"{self._history.game}/{name}"}
        return name, self._theme.render(template or name, **(place | self._shared | more))


def log_file(history: History) -> bytes:
    return b"\n".join([*map(_as_a_json_string, history.events.values()), b""])


def _as_a_json_string(event: Event) -> bytes:
    """In ASCII, as some readers would take U+2028 for the end of the line."""
    text = event.text.decode()
    return msgspec.json.encode(text) if text.isascii() else json.dumps(text).encode()
