"""What anyone can check of a report: its arithmetic now, and its masks once a clue is open."""

from collections.abc import Iterator, Sequence

from turnpost.core.dice import Die
from turnpost.core.events import Fact
from turnpost.core.outcome import Outcome
from turnpost.core.table import Table
from turnpost.core.text import listed
from turnpost.games.fragments import arithmetic, facts
from turnpost.games.fragments.clues import right_keys
from turnpost.games.fragments.names import (
    folds_alike_everywhere,
    graphemes,
    key_of,
    keys_of,
    without_accents,
)
from turnpost.games.fragments.orders import Guess, Order
from turnpost.games.fragments.sealed import Clue, Secrets
from turnpost.games.fragments.state import HIDDEN, Board, Draft, Fragment

_NOT_IN_A_REPORT = (facts.Queued, facts.Retired, facts.Corrected, facts.Adjusted)
_AT_AN_EARLY_END = (facts.Credited, facts.Revoked, facts.Closed, facts.TieBreak)


def check_turn(table: Table[Board], known: Secrets, outcome: Outcome, die: Die) -> list[str]:
    draft = Draft(table)
    faults: list[str] = []
    drawn: list[int] = []
    for fact in outcome.facts:
        if isinstance(fact, facts.Shown) and fact.by == "lot":
            faults += _check_lot(draft, fact, drawn, die)
        faults += _check_fact(draft, known, fact)
        draft.add(fact)
    for fragment in draft.board.fragments:
        was_open = (
            fragment.presented == draft.turn or not table.state.fragment(fragment.number).closed
        )
        if was_open and fragment.hidden and fragment.number not in drawn:
            faults.append(f"fragment {fragment.number} shows no more characters by lot")
    return [*faults, *_check_close(draft, known, outcome, arithmetic.game_ends(draft))]


def check_finish(table: Table[Board], known: Secrets, outcome: Outcome) -> list[str]:
    draft = Draft(table)
    faults: list[str] = []
    for fact in outcome.facts:
        if not isinstance(fact, _AT_AN_EARLY_END):
            faults.append(f"an early end cannot hold a fact of the kind {type(fact).__name__}")
        faults += _check_fact(draft, known, fact)
        draft.add(fact)
    return [*faults, *_check_close(draft, known, outcome, ends=True)]


def check_as_entered(orders: Sequence[Order]) -> list[str]:
    """A guess is judged by its keys, and not by its text."""
    guesses = (o for o in orders if isinstance(o, Guess) and folds_alike_everywhere(o.text))
    return [
        f"a guess at fragment {guess.fragment} is sealed with keys that are not its own"
        for guess in guesses
        if guess.keys not in (keys_of(guess.text.strip('"')), (key_of(guess.text),))
    ]


def check_receipt(
    table: Table[Board], known: Secrets, player: str, order: Order, happened: Sequence[Fact]
) -> str | None:
    if not isinstance(order, Guess):
        return None
    fragment = table.state.fragment(order.fragment)
    clue = known.clues.get(fragment.posed)
    if not (fragment.closed and clue) or fragment.solver(player):
        return None
    # A correction credits only the guesses that still stand, of those who are still playing.
    mends = (fact for fact in happened if isinstance(fact, facts.Corrected | facts.Revoked))
    if set(order.keys).isdisjoint(clue.solution.keys) or any(
        f.fragment == order.fragment for f in mends
    ):
        return None
    return f"its guess at fragment {fragment.number} was right, and {player} has no points for it"


def _check_lot(draft: Draft, shown: facts.Shown, drawn: list[int], die: Die) -> Iterator[str]:
    if shown.fragment in drawn:
        yield f"fragment {shown.fragment} shows characters by lot twice"
        return
    drawn.append(shown.fragment)
    places = arithmetic.places_by_lot(draft.board.fragment(shown.fragment), die)
    if sorted(shown.characters) != places:
        given = sorted(shown.characters)
        yield f"fragment {shown.fragment} shows positions {given}, but the lot gives {places}"


def _check_fact(draft: Draft, known: Secrets, fact: Fact) -> Iterator[str]:
    if isinstance(fact, _NOT_IN_A_REPORT):
        yield f"a report cannot hold a fact of the kind {type(fact).__name__}"
    elif isinstance(fact, facts.Solved | facts.Credited):
        yield from _check_points(draft, draft.board.fragment(fact.fragment), fact)
    elif isinstance(fact, facts.Revoked):
        solver = draft.board.fragment(fact.fragment).solver(fact.player)
        if solver is None or solver.points != fact.points:
            yield f"{fact.player} loses points that fragment {fact.fragment} never gave"
    elif isinstance(fact, facts.Presented):
        clue = known.clues.get(fact.posed)
        if clue and len(clue.characters) != fact.length:
            yield f"the clue of fragment {fact.fragment} is not {fact.length} characters long"
    elif isinstance(fact, facts.Shown | facts.WrongGuess | facts.NoneHidden | facts.Closed):
        fragment = draft.board.fragment(fact.fragment)
        if fragment.closed:
            yield f"fragment {fragment.number} had closed"
        if isinstance(fact, facts.Shown) and any(
            fragment.characters[place - 1] != HIDDEN or character == HIDDEN
            for place, character in fact.characters.items()
        ):
            yield f"the mask of fragment {fragment.number} does not only gain characters"
        clue = known.clues.get(fragment.posed)
        if clue and known.corrections.issuperset(fragment.corrections):
            yield from _check_against_clue(draft, fragment, clue, fact)


