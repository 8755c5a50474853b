"""The rules of the zine's own log, which holds articles and issues, and has no play in it."""

from collections.abc import Sequence
from typing import Any

from turnpost.core.events import ZINE_LOG, Fact, Kind, Settings
from turnpost.core.orders import Line
from turnpost.core.outcome import Moment, Outcome
from turnpost.core.rules import Rules
from turnpost.core.table import Standing, Table


class NoGame(Rules[None, None, Kind]):
    name = folder = ZINE_LOG
    title = "the zine's own log"
    credit = ""
    fact_type: Any = Fact
    order_type: Any = Kind
    order_forms = ()

    def initial_state(self, options: Settings) -> None:
        return None

    def fold(self, state: None, fact: Any, at: Moment, /) -> None:
        return None

    def read_line(self, table: Table[None], line: str, above: Sequence[Line]) -> None:
        return None

    def write_order(self, order: Kind) -> str:
        return ""

    def adjudicate(self, *_: object) -> Outcome:
        return Outcome()

    def standings(self, table: Table[None]) -> Sequence[Standing]:
        return ()

    def tell(self, fact: Any) -> None:
        return None


NO_GAME = NoGame()
