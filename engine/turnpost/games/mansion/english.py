"""The mansion's orders in ordinary English."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from msgspec.structs import replace

from turnpost.core.english import NUMBER, Clause, Grammar, number_in
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.names import folded, name_key, respelt
from turnpost.core.orders import Line, Understood
from turnpost.core.table import Table
from turnpost.core.text import excerpt
from turnpost.games.mansion import orders
from turnpost.games.mansion.orders import Order
from turnpost.games.mansion.plan import RoomNames
from turnpost.games.mansion.state import House

Said = Clause[Order]
Made = Sequence[Order] | None

_GO = (
    "move|go|walk|head|run|enter|proceed|step|sneak|slip|wander|stroll|creep|dash|hurry|flee"
    "|travel|return|moves|goes|moving|going|heading|walking|walks|heads|enters|nip|pop|tiptoes?"
    "|sneaks|slips|creeps|strolls|wanders|saunters?|ambles?|duck|retires?|retreats?|relocate|slink"
    "|withdraw(?= to)|make my way|off|movement|my move|mv|(?:put|take)(?= me )"
    "|(?:changes?|sets?) (?:my|his|her|their|eir) location"
)
_WAY = (
    r"(?: (?:myself|me|my \w+|on|over|back|off|along|up|down|upstairs|downstairs|out|across"
    r"|straight|\w+ly))*"
)
_TO = "(?:to|into|in to|in|onto|on to|for|->|→):?"
_FAILURE = "(?: (?:points?|of|my|own|remaining|failures?|pts?|fp))*"
_PURPOSE = r"(?: (?:to (?:foil|stop|block|save|protect)|against)(?: (?!if|unless|or)[\w']+){1,4})?"
_KILL = "(?:murder|kill|attack|stab|strangle|poison)"
_MURDER = (
    rf"(?:(?:attempts?|try|attempting) to {_KILL}|(?:commits?|announce|declare) (?:an? )?"
    r"(?:attempt(?:ed)? )?murder|(?:make|announce) (?:an?|my) (?:murder )?attempt"
    rf"|attempt(?:s|ed|ing)?(?: (?:an? |the )?murder)?|{_KILL})"
)
_IF_ABLE = (
    r"\(?(?:(?:if|when|whenever|as soon as) (?:able|possible|legal|i can|i am able|i'm able"
    r"|it(?: is|'s| becomes) (?:legal|possible)|i get (?:a|the) chance)"
    r"|at the first (?:\w+ )?(?:chance|opportunity|moment))\)?"
)
_LONGEST_NAME = 12
_A_ROOM_PLEASE = re.compile(
    r"(?:(?:in)?to )?(.{3,40}?),? (?:please|pls|plz|for me)[.!]*", re.IGNORECASE
)
_INSTEAD = re.compile(r",? ?\binstead\b,?", re.IGNORECASE)


@dataclass(frozen=True)
class _Scene:
    house: House
    rooms: RoomNames


def _named_move(scene: _Scene, said: Said) -> Made:
    """Tried first, so that a room called Upstairs Hall is not taken for the way there."""
    room = scene.rooms.find(said["room"])
    return [orders.Move(room)] if room else None


def _move(scene: _Scene, said: Said) -> Made:
    typed, _, origin = said["room"].partition(" from ")
    for room in filter(None, (origin, said["origin"])):
        _room(scene, room)
    last, *earlier = re.split(" (?:via|through|by way of) ", typed, maxsplit=1)
    route = [*filter(None, [said["via"]]), *earlier, *re.split(" ?(?:->|→|>) ?", last)]
    if re.search("[>→]", last) and _is_occupied(scene, first := route[0]):
        raise Refusal(
            f'"{excerpt(first)}" may be where you start, or your first move.',
            "Write only the rooms that you move to",
        )
    # "Going to be away" and "go team" are talk, and "go to the Ballroom" is a mistake.
    meant = said["verb"] == "move" or (
        said["to"] and (typed.startswith("the ") or not said["verb"].endswith(("ing", "off")))
    )
    if meant or _is_nearly_a_room(scene, route[0]):
        return [orders.Move(_room(scene, room)) for room in route]
    return None


def _next_move(scene: _Scene, said: Said) -> Made:
    typed = said["room"]
    if typed in ("i", "a") and not said["to"]:
        return None
    if isinstance(said.follows, orders.Move) and (
        (said["to"] and len(typed.split()) < 3)
        or _is_nearly_a_room(scene, typed)
        or re.fullmatch(r"the( \w+){1,2}", typed)
    ):
        return [orders.Move(_room(scene, typed))]
    return None


def _arrow(scene: _Scene, said: Said) -> Made:
    """`Foyer -> Main Hall`, which begins where the player is."""
    if not _is_occupied(scene, said["origin"]):
        return None
    return [orders.Move(_room(scene, room)) for room in re.split(" ?(?:-+>|→|=>) ?", said["rooms"])]


def _is_occupied(scene: _Scene, typed: str) -> bool:
    room = scene.rooms.find(typed)
    return room is not None and any(guest.room == room for guest in scene.house.present.values())


def _room(scene: _Scene, typed: str) -> str:
    words = typed.split()
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        name, rest = " ".join(words[:length]), " ".join(words[length:])
        if (room := scene.rooms.find(name)) and (not rest or len(name) > 1):
            if rest and scene.rooms.find(rest) != room:
                raise Refusal(
                    f'"{excerpt(rest)}" is not understood.',
                    f"For this turn, write `move {room}` alone",
                )
            return room
    return scene.rooms.known(typed)


def _is_nearly_a_room(scene: _Scene, typed: str) -> bool:
    rooms = scene.rooms
    return bool(rooms.find(typed) or get_close_matches(name_key(typed), rooms.keys, 1, 0.8))


def _claim(scene: _Scene, said: Said) -> Made:
    if said["verb"] != "claim" and "failure" not in said["what"]:
        return None
    if said["points"] and number_in(said["points"]) != 1:
        raise Refusal("a claim gains 1 Failure, once a Phase.", "Write `claim`")
    return [orders.Claim()]


def _destroy(scene: _Scene, said: Said) -> Made:
    if said["points"] in ("all", "everything"):
        return [orders.Destroy()]
    if not re.fullmatch(NUMBER, said["points"]) or not number_in(said["points"]):
        raise BadLine("needs a number of points from 1 up, such as `destroy 3`")
    return [orders.Destroy(number_in(said["points"]))]


def _attempt(scene: _Scene, said: Said) -> Made:
    house, target = scene.house, name_key(said["target"])
    if target in ("", "victim", "him", "her", "them", name_key(house.victim)):
        return [orders.Attempt(if_able=bool(said["if_able"]))]
    if target in map(name_key, house.guests):
        raise Refusal(f"only the Victim can be murdered, and that is {house.victim}")
    return None


def _lure(scene: _Scene, said: Said) -> Made:
    if not scene.house.options.lure_cost:
        raise Refusal(
            "this game has no lures, as its option lure_cost is 0.", "Leave the order out"
        )
    return [orders.Lure(scene.rooms.find(said["all"]) or scene.rooms.known(said["room"]))]


def _cancel_part(scene: _Scene, said: Said) -> Made:
    raise Refusal(
        "one order cannot be withdrawn alone.", "Write `cancel`, and then those that you still want"
    )


_GRAMMAR: Grammar[Order] = Grammar(
    phrases=[
        (
            r"pass(?:es|ing)?|(?:do )?nothing|none|no (?:orders?|moves?)|wait"
            r"|(?:stay|remain)(?:ing)?(?: put| here| where i am)?|(?:sit tight|stay|remain)"
            r"(?: in the \w+(?: room| hall)?)?"
            r"|move to: ?(?:none|nowhere|stay(?: put)?|pass|n/a|-+)",
            lambda *_: [orders.Pass()],
        ),
        (
            r"(?:cancel|withdraw|retract)(?: (?:i sent|anything|what|whatever|you|before|any|all"
            r"|of|my|the|earlier|previous|standing|that|those|everything|this turn's|orders?))*",
            lambda *_: [orders.Cancel()],
        ),
        (r"(?:cancel|withdraw|retract) (?:my|the) .*", _cancel_part),
        (rf"(?:{_GO})(?: {_TO})?:? ?(?<=[ :])(?P<room>.+)", _named_move),
        (r"(?:move:? )?(?:from )?(?P<origin>.+?) to (?P<rooms>.+)", _arrow),
        (
            rf"(?P<verb>{_GO}|pass(?= through)|leave(?= .* for )){_WAY}"
            rf"(?: through(?= {_TO} ))?(?:(?: from|(?<=leave)) (?P<origin>.+?)(?= {_TO} ))?"
            rf"(?: (?:through|via) (?P<via>.+?)(?= {_TO} ))?"
            rf"(?P<to> {_TO})?:? (?P<room>.+)",
            _move,
        ),
        (
            r"(?P<verb>claim|gain|take|collect)(?:s|ing)?(?: (?:my|the|another))?(?: "
            rf"(?P<points>{NUMBER}))?"
            rf"(?: (?:free|extra|more))?(?P<what>{_FAILURE})",
            _claim,
        ),
        (
            r"(?:destroy|burn|get rid of)(?:s|ing)?:?(?: my)?"
            rf"(?: (?P<points>-?[\d.]+|{NUMBER}|all|everything))?{_FAILURE}{_PURPOSE}",
            _destroy,
        ),
        (
            rf"(?:(?:leave|place|give|lodge|put in|make) an? standing order(?: to|:) )?{_MURDER}"
            r"(?:(?: on| of| against)? (?P<target>.+?)(?:'s life)?)??"
            rf"(?: with (?:an?|the|my) \w+(?: \w+)??)?(?: (?P<if_able>{_IF_ABLE}))?",
            _attempt,
        ),
        (rf"(?:out|over|off|back|on|up|down|straight) {_TO} (?P<room>.+)", _named_move),
        (rf"(?:(?:off )?{_TO} (?=.+ (?:i go|with me)$))(?P<room>.+) (?:i go|with me)", _named_move),
        (r"(?:use my (?:\w+ )?move to )?join \S+ in (?P<room>.+)", _named_move),
        (r"(?P<origin>[^>→]+?) ?(?:-+>|→|=>) ?(?P<rooms>.+)", _arrow),
        (r"lures?:? (?P<all>(?:(?:.+ )??(?:to|into) )?(?P<room>.+))", _lure),
        (rf"(?P<to>(?:on |back )?{_TO} )?(?P<room>.+)", _next_move),
    ],
    verbs=r"mov(?:e|es|ing)|(?:go(?:es)?|head)(?: back)? (?:into|to|for)|claim\w*|destroy\w*"
    r"|attempt\w*|murder|lure|cancel|withdraw|kill|failure|location|burn|get rid of",
    labels="move to|other orders",
    examples="`move Library`, `destroy 3` or `attempt if able`",
)


def read_line(table: Table[House], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    house = table.state
    rooms = RoomNames.of(house.plan)
    plain = _INSTEAD.sub("", line).strip()
    if (asked := _A_ROOM_PLEASE.fullmatch(line)) and rooms.find(asked[1]):
        return Understood((orders.Move(rooms.known(asked[1])),))
    read = _GRAMMAR.read(_Scene(house, rooms), [*rooms.names, *house.guests], plain, above)
    if read and read.orders and plain != line and orders.Cancel() not in read.orders:
        raise Refusal(
            'orders add up, so "instead" replaces nothing.',
            "Write `cancel` on one line, and on the next all that you want, without that word",
        )
    if read and len(read.orders) > 1:
        # In `I stay put and claim`, the claim is all that is ordered.
        kept = tuple(order for order in read.orders if order != orders.Pass())
        return replace(read, orders=kept or read.orders[:1])
    return read


def points_at(table: Table[House], sentence: str) -> bool:
    keys = RoomNames.of(table.state.plan).keys
    # A few words may be an order that is misspelt.
    if sentence.count(" ") < 4:
        sentence = f"{sentence} {rewordings(table, sentence)[0]}"
    words = re.findall(r"[\w']+", folded(sentence))
    pairs = {
        name_key(" ".join(words[n : n + size])) for n in range(len(words)) for size in (1, 2, 3)
    }
    return any(len(key) > 2 for key in pairs.intersection(keys)) or _GRAMMAR.points_at(
        ("Victim", table.state.victim), sentence
    )


def rewordings(table: Table[House], line: str) -> list[str]:
    spelt = respelt(line, [*RoomNames.of(table.state.plan).names, "move claim destroy attempt"])
    return [spelt, f"move {spelt}"]
