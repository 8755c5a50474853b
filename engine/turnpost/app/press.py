"""Going to press: with one command, or with none."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from turnpost.app.outgoing_mail import Posted
from turnpost.core.errors import Refusal
from turnpost.gm.press import Press, PressOrders
from turnpost.mail.passwords import Ask
from turnpost.projections.issues import issues_in
from turnpost.store import press_run

if TYPE_CHECKING:
    from turnpost.app.zine import ZineApplication
    from turnpost.gm.publish import Published


class Issued(Struct):
    number: int | None
    """None for a turn between issues."""
    turns: dict[str, int]
    """The last turn of each game in it."""
    deadline: datetime | None
    head: str = ""
    """The hash that pins the whole zine."""
    warnings: list[str] = []
    was_begun: bool = False
    """It finished what an earlier command had begun."""
    proof: Path | None = None
    published: "Published | None" = None
    posted: Posted | None = None


def go_to_press(
    zine: "ZineApplication",
    orders: PressOrders,
    mail: bool = True,
    dry_run: bool = False,
    ask_password: Ask | None = None,
) -> Issued:
    """Stopped at any point, the same call finishes the job."""
    if dry_run:
        return _proof(zine, orders)
    with zine.files.locked():
        was_begun = press_run.unfinished(zine.files) is not None
        press = Press(zine.files, zine.computer, orders)
        if not press.is_recorded:
            press.stage()
            _try_the_pages(zine, press)
            press.save()
        issued = _result(press)
        issued.was_begun = was_begun
        try:
            issued.published = zine.publish()
            if mail and zine.mail.settings().smtp:
                issued.posted = zine.mail.send(ask_password=ask_password)
                _raise_unless_for_good(issued.posted, was_begun)
        except Refusal as failure:
            what = "The turn" if issued.number is None else f"Issue {issued.number}"
            done = "is recorded" if issued.published is None else "is published"
            way_out = f"{what} {done}. `turnpost issue` finishes the job, and does nothing twice."
            raise Refusal(f"{failure}\n", way_out) from None
        press_run.end(zine.files)
    return issued


def _raise_unless_for_good(posted: Posted, is_a_second_try: bool) -> None:
    """An address that is refused twice must not hold up the next issue."""
    from turnpost.gm.sending import Bounced

    if posted.failure and not (is_a_second_try and isinstance(posted.failure, Bounced)):
        raise posted.failure


def _try_the_pages(zine: "ZineApplication", press: Press) -> None:
    """Before anything is saved, so that a faulty template stops the issue whole."""
    from turnpost.site.issue_pages import issue_text
    from turnpost.site.texts import latest_text

    histories = {game.name: game.history for game in press.games}
    if press.run.number is None:
        latest_text(zine.files, press.games[0].history)
    else:
        issue_text(zine.files, issues_in(press.log.history)[-1], histories)


def _proof(zine: "ZineApplication", orders: PressOrders) -> Issued:
    from turnpost.site.builder import write_proof

    press = Press(zine.files, zine.computer, orders)
    if not press.is_recorded:
        press.stage()
    issued = _result(press)
    folder = Path(tempfile.mkdtemp(prefix="turnpost-proof-"))
    histories = [
        each.history for each in {g.name: g for g in (*press.in_play, *press.games)}.values()
    ]
    write_proof(zine.files, folder, histories, press.log.history)
    issued.proof = folder / (f"issue-{issued.number}.html" if issued.number else "index.html")
    return issued


def _result(press: Press) -> Issued:
    turns = {game.name: game.table.turn for game in press.games}
    issues = issues_in(press.log.history) if press.run.number else []
    head = issues[-1].event.hash if issues else ""
    return Issued(press.run.number, turns, press.run.deadline, head, press.warnings)
