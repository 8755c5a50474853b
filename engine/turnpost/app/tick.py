"""Doing whatever is due, with nobody there. What it reports holds no secret and no address."""

import re
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec import Struct

from turnpost.app.outgoing_mail import OutgoingMail
from turnpost.core.errors import Refusal
from turnpost.core.text import ADDRESS, count
from turnpost.gm import outbox
from turnpost.gm.actions import EmptyStock
from turnpost.gm.articles import games_in_play
from turnpost.gm.held_mail import MailIsHeld
from turnpost.gm.outbox import Ledger, Outbox, Outgoing
from turnpost.gm.press import PressOrders
from turnpost.gm.schedule import Round, rounds_of
from turnpost.gm.turns import NeedsRulings
from turnpost.store import press_run
from turnpost.store.git import Git
from turnpost.store.zine import Busy

if TYPE_CHECKING:
    from turnpost.app.zine import ZineApplication


class Ticked(Struct):
    busy: bool = False
    """Another command was at work, so nothing was done."""
    fetched: int = 0
    recorded: int = 0
    held: int = 0
    sent: int = 0
    issue: int | None = None
    turns: dict[str, int] = {}
    needs_the_gm: list[str] = []
    failures: list[str] = []
    deadline: datetime | None = None


def tick(zine: "ZineApplication") -> Ticked:
    try:
        with zine.files.locked(wait=False):
            return _Tick(zine).run()
    except Busy:
        return Ticked(busy=True)


class _Tick:
    def __init__(self, zine: "ZineApplication") -> None:
        self._zine = zine
        self._mail = OutgoingMail(zine.files, zine.computer)
        self._settings = self._mail.settings()
        self._done = Ticked()
        self._for_the_gm: list[Outgoing] = []

    def run(self) -> Ticked:
        # Taken before the fetch, so that a fetch which began before the deadline does not count.
        now = self._zine.computer.now()
        has_all_mail = self._fetch()
        rounds = self._rounds()
        if begun := press_run.unfinished(self._zine.files):
            self._press(PressOrders(unattended=True), f"finishing/{begun.number}/{begun.turns}")
            rounds = self._rounds()
        for each in [] if begun else [each for each in rounds if each.is_due(now)]:
            if not press_run.unfinished(self._zine.files):
                self._go_to_press(each, has_all_mail, now)
            rounds = self._rounds()
        self._send(rounds, now)
        self._done.deadline = min(filter(None, (each.deadline for each in rounds)), default=None)
        return self._done

    def _rounds(self) -> list[Round]:
        files = self._zine.files
        return rounds_of(games_in_play(files, self._zine.computer), files.settings.schedule)

    def _fetch(self) -> bool:
        if self._settings.imap is None:
            return False
        try:
            fetched = self._zine.mail.fetch()
        except Refusal as refusal:
            self._fail(refusal)
            return False
        self._done.fetched = len(fetched.mails)
        self._done.recorded = sum(len(mail.sets) for mail in fetched.mails)
        self._done.held = sum(len(mail.held) for mail in fetched.mails)
        if fetched.failure:
            self._fail(fetched.failure)
        return fetched.failure is None

    def _go_to_press(self, due: Round, has_all_mail: bool, now: datetime) -> None:
        if not has_all_mail:
            why = "The mail could not be fetched" if self._settings.imap else "No [imap] is set up"
            if due.is_overdue(now):
                self._ask_the_gm(due.occasion, "fetch", f"{why}, so some orders may be missing.")
        elif due.most_are_silent():
            self._ask_the_gm(
                due.occasion, "silence", "Most players have sent no orders. Is the mail working?"
            )
        else:
            games = [game.name for game in due.games] if due.between_issues else []
            orders = PressOrders(games=games, unattended=True, between_issues=due.between_issues)
            self._press(orders, due.occasion)

    def _press(self, orders: PressOrders, occasion: str) -> None:
        from turnpost.app.press import go_to_press

        try:
            issued = go_to_press(self._zine, orders)
        except MailIsHeld as stop:
            parts = count(len(stop.held), "part")
            self._ask_the_gm(
                occasion, "held", f"Players' mail is held, in {parts}: turnpost mail review"
            )
        except NeedsRulings as stop:
            self._ask_the_gm(
                occasion, f"ruling/{stop.game}", f"A guess in {stop.game} needs your ruling."
            )
        except EmptyStock as stop:
            self._ask_the_gm(occasion, "stock", f"A stock of clues is empty. {stop}")
        except Refusal as failure:
            # Until its turns are recorded, the cause could quote a clue or an order.
            is_recorded = press_run.unfinished(self._zine.files) is not None
            self._fail(
                failure
                if is_recorded
                else Refusal("Going to press failed.", "`turnpost issue --dry-run` says why.")
            )
            self._ask_the_gm(occasion, "failure", "Going to press failed.", str(failure))
        else:
            self._done.issue = issued.number or self._done.issue
            self._done.turns |= issued.turns
            self._done.sent += len(issued.posted.sent) if issued.posted else 0

    def _ask_the_gm(self, occasion: str, kind: str, why: str, detail: str = "") -> None:
        zine = self._zine.files
        self._done.needs_the_gm.append(self._without_addresses(why))
        what_next = (
            "Turnpost has left the turn alone. Put that right and it goes on by itself, or go to "
            "press now by running `turnpost issue` in the zine's folder."
        )
        self._for_the_gm.append(
            Outgoing(
                key=f"gm/{occasion}/{kind}",
                name="to-the-gm",
                player="the GM",
                address=zine.settings.email or self._settings.address or None,
                subject=f"{outbox.without_brackets(zine.settings.title)}: the GM is needed",
                text=outbox.paragraphs([why, detail, what_next]),
            )
        )

    def _send(self, rounds: list[Round], now: datetime) -> None:
        def due(ledger: Ledger) -> list[Outgoing]:
            mail = self._mail.due(ledger)
            # A turn that the GM ran by hand is not mailed until they have published it.
            if any(m.address and m.key.startswith("report/") for m in mail):
                if Git(self._zine.files.root).has_unpublished("events/*/*-turn.run.json"):
                    mail = [each for each in mail if not each.key.startswith("report/")]
            reminded = (game for each in rounds if each.wants_reminders(now) for game in each.games)
            mail += [
                each for game in reminded for each in Outbox(game, ledger).reminders(once=True)
            ]
            return [*mail, *(each for each in self._for_the_gm if each.key not in ledger.sent)]

        if self._settings.smtp is None:
            return
        try:
            posted = self._mail.post(due)
        except Refusal as refusal:
            self._fail(refusal)
            return
        self._done.sent += len(posted.sent)
        if posted.failure:
            self._fail(posted.failure)

    def _fail(self, refusal: Refusal) -> None:
        self._done.failures.append(self._without_addresses(str(refusal)))

    def _without_addresses(self, text: str) -> str:
        """And without a password that a remote's URL may hold."""
        return ADDRESS.sub("(an address)", re.sub(r"(?<=://)[^/\s]*@", "", text))
