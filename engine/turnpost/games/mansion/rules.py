"""The mansion as one object."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from turnpost.core.events import Settings
from turnpost.core.orders import Line, Understood
from turnpost.core.rules import Rules, ranked
from turnpost.core.samples import Sample
from turnpost.core.table import Standing, Table
from turnpost.games.mansion import facts, guests, options, orders, state, telling, turn, view
from turnpost.games.mansion.orders import Order
from turnpost.games.mansion.standard_map import PRINT_MAP
from turnpost.games.mansion.state import House


class Mansion(Rules[House, None, Order]):
    name = folder = "mansion"
    title = "The Mansion"
    credit = (
        "The mansion was proposed for B Nomic by Craig Daniel in 2010, after Kill Doctor Lucky."
    )
    pitch = (
        "One guest is the Victim. The others creep from room to room, hoping to be alone with "
        "them where nobody can see."
    )
    score_name = "Body Count"
    fact_type: Any = facts.AnyFact
    order_type: Any = Order
    order_forms = orders.FORMS
    drop_settings = options.ON_DROPPING
    adjust_settings = options.ON_ADJUSTING
    review_options = staticmethod(options.map_warnings)
    options = options.OPTIONS
    tools = (PRINT_MAP,)

    takes_standbys = True
    fold = staticmethod(state.fold)
    with_standby = staticmethod(state.with_standby)
    write_order = staticmethod(orders.standard_form)
    merge_orders = staticmethod(orders.merge)
    check_orders = staticmethod(turn.check)
    adjudicate = staticmethod(turn.adjudicate)
    is_quiet = staticmethod(turn.is_quiet)
    join = staticmethod(guests.join)
    drop = staticmethod(guests.drop)
    adjust = staticmethod(guests.adjust)
    amend = staticmethod(guests.amend)
    tell = staticmethod(telling.tell)
    explain = staticmethod(telling.explain)
    summary = staticmethod(view.summary)
    reminders = staticmethod(view.reminders)
    view = staticmethod(view.view)

    def initial_state(self, given: Settings) -> House:
        return House(options.typed(given))

    def with_options(self, state: House, given: Settings) -> House:
        return replace(state, options=options.typed(given))

    # Most commands read no orders, so the patterns for that are loaded late.

    def read_line(
        self, table: Table[House], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        from turnpost.games.mansion import english

        return english.read_line(table, line, above)

    def points_at(self, table: Table[House], sentence: str) -> bool:
        from turnpost.games.mansion import english

        return english.points_at(table, sentence)

    def rewordings(self, table: Table[House], line: str) -> Sequence[str]:
        from turnpost.games.mansion import english

        return english.rewordings(table, line)

    def order_form(self, table: Table[House], player: str) -> Sequence[str]:
        return orders.FORM_LABELS

    def orders_in_force(self, table: Table[House]) -> Sequence[tuple[str, str]]:
        lures = table.state.options.lure_cost
        return [form for form in self.order_forms if lures or form is not orders.LURE_FORM]

    def standings(self, table: Table[House]) -> Sequence[Standing]:
        return ranked({name: table.state.guests[name].body_count for name in table.players})

    def sample(self) -> Sample:
        from turnpost.games.mansion.sample import SAMPLE

        return SAMPLE
