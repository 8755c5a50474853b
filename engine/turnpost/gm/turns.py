"""Running a turn, and what goes with one: its deadline, its notes and the GM's rulings."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Ruling
from turnpost.core.outcome import Doubt
from turnpost.core.text import count, excerpt, listed, refuse_controls, sentence
from turnpost.core.times import time_in_words
from turnpost.decisions.adjudicate import Decision, decide_turn, table_after
from turnpost.decisions.timing import check_in_play, check_started, check_timing
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.receipts import declare_withdrawals
from turnpost.store import pictures


class NeedsRulings(Refusal):
    """The turn waits for the GM to rule on each of `doubts`."""

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        how_many = count(len(doubts), "guess is", "guesses are")
        super().__init__(f"The turn was not run, as {how_many} doubtful.", "Rule on each.")
        self.doubts = doubts
        self.game = ""
        """Set where several games are being run."""


def check_can_start(game: LoadedGame) -> None:
    check_in_play(game.table)
    if game.table.started:
        raise Refusal(
            f"{game.name} has started already.", f"`turnpost run {game.name}` runs a turn."
        )


def check_can_run(game: LoadedGame, turn: int | None, force: bool) -> None:
    table = game.table
    check_in_play(table)
    check_started(table)
    if turn not in (None, table.coming_turn):
        raise Refusal(
            f"The coming turn of {game.name} is {table.coming_turn}, not {turn}.",
            f"`turnpost status {game.name}` shows where the game stands.",
        )
    # In a scripted sample there is nobody to wait for.
    missing = [] if table.created.sample else game.on_file.missing()
    if missing and table.deadline and game.now < table.deadline and not force:
        raise Refusal(
            f"The deadline is not until {time_in_words(table.deadline, game.zine.zone)}, and there "
            f"are no orders from {listed(missing)} in {game.name}.",
            "Wait, or run the turn anyway with --force.",
        )


def read_rulings(game: LoadedGame, typed: Sequence[Ruling]) -> list[Ruling]:
    secrets, orders = game.sealed_state.secrets(), game.on_file.sent()
    rulings: dict[tuple[str, str], Ruling] = {}
    for each in typed:
        flag = f"--{each.verdict} {each.about}:{excerpt(each.text)}"
        try:
            ruling = game.rules.read_ruling(game.table, secrets, orders, each)
        except Refusal as cause:
            way_out = sentence(cause.way_out or "Mend the flag, or leave it out")
            raise Refusal(sentence(f"{flag}: {cause.cause}"), way_out) from None
        if rulings.setdefault((ruling.about, ruling.text), ruling) != ruling:
            raise Refusal(f"{flag}: another flag rules otherwise on that guess.", "Keep one.")
    return list(rulings.values())


def open_doubts(game: LoadedGame, typed: Sequence[Ruling]) -> Sequence[Doubt]:
    orders = game.on_file.sent()
    return game.rules.doubts(
        game.table, game.sealed_state.secrets(), orders, read_rulings(game, typed)
    )


def run_turn(
    game: LoadedGame,
    when: str | datetime | None = None,
    typed: Sequence[Ruling] = (),
    until_due: bool = False,
) -> list[str]:
    """Adjudicate the coming turn, which may be the opening one. Returns any advice."""
    deadline = _deadline(game, when) if isinstance(when, str) else when
    declare_withdrawals(game)
    decision = _decide(game, deadline, typed)
    advice = list(decision.advice)
    while until_due and _next_is_quiet(game, decision):
        # The deadline is for the next orders, and the quiet turns wait for none.
        game.stage_decision(replace(decision, public=replace(decision.public, deadline=None)))
        decision = _decide(game, deadline, ())
        advice += decision.advice
    game.stage_decision(decision)
    press = " ".join(item.text for item in game.history.reports[-1].run.press)
    if press and (given_away := game.giveaways(press)):
        advice.append(f"The press holds {given_away}.")
    return [*advice, *missing_pictures(game), *_if_deadline_has_passed(game)]


def missing_pictures(game: LoadedGame) -> list[str]:
    lost = pictures.missing(game.zine, game.staged)
    told = (
        f"{count(len(lost), 'picture is', 'pictures are')} not on this computer, and so left out."
    )
    return [f"{told} A backup has them, in private/."] if lost else []


def _decide(game: LoadedGame, deadline: datetime | None, typed: Sequence[Ruling]) -> Decision:
    turn = game.table.coming_turn
    asked: events.TurnRun[events.Fact] = events.TurnRun(
        turn=turn,
        seed=game.seeds.seed(turn).hex(),
        next_seed_hash=game.seeds.promise(turn + 1),
        deadline=deadline,
        revision=game.rules.revision,
    )
    check_timing(game.history, asked)
    if doubts := open_doubts(game, typed):
        raise NeedsRulings(doubts)
    return decide_turn(game.sealed_state, asked, read_rulings(game, typed), game.seeds.dice(turn))


def _next_is_quiet(game: LoadedGame, decision: Decision) -> bool:
    run = cast(events.TurnRun[events.Fact], decision.public)
    after = table_after(game.rules, game.table, run.facts)
    return run.winners is None and game.rules.is_quiet(after, run.facts)


def move_deadline(game: LoadedGame, when: str) -> list[str]:
    game.stage(events.DeadlineMoved(game.table.coming_turn, _deadline(game, when)))
    return _if_deadline_has_passed(game)


def add_note(game: LoadedGame, text: str, folder: Path = Path()) -> list[str]:
    """The note is sealed until its report, so that publishing early gives nothing away."""
    check_in_play(game.table)
    text = checked_prose(game, text, "The note", folder)
    game.stage(events.NoteAdded(game.table.coming_turn), {events.NOTE_PART: events.Note(text)})
    if given_away := game.giveaways(text):
        return [f"The note holds {given_away}."]
    return []


def checked_prose(game: LoadedGame, text: str, what: str, folder: Path | None) -> str:
    """The GM's Markdown as it will be recorded. Its pictures are copied in from `folder`."""
    from turnpost.readers.illustrations import with_pictures

    if not (text := text.strip("\n").rstrip()):
        raise Refusal(f"{what} is empty.", "Write something in it first.")
    limits.check_size(len(text.encode(errors="replace")), limits.TEXT_BYTES, what)
    refuse_controls(text, what)
    game.refuse_addresses(text, what)
    if folder is not None:
        text, found = with_pictures(text, folder)
        pictures.keep(game.zine, found)
    return text


def _deadline(game: LoadedGame, when: str) -> datetime:
    from turnpost.readers.dates import read_deadline

    deadlines = (step.table.deadline for step in reversed(game.history.steps))
    return read_deadline(when, game.zine.zone, game.now, next(filter(None, deadlines), None))


def _if_deadline_has_passed(game: LoadedGame) -> list[str]:
    deadline = game.table.deadline
    if deadline and deadline <= game.now:
        when = time_in_words(deadline, game.zine.zone)
        return [f"The deadline, {when}, has passed."]
    return []
