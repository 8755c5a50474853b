"""Running the rules. The GM records what comes out, and the audit compares with it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.dice import Dice, Die
from turnpost.core.errors import Refusal
from turnpost.core.events import Decided, Fact, Letter, Memo, Reply, Ruling
from turnpost.core.orders import Sent
from turnpost.core.outcome import Moment, Outcome
from turnpost.core.rules import AnyRules
from turnpost.core.table import Table
from turnpost.projections.history import History
from turnpost.projections.orders_on_file import LeftOut, OrdersOnFile
from turnpost.projections.sealed_state import SealedState
from turnpost.projections.table import fold_facts


class Decision(Struct, frozen=True):
    public: Decided[Any]
    """Complete but for the keys of the parts that it opens."""
    opens: tuple[tuple[str, str], ...] = ()
    """Each as the id of an event and the name of a part."""
    memo: Memo[Any] | None = None
    letters: dict[int, Letter] = {}
    """By seat."""
    advice: tuple[str, ...] = ()
    displaced: tuple[tuple[str, int], ...] = ()
    """Each order on file that did not stand, as the id of its event and its place there."""


def decide_turn(
    sealed_state: SealedState, asked: events.TurnRun[Any], rulings: Sequence[Ruling], dice: Dice
) -> Decision:
    table = sealed_state.history.table
    rules = sealed_state.history.rules.at_revision(asked.revision)
    on_file = OrdersOnFile(sealed_state, asked.revision)
    if faults := on_file.faults():
        raise Refusal(
            f"The orders on file break the rules. {faults[0]}.",
            "Enter other orders for that player, or void those.",
        )
    orders = on_file.sent()
    outcome = rules.adjudicate(table, sealed_state.secrets(), orders, rulings, dice)
    notes = table.notes_due
    opens = _requests_opened(outcome) + tuple((note, events.NOTE_PART) for note in notes)
    memo = None
    if rules.secret_type is None:
        opens += tuple((filed.event.id, events.ORDERS_PART) for filed in on_file.filed)
    else:
        memo = Memo(tuple(rulings), dice.secret.draws, outcome.secrets)
    public = replace(
        asked,
        facts=outcome.facts,
        draws=dice.public.draws,
        scores=scores_after(rules, table, outcome.facts),
        winners=outcome.winners,
        deadline=asked.deadline if outcome.winners is None else None,
        notes=tuple(map(sealed_state.note, notes)),
        press=on_file.press(),
    )
    letters = _letters(rules, table, orders, outcome, on_file.left_out)
    left_out = (
        f"{each.player}'s `{rules.write_order(each.order)}` was left out: {each.cause}."
        for each in on_file.left_out
    )
    return Decision(
        public, opens, memo, letters, (*outcome.advice, *left_out), on_file.displaced(orders)
    )


def decide_finish(sealed_state: SealedState, asked: events.GameFinished[Any]) -> Decision:
    history = sealed_state.history
    if asked.seed is None or not history.table.started:
        return Decision(replace(asked, facts=(), draws={}, winners=()))
    outcome = history.rules.at_revision(asked.revision).finish(
        history.table, sealed_state.secrets()
    )
    public = replace(asked, facts=outcome.facts, draws={}, winners=outcome.winners or ())
    return Decision(public, _requests_opened(outcome), advice=outcome.advice)


def decide_action(
    history: History, event_type: str, asked: Decided[Any], request: Any, die: Die
) -> Decision:
    """Whatever is decided between turns. It is given no secret but its own request."""
    table, rules = history.table, history.rules.at_revision(asked.revision)
    facts: Sequence[Fact]
    match asked:
        case events.PlayerJoined():
            facts = rules.join(table, asked.player, asked.settings, die)
        case events.PlayerDropped():
            facts = rules.drop(table, asked.player, asked.settings, die)
        case events.PlayerAdjusted():
            facts = rules.adjust(table, asked.player, asked.settings)
        case events.OptionsAmended():
            facts = rules.amend(table, asked.options, die)
        case _:
            action = next(action for action in rules.actions if action.event == event_type)
            facts = action.decide(table, request, die)
    return Decision(replace(asked, facts=tuple(facts), draws=die.draws))


def table_after(rules: AnyRules, table: Table[Any], facts: tuple[Fact, ...]) -> Table[Any]:
    state = fold_facts(rules, table.state, facts, Moment("", table.coming_turn))
    return replace(table, state=state, turn=table.coming_turn)


def scores_after(rules: AnyRules, table: Table[Any], facts: tuple[Fact, ...]) -> dict[str, int]:
    return {row.player: row.score for row in rules.standings(table_after(rules, table, facts))}


def _requests_opened(outcome: Outcome) -> tuple[tuple[str, str], ...]:
    return tuple((event, events.REQUEST_PART) for event in outcome.opens)


def _letters(
    rules: AnyRules,
    table: Table[Any],
    orders: Sequence[Sent[Any]],
    outcome: Outcome,
    left_out: Sequence[LeftOut],
) -> dict[int, Letter]:
    """One for every player, or getting one would itself be news."""
    if not rules.sends_letters:
        return {}
    used: dict[str, list[str]] = {player: [] for player in table.players}
    for sent in orders:
        late = f" (for turn {table.turn})" if sent.overlooked else ""
        used[sent.player].append(rules.write_order(sent.order) + late)
    replies = {player: list(outcome.replies.get(player, ())) for player in used}
    for each in left_out:
        form = rules.write_order(each.order)
        replies[each.player].append(Reply(f'Your early order "{form}" was left out: {each.cause}.'))
    return {
        table.seat_of(player): Letter(
            player, table.coming_turn, tuple(written), tuple(replies[player])
        )
        for player, written in used.items()
    }
