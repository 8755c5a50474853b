"""Each result of a turn with its cause, for `replay`. Without the orders, it names no guesser."""

from collections.abc import Sequence

from turnpost.core.events import Fact
from turnpost.core.orders import Sent
from turnpost.core.outcome import Explained
from turnpost.core.table import Table
from turnpost.core.text import count, listed
from turnpost.games.fragments import arithmetic, facts
from turnpost.games.fragments.names import as_title, capital, key_of
from turnpost.games.fragments.orders import Guess, Letter, Order, Position, standard_form
from turnpost.games.fragments.state import Board, Draft, Fragment
from turnpost.games.fragments.view import tell


def explain(
    table: Table[Board], happened: Sequence[Fact], orders: Sequence[Sent[Order]]
) -> list[Explained]:
    draft, found = Draft(table), []
    for fact in happened:
        own = [sent for sent in orders if sent.order.fragment == getattr(fact, "fragment", None)]
        if explained := _explained(draft, fact, own):
            found.append(explained)
        draft.add(fact)
    return found


def _explained(draft: Draft, fact: Fact, orders: Sequence[Sent[Order]]) -> Explained | None:
    told = tell(fact) or ""
    match fact:
        case facts.Solved() | facts.Credited():
            turn = fact.turn if isinstance(fact, facts.Credited) else draft.turn
            guesses = [s for s in orders if s.player == fact.player and isinstance(s.order, Guess)]
            guess = (
                _written(guesses) if guesses and turn == draft.turn else f"a guess in turn {turn}"
            )
            value = _value(draft.board.fragment(fact.fragment), turn)
            return Explained(told, f"{guess} was right. {value}", fact.player)
        case facts.Revoked():
            return Explained(told, "the GM corrected the answer, or changed a ruling", fact.player)
        case facts.WrongGuess():
            same = [
                s
                for s in orders
                if isinstance(s.order, Guess) and key_of(fact.guess) in s.order.keys
            ]
            told = f"{as_title(fact.guess)} is wrong for fragment {fact.fragment}."
            return Explained(told, f"{_written(same) or 'a guess'} matched no answer")
        case facts.Shown():
            shown = listed(
                f"{character} at {place}" for place, character in fact.characters.items()
            )
            return Explained(f"Fragment {fact.fragment} shows {shown}.", _why_shown(fact, orders))
        case facts.NoneHidden():
            asked = [
                s for s in orders if isinstance(s.order, Letter) and s.order.folded == fact.letter
            ]
            told = f"Fragment {fact.fragment} hides no more {capital(fact.letter)}."
            return Explained(told, _written(asked) or "a player nominated that letter")
        case facts.Closed():
            return Explained(told, _why_closed(draft, draft.board.fragment(fact.fragment)))
        case facts.Presented():
            told = f"Fragment {fact.fragment} is new, with {count(fact.length, 'character')}."
            return Explained(told, "the GM had queued its clue")
        case facts.Missing():
            return Explained(f"NMR: {listed(fact.players)}.", "they sent no orders")
        case facts.TieBreak():
            counts = listed(f"{name} {number}" for name, number in fact.analyses.items())
            return Explained(f"Analyses used: {counts}.", "the game is over, and fewest wins a tie")
    return None


def _written(orders: Sequence[Sent[Order]]) -> str:
    return listed(f"{sent.player}'s order `{standard_form(sent.order)}`" for sent in orders)


def _value(fragment: Fragment, turn: int) -> str:
    return (
        f"A fragment is worth 10 in the turn after it appears, and then 1 less each turn, down "
        f"to 1. This one appeared in turn {fragment.presented}, so in turn {turn} it was worth "
        f"{arithmetic.worth(fragment, turn)}"
    )


def _why_shown(fact: facts.Shown, orders: Sequence[Sent[Order]]) -> str:
    if fact.by == "lot":
        return f"each report shows another tenth, by the draws reveal/{fact.fragment}"
    kind = Position if fact.by == "position" else Letter
    asked = _written([sent for sent in orders if isinstance(sent.order, kind)])
    return asked or f"a player nominated a {fact.by}"


def _why_closed(draft: Draft, fragment: Fragment) -> str:
    if arithmetic.game_ends(draft):
        return "the game is over"
    if fragment.retired:
        return "the GM retired it"
    if all(fragment.solver(player) for player in draft.table.players):
        return "every player has solved it"
    if fragment.posed in draft.table.exposed:
        return "a voided turn printed its answer"
    if draft.house.closes == "first" and fragment.solvers:
        return "in this game a fragment closes once anyone solves it"
    return f"in this game a fragment closes after {count(draft.house.close_after, 'report')}"
