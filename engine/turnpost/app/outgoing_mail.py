"""Sending the issues, reports, receipts and reminders that are due."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.gm import issue_mail, outbox
from turnpost.gm.computer import Computer
from turnpost.gm.outbox import Ledger, Outgoing
from turnpost.gm.remote import is_pushed
from turnpost.mail.passwords import Ask, password_for
from turnpost.mail.servers import MailSettings, not_set_up, read_mail_settings
from turnpost.projections.history import History
from turnpost.store import press_run
from turnpost.store.git import Git
from turnpost.store.zine import Zine


class Posted(Struct, frozen=True):
    sent: list[Outgoing]
    drafts: list[Path]
    no_address: list[str]
    site_is_behind: bool
    failure: Refusal | None
    """If some could not be sent. Another call sends only those."""
    issue_waits: bool = False
    """An issue is not mailed until it has been pushed."""


class OutgoingMail:
    def __init__(self, zine: Zine, computer: Computer) -> None:
        self._zine = zine
        self._computer = computer

    def send(
        self,
        game: str | None = None,
        out: str | Path | None = None,
        ask_password: Ask | None = None,
    ) -> Posted:
        """Issues, reports, letters and receipts. With `out`, they are written there as drafts."""
        out = None if out is None else Path(out)
        posted = self.post(lambda ledger: self.due(ledger, game, out is None), out, ask_password)
        if posted.sent and not (game or posted.failure or posted.issue_waits):
            with self._zine.locked():
                begun = press_run.unfinished(self._zine)
                # The mail was all that was left of it.
                if begun and begun.number == len(self._zine.issues()):
                    press_run.end(self._zine)
        return posted

    def due(
        self, ledger: Ledger, game: str | None = None, after_the_push: bool = True
    ) -> list[Outgoing]:
        zine = self._zine
        boxes = list(outbox.outboxes(zine, game, self._computer, ledger))
        mail = [each for box in boxes for each in box.due(self._latest_text)]
        mail += [] if game else outbox.notices_of_no_game(zine, ledger)
        if after_the_push:
            outbox.close_finished_games(boxes, mail, ledger)
        issues = zine.issues()
        readers = issue_mail.readers_due(issues[-1], ledger) if issues else []
        begun = press_run.unfinished(zine)
        if begun and (begun.number or 0) > len(issues):
            # Its turns belong to an issue that is not out yet.
            mail = [m for m in mail if not (m.key.startswith("report/") and m.game in begun.games)]
        if not readers:
            return mail
        from turnpost.site.issue_pages import issue_text

        issue, name = issues[-1], game and zine.game_named(game)
        text = issue_text(zine, issue)
        boxes = list(outbox.outboxes(zine, None, self._computer, ledger)) if game else boxes
        copies = [
            issue_mail.issue_mail(zine, issue, text, reader, boxes, ledger)
            for reader in readers
            if not name or name in reader.seats
        ]
        covered = {key for copy in copies for key in copy.also}
        mail = [each for each in mail if each.key not in covered]
        return mail if after_the_push and not is_pushed(zine, issue.event) else [*mail, *copies]

    def _latest_text(self, history: History) -> str:
        from turnpost.site.texts import latest_text

        return latest_text(self._zine, history)

    def remind(
        self, game: str | None = None, out: Path | None = None, ask_password: Ask | None = None
    ) -> Posted:
        def due(ledger: Ledger) -> list[Outgoing]:
            boxes = outbox.outboxes(self._zine, game, self._computer, ledger)
            return [each for box in boxes for each in box.reminders()]

        return self.post(due, out, ask_password)

    def settings(self) -> MailSettings:
        return read_mail_settings(self._zine.private / "mail.toml")

    def post(
        self,
        choose: Callable[[Ledger], list[Outgoing]],
        out: Path | None = None,
        ask: Ask | None = None,
    ) -> Posted:
        from turnpost.gm import sending

        zine, settings, computer = self._zine, self.settings(), self._computer
        if out is None and settings.smtp is None:
            raise Refusal(f"{not_set_up('smtp')}\n", "Or write drafts, with --out DIR.")
        sent: list[Outgoing] = []
        drafts, failure = [], None
        # Under the lock, so that two of these at once cannot both send the same mail.
        with zine.locked():
            due = outbox.combined(zine, choose(Ledger(zine)))
            addressed = [each for each in due if each.address]
            if out is not None:
                drafts = sending.write_drafts(zine, settings, due, out, computer)
            elif addressed and (server := settings.smtp):
                password = password_for("SMTP", server, ask) if server.user else ""
                try:
                    sending.send(zine, settings, server, password, addressed, sent.append, computer)
                except Refusal as refusal:
                    failure = refusal
        reports = any(each.key.startswith(("report/", "issue/")) for each in due)
        return Posted(
            sent=sent,
            drafts=drafts,
            no_address=[] if out else list(dict.fromkeys(e.player for e in due if not e.address)),
            site_is_behind=reports and Git(zine.root).has_unpublished("events"),
            failure=failure,
            issue_waits=out is None and self._issue_waits(),
        )

    def _issue_waits(self) -> bool:
        zine = self._zine
        issues = zine.issues()
        return bool(issues) and not is_pushed(zine, issues[-1].event)
