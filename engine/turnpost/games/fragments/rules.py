"""The game as one object. A variant is data handed to the same rules."""

from collections.abc import Sequence

from turnpost.core.events import Fact, Settings
from turnpost.core.orders import Line, Sent, Understood
from turnpost.core.outcome import Explained
from turnpost.core.rules import Rules, ranked
from turnpost.core.samples import Sample
from turnpost.core.table import Standing, Table
from turnpost.core.text import count
from turnpost.games.fragments import (
    actions,
    arithmetic,
    checking,
    facts,
    giveaways,
    orders,
    rulings,
    sealed,
    state,
    turn,
    view,
)
from turnpost.games.fragments.arithmetic import CUSTOMARY_NEW_FRAGMENTS
from turnpost.games.fragments.orders import Order
from turnpost.games.fragments.sealed import Secrets
from turnpost.games.fragments.state import Board
from turnpost.games.fragments.variants import Variant


class Fragments(Rules[Board, Secrets, Order]):
    folder = "fragments"
    fact_type = facts.AnyFact
    order_type = Order
    secret_type = sealed.AnySecret
    sends_letters = True
    unsealing_shows = (
        "Unsealing names every wrong guesser, opens every letter, "
        "and shows clues that were never presented."
    )
    takes_overlooked_orders = True
    # Markdown would take a quoted mask for bold type, or for a rule.
    verbatim = r"(?<!\S)(?:\S{5} ){1,120}\S{1,5} \(\d{1,3}\)"
    adjust_settings = (actions.SCORE,)

    takes_standbys = True
    fold = staticmethod(state.fold)
    with_standby = staticmethod(state.with_standby)
    remember = staticmethod(sealed.remember)
    secrets_with_standby = staticmethod(sealed.with_standby)
    write_order = staticmethod(orders.standard_form)
    check_orders = staticmethod(orders.check)
    awaits_orders = staticmethod(turn.has_a_go)
    read_ruling = staticmethod(rulings.read_ruling)
    doubts = staticmethod(rulings.doubts)
    adjudicate = staticmethod(turn.adjudicate)
    finish = staticmethod(turn.finish)
    check_turn = staticmethod(checking.check_turn)
    check_finish = staticmethod(checking.check_finish)
    check_as_entered = staticmethod(checking.check_as_entered)
    check_receipt = staticmethod(checking.check_receipt)
    tell = staticmethod(view.tell)
    summary = staticmethod(view.summary)
    parts_of_a_page = staticmethod(view.parts_of_a_page)
    view = staticmethod(view.view)

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.name = variant.name
        self.title = variant.title
        self.credit = variant.credit
        self.pitch = variant.pitch
        self.options = variant.options
        self.order_forms = variant.order_forms
        self.actions = actions.actions_of(variant)

    def initial_state(self, options: Settings) -> Board:
        return Board(self.variant)

    def initial_secrets(self) -> Secrets:
        return Secrets()

    # Most commands read no orders, so the patterns for that are loaded late.

    def read_line(
        self, table: Table[Board], line: str, above: Sequence[Line]
    ) -> Understood[Order] | None:
        from turnpost.games.fragments import english

        return english.read_line(table, line, above)

    def points_at(self, table: Table[Board], sentence: str) -> bool:
        from turnpost.games.fragments import english

        return english.points_at(table, sentence)

    def subjects_in(self, table: Table[Board], line: str) -> set[str]:
        from turnpost.games.fragments import english

        return english.subjects_in(table, line)

    def rewordings(self, table: Table[Board], line: str) -> Sequence[str]:
        from turnpost.games.fragments import english

        return english.rewordings(table, line)

    def order_form(self, table: Table[Board], player: str) -> Sequence[str]:
        unsolved = (fragment for fragment in table.state.open if not fragment.solver(player))
        return [f"{fragment.number}) {orders.FORM_LABEL}" for fragment in unsolved]

    def merge_orders(self, on_file: Sequence[Order], new: Sequence[Order]) -> Sequence[Order]:
        return orders.merge(self.variant, on_file, new)

    def adjust(self, table: Table[Board], player: str, given: Settings) -> Sequence[Fact]:
        return actions.adjust(table, player, given["score"])

    def standings(self, table: Table[Board]) -> Sequence[Standing]:
        return ranked(state.scores_of(table.state, table.players), table.state.analyses)

    def orders_in_force(self, table: Table[Board]) -> Sequence[tuple[str, str]]:
        hint = state.house(table).hint
        return [
            (form.replace("category", hint), effect.replace("category", hint))
            for form, effect in self.order_forms
            if hint != "none" or "category" not in form
        ]

    def reminders(self, table: Table[Board]) -> Sequence[str]:
        if arithmetic.game_ends(state.Draft(table)):
            return ["The coming turn is the last, and opens every answer."]
        queued = len(table.state.queue)
        told = f"{count(queued, 'clue')} queued for the next report."
        if queued < CUSTOMARY_NEW_FRAGMENTS:
            told += f" The custom is two: turnpost pose {table.game} CLUE --answer ANSWER"
        return [told]

    def explain(
        self, table: Table[Board], happened: Sequence[Fact], sent: Sequence[Sent[Order]]
    ) -> Sequence[Explained]:
        from turnpost.games.fragments.explain import explain

        return explain(table, happened, sent)

    def giveaways(self, table: Table[Board], secrets: Secrets, text: str) -> Sequence[str]:
        return list(giveaways.giveaways(table, secrets, text))

    def sample(self) -> Sample:
        from turnpost.games.fragments.sample import SAMPLES

        return SAMPLES[self.name]
