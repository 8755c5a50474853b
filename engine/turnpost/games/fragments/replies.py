"""The private replies. Their wording is replayed by the audit, so it is part of the revision."""

from collections.abc import Sequence

from turnpost.core.dice import Die
from turnpost.core.orders import Sent
from turnpost.core.text import count
from turnpost.games.fragments.orders import Ask, Order, Question
from turnpost.games.fragments.sealed import Clue, Told, TurnDraft
from turnpost.games.fragments.state import Fragment
from turnpost.games.fragments.variants import CLUE_TYPES


def analysis(clue: Clue) -> str:
    return f"{count(len(clue.words), 'word')} ({','.join(map(str, clue.words))})"


def reply_to(question: Question, clue: Clue, nth: int) -> str:
    solution = clue.solution
    match question:
        case "analysis":
            return analysis(clue)
        case "hint":
            return solution.category or "the GM gave none"
        case "year":
            return solution.years[nth] if nth < len(solution.years) else "no further year"
        case "type" if solution.type == "sound-charade":
            return f"Sound Charade, {count(len(solution.answers[0].split(' ')), 'word')}"
        case "type":
            return CLUE_TYPES[solution.type or ""]


def answer_requests(draft: TurnDraft, orders: Sequence[Sent[Order]]) -> None:
    for sent in orders:
        if isinstance(ask := sent.order, Ask):
            fragment = draft.board.fragment(ask.fragment)
            counts = ask.question == "analysis" or (
                ask.question == "hint" and bool(draft.secrets.clue(fragment).solution.category)
            )
            nth = _years_known(draft, sent.player, fragment) if ask.question == "year" else 0
            _tell(draft, sent.player, fragment, ask.question, nth, counts=counts)


def resend_corrected_facts(draft: TurnDraft) -> None:
    for fragment in draft.board.open:
        if fragment.corrected_for != draft.turn:
            continue
        latest = {
            (told.player, told.question, told.nth): told.reply
            for told in draft.secrets.told
            if told.fragment == fragment.number and told.player in draft.table.players
        }
        for (player, question, nth), reply in latest.items():
            if reply != reply_to(question, draft.secrets.clue(fragment), nth):
                _tell(draft, player, fragment, question, nth, remark=" (a correction)")


def send_free_hints(draft: TurnDraft, player: str, secret: Die) -> None:
    """A year for one fragment and a type for another, to a player who sent no orders."""
    unsolved = [fragment for fragment in draft.board.open if not fragment.solver(player)]
    for_type = [f for f in unsolved if not _told(draft, player, f, "type")]
    for_year = [
        fragment
        for fragment in unsolved
        if _years_known(draft, player, fragment) < len(draft.secrets.clue(fragment).solution.years)
    ]
    if len(for_type) == 1:
        # Leave that one for the type, if the year has anywhere else to go.
        for_year = [fragment for fragment in for_year if fragment not in for_type] or for_year
    free = " (free, as you sent no orders)"
    if for_year:
        fragment = secret.choose(f"free-year/{player}", for_year)
        nth = _years_known(draft, player, fragment)
        _tell(draft, player, fragment, "year", nth, remark=free)
        for_type = [other for other in for_type if other is not fragment]
    if for_type:
        _tell(draft, player, secret.choose(f"free-type/{player}", for_type), "type", remark=free)


def _told(draft: TurnDraft, player: str, fragment: Fragment, question: Question) -> list[Told]:
    wanted = (player, fragment.number, question)
    return [t for t in draft.secrets.told if (t.player, t.fragment, t.question) == wanted]


def _years_known(draft: TurnDraft, player: str, fragment: Fragment) -> int:
    asked = len({told.nth for told in _told(draft, player, fragment, "year")})
    return min(asked, len(draft.secrets.clue(fragment).solution.years))


def _tell(
    draft: TurnDraft,
    player: str,
    fragment: Fragment,
    question: Question,
    nth: int = 0,
    *,
    counts: bool = False,
    remark: str = "",
) -> None:
    clue = draft.secrets.clue(fragment)
    reply = reply_to(question, clue, nth)
    draft.keep(Told(player, fragment.number, question, reply, nth, counts))
    name: str = question
    if question == "hint":
        name = "category" if draft.house.hint == "none" else draft.house.hint
    words = {"words": list(clue.words)} if question == "analysis" else {}
    text = f"Fragment {fragment.number}, {name}{remark}: {reply}"
    draft.reply(player, text, fragment=fragment.number, **words)
