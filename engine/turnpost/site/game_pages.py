"""One game's folder of the site."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec

from turnpost.audit.published import PublicRecords
from turnpost.core.events import Event, EventVoided, GameFinished
from turnpost.games import find_rules
from turnpost.projections.history import History
from turnpost.projections.story import acknowledgement, describe, result_in_words
from turnpost.projections.turn_record import TurnRecord
from turnpost.site.chronicle import chapters_of
from turnpost.site.front import FeedEntry, listing_of
from turnpost.site.issue_pages import Excerpts, excerpts_of
from turnpost.site.letters import letter_files, sealed_letters
from turnpost.site.reports import ReportPage, page_of, position_now, report_page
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
        records, unanswered = PublicRecords(history), {}
        for report in (*history.superseded, *history.reports):
            told = report_page(history, report, self._zone)
            yield from (texts := self._report(told, records.of(report), told.page))
            if told.why_voided and told.turn > history.table.turn:
                unanswered[told.turn] = told
            if not told.why_voided:
                reports.append(told)
                self._announce(
                    told.event, f"turn {told.turn}", told.page, texts[1][1], told.changed
                )
        # A voided turn keeps its address until it is run again.
        for turn, told in unanswered.items():
            yield from self._report(told, None, f"turn-{turn}")
        self._announce_voids_and_the_end()
        latest = [reports[report.turn] for report in history.latest_reports()]
        chapters = chapters_of(history, self._zone)
        yield page("index.html", "game.html", report=latest[-1] if latest else None, latest=latest)
        yield page("history.html", chapters=chapters)
        yield page("events.html", chapters=chapters)
        # A zine's own player.html may still embed the letters.
        yield page("player.html", letters=(letters := sealed_letters(history)))
        yield from letter_files(letters) if history.rules.sends_letters else ()
        yield from map(page, ("rules.html", "orders.html", "audit.html"))
        for template in self._theme.templates_in(f"{history.rules.folder}/pages"):
            stem, _, ending = template.rpartition("/")[2].rpartition(".")
            for part in range(1, history.rules.parts_of_a_page(history.table, stem) + 1):
                name = f"{stem}-{part}.{ending}" if part > 1 else f"{stem}.{ending}"
                yield page(name, template, reports=reports, part=part)
        yield (
            "state.json",
            msgspec.json.format(msgspec.json.encode(summary(history))).decode() + "\n",
        )

    def _report(
        self, told: ReportPage, decided: TurnRecord | None, name: str
    ) -> list[tuple[str, str]]:
        """As a page, and as text."""
        context = {"report": told, "at": told.position}
        _, text = self._page(f"{name}.txt", "turn.txt", **context)
        if told.turn == self._history.table.turn and not told.why_voided:
            since = self._page("", "since.txt")[1]
            text = f"{text}\n{since}" if since.strip() else text
        return [
            self._page(f"{name}.html", "turn.html", decided=decided, **context),
            (f"{name}.txt", text),
        ]

    def _announce_voids_and_the_end(self) -> None:
        history = self._history
        voided = {report.event.id: report for report in history.superseded}
        for event_id, what in history.said.items():
            event = history.events[event_id]
            if isinstance(what, EventVoided) and (report := voided.get(what.event)):
                news, page = f"turn {report.turn} was voided", page_of(history, report)
            elif isinstance(what, EventVoided) and isinstance(
                history.said[what.event], GameFinished
            ):
                news, page = "the game goes on", "index"
            elif isinstance(what, GameFinished) and event_id not in history.voids:
                news, page = f"the game has ended. {result_in_words(what.winners)}", "index"
            else:
                continue
            self._announce(event, news, page, describe(history, event, self._zone))

    def _announce(
        self, event: Event, news: str, page: str, text: str, changed: datetime | None = None
    ) -> None:
        game, title = self._history.game, f"{self._history.table.title}: {news}"
        self.feed.append(
            FeedEntry(event.at, game, event.number, event.id, title, page, text, changed)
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
