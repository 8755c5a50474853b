"""Reports as plain text: for the terminal, for mail and for a paper zine."""

from turnpost.projections.history import History, Report
from turnpost.site.reports import position_now, report_page
from turnpost.site.theme import Theme
from turnpost.store.zine import Zine


def reports_text(zine: Zine, history: History, reports: list[Report]) -> str:
    theme = Theme(zine)
    pages = (report_page(history, report, zine.zone) for report in reports)
    return "\n".join(
        theme.render("turn.txt", rules=history.rules, report=page, at=page.position)
        for page in pages
    )


def latest_text(zine: Zine, history: History) -> str:
    """The last report, with any that were run with it, and whatever has happened since."""
    reports = reports_text(zine, history, history.latest_reports())
    since = Theme(zine).render(
        "since.txt", rules=history.rules, at=position_now(history, zine.zone)
    )
    return f"{reports}\n{since}".strip("\n")
