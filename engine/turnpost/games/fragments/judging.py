"""Judging guesses: this turn's, and earlier ones when the answer or a ruling has changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.core.events import Ruling, Verdict
from turnpost.core.orders import Sent
from turnpost.core.table import Table
from turnpost.core.text import count
from turnpost.games.fragments import facts
from turnpost.games.fragments.arithmetic import worth
from turnpost.games.fragments.names import key_of
from turnpost.games.fragments.orders import Guess, Order
from turnpost.games.fragments.sealed import Guessed, Ruled, Secrets, Solution, TurnDraft
from turnpost.games.fragments.state import Board, Fragment


def plain_verdict(solution: Solution, guess: Guess) -> Verdict:
    if not set(guess.keys).isdisjoint(solution.keys):
        return "accept"
    return "reject" if set(guess.keys).isdisjoint(solution.warm_keys) else "warm"


def ruling_on(rulings: Sequence[Ruled], guess: Guess) -> Verdict | None:
    """The latest ruling holds for the same guess in every turn."""
    for ruled in reversed(rulings):
        if ruled.fragment == guess.fragment and key_of(ruled.spelling) in guess.keys:
            return ruled.verdict
    return None


def verdict_on(secrets: Secrets, fragment: Fragment, guess: Guess) -> Verdict:
    plain = plain_verdict(secrets.clue(fragment).solution, guess)
    return plain if plain == "accept" else ruling_on(secrets.rulings, guess) or plain


def as_ruled(rulings: Sequence[Ruling]) -> list[Ruled]:
    return [Ruled(int(ruling.about), ruling.text, ruling.verdict) for ruling in rulings]


def new_guesses(table: Table[Board], orders: Sequence[Sent[Order]]) -> list[Guessed]:
    return [
        Guessed(sent.player, table.turn if sent.overlooked else table.coming_turn, sent.order)
        for sent in orders
        if isinstance(sent.order, Guess)
    ]


def earlier_guesses(table: Table[Board], secrets: Secrets, fragment: Fragment) -> list[Guessed]:
    """One a turn, as an overlooked guess replaces another, with its latest verdict."""
    players = table.players
    latest = {
        (guessed.player, guessed.turn): guessed
        for guessed in secrets.guesses
        if guessed.guess.fragment == fragment.number and guessed.player in players
    }
    return list(latest.values())


def judge_guesses(
    draft: TurnDraft, orders: Sequence[Sent[Order]], rulings: Sequence[Ruling]
) -> None:
    ruled = as_ruled(rulings)
    draft.keep(*ruled)
    guesses = new_guesses(draft.table, orders)
    for fragment in draft.board.fragments:
        reopened = fragment.closed is None and (
            fragment.corrected_for == draft.turn
            or any(ruling.fragment == fragment.number for ruling in ruled)
        )
        again = _judge_again(draft, fragment) if reopened else []
        fresh = [_judge(draft, fragment, g) for g in guesses if g.guess.fragment == fragment.number]
        if again or fresh:
            _score(draft, fragment, again, fresh)
        if fragment.closed is None:
            _print_wrong_guesses(draft, fragment, fresh)


def _judge(draft: TurnDraft, fragment: Fragment, guessed: Guessed) -> Guessed:
    judged = replace(guessed, verdict=verdict_on(draft.secrets, fragment, guessed.guess))
    draft.keep(judged)
    _tell_verdict(draft, fragment, judged, "")
    return judged


def _judge_again(draft: TurnDraft, fragment: Fragment) -> list[Guessed]:
    judged = []
    for earlier in earlier_guesses(draft.table, draft.secrets, fragment):
        now = replace(earlier, verdict=verdict_on(draft.secrets, fragment, earlier.guess))
        if now != earlier:
            draft.keep(now)
            _tell_verdict(draft, fragment, now, " after all")
        judged.append(now)
    return judged


def _tell_verdict(draft: TurnDraft, fragment: Fragment, guessed: Guessed, after_all: str) -> None:
    when = "" if guessed.turn == draft.turn else f" in turn {guessed.turn}"
    verdict = {
        "accept": f"right{after_all}, and worth {count(worth(fragment, guessed.turn), 'point')}",
        "warm": f"wrong{after_all}, but warm",
        "reject": f"wrong{after_all}",
    }[guessed.verdict]
    text = f"Fragment {fragment.number}: your guess{when}, {guessed.guess.text}, is {verdict}."
    draft.reply(guessed.player, text, fragment=fragment.number)


def _score(
    draft: TurnDraft, fragment: Fragment, again: Sequence[Guessed], fresh: Sequence[Guessed]
) -> None:
    """A player's first right guess scores, at the value that it had."""
    for player in draft.table.players:
        right = [g.turn for g in (*again, *fresh) if g.player == player and g.verdict == "accept"]
        first = min(right, default=None)
        solver = fragment.solver(player)
        if solver and again and solver.turn != first:
            draft.add(facts.Revoked(fragment.number, player, solver.points))
            solver = None
        if solver or first is None:
            continue
        if first == draft.turn:
            draft.add(facts.Solved(fragment.number, player, worth(fragment, first)))
        else:
            draft.add(facts.Credited(fragment.number, player, worth(fragment, first), first))


def _print_wrong_guesses(draft: TurnDraft, fragment: Fragment, fresh: Sequence[Guessed]) -> None:
    """Sorted and in a standard spelling, so that neither order nor habit names a player."""
    spellings = sorted(g.guess.spelling for g in fresh if g.verdict != "accept")
    keys = draft.secrets.clue(fragment).solution.keys
    if any(len(key) > 4 and key in key_of(spelling) for key in keys for spelling in spellings):
        draft.advice.append(
            f"A wrong guess that is printed holds the answer to fragment {fragment.number}."
        )
    once_each = {key_of(spelling): spelling for spelling in spellings}
    draft.add(*(facts.WrongGuess(fragment.number, s) for s in sorted(once_each.values())))
