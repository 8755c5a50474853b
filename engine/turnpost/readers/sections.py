"""A text cut into sections at its headings, each of which names a game, a player or a turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnpost.core import limits, talk
from turnpost.core.names import folded
from turnpost.core.orders import Line
from turnpost.core.text import excerpt, listed
from turnpost.readers.heading_lines import Heading, HeadingFinder, Names
from turnpost.readers.lines import PRESS

_SPEAKS_FOR = re.compile(r"behalf|these|following|below|here (?:is|are)|asked me|pass\w* on|:$")
_OF_OUR_FORM = re.compile(r".*\[[\w-]+\], turn \d+(?:, .+)?:")
_CHANGES_GAME = re.compile(
    r"\b(?:now|next|on ?to|over to|as for|and for) (?:for )?the (?:\w+ )?game\b|\bother game\b"
    r"|\b(?:now|on ?to|over to) (?:for )?the (?!\w+(?:st|nd|rd|th)\b)\w+ one\b"
)


@dataclass(eq=False)
class Section:
    name: str | None
    """The player, as the roster has it or as typed if it is not there. None under no name."""
    lines: list[Line] = field(default_factory=list)
    doubt: str | None = None
    """Why these orders cannot be placed for certain."""
    game: str | None = None
    turn: int | None = None
    """As a heading gave it."""
    turns_ahead: int = 0
    """For `next turn`: how far after that turn, or after the coming one."""


def split_sections(lines: Sequence[Line], names: Names, game: str | None = None) -> list[Section]:
    """`game` is the one that the text is for until a heading says otherwise."""
    splitter = _Splitter(names, game)
    for line in lines:
        splitter.add(line)
    return splitter.finished()


class _Splitter:
    def __init__(self, names: Names, game: str | None) -> None:
        self._names = names
        self._finder = HeadingFinder(names)
        self._first = Section(next(iter(names.own)) if len(names.own) == 1 else None, game=game)
        self._sections = [self._first]
        self._current = self._first
        self._opened_from: dict[Section, Section] = {}
        self._kinds: list[str] = []
        """Of the headings in force, outermost first."""
        self._mention: str | None = None
        self._above = ""
        self._signature: str | None = None
        self._before_the_form: tuple[Section, list[str]] | None = None

    def add(self, line: Line) -> None:
        own = bool(line.text) and not line.quoted and not PRESS.match(line.text)
        # A player may answer between the quoted lines of the order form.
        is_form = line.quoted and bool(_OF_OUR_FORM.fullmatch(line.text))
        heading = self._finder.heading_in(line, self._above) if own or is_form else None
        if heading and is_form:
            self._before_the_form = self._before_the_form or (self._current, [*self._kinds])
        elif line.quoted and line.text == "press:" and self._before_the_form:
            (self._current, self._kinds), self._before_the_form = self._before_the_form, None
        if heading:
            self._open(heading, line)
            self._current.lines.append(
                replace(line, text=heading.text, heading=not heading.is_a_sentence)
            )
            line = replace(line, text=heading.rest, runs_on=False)
        elif own:
            self._note_mentions(line)
        if line.text or not heading:
            self._current.lines.append(line)
        self._above = line.text or self._above

    def finished(self) -> list[Section]:
        ordering = [section for section in self._sections if self._has_orders(section)]
        for section in [each for each in self._sections[1:] if each not in ordering]:
            if section.name and section.name not in (self._names.own or self._names.players):
                self._give_back(section)
        if self._first in ordering and self._first.name is None and self._names.own:
            self._go_by_the_signature(ordering)
        for section in self._sections:
            if section.turns_ahead and section.turn is None:
                earlier = self._sections[: self._sections.index(section)]
                if not any(
                    (s.game, s.name) == (section.game, section.name)
                    for s in earlier
                    if s in ordering
                ):
                    section.doubt = '"next turn" could mean the coming turn, or the one after it'
        return [s for s in self._sections if any(line.text for line in s.lines)]

    def _give_back(self, section: Section) -> None:
        """A name with no orders under it headed nothing, and is talk in the section above."""
        above = self._opened_from[section]
        while above not in self._sections:
            above = self._opened_from[above]
        self._sections.remove(section)
        as_talk = (replace(line, heading=False) for line in section.lines)
        above.lines = sorted([*above.lines, *as_talk], key=lambda line: line.number)

    def _go_by_the_signature(self, ordering: list[Section]) -> None:
        """At a shared address, unheaded orders are theirs who alone signs the mail."""
        named = {section.name for section in self._sections} - {None}
        if self._signature and len(named) == 1 and not any(section.name for section in ordering):
            for section in ordering:
                section.name = self._signature
        elif self._signature:
            for section in ordering:
                section.doubt = "a name may be the signature of the orders above it"

    def _has_orders(self, section: Section) -> bool:
        own = (line for line in section.lines if not (line.quoted or line.heading))
        return any(self._names.is_order(line.text) for line in own if line.text)

    def _open(self, heading: Heading, line: Line) -> None:
        now = self._current
        is_bare = heading.player in self._names.own and ":" not in heading.text
        self._signature = heading.player if is_bare and not heading.rest else None
        named = {
            "game": bool(heading.games),
            "player": heading.player not in (None, now.name),
            "turn": heading.turn is not None,
        }
        for kind in (kind for kind, is_named in named.items() if is_named):
            if kind in self._kinds:
                del self._kinds[self._kinds.index(kind) :]
            elif "turn" in self._kinds and self._has_orders(now):
                self._kinds.remove("turn")
            self._kinds.append(kind)
        wanted = Section(
            heading.player or (now.name if "player" in self._kinds else self._first.name),
            game=now.game if "game" in self._kinds else self._first.game,
        )
        if "turn" in self._kinds:
            wanted.turn, wanted.turns_ahead = now.turn, now.turns_ahead
        if isinstance(heading.turn, int):
            wanted.turn, wanted.turns_ahead = heading.turn, 0
        elif heading.turn:
            wanted.turns_ahead = 0 if heading.turn == "this" else now.turns_ahead + 1
        if len(heading.games) > 1:
            wanted.game = None
            wanted.doubt = f"line {line.number} could mean {listed(heading.games, 'or')}"
        elif heading.games:
            wanted.game = heading.games[0]
        same = (s for s in self._sections if _place(s) == _place(wanted))
        self._current, self._mention = next(same, wanted), None
        if self._current is wanted:
            self._sections.append(wanted)
            self._opened_from[wanted] = now

    def _note_mentions(self, line: Line) -> None:
        """Talk of another player or game, just above some orders, may be a heading of a kind."""
        current, is_order = self._current, self._names.is_order(line.text)
        if is_order and self._mention:
            current.doubt = self._mention
        self._signature = None if is_order else self._signature
        text = line.text[: limits.ORDER_LINE_CHARACTERS]
        players, games = self._finder.mentions_in(text)
        others = [name for name in players if name != current.name and not is_order]
        if not _SPEAKS_FOR.search(talk.sentences(folded(text))[-1]) and self._names.own:
            signers = [name for name in others if name in self._names.own]
            if len(signers) == 1 and talk.is_greeting(text) and self._has_orders(current):
                self._signature = signers[0]
                self._sections.append(Section(signers[0]))
            others = signers
        if others and not talk.is_conditional(text):
            self._mention = (
                f"line {line.number} names {others[0]}, so it is unclear whose orders follow. "
                "Make it a line such as `Heron:`, or take it out"
            )
        elif (games and current.game and current.game not in games) or (
            self._names.has_several_games
            and _CHANGES_GAME.search(folded(text))
            and self._has_orders(current)
        ):
            self._mention = (
                f'line {line.number}, "{excerpt(text)}", names another game, so it is unclear '
                "which the orders below it are for"
            )
        elif is_order:
            self._mention = None


def _place(section: Section) -> tuple[object, ...]:
    return section.game, section.name, section.turn, section.turns_ahead
