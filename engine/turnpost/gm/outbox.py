"""What is due to each player. It is worked out from the log, so a crash cannot lose any."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from turnpost.core import events
from turnpost.core.text import excerpt, sentence
from turnpost.core.times import time_in_words
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.held_mail import causes_of
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.players import link_of
from turnpost.gm.receipts import signed_receipt
from turnpost.projections.history import History, Report, Step
from turnpost.projections.story import letter_in_words
from turnpost.readers.lines import written_out
from turnpost.store.reader_list import ReaderList, mailbox_of
from turnpost.store.saved_mail import ID_LENGTH, Held, SavedMail, address_mark
from turnpost.store.zine import Zine

HOW_TO_ORDER = (
    "Order form. Copy it to the top of your reply and fill it in, or write each\n"
    "order on a new line under its own. Quoted text is never read as an order."
)
_MOST_UNREAD_LINES = 30
_KEEP_IT = (
    "Keep this signed receipt. Pasted into the game's Audit page, it shows what\n"
    "became of these orders. Whoever you show it to can read them."
)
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
    also: tuple[str, ...] = ()
    """The keys of other mail that this one takes the place of."""
    group: str = ""
    """Mail of one group to one address goes as one message."""
    heading: str = ""
    """What it stands under in such a message."""
    game: str = ""


class Ledger:
    """What has been sent, what is held, and who is where. It is read once for all the games."""

    def __init__(self, zine: Zine) -> None:
        self.saved = SavedMail(zine)
        self.sent = self.saved.sent()
        self.people = ReaderList(zine)
        self.to_tell = [held for held in self.saved.held() if held.tell_player]

    def reply_address(self, sender: str) -> str | None:
        """Only ever a registered one, so that a reader notices mail forged in their name."""
        known = (address for reader in self.people.at(sender) for address in reader.addresses)
        same = [address for address in known if mailbox_of(address) == mailbox_of(sender)]
        return min(same, key=lambda address: address.lower() != sender, default=None)


class Outbox:
    """One game's outgoing mail."""

    def __init__(self, game: LoadedGame, ledger: Ledger | None = None) -> None:
        self.game = game
        self._ledger = ledger or Ledger(game.zine)

    def due(self, report_text: Callable[[History], str]) -> list[Outgoing]:
        """Only a report goes to a player with no address, as a slip."""
        return [*self.notices(), *self.reports(report_text)]

    def notices(self) -> list[Outgoing]:
        mail = (*self._receipts(), *self._refusals(), *self._cancellations(), *self._new_deadline())
        return self._unsent(each for each in mail if each.address)

    def reminders(self, once: bool = False) -> list[Outgoing]:
        """At most one a day for each player or, with `once`, one for each deadline."""
        game, table = self.game, self.game.table
        if table.finished or not table.started:
            return []
        occasion = f"{table.deadline:%FT%H%M}" if once and table.deadline else f"{game.now:%F}"
        return self._unsent(
            self._to(
                player,
                f"reminder/{table.created.id}/{table.coming_turn}/{occasion}",
                f"reminder-{table.coming_turn}",
                f"a reminder for turn {table.coming_turn}",
                [f"The GM has no orders from {player} yet. {self.deadline()}", self._form(player)],
                group=f"reminder/{self._reader_name(player)}",
            )
            for player in game.on_file.missing()
        )

    def reports(self, report_text: Callable[[History], str]) -> list[Outgoing]:
        history, table = self.game.history, self.game.table
        waiting = [p for p in table.players if table.started and not self.has_had_the_report(p)]
        text = report_text(history) if waiting else ""
        rerun = any(report.turn == table.turn for report in history.superseded)
        subject = f"turn {table.turn} (rerun)" if rerun else f"turn {table.turn}"
        name = f"turn-{table.turn}"
        if self._early_end():
            subject, name = "the game has ended", "end"
        mails = []
        for player in waiting:
            key, *also = self.report_keys(player)
            parts = [text, *self.private_parts(player), self._form(player)]
            mails.append(
                replace(self._to(player, "", name, subject, parts), key=key, also=(*also,))
            )
        return mails

    def report_keys(self, player: str) -> list[str]:
        """A report goes again to a changed address, and with a reissued link."""
        game = self.game
        latest = self._early_end() or game.history.reports[-1].event
        address = address_mark(self._ledger.people.address_of(game.name, player))
        keys = [f"report/{latest.id}/{game.table.player(player).link}/{player}/{address}"]
        moved = self._last_move_of_the_deadline()
        return [*keys, *([f"deadline/{moved.event.id}/{player}"] if moved else [])]

    def is_at(self, report: str) -> bool:
        """Whether the report with that event id is still the game's last word."""
        return not self._early_end() and self.game.history.reports[-1].event.id == report

    def has_had_the_report(self, player: str) -> bool:
        return self.report_keys(player)[0] in self._ledger.sent

    def private_parts(self, player: str) -> list[str]:
        """What goes with a report for that player alone."""
        game = self.game
        left_out = [
            f"{game.rules.write_order(each.order)}: {each.cause}"
            for each in game.on_file.left_out
            if each.player == player
        ]
        return [
            *self._letters(player),
            self._link(player),
            self._on_file(player, []),
            _block("These, which you sent ahead, no longer hold, and are left out:", left_out),
        ]

    def deadline(self) -> str:
        table = self.game.table
        if table.deadline is None:
            return f"There is no set deadline for turn {table.coming_turn}."
        when = time_in_words(table.deadline, self.game.zine.zone)
        return f"The deadline for turn {table.coming_turn} is {when}."

    def _unsent(self, mail: Iterable[Outgoing]) -> list[Outgoing]:
        return [each for each in mail if each.key not in self._ledger.sent]

    def _reader_name(self, player: str) -> str:
        reader = self._ledger.people.in_seat(self.game.name, player)
        return reader.name if reader else player

    def _to(
        self, player: str, key: str, name: str, subject: str, parts: list[str], group: str = ""
    ) -> Outgoing:
        table = self.game.table
        seat = table.seat_of(player) if table.find_player(player) else 0
        return Outgoing(
            key=f"{key}/{player}",
            name=f"{table.game}-{name}-{seat}-{slug_of(player)}".rstrip("-"),
            player=player,
            address=self._ledger.people.address_of(table.game, player),
            subject=f"[{table.game}] {without_brackets(table.title)}: {subject}",
            text=paragraphs(parts),
            group=group,
            heading=f"{table.title}, for {player}",
            game=table.game,
        )

    def _early_end(self) -> events.Event | None:
        steps = self.game.history.since_report()
        return next((s.event for s in steps if isinstance(s.what, events.GameFinished)), None)

    def _last_move_of_the_deadline(self) -> Step | None:
        steps = reversed(self.game.history.since_report())
        return next((s for s in steps if isinstance(s.what, events.DeadlineMoved)), None)

    def _letters(self, player: str) -> list[str]:
        """The last report's, after any that were passed over. A standby gets all of the seat's."""
        game = self.game
        mine = (key.split("/", 3) for key in self._ledger.sent if key.startswith("report/"))
        mailed = {key[1] for key in mine if key[-1].startswith(f"{player}/")}
        reports = game.history.reports
        is_standby = player in game.table.standbys.values()
        first = next(
            (report.turn + 1 for report in reversed(reports[:-1]) if report.event.id in mailed),
            0 if is_standby else game.table.turn,
        )
        letters = (letter_for_seat(game, report, player) for report in reports[first:])
        return [letter_in_words(letter) for letter in letters if letter]

    def _link(self, player: str) -> str:
        if not self.game.rules.sends_letters:
            return ""
        link = link_of(self.game, player)
        return f"Your private link opens all your letters. Show it to nobody.\n{link}"

    def _form(self, player: str) -> str:
        table = self.game.table
        if table.finished:
            return ""
        return "\n".join([HOW_TO_ORDER, "", *self.game.rules.order_form(table, player), "press:"])

    def _receipts(self) -> Iterator[Outgoing]:
        """They say only how the text was read, so they cannot hint at whether a guess is right."""
        game, ledger = self.game, self._ledger
        for step in game.history.since_report(back=2):
            if not isinstance(step.what, events.OrdersReceived):
                continue
            sent, turn = game.sealed_state.submission(step.event), step.what.turn
            if f"receipt/{step.event.id}/{sent.player}" in ledger.sent:
                continue
            remarks = ledger.saved.remarks_on(step.event.id)
            when = time_in_words(sent.received, game.zine.zone)
            read = written_out(game.rules, sent)
            unread = [excerpt(line, 200) for line in remarks.unread[:_MOST_UNREAD_LINES]]
            parts = [
                _block(f"Your orders of {when} were recorded for turn {turn}, as:", read),
                self._on_file(sent.player, read) if turn == game.table.coming_turn else "",
                _block("Take care:", [sentence(warning) for warning in remarks.warnings]),
                _block("These lines were not taken as orders:", unread),
                f"{_KEEP_IT}\n{signed_receipt(game, step.event)}" if step.event.format > 1 else "",
            ]
            name, subject = f"receipt-{step.event.number}", f"your orders for turn {turn}"
            group = f"receipt/{(sent.mail or '')[:ID_LENGTH] or step.event.id}"
            receipt = self._to(sent.player, f"receipt/{step.event.id}", name, subject, parts, group)
            if self._is_from(remarks.sender, sent.player):
                receipt = replace(receipt, address=ledger.reply_address(remarks.sender))
            yield receipt

    def _is_from(self, sender: str, player: str) -> bool:
        return any(r.seats.get(self.game.name) == player for r in self._ledger.people.at(sender))

    def _refusals(self) -> Iterator[Outgoing]:
        for held in self._ledger.to_tell:
            if held.game == self.game.name:
                player = held.player or ""
                # Whoever writes under another's name must not be told that player's orders.
                on_file = self._on_file(player, []) if self._is_from(held.sender, player) else ""
                notice = _refusal(
                    self._ledger, held, "" if held.recorded else on_file, self.deadline()
                )
                title = without_brackets(self.game.table.title)
                subject = f"[{held.game}] {title}: {notice.subject}"
                yield replace(
                    notice, subject=subject, heading=self.game.table.title, game=held.game
                )

    def _cancellations(self) -> Iterator[Outgoing]:
        """For a player who holds a receipt for orders that were then voided."""
        game = self.game
        for event_id, void in game.history.voids.items():
            event = game.history.events[event_id]
            if event.type != "orders.received":
                continue
            sent = game.sealed_state.submission(event)
            if f"receipt/{event_id}/{sent.player}" in self._ledger.sent:
                when = time_in_words(sent.received, game.zine.zone)
                told = sentence(f"The GM has voided your orders of {when}. The reason: {void.why}")
                key, name = f"cancelled/{event_id}", f"cancelled-{event.number}"
                parts = [told, self._on_file(sent.player, [])]
                yield self._to(sent.player, key, name, "your orders were voided", parts)

    def _new_deadline(self) -> Iterator[Outgoing]:
        """A report that is still to be sent will have it."""
        moved, table = self._last_move_of_the_deadline(), self.game.table
        for player in table.players if moved and not table.finished else ():
            if moved and self.has_had_the_report(player):
                yield self._to(
                    player,
                    f"deadline/{moved.event.id}",
                    f"deadline-{moved.event.number}",
                    f"a new deadline for turn {table.coming_turn}",
                    [f"The GM has moved the deadline for {player}'s orders. {self.deadline()}"],
                    group=f"deadline/{self._reader_name(player)}",
                )

    def _on_file(self, player: str, just_listed: list[str]) -> str:
        game = self.game
        orders = list(map(game.rules.write_order, game.on_file.orders_of(player)))
        heading = f"On file for you now, for turn {game.table.coming_turn}:"
        return "" if sorted(orders) == sorted(just_listed) else _block(heading, orders)


