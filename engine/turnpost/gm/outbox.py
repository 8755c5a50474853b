"""Mail's way out: what is due to each player, sent over SMTP or written as drafts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.message import EmailMessage
from pathlib import Path

from turnpost.core import events
from turnpost.core.errors import Refusal
from turnpost.core.text import count, excerpt, sentence
from turnpost.core.times import time_in_words
from turnpost.gm.addresses import AddressBook
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.held_mail import causes_of
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.players import link_of
from turnpost.mail.outgoing import compose
from turnpost.mail.servers import MailSettings, Server
from turnpost.mail.smtp import connected
from turnpost.projections.history import History, Report
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.projections.story import letter_in_words
from turnpost.readers.orders import written_out
from turnpost.store.files import write_private
from turnpost.store.git import Git
from turnpost.store.saved_mail import SavedMail
from turnpost.store.zine import Zine

_MOST_UNREAD_LINES = 30
_IF_FORGED = "If you did not send that, tell the GM at once: someone may be using your name."


@dataclass(frozen=True)
class Outgoing:
    key: str
    """What marks it as sent."""
    name: str
    """For its file, as a draft."""
    player: str
    address: str | None
    subject: str
    text: str


class Outbox:
    """One game's outgoing mail. It is worked out from the log, so a crash cannot lose any."""

    def __init__(self, game: LoadedGame) -> None:
        self._game = game
        self._room = SavedMail(game.zine)
        self._sent = self._room.sent()
        self._book = AddressBook(game.zine)

    def due(self, report_text: Callable[[History], str]) -> list[Outgoing]:
        """Only a report goes to a player with no address, as a slip."""
        notices = [
            each
            for each in (*self._receipts(), *self._refusals(), *self._cancellations())
            if each.address
        ]
        return self._unsent([*notices, *self._reports(report_text)])

    def reminders(self) -> list[Outgoing]:
        """At most one a day for each player."""
        game, table = self._game, self._game.table
        if table.finished or not table.started:
            return []
        return self._unsent(
            [
                self._to(
                    player,
                    f"reminder/{table.created.id}/{table.coming_turn}/{game.now:%F}",
                    f"reminder-{table.coming_turn}",
                    f"a reminder for turn {table.coming_turn}",
                    [f"The GM has no orders from you yet. {self._deadline()}", self._form(player)],
                )
                for player in OrdersOnFile(game.sealed_state).missing()
            ]
        )

    def _unsent(self, mail: list[Outgoing]) -> list[Outgoing]:
        return [each for each in mail if each.key not in self._sent]

    def _to(self, player: str, key: str, name: str, subject: str, parts: list[str]) -> Outgoing:
        table = self._game.table
        address = self._book.address_of(table.game, player)
        slug = "".join(c for c in player.lower() if c.isascii() and c.isalnum())[:20]
        # Brackets in the subject are how a reply finds its game.
        title = table.title.translate(str.maketrans("[]", "()"))
        return Outgoing(
            # A report goes again to a changed address, as the old one may have been wrong.
            key=f"{key}/{player}/{address}" if key.startswith("report/") else f"{key}/{player}",
            name=f"{table.game}-{name}-{table.seat_of(player)}-{slug}".rstrip("-"),
            player=player,
            address=address,
            subject=f"[{table.game}] {title}: {subject}",
            text="\n\n".join(part.strip("\n") for part in parts if part),
        )

    def _reports(self, report_text: Callable[[History], str]) -> Iterator[Outgoing]:
        history, table = self._game.history, self._game.table
        if not history.reports:
            return
        ends = [s for s in history.since_report() if isinstance(s.what, events.GameFinished)]
        latest = ends[0].event if ends else history.reports[-1].event
        text = report_text(history)
        rerun = any(report.turn == table.turn for report in history.superseded)
        subject = f"turn {table.turn} (rerun)" if rerun else f"turn {table.turn}"
        if ends:
            subject = "the game has ended"
        for player in table.players:
            parts = [text, *self._letters(player), self._link(player), self._form(player)]
            # A reissued link has to reach its player too.
            key = f"report/{latest.id}/{table.player(player).link}"
            yield self._to(player, key, "end" if ends else f"turn-{table.turn}", subject, parts)

    def _letters(self, player: str) -> list[str]:
        """The last report's, after any that were passed over since their last mail."""

        def was_mailed(report: Report) -> bool:
            mine = (key.split("/", 3) for key in self._sent if key.startswith("report/"))
            return any(
                key[1] == report.event.id and key[-1].startswith(f"{player}/") for key in mine
            )

        *earlier, last = self._game.history.reports
        mailed = next(
            (report.turn for report in reversed(earlier) if was_mailed(report)), last.turn
        )
        letters = (
            self._game.sealed_state.letters(r).get(player) for r in (*earlier[mailed + 1 :], last)
        )
        return [letter_in_words(letter) for letter in letters if letter]

    def _link(self, player: str) -> str:
        if not self._game.rules.sends_letters:
            return ""
        link = link_of(self._game, player)
        return f"Your private link opens all your letters. Show it to nobody.\n{link}"

    def _deadline(self) -> str:
        table = self._game.table
        if table.deadline is None:
            return f"There is no set deadline for turn {table.coming_turn}."
        when = time_in_words(table.deadline, self._game.zine.zone)
        return f"The deadline for turn {table.coming_turn} is {when}."

    def _form(self, player: str) -> str:
        table = self._game.table
        if table.finished:
            return ""
        how = (
            "Order form. Copy it to the top of your reply and fill it in, or write each\n"
            "order on a new line under its own. Quoted text is never read as an order."
        )
        return "\n".join([how, "", *self._game.rules.order_form(table, player), "press:"])

    def _receipts(self) -> Iterator[Outgoing]:
        """They say only how the text was read, so they cannot hint at whether a guess is right."""
        game = self._game
        for step in game.history.since_report(back=2):
            if not isinstance(step.what, events.OrdersReceived):
                continue
            sent, remarks = (
                game.sealed_state.submission(step.event),
                self._room.remarks_on(step.event.id),
            )
            when = time_in_words(sent.received, game.zine.zone)
            read = written_out(game.rules, sent)
            unread = [excerpt(line, 200) for line in remarks.unread[:_MOST_UNREAD_LINES]]
            parts = [
                _block(f"Your orders of {when} were recorded for turn {step.what.turn}, as:", read),
                self._on_file(sent.player, read)
                if step.what.turn == game.table.coming_turn
                else "",
                _block("Take care:", [sentence(warning) for warning in remarks.warnings]),
                _block("These lines were not taken as orders:", unread),
                _IF_FORGED,
            ]
            name, subject = f"receipt-{step.event.number}", f"your orders for turn {step.what.turn}"
            yield self._to(sent.player, f"receipt/{step.event.id}", name, subject, parts)

    def _refusals(self) -> Iterator[Outgoing]:
        table = self._game.table
        for held in self._room.held():
            if held.game == table.game and held.tell_player and held.player in table.players:
                opening = f'Nothing was recorded from your mail "{excerpt(held.subject)}":'
                way_out = (
                    "" if held.late_for is None else "The GM will decide whether to take them."
                )
                parts = [
                    _block(opening, causes_of(held)[:_MOST_UNREAD_LINES]),
                    self._on_file(held.player, []),
                    way_out or f"If it was meant as orders, send it again. {self._deadline()}",
                    _IF_FORGED,
                ]
                key, name = f"refusal/{held.id}", f"refusal-{held.id}"
                yield self._to(held.player, key, name, "your mail was NOT recorded", parts)

    def _cancellations(self) -> Iterator[Outgoing]:
        """For a player who holds a receipt for orders that were then voided."""
        game = self._game
        for event_id, void in game.history.voids.items():
            event = game.history.events[event_id]
            if event.type != "orders.received":
                continue
            sent = game.sealed_state.submission(event)
            if f"receipt/{event_id}/{sent.player}" in self._sent:
                when = time_in_words(sent.received, game.zine.zone)
                told = sentence(f"The GM has voided your orders of {when}. The reason: {void.why}")
                key, name = f"cancelled/{event_id}", f"cancelled-{event.number}"
                parts = [told, self._on_file(sent.player, [])]
                yield self._to(sent.player, key, name, "your orders were voided", parts)

    def _on_file(self, player: str, just_listed: list[str]) -> str:
        orders = list(
            map(
                self._game.rules.write_order,
                OrdersOnFile(self._game.sealed_state).orders_of(player),
            )
        )
        heading = f"On file for you now, for turn {self._game.table.coming_turn}:"
        return "" if sorted(orders) == sorted(just_listed) else _block(heading, orders)


