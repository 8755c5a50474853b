"""Whether a line is a heading, and which game, player or turn it names."""

import re
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from turnpost.core import limits, talk
from turnpost.core.english import NUMBER
from turnpost.core.names import folded
from turnpost.core.orders import Line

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
_ENDS_IN_A_VERB = re.compile(
    r"\b(?:moves?|guess)(?: (?:to|on|onto|over|in|the|a))*$", re.IGNORECASE
)
_UNSURE = re.compile(r"\b(?:probably|maybe|perhaps|might)\b", re.IGNORECASE)
_LONGEST_HEADING, _LONGEST_STRANGER = 200, 3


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
class Heading:
    text: str
    rest: str = ""
    player: str | None = None
    games: Sequence[str] = ()
    turn: int | str | None = None
    is_a_sentence: bool = False


class HeadingFinder:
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

    def heading_in(self, line: Line, above: str) -> Heading | None:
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

    def _label_in(self, text: str) -> Heading | None:
        """Nothing but names and filler, up to a colon, an order or the end of the line."""
        start = text[:_LONGEST_HEADING]
        # Folding changes a text's length, so each folded character remembers its place.
        places = [place for place, character in enumerate(start) for _ in folded(character)]
        plain = "".join(map(folded, start))
        heading, words, named_to, end = Heading(text), set[str](), 0, 0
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

    def _take(self, found: re.Match[str], heading: Heading, as_typed: str) -> bool:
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

    def _sentence_in(self, text: str) -> Heading | None:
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
            heading, clause = Heading(text), re.split(r"[,;] (?=\w+ \w+ )", last)[-1]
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

    def _stranger_in(self, text: str) -> Heading | None:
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
        return Heading(typed + colon, rest, name)
