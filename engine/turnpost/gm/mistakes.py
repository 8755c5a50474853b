"""Putting mistakes right: undo what nobody has seen, and void or adjust the rest in public."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.core.settings import written
from turnpost.core.text import excerpt, listed
from turnpost.decisions.timing import check_in_play, check_playing, check_timing
from turnpost.decisions.verify import differences
from turnpost.gm.held_mail import hold_again
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.receipts import note_undone
from turnpost.projections.history import MISFITS, Step
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.projections.sealed_state import SealedState
from turnpost.projections.story import describe
from turnpost.readers.text_files import typed_settings
from turnpost.store import pictures
from turnpost.store.files import write_private
from turnpost.store.git import Git
from turnpost.store.saved_mail import SavedMail

# What such a check found could give a secret away.
_SEALED_CAUSE = "a check that needs the game's key fails"


def undo(game: LoadedGame) -> tuple[list[Event], Path]:
    """Move the last command's files to `private/`. Returns them, and where they are now."""
    log = list(game.history.events.values())
    undone = [event for event in log if event.command == log[-1].command]
    if _is_committed(game, undone[0]):
        check_timing(game.history, events.EventVoided(undone[-1].id, ""))
        raise Refusal(
            f"git has committed event {undone[0].number}, so others may have seen it.",
            f"Cancel it in public: turnpost void {game.name} {undone[-1].number} --why TEXT",
        )
    if any(SavedMail(game.zine).has_sent_report(event.id) for event in undone):
        raise Refusal(
            "That report has been mailed, so players have seen it.",
            "Run `turnpost publish`, and "
            f"then cancel it in public: turnpost void {game.name} {undone[-1].number} --why TEXT",
        )
    _refuse_if_in_an_issue(game, undone)
    hold_again(game, undone)
    note_undone(game, undone)
    kept = game.zine.private / "undone" / game.name / undone[0].command
    for event in undone:
        write_private(kept / event.file, event.text)
    git, folder = Git(game.zine.root), f"events/{game.name}"
    # If they stayed staged, the GM's next plain commit would publish them.
    if git.paths("diff", "-z", "--cached", "--name-only", "--", folder):
        git.unstage([folder])
    game.log.take_back(undone)
    pictures.withdraw(game.zine, undone)
    return undone, kept


def _refuse_if_in_an_issue(game: LoadedGame, undone: Sequence[Event]) -> None:
    hashes = {event.hash for event in undone}
    for issue in game.zine.issues():
        if issue.contents.heads.get(game.name) in hashes:
            raise Refusal(
                f"Issue {issue.number} records {game.name} as it stands.",
                f"Take that back first: turnpost undo {events.ZINE_LOG}",
            )


def event_to_void(game: LoadedGame, number: int | None) -> Event:
    """By its number or, with none, the last turn."""
    if number is None:
        return game.history.report(game.table.turn).event
    if not 1 <= number <= game.history.head.number:
        raise Refusal(
            f"{game.name} has no event {number}.", f"`turnpost log {game.name}` lists them."
        )
    return list(game.history.events.values())[number - 1]


def void(game: LoadedGame, target: Event, why: str) -> None:
    history = game.history
    voided = events.EventVoided(target.id, game.reason(why))
    check_timing(history, voided)
    opens_secrets = isinstance(
        history.said[target.id], events.TurnRun | events.GameFinished | events.IssuePublished
    )
    if opens_secrets and not _is_committed(game, target):
        times = len({e.command for e in history.events.values() if e.number >= target.number})
        raise Refusal(
            f"Event {target.number} is not committed, so nobody has seen the secrets that it "
            "opens, and a void would publish them.",
            "Take it back with "
            f"`turnpost undo {game.name}`{f', {times} times' if times > 1 else ''}.",
        )
    if dependents := _dependents(game, target):
        lines = (f"  {e.number}: {describe(history, e, game.zine.zone)}" for e in dependents)
        raise Refusal(
            "\n".join([f"Later events depend on event {target.number}:", *lines]),
            "Void or undo those first, the latest first.",
        )
    game.stage(voided)


