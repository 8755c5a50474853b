"""Putting mistakes right: undo what nobody has seen, and void or adjust the rest in public."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from turnpost.core import events
from turnpost.core.dossier import Dossier
from turnpost.core.errors import Refusal
from turnpost.core.events import Event
from turnpost.core.history import MISFITS, Step
from turnpost.core.in_tray import InTray
from turnpost.core.redeciding import differences
from turnpost.core.settings import written
from turnpost.core.telling import describe
from turnpost.core.text import listed
from turnpost.core.timing import check_in_play, check_playing, check_timing
from turnpost.gm.desk import Desk
from turnpost.gm.mail.mailroom import Mailroom
from turnpost.gm.mail.settling import hold_again
from turnpost.gm.settings import read_settings
from turnpost.store.files import write_private
from turnpost.store.git import Git


def undo(desk: Desk) -> tuple[list[Event], Path]:
    """Move the last command's files to `private/`. Returns them, and where they are now."""
    log = list(desk.history.events.values())
    undone = [event for event in log if event.command == log[-1].command]
    if _is_committed(desk, undone[0]):
        check_timing(desk.history, events.EventVoided(undone[-1].id, ""))
        raise Refusal(
            f"git has committed event {undone[0].number}, so others may have seen it. Cancel it "
            f"in public: turnpost void {desk.game} {undone[-1].number} --why TEXT"
        )
    if any(Mailroom(desk.zine).has_sent_report(event.id) for event in undone):
        raise Refusal(
            "That report has been mailed, so players have seen it. Run `turnpost publish`, and "
            f"then cancel it in public: turnpost void {desk.game} {undone[-1].number} --why TEXT"
        )
    hold_again(desk, undone)
    kept = desk.zine.private / "undone" / desk.game / undone[0].command
    for event in undone:
        write_private(kept / event.file, event.text)
    git, folder = Git(desk.zine.root), f"events/{desk.game}"
    # If they stayed staged, the GM's next plain commit would publish them.
    if git.paths("diff", "-z", "--cached", "--name-only", "--", folder):
        git.unstage([folder])
    desk.log.take_back(undone)
    return undone, kept


def event_to_void(desk: Desk, number: int | None) -> Event:
    """By its number or, with none, the last turn."""
    if number is None:
        return desk.history.report(desk.table.turn).event
    if not 1 <= number <= desk.history.head.number:
        raise Refusal(f"{desk.game} has no event {number}. `turnpost log {desk.game}` lists them.")
    return list(desk.history.events.values())[number - 1]


def void(desk: Desk, target: Event, why: str) -> None:
    history = desk.history
    voided = events.EventVoided(target.id, desk.reason(why))
    check_timing(history, voided)
    opens_secrets = isinstance(history.said[target.id], events.TurnRun | events.GameFinished)
    if opens_secrets and not _is_committed(desk, target):
        times = len({e.command for e in history.events.values() if e.number >= target.number})
        raise Refusal(
            f"Event {target.number} is not committed, so nobody has seen the secrets that it "
            "opens, and a void would publish them. Take it back with "
            f"`turnpost undo {desk.game}`{f', {times} times' if times > 1 else ''}."
        )
    if dependents := _dependents(desk, target):
        lines = (f"  {e.number}: {describe(history, e, desk.zine.zone)}" for e in dependents)
        raise Refusal(
            "\n".join([f"Later events depend on event {target.number}:", *lines])
            + "\nVoid or undo those first, the latest first."
        )
    desk.stage(voided)


def adjust(desk: Desk, typed: str, settings: Mapping[str, str], why: str) -> None:
    check_in_play(desk.table)
    name = desk.table.known_player(typed).name
    given = read_settings(desk.rules.adjust_settings, settings, "An adjustment")
    revision = desk.rules.revision
    desk.stage_action(events.PlayerAdjusted(name, given, desk.reason(why), revision=revision))


def amend(desk: Desk, settings: Mapping[str, str], why: str) -> Sequence[str]:
    """Returns any warnings about the new options."""
    check_in_play(desk.table)
    given = read_settings(desk.rules.options, settings, desk.rules.title)
    in_force = desk.rules.options_in_force(desk.table)
    changed = {key: value for key, value in given.items() if in_force[key] != value}
    if not changed:
        same = listed(f"{key} is {written(value)}" for key, value in given.items())
        raise Refusal(f"That changes nothing: {same} already. Give another value.")
    warnings = desk.rules.review_options(in_force | changed, changed)
    revision = desk.rules.revision
    desk.stage_action(events.OptionsAmended(changed, desk.reason(why), revision=revision))
    return warnings


def _is_committed(desk: Desk, event: Event) -> bool:
    """In any commit of any branch, even one that has since been reset away from."""
    path = f"events/{desk.game}/{event.file}"
    git, search = Git(desk.zine.root), ("--all", "--full-history", "--format=%H", "-S", event.id)
    return git.is_repository() and bool(git.run("log", *search, "--", path))


def _dependents(desk: Desk, target: Event) -> list[Event]:
    """The later events that could not have happened, just as they did, without the target."""
    later = desk.history.steps[desk.history.place_of(target.id) + 1 :]
    without = desk.dossier.of(desk.history.before(target.id))
    dependents = []
    for step in later:
        kept = len(without.history.steps)
        if not _still_stands(desk, without, step):
            del without.history.steps[kept:]
            dependents.append(step.event)
    return dependents


def _still_stands(desk: Desk, without: Dossier, step: Step) -> bool:
    history, what = without.history, step.what
    turn = history.table.coming_turn
    try:
        if not isinstance(what, events.EventVoided):
            check_timing(history, what)
        if isinstance(what, events.OrdersReceived):
            check_playing(history.table, without.submission(step.event).player)
        elif isinstance(what, events.Decided):
            other_seed = bool(what.draws) and turn != step.table.coming_turn
            if other_seed or differences(without, step.event, what, desk.key.dice(turn)):
                return False
        history.carry_over(step)
        return not InTray(without).faults()
    except (Refusal, *MISFITS):
        return False