def outboxes(zine: Zine, game: str | None, computer: Computer = THIS_COMPUTER) -> Iterator[Outbox]:
    """For one game or for all. One that is over, and whose key is gone, has nothing to send."""
    for name in [zine.game_named(game)] if game else zine.games():
        each = LoadedGame(zine, name, computer=computer)
        if game or each.has_key or not each.table.finished:
            yield Outbox(each)


def _block(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(f"  {line}" for line in lines)]) if lines else ""


def send(
    zine: Zine,
    settings: MailSettings,
    server: Server,
    password: str,
    mail: Sequence[Outgoing],
    tell: Callable[[Outgoing], None],
    computer: Computer = THIS_COMPUTER,
) -> None:
    """Each is marked as sent as soon as the server takes it, so a second call sends the rest."""
    if not (settings.address or zine.settings.email):
        raise Refusal(
            "Mail needs a sender.", 'Put address = "gm@example.org" atop private/mail.toml.'
        )
    room, troubles, left = SavedMail(zine), [], len(mail)
    try:
        with connected(server, password) as deliver:
            for each in mail:
                if refusal := deliver(_message(zine, settings, each, computer.now())):
                    troubles.append(
                        f"{server.host} refused {each.player}'s mail: {refusal}. If the address is "
                        "wrong, give another with `turnpost join GAME NAME --email ADDRESS`."
                    )
                    continue
                room.mark_sent(each.key)
                left -= 1
                tell(each)
    except Refusal as failure:
        troubles.append(str(failure))
    if troubles:
        left_over = f"{count(left, 'message')} not sent."
        raise Refusal(
            "\n".join([*troubles, left_over]), "The same command sends only what is left."
        )