def outboxes(
    zine: Zine, game: str | None, computer: Computer = THIS_COMPUTER, ledger: Ledger | None = None
) -> Iterator[Outbox]:
    """For one game or for all. One that is over, and whose key is gone, has nothing to send."""
    ledger = ledger or Ledger(zine)
    for name in [zine.game_named(game)] if game else zine.games():
        if not game and _closed_key(name, zine.log(name).folder.head().hash) in ledger.sent:
            continue
        each = LoadedGame(zine, name, computer=computer)
        if game or each.has_key or not each.table.finished:
            yield Outbox(each, ledger)


def close_finished_games(boxes: Iterable[Outbox], due: Sequence[Outgoing], ledger: Ledger) -> None:
    """Once a finished game has nothing left to send, it need never be loaded for that again."""
    waiting = {each.game for each in due if each.address}
    done = (b.game for b in boxes if b.game.table.finished and b.game.name not in waiting)
    if keys := [_closed_key(game.name, game.history.head.hash) for game in done]:
        ledger.saved.mark_sent(*keys)


def _closed_key(game: str, head: str) -> str:
    return f"closed/{game}/{head}"


def notices_of_no_game(zine: Zine, ledger: Ledger) -> list[Outgoing]:
    """For orders that could not be placed."""
    notices = (_refusal(ledger, held, "", "") for held in ledger.to_tell if held.game is None)
    title = without_brackets(zine.settings.title)
    unsent = (each for each in notices if each.address and each.key not in ledger.sent)
    return [replace(each, subject=f"{title}: {each.subject}") for each in unsent]


