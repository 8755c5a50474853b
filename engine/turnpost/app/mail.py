"""The GM's post: fetching orders, and sending what is due."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from turnpost.core.errors import Refusal
from turnpost.gm import held_mail, outbox
from turnpost.gm.computer import Computer
from turnpost.gm.orders import Receipt
from turnpost.gm.outbox import Outbox, Outgoing
from turnpost.mail.passwords import Ask, password_for
from turnpost.mail.servers import MailSettings, not_set_up, read_mail_settings
from turnpost.store.git import Git
from turnpost.store.saved_mail import Held
from turnpost.store.zine import Zine


class Fetched(Struct, frozen=True):
    mails: list[tuple[Held, Receipt | None]]
    failure: Refusal | None
    """If the line dropped. What had come by then is dealt with."""


class Posted(Struct, frozen=True):
    sent: list[Outgoing]
    drafts: list[Path]
    no_address: list[str]
    site_is_behind: bool
    failure: Refusal | None
    """If some could not be sent. Another call sends only those."""


class MailApplication:
    def __init__(self, zine: Zine, computer: Computer) -> None:
        self._zine = zine
        self._computer = computer

    def fetch(self, ask_password: Ask | None = None) -> Fetched:
        from turnpost.gm import inbox

        server = self._settings().imap
        if server is None or not server.user:
            raise not_set_up("imap")
        password, failure = password_for("IMAP", server, ask_password), None
        try:
            inbox.download(self._zine, server, password)
        except Refusal as refusal:
            failure = refusal
        mails: list[tuple[Held, Receipt | None]] = []
        inbox.sort_the_post(self._zine, lambda *each: mails.append(each), self._computer)
        return Fetched(mails, failure)

    def send(
        self, game: str | None = None, out: Path | None = None, ask_password: Ask | None = None
    ) -> Posted:
        """Reports, letters and receipts. With `out`, they are written there as drafts."""
        from turnpost.site.texts import latest_text

        def due(box: Outbox) -> list[Outgoing]:
            return box.due(lambda history: latest_text(self._zine, history))

        return self._post(game, out, ask_password, due)

    def remind(
        self, game: str | None = None, out: Path | None = None, ask_password: Ask | None = None
    ) -> Posted:
        return self._post(game, out, ask_password, Outbox.reminders)

    def dismiss(self, ids: Sequence[str] = (), strangers: bool = False) -> int:
        return held_mail.dismiss(self._zine, ids, strangers)

    def _settings(self) -> MailSettings:
        return read_mail_settings(self._zine.private / "mail.toml")

    def _post(
        self,
        game: str | None,
        out: Path | None,
        ask: Ask | None,
        choose: Callable[[Outbox], list[Outgoing]],
    ) -> Posted:
        zine, settings, computer = self._zine, self._settings(), self._computer
        if out is None and settings.smtp is None:
            raise Refusal(f"{not_set_up('smtp')}\n", "Or write drafts, with --out DIR.")
        sent: list[Outgoing] = []
        drafts, failure = [], None
        # Under the lock, so that two of these at once cannot both send the same mail.
        with zine.locked():
            due = [each for box in outbox.outboxes(zine, game, computer) for each in choose(box)]
            addressed = [each for each in due if each.address]
            if out is not None:
                drafts = outbox.write_drafts(zine, settings, due, out, computer)
            elif addressed and (server := settings.smtp):
                password = password_for("SMTP", server, ask) if server.user else ""
                try:
                    outbox.send(zine, settings, server, password, addressed, sent.append, computer)
                except Refusal as refusal:
                    failure = refusal
        reports = any(each.key.startswith("report/") for each in due)
        return Posted(
            sent=sent,
            drafts=drafts,
            no_address=[] if out else list(dict.fromkeys(e.player for e in due if not e.address)),
            site_is_behind=reports and Git(zine.root).has_unpublished("events"),
            failure=failure,
        )
