"""Frag's orders in ordinary English."""

import re
from collections.abc import Sequence

from turnpost.core.english import NUMBER, Clause, Grammar, number_in
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.names import folded, name_key, names_in, suggestion
from turnpost.core.orders import Line, Understood
from turnpost.core.table import Table
from turnpost.core.text import excerpt, listed
from turnpost.games.frag import orders
from turnpost.games.frag.grid import SQUARE, read_square
from turnpost.games.frag.orders import Order
from turnpost.games.frag.state import Fight

Said = Clause[Order]
Made = Sequence[Order] | None

_GO = "moves?|go|goes|walk|head|run|advance|dash|sprint|step|retreat|moving|going|running|heading"
_TOWARD = "towards?|after|next to|up to|closer to|on to|onto|into|to|for|on|at"
_CHASE = "chase|follow|approach|charge|rush|pursue"
_SHOOT = r"(?:shoots?|shooting|fires?|attack|blast|frag|take a shot|open fire)(?: at| on)?:?"
_NEAREST = (
    r"(?:the |whoever(?:'s| is) )?(?:nearest|closest)"
    r"(?: (?:opponent|enemy|foe|target|fighter|one))?(?: in sight| i can see)?"
)
_WITH = r"(?: with (?:my|the) (?:\w+ ??){1,2}?)?"
_TIMES = rf"once|twice|thrice|{NUMBER} times|x ?\d|\dx"
_ELSE = (
    r"(?: if (?:i can|possible|able|in sight|visible))?"
    rf"(?P<otherwise> (?:or else|else|or|otherwise)(?: {_SHOOT})? {_NEAREST})?"
)
_CONTROLS = r"(?:customi[sz]ed )?controls?(?: config(?:uration)?)?|ccc"
_SWITCH = r"(?:game hack:? )?friendly[- ]?fire|game hack|ff"
_CARD = rf"(?:(?:my|the|a|one) )?(?:(?P<controls>{_CONTROLS})|{_SWITCH})(?: card)?"
_X_AND_Y = re.compile(r"\bx ?[=:]? ?(\d+)[, ]+y ?[=:]? ?(\d+)", re.IGNORECASE)
_MOST_SHOTS = 20


def _find(fight: Fight, typed: str) -> str | None:
    for key in (str, folded, name_key):
        wanted = key(typed)
        found = [name for name in fight.fighters if key(name) == wanted]
        if len(found) > 1:
            raise Refusal(f'"{excerpt(typed)}" could be {listed(found, "or")}')
        if found:
            return found[0]
    return None


def _fighter(fight: Fight, typed: str) -> str:
    if (name := _find(fight, typed)) and not fight.fighters[name].left:
        return name
    if name:
        raise Refusal(f"{name} has left the game.", "Name another fighter")
    if names_in(typed, fight.present):
        raise Refusal(
            f'"{excerpt(typed)}" is not understood.', "Give a name alone, with no conditions"
        )
    way_out = suggestion(typed, fight.present) or " Name one, with no conditions."
    raise Refusal(f'there is no fighter called "{excerpt(typed)}".{way_out}')


def _target(fight: Fight, typed: str) -> str | None:
    nearest = re.fullmatch(_NEAREST, typed) and not _find(fight, typed)
    return None if nearest else _fighter(fight, typed)


def _meant(fight: Fight, said: Said) -> str:
    """The target, with "her" taken from the order before."""
    typed = said["target"]
    if typed not in ("him", "her", "them") or _find(fight, typed):
        return typed
    if name := getattr(said.follows, "target", None):
        return str(name)
    raise Refusal(f'"{typed}" could be anyone.', "Give a name")


def _is_a_target(fight: Fight, typed: str) -> bool:
    return bool(_find(fight, typed) or re.fullmatch(_NEAREST, typed))


def _move_to(fight: Fight, typed: str) -> Made:
    fight.arena.check_floor(square := read_square(typed))
    return [orders.Move(square)]


def _move(fight: Fight, said: Said) -> Made:
    place, verb = re.sub("^square |^towards? ", "", said["place"]), said["verb"]
    if re.fullmatch(SQUARE, place) and not _find(fight, place):
        return _move_to(fight, place)
    if _is_a_target(fight, place) or said["way"].startswith(" toward"):
        return [orders.Chase(_target(fight, place))]
    if verb == "move" or re.search(r"\d ?[,.] ?\d|^\w?\d", place):
        hint = "" if names_in(place, fight.present) else suggestion(place, fight.present)
        hint += " Write `move 4,7` or `move toward Wren`."
        raise Refusal(f'"{excerpt(place)}" is neither a square nor a fighter.{hint}')
    return None


def _named_shot(fight: Fight, said: Said) -> Made:
    """Tried first, so that no part of a name is taken for part of the order."""
    name = _find(fight, said["target"])
    return [orders.Shoot(_fighter(fight, name))] if name else None


