"""Sorting a mail: its sections go to their games, players and turns, and the rest is held."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from turnpost.core import limits, talk
from turnpost.core.errors import Refusal
from turnpost.core.names import names_in
from turnpost.core.orders import Line
from turnpost.core.text import listed
from turnpost.decisions.timing import check_in_play, check_started
from turnpost.games import find_rules
from turnpost.gm import headings
from turnpost.gm.computer import Computer
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.order_files import attachments_not_read
from turnpost.gm.orders import Arrival, Receipt, read_set, record
from turnpost.mail.incoming import Mail
from turnpost.readers.heading_lines import Names
from turnpost.readers.lines import REPLACE
from turnpost.readers.orders import likeliest_forms, read_orders, standard_forms
from turnpost.readers.readings import Reading, ReadLine
from turnpost.readers.sections import Section, split_sections
from turnpost.store.reader_list import Reader, ReaderList
from turnpost.store.saved_mail import ID_LENGTH, Held
from turnpost.store.zine import Zine

_QUOTED_LINES_ABOVE = 4
_LONGEST_STRANGERS_TEXT = 20_000


@dataclass
class SortedMail:
    id: str
    sender: str
    subject: str
    sets: list[tuple[str, Receipt]] = field(default_factory=list)
    """What was recorded, each with its game."""
    held: list[Held] = field(default_factory=list)
    ignored: str = ""
    """Why nothing was done with it."""

    @property
    def is_only_a_letter(self) -> bool:
        return not self.sets and all(held.is_letter for held in self.held)


class Postbag:
    """The zine's games and readers, each loaded once for a batch of mail."""

    def __init__(self, zine: Zine, computer: Computer) -> None:
        self.zine = zine
        self.people = ReaderList(zine)
        self._computer = computer
        self._games: dict[str, LoadedGame] = {}
        self._is_over: dict[str, bool] = {}

    @cached_property
    def catalogue(self) -> headings.Catalogue:
        return headings.catalogue_of(self.zine)

    def game(self, name: str) -> LoadedGame:
        if name not in self._games:
            self._games[name] = LoadedGame(self.zine, name, computer=self._computer)
        return self._games[name]

    def games_of(self, readers: Sequence[Reader]) -> list[LoadedGame]:
        """Those that any of them is playing now."""
        seats = [seat for reader in readers for seat in reader.seats.items()]
        for name in {game for game, _ in seats} - self._is_over.keys():
            gone = not self.zine.has_game(name)
            self._is_over[name] = gone or self.zine.log(name).ending(find_rules) is not None
        playing = {
            name: self.game(name)
            for name, player in seats
            if not self._is_over[name] and player in self.game(name).table.players
        }
        return [game for game in playing.values() if not game.table.finished]

    def sort(self, mail: Mail, waiting: Held | None = None) -> SortedMail:
        """It stages what it can. The held parts have no ids yet."""
        whole = Held(mail.digest[:ID_LENGTH], mail.sender, mail.subject, received=mail.received)
        whole = (
            replace(whole, id=waiting.id[:ID_LENGTH], too_large=waiting.too_large)
            if waiting
            else whole
        )
        sorter = _Sorter(self, mail, whole)
        try:
            sorter.sort()
        except Refusal as refusal:
            sorter.hold_whole(str(refusal))
        return sorter.result

    def save(self) -> None:
        for game in self._games.values():
            game.save()


