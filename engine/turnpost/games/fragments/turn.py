"""A turn, in the order in which the rules give it."""

from collections.abc import Sequence

from turnpost.core.dice import Dice, Die
from turnpost.core.events import Ruling
from turnpost.core.orders import Sent
from turnpost.core.outcome import Outcome
from turnpost.core.table import Table
from turnpost.core.text import count
from turnpost.games.fragments import arithmetic, facts, replies
from turnpost.games.fragments.judging import judge_guesses
from turnpost.games.fragments.orders import Order
from turnpost.games.fragments.reveals import show_a_tenth, show_characters
from turnpost.games.fragments.sealed import Secrets, TurnDraft
from turnpost.games.fragments.state import Board, Fragment


def adjudicate(
    table: Table[Board],
    secrets: Secrets,
    orders: Sequence[Sent[Order]],
    rulings: Sequence[Ruling],
    dice: Dice,
) -> Outcome:
    draft = TurnDraft(table, secrets)
    judge_guesses(draft, orders, rulings)
    replies.resend_corrected_facts(draft)
    replies.answer_requests(draft, orders)
    show_characters(draft, orders, dice)
    missing = missing_players(table, orders)
    if missing and draft.house.list_missing:
        draft.add(facts.Missing(missing))
    if arithmetic.game_ends(draft):
        return end_the_game(draft)
    for fragment in draft.board.open:
        if arithmetic.closes(draft, fragment):
            close(draft, fragment)
    if table.state.variant.has_specials:
        for player in missing:
            replies.send_free_hints(draft, player, dice.secret)
    present_new_fragments(draft, dice.public)
    return draft.outcome(winners=None)


def finish(table: Table[Board], secrets: Secrets) -> Outcome:
    draft = TurnDraft(table, secrets)
    # A correction since the last report still counts.
    judge_guesses(draft, (), ())
    return end_the_game(draft)


def has_a_go(table: Table[Board], player: str) -> bool:
    return any(not fragment.solver(player) for fragment in table.state.open)


def missing_players(table: Table[Board], orders: Sequence[Sent[Order]]) -> tuple[str, ...]:
    """NMRs: in the game at the last report, with something to solve, and silent."""
    senders = {sent.player for sent in orders if not sent.overlooked}
    return tuple(
        player
        for player in table.players
        if player not in senders
        and table.player(player).joined_turn <= table.turn
        and has_a_go(table, player)
    )


def close(draft: TurnDraft, fragment: Fragment) -> None:
    clue = draft.secrets.clue(fragment)
    rulings = {
        r.spelling: r.verdict for r in draft.secrets.rulings if r.fragment == fragment.number
    }
    accepted = tuple(sorted(spelling for spelling in rulings if rulings[spelling] == "accept"))
    draft.add(facts.Closed(fragment.number, clue.text, clue.solution.answers, accepted))
    draft.opens += [fragment.posed, *fragment.corrections]


def present_new_fragments(draft: TurnDraft, die: Die) -> None:
    due = arithmetic.due_to_be_presented(draft)
    for posed in due:
        number = len(draft.board.fragments) + 1
        draft.add(facts.Presented(number, posed, len(draft.secrets.clues[posed].characters)))
        show_a_tenth(draft, number, die)
    if len(due) != arithmetic.CUSTOMARY_NEW_FRAGMENTS:
        presents = count(len(due), "new fragment")
        draft.advice.append(f"This report presents {presents}. The custom is two.")


def end_the_game(draft: TurnDraft) -> Outcome:
    for fragment in draft.board.open:
        close(draft, fragment)
    paid = [told.player for told in draft.secrets.told if told.counts]
    draft.add(facts.TieBreak({player: paid.count(player) for player in draft.table.players}))
    if unseen := len(draft.board.queue):
        draft.advice.append(
            f"The last report presents none, so {count(unseen, 'clue')} went unused."
        )
    return draft.outcome(arithmetic.winners(draft))
