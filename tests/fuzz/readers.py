"""Our own readers, each as a function of any bytes. A Refusal is the only error allowed."""

import json
import re
from datetime import UTC
from functools import cache

import msgspec

from tests.harness import CASES, FORMAT_1
from turnpost.audit.auditor import audit_game
from turnpost.games import find_rules
from turnpost.games.frag.arenas import BUILT_IN, Arena, read_arena
from turnpost.games.frag.weapons import Armoury, read_weapons
from turnpost.games.mansion.map_file import read_map
from turnpost.games.mansion.plan import Plan
from turnpost.mail.incoming import mails_in
from turnpost.mail.quotes import marked_lines
from turnpost.projections.history import replay
from turnpost.projections.story import describe
from turnpost.readers.heading_lines import Names
from turnpost.readers.lines import lines_of
from turnpost.readers.orders import read_orders
from turnpost.readers.sections import split_sections
from turnpost.readers.text_files import decoded
from turnpost.site.summary import summary
from turnpost.store.codec import read_event
from turnpost.store.zine import Zine

IN_PLAY = ("stop-press", "matinee", "house-party", "scrimmage")


@cache
def log_of(game):
    return Zine(FORMAT_1).log(game).read()


@cache
def history_of(game):
    return replay(log_of(game), find_rules)


def orders(raw):
    """Whatever is read must read the same again from its standard form."""
    lines = marked_lines(decoded(raw, "The input"))
    names = Names(
        ["Heron", "Wren"], lambda text: "1" in text, {"move to:"}, games={"news": ["news"]}
    )
    split_sections(lines, names)
    for history in map(history_of, IN_PLAY):
        rules, table = history.rules, history.table
        read = read_orders(rules, table, lines).orders
        rules.check_orders(table, "Heron", rules.merge_orders([], read))
        for written in map(rules.write_order, read):
            again = read_orders(rules, table, lines_of(written))
            assert list(map(rules.write_order, again.orders)) == [written], again


def mail(raw):
    for each in mails_in(raw):
        assert isinstance(each.is_automatic, bool)
        "".join([*each.tags, each.sender, each.subject, each.digest, str(each.received)]).encode()
        "".join(line.text for body in each.bodies for line in body.lines)


def event_files(raw):
    """The first two bytes choose a game and an event, and the rest takes that file's place."""
    game = IN_PLAY[sum(raw[:1]) % len(IN_PLAY)]
    log = list(log_of(game))
    old = log[place := sum(raw[1:2]) % len(log)]
    log[place] = read_event(game, old.number, old.type, raw[2:])
    failures = audit_game(game, lambda: log, lambda _: None).failures
    if not failures:
        history = replay(log, find_rules)
        json.dumps([summary(history), *(describe(history, event, UTC) for event in log)])
    return " ".join(failures)


def maps(raw):
    msgspec.convert(read_map(decoded(raw, "The map")), Plan)


def weapons(raw):
    msgspec.convert(read_weapons(decoded(raw, "The weapons")), Armoury)


def arenas(raw):
    msgspec.convert(read_arena(decoded(raw, "The arena")), Arena).warnings()


def seeds(reader):
    if reader is orders:
        from tests.games.frag.test_reading import READ as FRAG
        from tests.games.mansion.test_english import READ as MANSION

        lines = [*FRAG, *MANSION, "Heron:\n1) 1974; analysis\n2) a B, type\n3) first letter"]
        lines += re.findall(r'"(\d[^"]*)"', (CASES / "orders.json").read_text("utf-8"))
        return [line.replace("\\n", "\n").encode() for line in lines]
    if reader is mail:
        return [path.read_bytes() for path in sorted(CASES.glob("mail/*.eml"))]
    if reader is event_files:
        logs = enumerate(map(log_of, IN_PLAY))
        return [bytes([n, place]) + e.text for n, log in logs for place, e in enumerate(log)]
    if reader is maps:
        from tests.games.mansion.test_maps import COTTAGE

        rooms = [room | {"x": x, "y": 0} for x, room in enumerate(COTTAGE["rooms"])]
        return [json.dumps(each).encode() for each in (COTTAGE, COTTAGE | {"rooms": rooms})]
    if reader is weapons:
        return [b'Name,Dice\nharpoon, 5\n"Mark 2";3\n']
    return ["\n".join(arena["rows"]).encode() for arena in BUILT_IN.values()]


READERS = {reader.__name__: reader for reader in (orders, mail, event_files, maps, arenas, weapons)}
