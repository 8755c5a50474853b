"""A text cut into sections at its headings, each of which names a game, a player or a turn."""

import re
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from msgspec.structs import replace

from turnpost.core import limits, talk
from turnpost.core.english import NUMBER
from turnpost.core.names import folded
from turnpost.core.orders import Line
from turnpost.core.text import excerpt, listed
from turnpost.readers.lines import PRESS

# All that a heading may hold besides names, as in `And now my orders for Old News`.
_FILLER = frozenset(
    "and also now then next finally first so ok okay right anyway here here's are is my our the a "  # noqa: SIM905
    "for from in of re as to on onto over orders order guesses guess moves move answers answer "
    "game says writes s this these it it's please ps p too again with specials update notes note "
    "entries entry new actions action guys all hi hello special sp sps points movement standing "
    "cards shots plan public private secret requests nominations letters positions".split()
)
_NOT_BEFORE_A_PLAYER = frozenset(("on", "to", "onto", "with", "hi", "hello", "move"))
_TURN = r"(?:(?:turn|round) ?#?|t)(?P<number>\d{1,6})|(?P<which>this|next|following) (?:turn|round)"
_NUMBERED = re.compile(rf"\b{NUMBER}$|\d", re.IGNORECASE)
_SPEAKS_FOR = re.compile(r"behalf|these|following|below|here (?:is|are)|asked me|pass\w* on|:$")
_OF_OUR_FORM = re.compile(r".*\[[\w-]+\], turn \d+(?:, .+)?:")
_CHANGES_GAME = re.compile(
    r"\b(?:now|next|on ?to|over to|as for|and for) (?:for )?the (?:\w+ )?game\b|\bother game\b"
    r"|\b(?:now|on ?to|over to) (?:for )?the (?!\w+(?:st|nd|rd|th)\b)\w+ one\b"
)
_ENDS_IN_A_VERB = re.compile(
    r"\b(?:moves?|guess)(?: (?:to|on|onto|over|in|the|a))*$", re.IGNORECASE
)
_UNSURE = re.compile(r"\b(?:probably|maybe|perhaps|might)\b", re.IGNORECASE)
_LONGEST_HEADING, _LONGEST_STRANGER = 200, 3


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


@dataclass(frozen=True)
class Names:
    """What the headings of one text might name."""

    players: Sequence[str]
    is_order: Callable[[str], bool]
    """Whether a line is an order or a doubt, in any game that the text may be for."""
    labels: Container[str] = ()
    """The order form's, in small letters. They look like names, and are not."""
    own: Collection[str] = ()
    """The players that the sender may write for. None at all if the GM typed the text."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    games: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each name, title and name of rules, with the games that it could mean."""
    has_several_games: bool = False


@dataclass
class _Heading:
    text: str
    rest: str = ""
    player: str | None = None
    games: Sequence[str] = ()
    turn: int | str | None = None
    is_a_sentence: bool = False


def split_sections(lines: Sequence[Line], names: Names, game: str | None = None) -> list[Section]:
    """`game` is the one that the text is for until a heading says otherwise."""
    splitter = _Splitter(names, game)
    for line in lines:
        splitter.add(line)
    return splitter.finished()


class _Splitter:
    def __init__(self, names: Names, game: str | None) -> None:
        self._names = names
        self._finder = _Finder(names)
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

    def _open(self, heading: _Heading, line: Line) -> None:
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


