"""The rules that need no secret. A turn follows them, and the public audit checks by them."""

from itertools import islice

from turnpost.core.dice import Die
from turnpost.core.rules import ranked
from turnpost.games.fragments.state import HIDDEN, Draft, Fragment

CUSTOMARY_NEW_FRAGMENTS = 2


def points_for(reports_seen: int) -> int:
    """Ten after the first report, one fewer with each report, never under one."""
    return max(1, 11 - reports_seen)


def worth(fragment: Fragment, turn: int) -> int:
    return points_for(turn - fragment.presented)


def a_tenth(length: int) -> int:
    """Halves round up, which Python's `round` would not do."""
    return max(1, (length + 5) // 10)


def places_by_lot(fragment: Fragment, die: Die) -> list[int]:
    """Another tenth, or all that are left.

    The lot is over every place and not just the hidden ones, so that a rerun with other
    nominations shows the same characters wherever it can.
    """
    wanted = a_tenth(fragment.length)
    if len(hidden := fragment.hidden) <= wanted:
        return hidden
    places = die.shuffled(f"reveal/{fragment.number}", range(1, fragment.length + 1))
    return sorted(islice((p for p in places if fragment.characters[p - 1] == HIDDEN), wanted))


def game_ends(draft: Draft) -> bool:
    if draft.turn == 0:
        return False
    house = draft.house
    return (
        0 < house.target <= max(draft.scores().values(), default=0) or 0 < house.turns <= draft.turn
    )


def closes(draft: Draft, fragment: Fragment) -> bool:
    house = draft.house
    return (
        fragment.retired
        or all(fragment.solver(player) for player in draft.table.players)
        or (house.closes == "first" and bool(fragment.solvers))
        or 0 < house.close_after <= draft.turn - fragment.presented
        # A voided turn printed its answer.
        or fragment.posed in draft.table.exposed
    )


def due_to_be_presented(draft: Draft) -> list[str]:
    """A clue that was queued for a later report waits while an earlier turn is rerun."""
    return [
        queued.event
        for queued in draft.board.queue
        if queued.turn <= draft.turn and queued.event not in draft.table.exposed
    ]


def winners(draft: Draft) -> tuple[str, ...]:
    """Highest score, then fewest analyses, then shared."""
    standings = ranked(draft.scores(), draft.board.analyses)
    return tuple(row.player for row in standings if row.rank == 1)
