"""A game's story, a chapter for each report, with the events behind it."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from turnpost.core import events
from turnpost.projections.history import History
from turnpost.projections.story import describe, result_in_words, told_facts
from turnpost.site.reports import page_of
from turnpost.store.codec import public_text


@dataclass(frozen=True)
class Entry:
    event: events.Event
    text: str
    voided: bool

    @property
    def in_public(self) -> str:
        """Its file, as far as its sealed parts."""
        return public_text(self.event)


@dataclass(frozen=True)
class Chapter:
    heading: str
    page: str | None
    at: datetime
    voided: bool
    story: list[str]
    entries: list[Entry]
    still_standing: int = 0
    """In a voided turn, how many lines of the story came before the turn, and so still hold."""


def entries_of(history: History, zone: tzinfo) -> list[Entry]:
    return [
        Entry(e, describe(history, e, zone), e.id in history.voids) for e in history.events.values()
    ]


def chapters_of(history: History, zone: tzinfo) -> list[Chapter]:
    reports = {report.event.id: report for report in (*history.reports, *history.superseded)}
    chapters: list[Chapter] = []
    story: list[str] = []
    entries: list[Entry] = []
    for entry, (event_id, what) in zip(
        entries_of(history, zone), history.said.items(), strict=True
    ):
        entries.append(entry)
        if isinstance(what, events.TurnRun):
            before = len(story)
            story += told_facts(history, [fact for fact in what.facts if not fact.detail])
            if what.winners is not None:
                story.append(result_in_words(what.winners))
            page = page_of(history, reports[event_id])
            chapters.append(
                Chapter(
                    f"Turn {what.turn}", page, entry.event.at, entry.voided, story, entries, before
                )
            )
            story, entries = [], []
        elif not entry.voided and _is_part_of_the_story(what):
            story.append(entry.text)
            if isinstance(what, events.GameFinished):
                story += [
                    *told_facts(history, what.facts),
                    result_in_words(what.winners),
                ]
    if entries:
        heading = "Since then" if chapters else "Before the start"
        chapters.append(Chapter(heading, None, entries[-1].event.at, False, story, entries))
    return chapters


def _is_part_of_the_story(what: events.Record) -> bool:
    if isinstance(what, events.ActionTaken):
        return what.request is not None or any(fact.erratum for fact in what.facts)
    return not isinstance(what, events.OrdersReceived | events.NoteAdded | events.LinkReissued)
