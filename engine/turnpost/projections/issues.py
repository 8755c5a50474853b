"""What the zine's own log adds up to: its issues, and the articles that wait for the next."""

from msgspec import Struct

from turnpost.core import events
from turnpost.core.events import Event
from turnpost.projections.history import History


class Issue(Struct, frozen=True):
    event: Event
    contents: events.IssuePublished

    @property
    def number(self) -> int:
        return self.contents.number


def issues_in(history: History | None) -> list[Issue]:
    """Those in force, oldest first."""
    steps = history.steps if history else ()
    return [Issue(s.event, s.what) for s in steps if isinstance(s.what, events.IssuePublished)]


def voided_issues(history: History | None) -> list[Issue]:
    said = [(history.events[each], history.said[each]) for each in history.voids] if history else []
    return [Issue(event, what) for event, what in said if isinstance(what, events.IssuePublished)]


def articles_due(history: History) -> list[Event]:
    due: list[Event] = []
    for step in history.steps:
        if isinstance(step.what, events.IssuePublished):
            due = []
        elif isinstance(step.what, events.ArticleAdded):
            due.append(step.event)
    return due
