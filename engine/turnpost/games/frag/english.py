"""Frag's orders in ordinary English."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from turnpost.core.english import NUMBER, Clause, Grammar, number_in
from turnpost.core.errors import BadLine, Refusal
from turnpost.core.names import folded, name_key, names_in, respelt, suggestion
from turnpost.core.orders import Line, Understood
from turnpost.core.table import Table
from turnpost.core.text import excerpt, listed
from turnpost.games.frag import orders
from turnpost.games.frag.grid import SQUARE, read_square
from turnpost.games.frag.orders import Order
from turnpost.games.frag.state import Fight

Said = Clause[Order]
Made = Sequence[Order] | None

_GO = (
    "moves?|mv|go|goes|walk|head|runs?|advances?|dash|sprint|step|retreat|moving|going|running"
    "|heading|movement|charge(?= to)|advancing|make(?= for)|sprints|dashes|close in|sneak|leg it"
    "|mak(?:e|ing) a (?:dash|run|break)|dart|duck|fall back"
)
_TOWARD = "towards?|after|next to|up to|closer to|on to|onto|into|to|for|on|at"
_CHASE = "chases?|follows?|approach(?:es)?|charges?|rush(?:es)?|pursues?"
_SHOOT = (
    r"(?:shoots?|shooting|fires?|attack|blast|frag(?! orders| t\d|$)|opens? fire|gun down"
    r"|(?:takes?|have) a (?:shot|pop|pot ?shot)|(?:one|a) shot(?= at))(?: at| on| upon| to| in)?:?"
)
_NEAREST = (
    r"(?:the |whoever(?:'?s| is) )?(?:nearest|closest)"
    r"(?: (?:opponent|enemy|foe|target|fighter|one|guy|player|person))?(?: in sight| i can see)?"
)
_WITH = r"(?: with (?:my|the) (?:\w+ ??){1,2}?)?"
_TIMES = rf"once|twice|thrice|{NUMBER} times|x ?\d|\dx"
_CAN = (
    r"(?:(?P<subject>(?!i |it)[^,;]+?)(?: is|'s| are|'re)(?: still)? "
    r"(?:(?:with)?in (?:range|sight|view|(?:my )?line of (?:sight|fire))|visible|alive|there)"
    r"|(?:it is |it's )?possible|able|in (?:sight|range)|visible|i can see that far"
    r"|i can see (?P<seen>[^,;]+?)"
    r"|i(?: have| can get| get|'ve got| have got) (?:a )?(?:clear )?(?:shot|line|line of sight)"
    r"(?: (?:at|on|to) (?P<aim>[^,;]+?))?|i can|i'm able|i am able)"
)
_CANNOT = (
    r"(?:or else|else|otherwise|failing that|if not(?: possible)?"
    r"|if i (?:can't|cannot|can not)(?: see (?:him|her|them))?"
    r"|if (?:that's|that is|it's|it is) (?:not possible|impossible)|if (?:that|it) can't be done"
    r"|if (?:s?he|they)(?:'s| is|'re| are)"
    r"(?: not (?:in sight|in range|visible)| out of (?:sight|range)| hidden)"
    r"|if (?:s?he|they) (?:isn't|aren't) (?:in sight|in range|visible))"
)
_CONTROLS = r"(?:customi[sz]ed )?controls?(?: config(?:uration)?)?|ccc"
_SWITCH = r"(?:game hack:? )?friendly[- ]?fire|game hack|ff"
_CARD = rf"(?:(?:my|the|a|one) )?(?:card )?(?:(?P<controls>{_CONTROLS})|{_SWITCH})(?: card)?"
_PRONOUNS = ("him", "her", "them", "he", "she", "they")
_X_AND_Y = re.compile(r"\b(?:x|column) ?[=:]? ?(\d+)[, ]+(?:y|row) ?[=:]? ?(\d+)", re.IGNORECASE)
_INSTEAD = re.compile(r" instead(?=[.!]*$)", re.IGNORECASE)
_MOST_SHOTS = 20


def _find(fight: Fight, typed: str) -> str | None:
    for key in (str, folded, name_key):
        wanted = key(typed)
        found = [name for name in fight.fighters if key(name) == wanted]
        if len(found) > 1:
            raise Refusal(f'"{excerpt(typed)}" could be {listed(found, "or")}')
        if found:
            return found[0]
    # `Auk` will do for Great Auk, if it could be nobody else.
    found = [name for name in fight.present if folded(typed) in folded(name).split()[1:]]
    return found[0] if len(found) == 1 and len(typed) > 2 else None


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
    if typed not in _PRONOUNS or _find(fight, typed):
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
    place, verb = (
        re.sub(r"^square |^to(?:wards?)? |^the [\w -]+ (?:at|on) (?=\W?\d)", "", said["place"]),
        said["verb"],
    )
    if place in _PRONOUNS and (name := getattr(said.follows, "target", None)):
        place = name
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


def _either(fight: Fight, said: Said) -> Made:
    """`A else B`, where B may be a name alone, or have an `else` of its own."""
    first = _one_order(fight, said["first"], said.follows)
    last = first and _one_order(fight, said["last"], first)
    if not (first and last):
        return None
    if isinstance(first, orders.Shoot) and first.target and last == orders.Shoot():
        return [orders.Shoot(first.target, else_nearest=True)]
    choices = (*orders.choices_of(first), *orders.choices_of(last))
    if len(choices) > orders.MOST_CHOICES:
        raise Refusal(f"`else` may join {orders.MOST_CHOICES} orders at most")
    return [orders.Either(choices)]


def _if_it_can_be_done(fight: Fight, said: Said) -> Made:
    """A condition is taken only if it asks no more than whether its order can be carried out."""
    named = said["subject"] or said["seen"] or said["aim"]
    about = None if not named or named in _PRONOUNS else _fighter(fight, named)
    order = _one_order(fight, said["order"], orders.Shoot(about) if about else said.follows)
    first = order and orders.choices_of(order)[0]
    if order and (not named or (isinstance(first, orders.Shoot) and about in (None, first.target))):
        return [order]
    return None


def _one_order(fight: Fight, text: str, follows: Order | None) -> Order | None:
    made = _GRAMMAR.orders_in(fight, text, follows)
    return made[0] if made and len(made) == 1 else None


def _with_plain_else(line: str) -> str:
    """Each way to say `else` becomes that word, and a condition joins its order's clause."""
    line = re.sub(r",? as far as (?:i can|my roll \w+|the dice \w+)(?: \w+)?", "", line)
    line = re.sub(r"(?<=\d) ,(?= ?\d)", ",", line)
    line = re.sub(r"(?:^|\b(?:move|go|run) )from \d+,\d+ to (?=\d)", "move to ", line)
    line = re.sub(rf" \(({_TIMES})\)", r" \1", line)
    line = re.sub(r" (twice) (at [^,.;]+?)(?=[,.;]| and | then |$)", r" \2 \1", line)
    line = _X_AND_Y.sub(r"\1,\2", re.sub(rf"[\"“'‘]({_CONTROLS}|{_SWITCH})[\"”'’]", r"\1", line))
    # `, or on the nearest if he is hidden` has its condition last.
    line = re.sub(rf",? or (?:on |at )?({_NEAREST}),? {_CANNOT}\b", r" else \1", line)
    plain = re.sub(
        rf"(?:[,;.]| [-–—])? (?:(?:but|and|or) )?{_CANNOT}\b,?(?: then)? ", " else ", line
    )
    plain = re.sub(rf"\b(if {_CAN})(?:,? then|,) ", r"\1 ", plain)
    # In "otherwise run and shoot", the shot may or may not belong to the "otherwise".
    if (plain != line or "if " in line) and re.search(r" else [^.;!]*(?: and | then |, )\w", plain):
        if not re.search(rf" else (?:{_SHOOT} )?{_NEAREST}|, please", plain):
            raise BadLine("leaves it unclear how far its `else` goes.", "Give each order a line")
    return plain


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
            r"|(?:stay|remain|stand)(?: put| here| still| where i am| at \d+, ?\d+)?"
            r"|(?:move to|shoot): ?(?:none|nowhere|nobody|no one|stay(?: put)?|pass|n/a|-+)",
            lambda *_: [orders.Pass()],
        ),
        (rf"{_SHOOT} (?P<target>.+)", _named_shot),
        (
            rf"{_SHOOT} (?P<target>(?:(?! else | if ).)+?) (?P<otherwise>else|or)"
            rf"(?: {_SHOOT})? {_NEAREST}"
            rf"(?P<times>)(?: (?P<more_times>{_TIMES}))?",
            _shoot,
        ),
        (
            rf"if {_CAN} (?P<order>(?:i |i'll )?(?:{_SHOOT}|{_GO}|{_CHASE}|play) .+)",
            _if_it_can_be_done,
        ),
        (r"(?P<first>.+?) else (?P<last>.+)", _either),
        (rf"(?P<order>.+?) \(?if {_CAN}\)?", _if_it_can_be_done),
        (
            rf"(?P<verb>{_GO})(?! to (?:{_GO}|{_CHASE}) )(?: me| my \w+)?(?: back| over| up"
            r"| down| across)?(?P<way> "
            rf"(?:{_TOWARD}))?:? ?(?<=[ :])(?P<place>.+)",
            _move,
        ),
        (rf"(?P<verb>{_CHASE})(?P<way> at| after| towards?)? (?P<place>.+)", _move),
        (_SHOOT, _shoot_again),
        (
            rf"{_SHOOT} (?P<target>.+?){_WITH}(?: (?P<times>{_TIMES}))?(?P<more_times>)"
            r"(?P<otherwise>)",
            _shoot,
        ),
        (
            rf"(?:plays?|use|using|playing|stick(?:ing)?|put(?:ting)?):? {_CARD}(?: (?:on|upon"
            r"|against|at) (?P<target>.+))?",
            _play,
        ),
        (rf"(?P<controls>{_CONTROLS}) on (?P<target>.+)", _play),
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
    verbs=r"mov(?:e|es|ing)|(?:go|run|walk|head|dash) (?:to(?:wards?)?|for)|shoot\w*|fire|attack"
    r"|play|discard|chase|controls|blast",
    labels="move to|shoot|other orders",
    examples="`move 4,7`, `shoot Wren else nearest` or `play controls`",
    reword=_with_plain_else,
)