def _shoot(fight: Fight, said: Said) -> Made:
    target = _target(fight, _meant(fight, said))
    times = (said["times"] or said["more_times"]).strip("x ").removesuffix(" times") or "once"
    shots = {"once": 1, "twice": 2, "thrice": 3}.get(times) or number_in(times)
    if not 1 <= shots <= _MOST_SHOTS:
        raise Refusal(f"give from 1 to {_MOST_SHOTS} shots")
    return [orders.Shoot(target, bool(target and said["otherwise"]))] * shots


def _shoot_again(fight: Fight, said: Said) -> Made:
    if isinstance(said.follows, orders.Shoot):
        return [said.follows]
    raise BadLine("does not say whom to shoot.", "Write `shoot Wren` or `shoot nearest`")


def _more_of_the_same(fight: Fight, said: Said) -> Made:
    """As in "shoot Wren and Dunlin", or "move to 4,7 and then to 2,2"."""
    place = said["place"]
    if isinstance(said.follows, orders.Shoot) and _is_a_target(fight, place):
        return [orders.Shoot(_target(fight, place))]
    if isinstance(said.follows, orders.Move | orders.Chase) and re.fullmatch(SQUARE, place):
        return _move_to(fight, place)
    return None


def _play(fight: Fight, said: Said) -> Made:
    typed = _meant(fight, said)
    if not said["controls"]:
        if typed:
            raise Refusal("the friendly-fire card is for everyone.", "Write `play friendly-fire`")
        return [orders.Play("friendly-fire")]
    own = not typed or (typed in ("me", "myself", "self") and not _find(fight, typed))
    return [orders.Play("controls", None if own else _fighter(fight, typed))]


def _unknown_card(fight: Fight, said: Said) -> Made:
    raise Refusal(
        "the cards are controls and friendly-fire.", "Write, say, `play controls on Wren`"
    )


_GRAMMAR: Grammar[Order] = Grammar(
    phrases=[
        (
            r"pass(?:es|ing)?|(?:do )?nothing|none|no (?:orders?|moves?)|wait|hold (?:my )?fire"
            r"|(?:stay|remain|stand)(?: put| here| still| where i am)?"
            r"|(?:move to|shoot): ?(?:none|nowhere|nobody|no one|stay(?: put)?|pass|n/a|-+)",
            lambda *_: [orders.Pass()],
        ),
        (
            rf"(?P<verb>{_GO})(?: back| over)?(?P<way> (?:{_TOWARD}))?:? ?(?<=[ :])(?P<place>.+)",
            _move,
        ),
        (rf"(?P<verb>{_CHASE})(?P<way> at| after)? (?P<place>.+)", _move),
        (rf"{_SHOOT} (?P<target>.+)", _named_shot),
        (_SHOOT, _shoot_again),
        (
            rf"{_SHOOT} (?P<target>.+?){_WITH}(?: (?P<times>{_TIMES}))?{_ELSE}"
            rf"(?: (?P<more_times>{_TIMES}))?",
            _shoot,
        ),
        (rf"(?:plays?|use|playing):? {_CARD}(?: (?:on|against|at) (?P<target>.+))?", _play),
        (
            r"(?:flip|toggle) (?:the )?(?:friendly[- ]?fire(?: switch)?|switch)",
            lambda *_: [orders.Play("friendly-fire")],
        ),
        (
            rf"(?:discards?|throw away|drop):? {_CARD}",
            lambda _, said: [orders.Discard("controls" if said["controls"] else "friendly-fire")],
        ),
        (r"(?:play|discard) (?:.* )?(?:card|on .*)|(?:play|discard) [\w-]+", _unknown_card),
        (r"(?:(?:on |back )?(?:to|at) )?(?P<place>.+)", _more_of_the_same),
    ],
    verbs=r"mov(?:e|es|ing)|(?:go|run|walk|head) to(?:wards?)?|shoot\w*|fire|attack|play|discard"
    r"|chase|controls",
    labels="move to|shoot|other orders",
    examples="`move 4,7`, `shoot Wren else nearest` or `play controls`",
)


def read_line(table: Table[Fight], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    plain = _X_AND_Y.sub(r"\1,\2", line)
    read = _GRAMMAR.read(table.state, table.state.fighters, plain, above)
    # A name after a word, and not after a greeting or a comma, is seldom just a signature.
    rest = re.sub(r"(?i)^(?:hi|hello|dear|thanks|cheers|from)\b.*|^\S+|, .*", "", line)
    if read is None and (names_in(rest, table.state.fighters) or re.search(r"\d, ?\d\d?\b", line)):
        return Understood((), ("it names a fighter or a square, but was not read as an order",))
    return read