def combined(zine: Zine, mail: Sequence[Outgoing]) -> list[Outgoing]:
    """One receipt for a mail, whatever it holds, and one reminder for a reader."""
    groups: dict[tuple[str, str | None], list[Outgoing]] = {}
    for each in mail:
        groups.setdefault((each.group or each.key, each.address or each.key), []).append(each)
    return [_as_one(zine, group) for group in groups.values()]


def _as_one(zine: Zine, group: list[Outgoing]) -> Outgoing:
    first, *others = group
    kind = first.group.partition("/")[0]
    footer = _IF_FORGED if kind == "receipt" else ""
    if not others:
        return replace(first, text=paragraphs([first.text, footer]))
    subject = {"receipt": "your orders", "reminder": "a reminder", "deadline": "new deadlines"}[
        kind
    ]
    refusals = [each.key.startswith("refusal/") for each in group]
    if any(refusals):
        subject = "your mail was NOT recorded" if all(refusals) else "some orders were NOT recorded"
    tag = f"[{first.game}] " if first.game and all(o.game == first.game for o in others) else ""
    texts = (f"{each.heading}:\n\n{each.text}" if each.heading else each.text for each in group)
    return replace(
        first,
        subject=f"{tag}{without_brackets(zine.settings.title)}: {subject}",
        text=paragraphs([*texts, footer]),
        also=tuple(key for each in group for key in (each.key, *each.also) if key != first.key),
    )