def write_drafts(
    zine: Zine,
    settings: MailSettings,
    mail: Sequence[Outgoing],
    out: Path,
    computer: Computer = THIS_COMPUTER,
) -> list[Path]:
    """Drafts are not marked as sent, as nothing says that they will be."""
    for folder in ("public", "site_templates", "events", ".github"):
        if out.resolve().is_relative_to(zine.root / folder) or out.resolve() == zine.root:
            raise Refusal(
                f"Drafts hold secrets, and {out} is published.", "Try --out private/drafts"
            )
    written = []
    for each in mail:
        if each.address:
            message = _message(zine, settings, each, computer.now())
            # This makes a mail program open it for sending, and the GM then sends it by hand.
            message["X-Unsent"] = "1"
            path, content = out / f"{each.name}.eml", message.as_bytes()
        else:
            slip = f"To {each.player}\n{each.subject}\n\n{each.text}\n"
            path, content = out / f"{each.name}-slip.txt", slip.encode()
        write_private(path, content)
        written.append(path)
    git = Git(out)
    if written and git.is_repository() and git.ask("check-ignore", written[0].name) is None:
        with (out / ".gitignore").open("a") as ignored:
            if ignored.tell() == 0:
                ignored.write("/.gitignore")
            ignored.write("\n*.eml\n*-slip.txt\n")
    return written


def _message(zine: Zine, settings: MailSettings, each: Outgoing, now: datetime) -> EmailMessage:
    sender = settings.address or zine.settings.email
    title = zine.settings.title
    return compose(each.key, title, sender, each.address or "", each.subject, each.text, now)