def adjust(game: LoadedGame, typed: str, settings: Mapping[str, str], why: str) -> None:
    check_in_play(game.table)
    name = game.table.known_player(typed).name
    given = typed_settings(game.rules.adjust_settings, settings, "An adjustment")
    revision = game.rules.revision
    game.stage_action(events.PlayerAdjusted(name, given, game.reason(why), revision=revision))


def amend(game: LoadedGame, settings: Mapping[str, str], why: str) -> Sequence[str]:
    """Returns any warnings about the new options."""
    check_in_play(game.table)
    given = typed_settings(game.rules.options, settings, game.rules.title)
    in_force = game.rules.options_in_force(game.table)
    changed = {key: value for key, value in given.items() if in_force[key] != value}
    if not changed:
        same = listed(f"{key} is {written(value)}" for key, value in given.items())
        raise Refusal(f"That changes nothing: {same} already.", "Give another value.")
    warnings = game.rules.review_options(in_force | changed, changed)
    revision = game.rules.revision
    game.stage_action(events.OptionsAmended(changed, game.reason(why), revision=revision))
    return warnings


def _is_committed(game: LoadedGame, event: Event) -> bool:
    """In any commit of any branch, even one that has since been reset away from."""
    path = f"events/{game.name}/{event.file}"
    git, search = Git(game.zine.root), ("--all", "--full-history", "--format=%H", "-S", event.id)
    return git.is_repository() and bool(git.run("log", *search, "--", path))


def _dependents(game: LoadedGame, target: Event) -> list[Event]:
    """The later events that could not have happened, just as they did, without the target."""
    later = game.history.steps[game.history.place_of(target.id) + 1 :]
    without = game.sealed_state.of(game.history.before(target.id))
    dependents = []
    for step in later:
        kept = len(without.history.steps)
        if not _still_stands(game, without, step):
            del without.history.steps[kept:]
            dependents.append(step.event)
    return dependents


def _still_stands(game: LoadedGame, without: SealedState, step: Step) -> bool:
    history, what = without.history, step.what
    turn = history.table.coming_turn
    try:
        if not isinstance(what, events.EventVoided):
            check_timing(history, what)
        if isinstance(what, events.OrdersReceived):
            check_playing(history.table, without.submission(step.event).player)
            # They answer a report that would be gone.
            if turn < what.turn <= step.table.coming_turn:
                return False
        elif isinstance(what, events.Decided):
            other_seed = bool(what.draws) and turn != step.table.coming_turn
            if other_seed or differences(without, step.event, what, game.seeds.dice(turn)):
                return False
        history.carry_over(step)
        return not OrdersOnFile(without).faults()
    except (Refusal, *MISFITS):
        return False


def acknowledge(game: LoadedGame, why: str) -> None:
    from turnpost.audit.auditor import audit_game

    log = list(game.history.events.values())
    public = audit_game(game.name, lambda: log, lambda _: None)
    keyed = audit_game(game.name, lambda: log, game.computer.keys.find_game_key)
    if len(keyed.failures) > len(keyed.broken_rules):
        raise Refusal(f"{keyed.failures[0]}\nThat is no rule check.", "Restore the files from git.")
    causes = {failure.event: _SEALED_CAUSE for failure in keyed.broken_rules}
    causes |= {failure.event: failure.cause for failure in reversed(public.broken_rules)}
    if not causes:
        raise Refusal(f"The audit of {game.name} passes, so there is nothing to acknowledge.")
    failures = (
        events.Failure(event.id, excerpt(causes[event.id], limits.REASON_CHARACTERS))
        for event in log
        if event.id in causes
    )
    # A game whose key is lost may fail its audit too, and then there is no secret to guard.
    why = game.reason(why) if game.has_key else game.plain_reason(why)
    game.stage(events.FailuresAcknowledged(tuple(failures), why))