def _check_points(
    draft: Draft, fragment: Fragment, fact: facts.Solved | facts.Credited
) -> Iterator[str]:
    scores = f"{fact.player} scores {fact.points} for fragment {fragment.number}"
    turn = fact.turn if isinstance(fact, facts.Credited) else draft.turn
    if fact.player not in draft.table.players:
        yield f"{scores}, but is not in the game"
    elif fragment.solver(fact.player):
        yield f"{scores}, but had solved it already"
    elif not fragment.presented < turn <= draft.turn or (
        fragment.closed and turn != draft.turn - 1
    ):
        yield f"{scores}, but it was not open to guesses in turn {turn}"
    elif fact.points != arithmetic.worth(fragment, turn):
        yield f"{scores}, but it was worth {arithmetic.worth(fragment, turn)}"


def _check_against_clue(draft: Draft, fragment: Fragment, clue: Clue, fact: Fact) -> Iterator[str]:
    name = f"fragment {fragment.number}"
    match fact:
        case facts.Shown():
            for place, character in fact.characters.items():
                if (true := clue.characters[place - 1]) != character:
                    yield f'{name} shows "{character}" at {place}, but its clue has "{true}"'
        case facts.WrongGuess() if key_of(fact.guess) in clue.solution.keys:
            yield f'"{fact.guess}" is printed as a wrong guess at {name}, but it was right'
        case facts.Closed():
            if (fact.clue, fact.answers) != (clue.text, clue.solution.answers):
                yield f"{name} closes with another clue or answer than the one that was sealed"
            if "".join(clue.characters) != clue.text.replace(" ", ""):
                yield f"the characters that were sealed for {name} do not spell its clue"
            yield from _check_as_posed(name, clue, draft.board.variant.answers_are_years)
            years = draft.board.variant.answers_are_years
            if years and clue.solution.keys != tuple(map(key_of, clue.solution.answers)):
                yield f"{name} was judged by other years than its answers"


def _check_as_posed(name: str, clue: Clue, has_years: bool) -> Iterator[str]:
    """Letters, analyses and guesses are answered from what was stored, and not from the text."""
    solution = clue.solution
    words = [graphemes(word) for word in clue.text.split(" ")]
    characters = tuple(each for word in words for each in word)
    true = (characters, tuple(map(without_accents, characters)), tuple(map(len, words)))
    if folds_alike_everywhere(clue.text) and (clue.characters, clue.letters, clue.words) != true:
        yield f"the letters or the words' lengths that were sealed for {name} are not its clue's"
    if not has_years and folds_alike_everywhere("".join((*solution.answers, *solution.warm))):
        if set(solution.keys) != set(right_keys(solution)):
            yield f"{name} was judged by other names than its answers"


def _check_letters_spent(draft: Draft, known: Secrets) -> Iterator[str]:
    for fact in draft.facts:
        if isinstance(fact, facts.NoneHidden):
            fragment = draft.board.fragment(fact.fragment)
            clue = known.clues.get(fragment.posed)
            if clue and any(clue.letters[place - 1] == fact.letter for place in fragment.hidden):
                yield f'fragment {fragment.number} is said to hide no "{fact.letter}", but it does'


def _check_close(draft: Draft, known: Secrets, outcome: Outcome, ends: bool) -> Iterator[str]:
    yield from _check_letters_spent(draft, known)
    for before in draft.table.state.open:
        fragment = draft.board.fragment(before.number)
        should_close = ends or arithmetic.closes(draft, fragment)
        if should_close != bool(fragment.closed):
            yield f"fragment {fragment.number} should {'close' if should_close else 'stay open'}"
        if fragment.closed and not {fragment.posed, *fragment.corrections} <= set(outcome.opens):
            yield f"fragment {fragment.number} closes, but its sealed clue is not opened"
    presented = [fact.posed for fact in outcome.facts if isinstance(fact, facts.Presented)]
    if presented != ([] if ends else arithmetic.due_to_be_presented(Draft(draft.table))):
        yield "the new fragments are not the ones that were queued"
    winners = arithmetic.winners(draft) if ends else None
    if outcome.winners != winners:
        recorded, true = (listed(each or ()) or "nobody" for each in (outcome.winners, winners))
        yield f"the winners are recorded as {recorded}, but the scores give {true}"