def read_line(table: Table[Fight], line: str, above: Sequence[Line]) -> Understood[Order] | None:
    plain = _INSTEAD.sub("", line)
    read = _GRAMMAR.read(table.state, table.state.fighters, plain, above)
    if (
        not read
        or plain == line
        or any(isinstance(each, orders.Either) for each in read.orders[-1:])
    ):
        return read
    if len(read.orders) > 1:
        raise BadLine('does not say what "instead" replaces.', "Write only the orders that stand")
    return replace(read, unsettles="all above")


def points_at(table: Table[Fight], sentence: str) -> bool:
    is_aimed = re.search(r"\b\d\d?, ?\d\d?\b|\b(?:nearest|closest)\W*$", sentence) is not None
    return is_aimed or _GRAMMAR.points_at(table.state.present, sentence)


def check_name(table: Table[Fight], name: str) -> None:
    """An order that names the newcomer must not mean something else already."""
    for form in ("{}", "shoot {}", "move toward {}", "play controls on {}"):
        with suppress(Refusal):
            read = read_line(table, form.format(name), ())
            if read and read.orders and not (read.warnings and form != "{}"):
                meaning = listed(f"`{orders.standard_form(order)}`" for order in read.orders)
                break
    else:
        if not re.search(
            rf"(?i)\belse\b|^(?:then|and|but|if|or|so|to|at|on|{'|'.join(_PRONOUNS)})$", name
        ):
            return
        form, meaning = "shoot {}", "something else"
    raise Refusal(
        f"`{form.format(name)}` would be read as {meaning}, so no fighter can be called that.",
        "Choose a name that cannot be mistaken.",
    )


def rewordings(table: Table[Fight], line: str) -> list[str]:
    return [respelt(line, [*table.state.present, "move shoot nearest toward play controls"])]
