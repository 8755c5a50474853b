"""The GM's post: fetching orders, and settling what is held."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from turnpost.app.outgoing_mail import OutgoingMail
from turnpost.app.results import Change
from turnpost.core.errors import Refusal
from turnpost.gm import articles, held_mail, inbox, review
from turnpost.gm.order_files import inputs_in
from turnpost.gm.orders import Receipt
from turnpost.gm.postbag import Postbag, SortedMail
from turnpost.mail.passwords import Ask, password_for
from turnpost.mail.servers import not_set_up
from turnpost.readers.text_files import File, as_file
from turnpost.store.saved_mail import Held


class Fetched(Struct, frozen=True):
    mails: list[SortedMail]
    failure: Refusal | None = None
    """If the line dropped. What had come by then is dealt with."""


class MailApplication(OutgoingMail):
    def fetch(self, ask_password: Ask | None = None) -> Fetched:
        server = self.settings().imap
        if server is None or not server.user:
            raise not_set_up("imap")
        password, failure = password_for("IMAP", server, ask_password), None
        try:
            inbox.download(self._zine, server, password)
        except Refusal as refusal:
            failure = refusal
        return Fetched(inbox.sort_new_mail(self._zine, self._computer), failure)

    def take(self, *files: str | Path | File, check: bool = False) -> Fetched:
        """Sort saved `.eml` and mbox files, as if they had been fetched."""
        mails = []
        for file in map(as_file, files):
            for each in inputs_in(file):
                if isinstance(each, str):
                    way_out = "For plain text, use `turnpost orders GAME FILE`."
                    raise Refusal(f"{file.name} is not a saved mail or an mbox.", way_out)
                mails.append(each)
        if check:
            return Fetched(inbox.rehearse(Postbag(self._zine, self._computer), mails))
        return Fetched(inbox.take(self._zine, mails, self._computer))

    def held(self) -> list[Held]:
        return [
            review.with_its_words(self._zine, each) for each in held_mail.held_for(self._zine, None)
        ]

    def settle(
        self,
        part: str,
        game: str | None = None,
        player: str | None = None,
        turn: int | None = None,
        text: str | None = None,
        likeliest: bool = False,
    ) -> list[tuple[str, Receipt]]:
        """Record a held part's orders, as written or in other words. Each comes with its game."""
        with self._zine.locked():
            held = review.one_part(self._zine, part)
            if likeliest and not held.likeliest:
                raise Refusal(
                    f"{held.id} has no likeliest reading.", "Give its orders with --text."
                )
            text = "\n".join(held.likeliest) if likeliest else text
            postbag = Postbag(self._zine, self._computer)
            return review.take_part(postbag, held, review.Placing(game, player, turn, text))

    def admit(self, part: str, name: str | None = None, game: str | None = None) -> Fetched:
        """Make a stranger a reader and, with `game`, a player. Their mail is then sorted again."""
        with self._zine.locked():
            review.admit(self._zine, review.one_part(self._zine, part), name, game, self._computer)
            return Fetched(inbox.sort_new_mail(self._zine, self._computer))

    def keep_as_letter(self, part: str, by: str | None = None, text: str | None = None) -> Change:
        """Put a held part into the next issue, as a letter of comment."""
        zine = self._zine
        with zine.locked():
            held = review.one_part(zine, part)
            if not (by := by or held.player or review.name_of_sender(zine, held)):
                raise Refusal("A letter is printed under a name.", "Give one with --player.")
            log = articles.own_log(zine, self._computer)
            letter = articles.add_letter(log, held.text or "" if text is None else text, by)
            log.save()
            held_mail.dismiss(zine, [held.id], strangers=False)
        warnings = articles.giveaways([letter], articles.games_in_play(zine, self._computer))
        told = (
            f"The letter from {letter.by} will be in the next issue. Until then it is sealed. "
            "Check it in the proof for anything private."
        )
        return Change(told, tuple(warnings))

    def dismiss(self, ids: Sequence[str] = (), strangers: bool = False) -> int:
        return held_mail.dismiss(self._zine, ids, strangers)