class _Sorter:
    def __init__(self, postbag: Postbag, mail: Mail, whole: Held) -> None:
        self._postbag = postbag
        self._mail = mail
        self._whole = whole
        self.result = SortedMail(whole.id, mail.sender, mail.subject)
        self._readers = postbag.people.at(mail.sender)
        self._games: list[LoadedGame] = []
        self._lines: Sequence[Line] = ()
        self._quoted_orders: list[str] = []
        self._distrust = ""
        """Why none of its orders may be recorded unseen."""

    def sort(self) -> None:
        mail = self._mail
        if mail.is_automatic and not self._readers:
            self.result.ignored = "it is automatic"
            return
        self._find_the_writer()
        self._games = self._postbag.games_of(self._readers)
        if self._whole.too_large:
            limit = limits.size_in_words(limits.MAIL_BYTES)
            self.hold_whole(
                f"it is over the limit of {limit}, so only its headers were saved", True
            )
        elif mail.is_a_reaction:
            self.result.ignored = "it is only a reaction"
        elif mail.is_encrypted:
            self.hold_whole("it is encrypted, and Turnpost reads only mail in the clear", True)
        else:
            self._sort_the_text()

    def hold_whole(self, cause: str, tell_player: bool = False, is_letter: bool = False) -> None:
        game = self._default_game() or (
            self._games[0].name if tell_player and self._games else None
        )
        seats = {reader.seats.get(game or "", reader.name) for reader in self._readers}
        # A letter may be printed, and a signature is not for that.
        lines = [line for line in self._lines if not (is_letter and line.in_signature)]
        self._hold(
            [cause],
            text=own_words(lines)[:_LONGEST_STRANGERS_TEXT],
            game=game,
            player=seats.pop() if len(seats) == 1 else None,
            stranger=not self._readers,
            tell_player=tell_player,
            is_letter=is_letter,
        )

    def _find_the_writer(self) -> None:
        mail = self._mail
        if mail.failed_dmarc:
            self._distrust = "it failed DMARC, so its sender's address may be forged"
        elif mail.is_automatic:
            self._distrust = "it is marked as automatic, but it holds orders"
        for address in () if self._readers else mail.written_by:
            if readers := self._postbag.people.at(address):
                self._readers = readers
                self._distrust = (
                    f"it came from {mail.sender}, as through a mailing list, "
                    "so its writer is known only from its other headers"
                )

    def _sort_the_text(self) -> None:
        postbag, mail = self._postbag, self._mail
        own = list(dict.fromkeys(reader.name for reader in self._readers))
        names = headings.names_for(self._games, postbag.catalogue, postbag.people, own)
        # A reader may go by another name in each game, so headings are matched to readers.
        theirs = {name: r.name for r in self._readers for name in (*r.seats.values(), *r.aliases)}
        others = [name for name in names.players if name not in theirs]
        names = dataclasses.replace(
            names,
            players=[*others, *own],
            aliases={**names.aliases, **theirs},
            has_several_games=len(self._games) > 1,
        )
        body = mail.body(headings.reads_as_an_order(self._games))
        self._lines = body.lines
        self._place_each(body.lines, names)
        if not (self.result.sets or self.result.held or self.result.ignored):
            self._hold_a_form_in_the_quote(body.lines, names)
        for attached in mail.attached:
            self._hold_attached(attached)
        if mail.is_automatic and not any(held.likeliest for held in self.result.held):
            self.result.held, self.result.ignored = [], "it is automatic"
        elif self.result.sets:
            self.result.sets[0][1].warnings += attachments_not_read(body.unread)
        elif not (self.result.held or self.result.ignored):
            self._hold_for_want_of_orders(body.unread)

    def _place_each(self, lines: Sequence[Line], names: Names) -> None:
        sections = split_sections(lines, names, self._default_game()) if self._games else []
        opening: list[Line] = []
        for section in sections:
            own = (line for line in section.lines if not (line.quoted or line.heading))
            has_orders = any(names.is_order(line.text) for line in own)
            if section is sections[0] and len(sections) > 1 and not has_orders:
                # Talk above the first heading may set terms for all that follows.
                opening = section.lines
            else:
                self._place(section, opening)

    def _hold_a_form_in_the_quote(self, lines: Sequence[Line], names: Names) -> None:
        """It was filled in where it stood, but perhaps in an earlier mail that this one quotes."""

        def is_filled_in(line: Line) -> bool:
            label, _, answer = line.text.lower().partition(":")
            return line.quoted and bool(answer) and f"{label}:" in names.labels

        if any(map(is_filled_in, lines)):
            self._distrust = (
                self._distrust or "its order form is filled in inside the quoted message"
            )
            self._place_each(
                [replace(x, quoted=False) if is_filled_in(x) else x for x in lines], names
            )

    def _default_game(self) -> str | None:
        """By the subject's tag or a title in it, or else the sender's only game."""
        playing = [game.name for game in self._games]
        named = [tag for tag in self._mail.tags if tag in self._postbag.catalogue]
        if not self._readers:
            # A newcomer may ask for a game by its title.
            words = f"{self._mail.subject} {own_words(self._lines)[:_LONGEST_STRANGERS_TEXT]}"
            catalogue = self._postbag.catalogue
            named = named or [
                game for game in catalogue if names_in(words, [catalogue[game].title])
            ]
        elif not named:
            ways = headings.game_names(self._postbag.catalogue, playing)
            titles = [typed for typed in names_in(self._mail.subject, ways) if " " in typed]
            named = [game for typed in titles for game in ways[typed] if game in playing]
        games = list(dict.fromkeys(named or playing))
        return games[0] if len(games) == 1 else None

    def _place(self, section: Section, opening: list[Line]) -> None:
        lines = [*opening, Line(0, ""), *section.lines] if opening else section.lines
        readings = {
            game.name: read_orders(game.rules, game.table, section.lines, section.name or "")
            for game in self._games
            if game.name != section.game or section.doubt
        }
        possible = [name for name, reading in readings.items() if not reading.is_empty]
        name = section.game or (possible[0] if len(possible) == 1 else None)
        if name is None:
            if possible:
                cause = (
                    section.doubt
                    or f"it could be for {listed(possible, 'or')}, and nothing in it says which"
                )
                self._hold_section(section, None, section.name, cause, tell_player=True)
            return
        game = self._postbag.game(name)
        seated = [each for each in self._readers if each.seats.get(name) in game.table.players]
        if section.name is None and len(seated) == 1:
            section.name = seated[0].name
        reader = next((each for each in self._readers if each.name == section.name), None)
        player = reader.seats.get(name) if reader else None
        turn = headings.turn_named(section, game, self._turn_in_subject(game))
        try:
            self._check_the_place(section, game, player, turn)
            arrival = Arrival(self._mail.received, turn=turn, mail=self._mail.digest)
            self._enter(game, str(player), lines, arrival)
        except Refusal as refusal:
            if not read_orders(game.rules, game.table, section.lines, player or "").is_empty:
                known = player or (section.name if section.name in game.table.players else None)
                self._hold_section(section, game, known, str(refusal), turn, tell_player=True)
        self._hold_strays(section, game, readings, reader)

    def _turn_in_subject(self, game: LoadedGame) -> int | None:
        is_its_subject = game.name == self._default_game()
        return headings.turn_in_subject(self._mail.subject, game) if is_its_subject else None

    def _check_the_place(
        self, section: Section, game: LoadedGame, player: str | None, turn: int | None
    ) -> None:
        check_in_play(game.table)
        check_started(game.table)
        own = [reader.name for reader in self._readers]
        if section.doubt:
            raise Refusal(section.doubt)
        if section.name is None:
            raise Refusal(f"it could be from {listed(own, 'or')}, and it does not say which")
        if section.name not in own:
            raise Refusal(
                f'it is under the heading "{section.name}", which names no game and nobody who '
                "has this address"
            )
        if player not in game.table.players:
            raise Refusal(f"{section.name} is not playing {game.name}")
        if turn is not None and turn <= game.table.turn:
            raise Refusal(headings.has_been_run(turn, game))
        if self._distrust:
            raise Refusal(self._distrust)

    def _enter(self, game: LoadedGame, player: str, lines: list[Line], arrival: Arrival) -> None:
        receipt, submission = read_set(game, player, lines, arrival, in_part=True)
        receipt.sender = self._mail.sender
        earlier = [
            e for e in game.recorded_mail.get(self._mail.digest, ()) if e.id not in self._staged()
        ]
        if any(game.sealed_state.submission(event).player == player for event in earlier):
            self.result.ignored = (
                f"it was recorded already, as event {earlier[0].number} of {game.name}"
            )
            if not (submission and receipt.errors):
                return
        elif submission:
            record(game, receipt, submission)
            self.result.sets.append((game.name, receipt))
        elif receipt.is_moot and not receipt.errors:
            self.result.ignored = receipt.warnings[0].cause
        if not receipt.errors or (receipt.late and not (receipt.orders or receipt.press)):
            self._quoted_orders += [] if submission else list(map(str, receipt.warnings))
            return
        self._hold(
            # A flag, the way out for late orders, means nothing to a player.
            [error.cause if receipt.late else str(error) for error in receipt.errors],
            text=_held_words(game, receipt.held) if submission else own_words(lines),
            game=game.name,
            player=player,
            turn=receipt.turn,
            late_for=receipt.turn if receipt.late else None,
            likeliest=tuple(_likeliest(game, receipt.held)),
            recorded=tuple(receipt.orders) if submission else (),
            tell_player=not self._is_old(game),
        )

    def _staged(self) -> set[str | None]:
        return {receipt.event for _, receipt in self.result.sets}

    def _hold_strays(
        self,
        section: Section,
        game: LoadedGame,
        readings: dict[str, Reading],
        reader: Reader | None,
    ) -> None:
        """Lines that are talk in the section's game, and orders in another of the sender's."""
        for name, reading in readings.items():
            found = [read for read in reading.lines if read.understood.orders and name != game.name]
            if found:
                here = read_orders(game.rules, game.table, section.lines, section.name or "")
                lines = (read.line for read in found if not talk.is_greeting(read.line.text))
                strays = [line for line in lines if line.text in here.unread]
                if strays:
                    other = self._postbag.game(name)
                    cause = (
                        f"it stands among the orders for {game.name}, but reads as an order "
                        f"for {name}"
                    )
                    player = reader.seats.get(name) if reader else None
                    self._hold_section(
                        Section(section.name, strays), other, player, cause, tell_player=True
                    )

    def _hold_section(
        self,
        section: Section,
        game: LoadedGame | None,
        player: str | None,
        cause: str,
        turn: int | None = None,
        tell_player: bool = False,
    ) -> None:
        lines = [line for line in section.lines if not line.heading]
        reading = read_orders(game.rules, game.table, lines, player or "") if game else Reading()
        is_old = all(map(self._is_old, [game] if game else self._games))
        self._hold(
            [self._distrust, cause] if self._distrust not in ("", cause) else [cause],
            text=own_words(lines),
            game=game.name if game else None,
            player=player,
            turn=turn,
            likeliest=tuple(_likeliest(game, reading.lines)) if game else (),
            tell_player=tell_player and not (is_old or self._distrust),
        )

    def _hold_attached(self, attached: Mail) -> None:
        """Anyone can forward a mail that was never sent, so a person has to see it."""
        inner = _Sorter(self._postbag, attached, self._whole)
        inner._distrust = (
            f"it is a mail from {attached.sender or 'nobody'}, forwarded as an attachment"
        )
        inner._games = self._postbag.games_of(inner._readers)
        if inner._games and not attached.attached:
            inner._sort_the_text()
        self.result.held += [held for held in inner.result.held if not held.is_letter]

    def _hold_for_want_of_orders(self, attachments: list[str]) -> None:
        hints = [*self._quoted_orders[:3], *map(str, attachments_not_read(attachments))]
        if not self._readers:
            self.hold_whole("no reader has that address")
        elif hints and self._games:
            self.hold_whole(f"no orders were found, but {'; '.join(hints)}")
        else:
            cause = "it holds no orders" if self._games else "its sender is playing no game"
            self.hold_whole(f"{cause}, so it may be a letter", is_letter=True)

    def _is_old(self, game: LoadedGame) -> bool:
        """Whether it came before the last report. Its writer expects no answer by now."""
        reports, received = game.history.reports, self._mail.received
        return not reports or (received is not None and received < reports[-1].event.at)

    def _hold(self, causes: Sequence[str], **fields: object) -> None:
        self.result.held.append(replace(self._whole, causes=tuple(causes), **fields))


def own_words(lines: Sequence[Line]) -> str:
    """What the sender wrote, with only the quoted lines that they answer."""
    own = [place for place, line in enumerate(lines) if line.text and not line.quoted]
    kept = {near for place in own for near in range(place - _QUOTED_LINES_ABOVE, place + 1)}
    shown = (line for place, line in enumerate(lines) if place in kept)
    return "\n".join(f"> {line.text}" if line.quoted else line.text for line in shown).strip()


def _held_words(game: LoadedGame, held: Sequence[ReadLine]) -> str:
    """An order that needs the line above it to be read is written out in full."""

    def written(read: ReadLine) -> str:
        forms = list(map(game.rules.write_order, read.understood.orders))
        stands_alone = standard_forms(game.rules, game.table, read.line.text) == forms
        return read.line.text if stands_alone or not forms else "\n".join(forms)

    return "\n".join(map(written, held))


def _likeliest(game: LoadedGame, lines: Sequence[ReadLine]) -> Iterator[str]:
    if any(read.withdraws for read in lines):
        yield REPLACE
    for read in lines:
        yield from likeliest_forms(game.rules, game.table, read)
