"""The issues' pages, at the top of the site, and the public copy of the zine's own log."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from turnpost.core.events import ZINE_LOG
from turnpost.games import find_rules
from turnpost.projections.history import History
from turnpost.projections.issues import Issue, issues_in, voided_issues
from turnpost.site.front import FeedEntry, Listing, listing_of
from turnpost.site.reports import report_page
from turnpost.site.theme import Theme
from turnpost.store.zine import Zine


@dataclass(frozen=True)
class Excerpt:
    """One game's report, as an issue prints it."""

    game: str
    title: str
    rules_title: str
    credit: str
    folder: str
    turn: int
    page: str
    html: str
    text: str
    is_voided: bool


Excerpts = Mapping[tuple[str, str], Excerpt]
"""By game, and by the id of the report's event."""


def excerpts_of(zine: Zine, theme: Theme, history: History, wanted: Sequence[str]) -> Excerpts:
    found = {}
    for report in (*history.superseded, *history.reports):
        if report.event.id in wanted:
            told, rules = report_page(history, report, zine.zone), history.rules
            context = {"rules": rules, "report": told, "at": told.position, "root": "../"}
            html = _moved_up(
                theme.render("parts/in-issue.html", **context), history.game, report.turn
            )
            found[history.game, report.event.id] = Excerpt(
                game=history.game,
                title=history.table.title,
                rules_title=rules.title,
                credit=rules.credit,
                folder=rules.folder,
                turn=report.turn,
                page=f"{history.game}/{told.page}.html",
                html=html,
                text=theme.render("turn.txt", **context),
                is_voided=told.why_voided is not None,
            )
    return found


def _moved_up(html: str, game: str, turn: int) -> str:
    """From its game's folder to a page at the top, where other games' ids stand beside its own."""

    def tag(found: re.Match[str]) -> str:
        text = re.sub(r'( (?:id|aria-labelledby)="|href="#|url\(#)', rf"\1{game}-{turn}-", found[0])
        text = re.sub(r'( (?:href|src)=")(?![a-z]+:|[#/])', rf"\1{game}/", text)
        return text.replace(f'="{game}/../', '="')

    # Users' text has no `<` once it is escaped, so only our own tags match.
    return re.sub(r"<[a-z][^<>]*>", tag, html)


def reports_wanted(issues: Sequence[Issue]) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for entry in (entry for issue in issues for entry in issue.contents.games):
        wanted.setdefault(entry.game, []).extend(entry.reports)
    return wanted


class IssuePages:
    def __init__(
        self, theme: Theme, own_log: History | None, excerpts: Excerpts, games: Sequence[Listing]
    ) -> None:
        self._theme = theme
        self._own_log = own_log
        self._excerpts = excerpts
        self._games = {game.game: game for game in games}
        self.issues = issues_in(own_log)
        self.feed: list[FeedEntry] = []
        """Filled in by `texts`."""

    def texts(self) -> Iterator[tuple[str, str]]:
        voids = self._own_log.voids if self._own_log else {}
        # A voided issue keeps its address until its number is used again.
        by_number = {each.number: each for each in (*voided_issues(self._own_log), *self.issues)}
        for issue in by_number.values():
            page, void = f"issue-{issue.number}", voids.get(issue.event.id)
            context = self.context_of(issue) | {"why_voided": void.why if void else None}
            yield (
                f"{page}.html",
                self._theme.render("issue.html", root="", path=f"{page}.html", **context),
            )
            text = self._theme.render("issue.txt", **context)
            yield f"{page}.txt", text
            title = f"Issue {issue.number}{' was voided' if void else ''}"
            self.feed.append(
                FeedEntry(
                    issue.event.at,
                    "",
                    issue.number,
                    issue.event.id + ("-void" if void else ""),
                    title,
                    page,
                    text,
                )
            )

    def context_of(self, issue: Issue) -> dict[str, object]:
        contents = issue.contents
        keys = ((entry.game, report) for entry in contents.games for report in entry.reports)
        return {
            "issue": issue,
            "last_number": len(self.issues),
            "articles": [each for each in contents.articles if not each.is_letter],
            "letters": [each for each in contents.articles if each.is_letter],
            "reports": [self._excerpts[key] for key in keys if key in self._excerpts],
            "wanting": [
                self._games[name] for name in contents.wanting_players if name in self._games
            ],
            "ended": self._ended_before(issue),
            "moved": self._moved_since(issue),
            "is_a_sample": any(
                game.sample for game in self._games.values() if game.game in contents.heads
            ),
        }

    def _ended_before(self, issue: Issue) -> list[Listing]:
        """Those that ended since the issue before, and so have no report in this one."""
        earlier = [each for each in self.issues if each.number == issue.number - 1]
        return [
            game
            for game in self._games.values()
            if game.ended
            and earlier
            and game.game in issue.contents.other_heads
            and earlier[0].event.at < game.ended <= issue.event.at
        ]

    def _moved_since(self, issue: Issue) -> list[Listing]:
        """The games in it that still await those orders, and by another deadline."""
        printed = (
            (entry.game, entry.reports[-1]) for entry in issue.contents.games if entry.reports
        )
        turns = {key[0]: self._excerpts[key].turn for key in printed if key in self._excerpts}
        return [
            game
            for game in self._games.values()
            if turns.get(game.game) == game.turn
            and game.deadline not in (None, issue.contents.deadline)
        ]


def issue_text(zine: Zine, issue: Issue, in_hand: Mapping[str, History] | None = None) -> str:
    """The public part of its mail. `in_hand` are games with events that are not saved yet."""
    theme, wanted, games = Theme(zine), reports_wanted([issue]), []
    excerpts: dict[tuple[str, str], Excerpt] = {}
    own_log = zine.log(ZINE_LOG).replay(find_rules) if zine.has_log(ZINE_LOG) else None
    earlier = [each for each in issues_in(own_log) if each.number == issue.number - 1]
    changed = (
        game
        for game, head in issue.contents.other_heads.items()
        if earlier and earlier[0].contents.heads.get(game) != head
    )
    for game in filter(
        zine.has_game, dict.fromkeys((*wanted, *issue.contents.wanting_players, *changed))
    ):
        history = (in_hand or {}).get(game) or zine.log(game).replay(find_rules)
        excerpts.update(excerpts_of(zine, theme, history, wanted.get(game, ())))
        games.append(listing_of(history))
    context = IssuePages(theme, own_log, excerpts, games).context_of(issue)
    return theme.render("issue.txt", why_voided=None, **context)
