"""What the GM does between turns: pose, retire, correct and adjust."""

import re

from turnpost.core import limits
from turnpost.core.actions import Action, Parameter, Stock, Values
from turnpost.core.dice import Die
from turnpost.core.errors import Refusal
from turnpost.core.events import Fact, Record
from turnpost.core.settings import Setting, change_or_number, changed
from turnpost.core.table import Table
from turnpost.core.text import count, excerpt, listed, one_line
from turnpost.games.fragments import clues, facts
from turnpost.games.fragments.arithmetic import (
    CUSTOMARY_NEW_FRAGMENTS,
    due_to_be_presented,
    game_ends,
)
from turnpost.games.fragments.names import words_of
from turnpost.games.fragments.sealed import Clue, Correction, Secrets
from turnpost.games.fragments.state import Board, Draft, Fragment, fragment_in_play
from turnpost.games.fragments.variants import Variant

_FRAGMENT = Parameter("fragment", positional=True, required=True)
_SOLUTION = (
    Parameter("answer", "A right answer. Repeat it for each year or title.", repeats=True),
    Parameter("warm", "A guess that is partly right.", repeats=True),
    Parameter("category", "Categories: what kind of thing it is."),
    Parameter("type", "Movie Madness: crossword, sound-charade, cougar-town or mouse-of-games."),
    Parameter("year", "Movie Madness: the film's year. A Cougar Town has two.", repeats=True),
)


class Retirement(Record, frozen=True):
    fragment: int


def actions_of(variant: Variant) -> tuple[Action, ...]:
    return (_pose(variant), _RETIRE, _CORRECT)


def _pose(variant: Variant) -> Action:
    headers = {
        "clue": ("clue", "headline", "event", "question"),
        "answer": ("answer", "year", "date") if variant.answers_are_years else ("answer",),
    }
    names = ("clue", *clues.parameters_of(variant))
    return Action(
        command="pose",
        event="fragment.posed",
        help="Queue a fragment for the next report.",
        example='news "Eagle lands in the Sea of Tranquility" --answer 1969',
        parameters=(Parameter("clue", positional=True, required=True), *_SOLUTION),
        request=Clue,
        read=lambda table, _, values: clues.read_clue(table, values),
        decide=lambda _, clue, __: (facts.Queued(clue.turn),),
        confirm=_confirm_pose,
        sealed_behind=facts.Queued,
        stock=Stock(
            columns={name: headers.get(name, (name,)) for name in names},
            years=("answer", "warm") if variant.answers_are_years else ("year",),
            count=CUSTOMARY_NEW_FRAGMENTS,
            identity=lambda clue: "".join(words_of(clue)),
            used=lambda clue: str(clue.text),
            wanted=_clues_wanted,
        ),
    )


def _clues_wanted(table: Table[Board]) -> int:
    draft = Draft(table)
    queued = len(due_to_be_presented(draft))
    return 0 if game_ends(draft) else max(0, CUSTOMARY_NEW_FRAGMENTS - queued)


def _confirm_pose(table: Table[Board], clue: Clue) -> str:
    number = len(table.state.fragments) + len(table.state.queue)
    return (
        f"Queued for turn {table.coming_turn} as fragment {number}: {clue.text} "
        f"({count(len(clue.characters), 'character')}; {listed(clue.solution.answers, 'or')})"
    )


def _in_play(table: Table[Board], typed: str) -> Fragment:
    try:
        if not re.fullmatch("[0-9]{1,8}", typed):
            raise Refusal(f'"{excerpt(typed)}" is not the number of a fragment')
        return fragment_in_play(table.state, int(typed))
    except Refusal as cause:
        in_play = listed(fragment.number for fragment in table.state.open) or "none"
        raise Refusal(f"In {table.game}, {cause}.", f"The fragments in play: {in_play}.") from None


def _retire(table: Table[Board], request: Retirement, _: Die) -> tuple[Fact, ...]:
    if _in_play(table, str(request.fragment)).retired:
        raise Refusal(f"Fragment {request.fragment} is retired already. The next report closes it.")
    return (facts.Retired(request.fragment),)


_RETIRE = Action(
    command="retire",
    event="fragment.retired",
    help="Close a fragment with the next report. Guesses in that turn still count.",
    example="news 3",
    parameters=(_FRAGMENT,),
    request=Retirement,
    read=lambda table, _, values: Retirement(_in_play(table, values["fragment"][0]).number),
    decide=_retire,
    confirm=lambda table, request: f"Fragment {request.fragment} closes with the next report.",
)


def _read_correction(table: Table[Board], secrets: Secrets, values: Values) -> Correction:
    fragment = _in_play(table, values["fragment"][0])
    old = secrets.clue(fragment).solution
    given = {name: texts for name, texts in values.items() if texts}
    new = clues.read_solution(table, {**clues.values_of(old), **given})
    if new == old:
        can_change = listed(
            (f"--{name}" for name in clues.parameters_of(table.state.variant)), "or"
        )
        raise Refusal(
            f"That changes nothing in fragment {fragment.number}.", f"Give a new {can_change}."
        )
    why = one_line(values["why"][0], "The reason", limits.REASON_CHARACTERS)
    return Correction(fragment.number, fragment.posed, new, why)


def _correct(table: Table[Board], request: Correction, _: Die) -> tuple[Fact, ...]:
    if _in_play(table, str(request.fragment)).posed != request.posed:
        raise Refusal(f"The correction is of another clue than fragment {request.fragment}'s.")
    return (facts.Corrected(request.fragment, request.why),)


_CORRECT = Action(
    command="correct",
    event="fragment.corrected",
    help="Replace the answers or private facts of a fragment in play. The next turn judges "
    "earlier guesses again. A clue cannot change.",
    example='news 3 --answer 1837 --why "I misread my notes"',
    parameters=(_FRAGMENT, *_SOLUTION, Parameter("why", "The reason, in public.", required=True)),
    request=Correction,
    read=_read_correction,
    decide=_correct,
    confirm=lambda table, request: (
        f"Fragment {request.fragment} is corrected, and its answer is "
        f"{listed(request.solution.answers, 'or')}. The next turn judges earlier guesses again."
    ),
    sealed_behind=facts.Corrected,
)


SCORE = Setting("score", "a change, such as +2 or -3, or the new score", change_or_number)


def adjust(table: Table[Board], player: str, score: str) -> tuple[Fact, ...]:
    old = table.state.scores.get(player, 0)
    change = changed(old, score) - old
    if change == 0:
        raise Refusal(f"That leaves {player}'s score as it is.", "Give a change, such as score=+2.")
    return (facts.Adjusted(player, change),)