def _refusal(ledger: Ledger, held: Held, on_file: str, deadline: str) -> Outgoing:
    opening = "This was not" if held.recorded else "Nothing was"
    way_out = f"The GM will look at it. To be safe, send it again, plainly. {deadline}".strip()
    parts = [
        _block(
            f'{opening} recorded from your mail "{excerpt(held.subject)}":',
            causes_of(held)[:_MOST_UNREAD_LINES],
        ),
        on_file,
        way_out if held.late_for is None else "The GM will decide whether to take them.",
    ]
    readers = ledger.people.at(held.sender)
    return Outgoing(
        key=f"refusal/{held.id}/{held.player}",
        name=f"refusal-{held.id}",
        player=" and ".join(reader.name for reader in readers),
        address=ledger.reply_address(held.sender),
        subject="your mail was NOT recorded",
        text=paragraphs(parts),
        group=f"receipt/{held.mail_id}",
    )


def letter_for_seat(game: LoadedGame, report: Report, player: str) -> events.Letter | None:
    """It may have been written to whoever had the seat before them."""
    seat = game.table.seat_of(player)
    has_one = events.letter_part(seat) in report.event.sealed
    return game.sealed_state.letter(report.event, seat) if has_one else None


def without_brackets(title: str) -> str:
    """Brackets in a subject are how a reply finds its game."""
    return title.translate(str.maketrans("[]", "()"))


def slug_of(name: str) -> str:
    return "".join(c for c in name.lower() if c.isascii() and c.isalnum())[:20]


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part)


def _block(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(f"  {line}" for line in lines)]) if lines else ""
