"""Frag as one object."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from turnpost.core.dice import Die
from turnpost.core.events import Fact, Settings
from turnpost.core.orders import Line, Understood
from turnpost.core.outcome import Outcome
from turnpost.core.rules import Rules, ranked
from turnpost.core.samples import Sample
from turnpost.core.table import Standing, Table
from turnpost.games.frag import facts, fighters, moving, options, orders, state, telling, turn, view
from turnpost.games.frag.orders import Order
from turnpost.games.frag.state import Fight
from turnpost.games.frag.stray_tool import STRAY


class Frag(Rules[Fight, None, Order]):
    name = folder = "frag"
    title = "Frag with Stray Shots"
    credit = (
        "Stray shots, friendly fire and the two cards are by Marius Blomkvist. "
        "Frag is a game of Steve Jackson Games, and this version is unofficial."
    )
    pitch = (
        "A shoot-out on a grid: move, pick up a better weapon, and fire. A shot that misses flies "
        "on, and may hit a friend."
    )
    score_name = "Frags"
    fact_type: Any = facts.AnyFact
    order_type: Any = Order
    order_forms = orders.FORMS
    join_settings = fighters.ON_JOINING
    adjust_settings = fighters.ON_ADJUSTING
    review_options = staticmethod(options.review)
    options = options.OPTIONS
    tools = (STRAY,)

    takes_standbys = True
    fold = staticmethod(state.fold)
    with_standby = staticmethod(state.with_standby)
    write_order = staticmethod(orders.standard_form)
    check_orders = staticmethod(turn.check)
    adjudicate = staticmethod(turn.adjudicate)
    seconds_to_decide = staticmethod(moving.seconds_to_decide)
    join = staticmethod(fighters.join)
    amend = staticmethod(fighters.amend)
    adjust = staticmethod(fighters.adjust)
    tell = staticmethod(telling.tell)
    explain = staticmethod(telling.explain)
    summary = staticmethod(view.summary)
    reminders = staticmethod(view.reminders)
    view = staticmethod(view.view)

    def initial_state(self, given: Settings) -> Fight:
        return Fight(options.typed(given), given["friendly_fire"])

    def with_options(self, state: Fight, given: Settings) -> Fight:
        return replace(state, options=options.typed(given))

    def options_in_force(self, table: Table[Fight]) -> Settings:
        return table.options | {"friendly_fire": table.state.friendly_fire}

    # Most commands read no orders, so the patterns for that are loaded late.

    def read_line(
        self, table: Table[Fight], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        from turnpost.games.frag import english

        return english.read_line(table, line, above)

    def points_at(self, table: Table[Fight], sentence: str) -> bool:
        from turnpost.games.frag import english

        return english.points_at(table, sentence)

    def check_name(self, table: Table[Fight], name: str) -> None:
        from turnpost.games.frag import english

        english.check_name(table, name)

    def rewordings(self, table: Table[Fight], line: str) -> Sequence[str]:
        from turnpost.games.frag import english

        return english.rewordings(table, line)

    def order_form(self, table: Table[Fight], player: str) -> Sequence[str]:
        return orders.FORM_LABELS

    def drop(self, table: Table[Fight], player: str, given: Settings, die: Die) -> Sequence[Fact]:
        return [facts.Left(player)]

    def finish(self, table: Table[Fight], secrets: None) -> Outcome:
        return Outcome(winners=turn.leaders(table.state))

    def standings(self, table: Table[Fight]) -> Sequence[Standing]:
        return ranked({name: table.state.fighters[name].frags for name in table.players})

    def sample(self) -> Sample:
        from turnpost.games.frag.sample import SAMPLE

        return SAMPLE