class _Finder:
    """Tells a heading from a line that only has a name in it."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._players = {folded(typed): name for typed, name in names.aliases.items()}
        self._players |= {folded(name): name for name in names.players}
        self._games = {folded(typed): games for typed, games in names.games.items()}
        known = sorted({*self._players, *self._games}, key=len, reverse=True)
        either = "|".join(map(re.escape, known)) or "(?!)"
        self._token = re.compile(
            rf"(?<![^\W_])(?:(?P<name>{either})|{_TURN})(?![^\W_])"
            r"|(?P<note>\([^\d():]*\)|<[^<>]*>)|(?P<word>[^\W_]+(?:'\w+)?)"
        )

    def mentions_in(self, text: str) -> tuple[list[str], list[str]]:
        """The players, and the games whose titles it has. `news` alone is just a word."""
        found = [each["name"] for each in self._tokens(folded(text)) if each["name"]]
        titles = [name for name in found if " " in name]
        return (
            [self._players[name] for name in found if name in self._players],
            [game for name in titles for game in self._games.get(name, ())],
        )

    def heading_in(self, line: Line, above: str) -> _Heading | None:
        text = line.text
        if text.lower().partition(":")[0] + ":" in self._names.labels:
            return None
        heading = self._label_in(text) or self._sentence_in(text)
        if heading is None:
            return self._stranger_in(text)
        is_bare = ":" not in heading.text and heading.player not in self._names.own
        if is_bare and (line.runs_on or above.lower() in self._names.labels):
            return None
        # `Frag Wren` is an order, and so is `pass` even if a player has that name.
        if heading.player and ":" not in text and not heading.rest and self._names.is_order(text):
            return None
        # In `Frag 2: 1974`, the number belongs to the word before it.
        if heading.games and heading.text.isalpha() and re.match(r"\d+[^\d)]", heading.rest):
            return None
        return heading

    def _tokens(self, plain: str) -> Iterator[re.Match[str]]:
        place = 0
        while found := self._token.search(plain, place):
            holds_a_name = found["note"] and any(
                each["name"] for each in self._token.finditer(found["note"][1:-1])
            )
            place = found.start() + 1 if holds_a_name and found[0][0] == "(" else found.end()
            if place == found.end():
                yield found

    def _label_in(self, text: str) -> _Heading | None:
        """Nothing but names and filler, up to a colon, an order or the end of the line."""
        start = text[:_LONGEST_HEADING]
        # Folding changes a text's length, so each folded character remembers its place.
        places = [place for place, character in enumerate(start) for _ in folded(character)]
        plain = "".join(map(folded, start))
        heading, words, named_to, end = _Heading(text), set[str](), 0, 0
        for found in self._tokens(plain):
            if ":" in plain[end : found.start()] and named_to:
                break
            if found["word"] and found["word"] not in _FILLER:
                break
            words.add(found["word"])
            end = found.end()
            if found["note"] and named_to:
                named_to = end
            elif not (found["word"] or found["note"]):
                if not self._take(
                    found, heading, start[places[found.start()] : places[end - 1] + 1]
                ):
                    return None
                named_to = end
        if not named_to or (heading.player and not heading.games and words & _NOT_BEFORE_A_PLAYER):
            return None
        for cut in (places[end - 1] + 1, places[named_to - 1] + 1):
            marks = re.match(r"[\s*_\]).,!]*[:：=–—-]*(?:[*_=-]+(?= |$))?\s*", text[cut:])
            cut += marks.end() if marks else 0
            heading.text, heading.rest = text[:cut].strip(), text[cut:]
            is_marked = heading.text.rstrip("*_").endswith((":", "："))
            if not heading.rest or is_marked:
                return heading
            # In `Turn 2 - move Library`, the verb is the order's and no part of the heading.
            if _ENDS_IN_A_VERB.search(heading.text) or (heading.turn and _UNSURE.search(text)):
                continue
            # In a player's own mail, `Wren will go to the Library` is only a forecast.
            is_about = (
                bool(self._names.own and heading.player) and heading.player not in self._names.own
            )
            if self._names.is_order(heading.rest) and not (is_about and heading.rest[0].islower()):
                return heading
        return None

    def _take(self, found: re.Match[str], heading: _Heading, as_typed: str) -> bool:
        """False if the heading would name two players, as a couple's signature does."""
        name = found["name"]
        if name in self._players:
            player = as_typed if as_typed in self._names.players else self._players[name]
            if heading.player not in (None, player):
                return False
            heading.player = player
        elif name:
            games = self._games[name]
            both = [game for game in heading.games if game in games]
            heading.games = both or list(dict.fromkeys([*heading.games, *games]))
        else:
            heading.turn = int(found["number"]) if found["number"] else found["which"]
        return True

    def _sentence_in(self, text: str) -> _Heading | None:
        """`And for Old News while I'm here:`. It stays talk, so that the guard sees it."""
        opening, colon, rest = text[: limits.ORDER_LINE_CHARACTERS].partition(":")
        *earlier, last = talk.sentences(opening) or [""]
        if _UNSURE.search(last):
            return None
        if self._names.is_order(opening) or (
            rest.strip() and not self._names.is_order(rest.strip())
        ):
            return None
        heading = self._label_in(last + colon) if earlier else None
        if heading is None and colon:
            heading, clause = _Heading(text), re.split(r"[,;] (?=\w+ \w+ )", last)[-1]
            clause = last if re.match(r"(?i)(?:and )?for\b", last) else clause
            for found in self._tokens(folded(clause)):
                is_title = found["name"] in self._games and (
                    " " in found["name"] or found["name"].title() in clause[1:]
                )
                if is_title or (found["number"] and re.search(r"\bfor\b", clause, re.IGNORECASE)):
                    self._take(found, heading, "")
        if (
            heading is None
            or heading.rest
            or not (heading.games or heading.turn or (colon and heading.player))
        ):
            return None
        heading.text, heading.rest, heading.is_a_sentence = opening + colon, rest.strip(), True
        return heading

    def _stranger_in(self, text: str) -> _Heading | None:
        """An unknown or misspelt name heads a section too, or its orders would be another's."""
        typed, colon, rest = (part.strip(" *_") for part in text.partition(":"))
        words = [w for w in re.findall(r"[^\W_]+", typed) if w.lower() not in _FILLER]
        if not 0 < len(words) <= _LONGEST_STRANGER or re.search(_NUMBERED, typed):
            return None
        name = " ".join(words)
        misspelt = get_close_matches(folded(name)[: limits.NAME_CHARACTERS], self._players, 1, 0.75)
        is_a_name = (
            colon and all(word[0].isupper() for word in words) and not talk.is_greeting(name)
        )
        # In a player's own mail, `Movement: 2,9` has a label, and no name.
        is_a_name = is_a_name and not (rest and self._names.own)
        if not (is_a_name or (misspelt and folded(name) not in self._players)):
            return None
        if (rest and not self._names.is_order(rest)) or (not rest and self._names.is_order(text)):
            return None
        return _Heading(typed + colon, rest, name)
