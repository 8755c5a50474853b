"""What a GM does in one game. Each method loads it, decides, and saves, under the zine's lock."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from turnpost.app.results import Change, Finish, LogEntry, Note, Summary, TurnResult, Undo, Void
from turnpost.core.actions import Values, check_values
from turnpost.core.errors import Refusal
from turnpost.core.events import Event, Letter, Ruling
from turnpost.core.text import listed
from turnpost.gm import actions, games, held_mail, mistakes, players, turns
from turnpost.gm.computer import Computer
from turnpost.gm.loaded_game import LoadedGame, loaded
from turnpost.projections.story import describe
from turnpost.readers.lines import written_out
from turnpost.readers.text_files import File, as_file
from turnpost.store.reader_list import ReaderList
from turnpost.store.saved_mail import SavedMail
from turnpost.store.zine import Zine

if TYPE_CHECKING:
    from turnpost.gm.orders import Receipt

Typed = Mapping[str, object]
"""Settings, as `--set` takes them."""


class GameApplication:
    def __init__(self, zine: Zine, name: str, computer: Computer) -> None:
        self.name = zine.log_named(name)
        self._zine = zine
        self._computer = computer

    # Players.

    def join(
        self,
        player: str,
        email: str | Sequence[str] | None = None,
        settings: Typed | None = None,
        replacing: str | None = None,
    ) -> Change:
        """Seat a player or a standby or, if they are seated, give them another address."""
        with self._writing() as game:
            old = game.table.known_player(replacing).name if replacing else ""
            had_orders = bool(old and game.table.started and game.on_file.orders_of(old))
            name = players.join(game, player, email, as_text(settings), replacing)
            if not game.staged:
                reader = ReaderList(self._zine).in_seat(self.name, name)
                first, *others = reader.addresses if reader else [""]
                also = f" They may also write from {listed(others)}." if others else ""
                return Change(f"{name}'s address in {self.name} is now {first}.{also}")
            told = [describe(game.history, event, self._zine.zone) for event in game.staged]
        warnings = [f"{old} had orders on file, and they will not run."] if had_orders else []
        return Change(" ".join(told), tuple(warnings))

    def drop(self, player: str, settings: Typed | None = None) -> Change:
        with self._writing() as game:
            warnings = players.drop(game, player, as_text(settings))
        return Change(last_event(game), (*warnings, *new_reminders(game)))

    def link(self, player: str, reissue: bool = False) -> str:
        with self._writing(rehearsal=not reissue) as game:
            if reissue:
                players.reissue_link(game, player)
            return players.link_of(game, player)

    # Between turns.

    def act(self, command: str, /, **values: object) -> Change:
        """One of the game's own actions: `act("pose", clue="...", answer=1969)`."""
        given: Values = {
            name: tuple(map(str, value)) if isinstance(value, list | tuple) else (str(value),)
            for name, value in values.items()
        }
        with self._writing() as game:
            action = actions.action_called(game, command)
            check_values(action, given)
            return Change(actions.take_action(game, action, given))

    def act_from_sheet(self, command: str, sheet: str | Path, count: int | None = None) -> Change:
        """The same for each of a sheet's next rows that no game here has used."""
        with self._writing() as game:
            action = actions.action_called(game, command)
            if (stock := action.stock) is None:
                raise Refusal(f"In this game, `{command}` takes no sheet.", "Leave out --from.")
            done, warnings = actions.take_from_sheet(
                game, action, stock, Path(sheet), count or stock.count
            )
        return Change("\n".join(done), tuple(warnings))

    def add_note(self, text: str, folder: str | Path = ".") -> Note:
        """`folder` is where its pictures are."""
        with self._writing() as game:
            warnings = turns.add_note(game, text, Path(folder))
        return Note(last_event(game), tuple(warnings), turn=game.table.coming_turn)

    def move_deadline(self, when: str) -> Change:
        with self._writing() as game:
            warnings = turns.move_deadline(game, when)
        return Change(last_event(game), tuple(warnings))

    def enter_orders(
        self,
        *given: str | Path | File,
        player: str | None = None,
        check: bool = False,
        received: str | None = None,
        late: bool = False,
        turn: int | None = None,
    ) -> "list[Receipt]":
        """Texts, or files of text or mail. A refused set has `errors`, and raises nothing."""
        from turnpost.gm.order_files import enter_input, inputs_in
        from turnpost.gm.orders import Arrival, turn_for
        from turnpost.readers.dates import read_arrival

        files = [
            File(each.encode(), "The text") if isinstance(each, str) else as_file(each)
            for each in given
        ]
        inputs = [each for file in files for each in inputs_in(file)]
        with self._writing(rehearsal=check) as game:
            when = None if received is None else read_arrival(received, self._zine.zone, game.now)
            arrival = Arrival(when, late, turn)
            turn_for(game, arrival)
            receipts = [r for each in inputs for r in enter_input(game, each, player, arrival)]
        if not check:
            held_mail.settle(self._zine, receipts, self.name)
        return receipts

    # Turns.

    def start(self, deadline: str | None = None, dry_run: bool = False) -> TurnResult:
        """Make the opening report, turn 0."""
        with self._writing(rehearsal=dry_run) as game:
            turns.check_can_start(game)
            return self._result(game, turns.run_turn(game, deadline))

    def run(
        self,
        deadline: str | None = None,
        *,
        rulings: Sequence[Ruling] = (),
        turn: int | None = None,
        force: bool = False,
        until_due: bool = False,
        despite_held_mail: bool = False,
        dry_run: bool = False,
    ) -> TurnResult:
        """Raises MailIsHeld, or NeedsRulings if a guess is doubtful. Settle each, and retry."""
        with self._writing(rehearsal=dry_run) as game:
            turns.check_can_run(game, turn, force=True)
            held = held_mail.held_before_turn(game)
            if held and not (force or dry_run or despite_held_mail):
                raise held_mail.MailIsHeld(held)
            turns.check_can_run(game, turn, force or dry_run)
            return self._result(game, turns.run_turn(game, deadline, rulings, until_due), len(held))

    def finish(self, why: str, abandon: bool = False) -> Finish:
        warnings, waiting = [], 0
        with self._writing() as game:
            if abandon:
                games.abandon(game, why)
            else:
                waiting = len(game.on_file.filed) + len(game.on_file.for_later_turns())
                warnings = games.finish(game, why)
        winners = game.table.winners
        return Finish(last_event(game), tuple(warnings), winners=winners, sets_not_run=waiting)

    def unseal(self, dry_run: bool = False) -> Change:
        with self._writing(rehearsal=dry_run) as game:
            games.unseal(game)
        return Change(last_event(game), (game.rules.unsealing_shows,))

    # Mistakes.

    def undo(self) -> Undo:
        with self._writing() as game:
            undone, kept = mistakes.undo(game)
        was_sent = any(SavedMail(self._zine).has_sent_receipt(event.id) for event in undone)
        return Undo(tuple(_entry(game, event) for event in undone), kept, was_sent)

    def void(self, number: int | None, why: str) -> Void:
        """With no number, the last turn."""
        with self._writing() as game:
            target = mistakes.event_to_void(game, number)
            mistakes.void(game, target, why)
        return Void(last_event(game), target=_entry(game, target))

    def adjust(self, player: str, settings: Typed, why: str) -> Change:
        with self._writing() as game:
            mistakes.adjust(game, player, as_text(settings), why)
        return Change(last_event(game), new_reminders(game))

    def amend(self, settings: Typed, why: str) -> Change:
        with self._writing() as game:
            warnings = mistakes.amend(game, as_text(settings), why)
        return Change(last_event(game), (*warnings, *new_reminders(game)))

    def acknowledge(self, why: str) -> Change:
        with self._writing() as game:
            mistakes.acknowledge(game, why)
        return Change(last_event(game))

    # Looking. Only a letter, and whose each set of orders is, need the key.

    def report(self, turn: int | None = None) -> str:
        """A report as it stood or, with no turn, the last and whatever has happened since."""
        from turnpost.site.texts import latest_text, reports_text

        history = self._read().history
        if turn is None:
            return latest_text(self._zine, history)
        return reports_text(self._zine, history, [history.report(turn)])

    def summary(self, turn: int | None = None) -> Summary:
        from turnpost.site.summary import summary

        history = self._read().history
        return summary(history, None if turn is None else history.report(turn))

    def letter(self, player: str, turn: int | None = None) -> Letter | None:
        """None in a game that sends no letters."""
        game = self._read()
        report = game.history.report(game.table.turn if turn is None else turn)
        # A standby reads the seat's earlier letters, and a player who was replaced their own.
        table = game.table if game.table.find_player(player) else report.table
        name = table.known_player(player).name
        seat = report.table.roster[table.seat_of(name) - 1 :][:1]
        if not seat or seat[0].dropped:
            cause = f"{name} was not in the game at turn {report.turn}, so has no letter."
            raise Refusal(cause, "Try a later one.")
        return game.sealed_state.letters(report).get(seat[0].name)

    def log(self) -> list[LogEntry]:
        game = self._read()
        return [_entry(game, event) for event in game.history.events.values()]

    def key(self) -> str:
        """This game's alone, for a referee."""
        return self._read().key.secret.hex()

    def _read(self) -> LoadedGame:
        return LoadedGame(self._zine, self.name, computer=self._computer)

    def _writing(self, rehearsal: bool = False) -> AbstractContextManager[LoadedGame]:
        return loaded(self._zine, self.name, rehearsal=rehearsal, computer=self._computer)

    def _result(self, game: LoadedGame, warnings: Sequence[str], held: int = 0) -> TurnResult:
        """Made before the turn is saved, so that a faulty template stops it whole."""
        from turnpost.site.texts import reports_text

        reports = game.history.latest_reports()
        return TurnResult(
            turns=tuple(report.turn for report in reports),
            text=reports_text(self._zine, game.history, reports),
            scores=reports[-1].run.scores,
            winners=reports[-1].run.winners,
            letters=tuple(game.sealed_state.letters(reports[-1]).values()),
            warnings=tuple(warnings),
            held_mail=held,
        )


def as_text(settings: Typed | None) -> dict[str, str]:
    return {key: str(value) for key, value in (settings or {}).items()}


def last_event(game: LoadedGame) -> str:
    return describe(game.history, game.history.head, game.zine.zone)


def new_reminders(game: LoadedGame) -> tuple[str, ...]:
    """What the last event gave the GM to think about."""
    before = game.rules.reminders(game.history.steps[-2].table)
    return tuple(told for told in game.rules.reminders(game.table) if told not in before)


def _entry(game: LoadedGame, event: Event) -> LogEntry:
    is_orders = event.type == "orders.received" and game.has_key
    sent = game.sealed_state.submission(event) if is_orders else None
    return LogEntry(
        number=event.number,
        at=event.at,
        type=event.type,
        description=describe(game.history, event, game.zine.zone),
        voided=event.id in game.history.voids,
        player=sent.player if sent else None,
        orders=tuple(written_out(game.rules, sent)) if sent else (),
    )
