"""Which turns' seeds are links of a chain, so that nothing was left for the GM to choose.

A turn's seed is the hash of the next turn's. A log shows all of this in public.
"""

from turnpost.core.events import TurnRun
from turnpost.projections.history import History

CHAIN_LENGTH = 10_000


def first_chained_turn(history: History) -> int:
    """A game of format 1 has promised one more seed. The turn that uses it promises a chain."""
    if history.steps[0].event.format > 1:
        return 0
    runs = (each for each in (*history.reports, *history.superseded) if each.event.format == 1)
    return max((each.turn for each in runs), default=-1) + 2


def start_of_chain(turn: int, first: int) -> int:
    return turn - (turn - first) % CHAIN_LENGTH


def breaks_the_chain(run: TurnRun[object], first: int) -> bool:
    goes_on = run.turn >= first and start_of_chain(run.turn + 1, first) <= run.turn
    return goes_on and run.next_seed_hash != run.seed
