"""Making this clone follow on from what is published, with its own events put after that.

This clone's unpushed commits are taken apart and not merged. A merge would publish them, with
whatever secrets a turn in them had opened.
"""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from turnpost.core import events
from turnpost.core.errors import DamagedLog, Refusal
from turnpost.core.events import Event, Record
from turnpost.decisions.timing import check_in_play, check_playing, check_started
from turnpost.games import find_rules
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.held_mail import hold_again
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.receipts import declare_what_repair_changed
from turnpost.gm.remote import holds_a_zine, is_off_main, remote_tip, reverted_logs, would_leak
from turnpost.gm.workflow import BRANCH
from turnpost.projections.history import replay
from turnpost.projections.issues import articles_due
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.readers.lines import written_out
from turnpost.store import press_run
from turnpost.store.codec import log_ending_at, read_file
from turnpost.store.committed import Committed
from turnpost.store.files import write_private
from turnpost.store.folder import EVENT_FILE
from turnpost.store.git import Git
from turnpost.store.seals import commitment
from turnpost.store.zine import SETTINGS_FILE, Zine, is_a_logs_name

UNFINISHED = "repairing"
"""Under `private/`. The unpublished events wait there, so that a repair can be cut short."""

File = tuple[str, bytes]


@dataclass
class Carried:
    told: list[str] = field(default_factory=list)
    set_aside: list[Event] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    """Orders and notes that were set aside, as files that can be entered again."""


class _AlreadyThere(Exception):
    """The other clone recorded the same thing."""


@dataclass(frozen=True)
class Repaired:
    games: dict[str, list[str]]
    """For each game that was mended, what became of each of this clone's events."""
    other_files: list[str]
    set_aside_in: Path | None


@dataclass(frozen=True)
class _Mend:
    game: LoadedGame
    log: list[Event]
    """What the game's folder is put back to, before the rest is carried over."""
    unpublished: list[Event]
    carried: Carried
    not_events: list[File]
    """Files in the folder that no Turnpost wrote there."""


def repair(zine: Zine, computer: Computer = THIS_COMPUTER) -> Repaired | None:
    """None if there was nothing to repair."""
    git = Git(zine.root)
    with zine.locked():
        computer.keys.load(zine.settings.key_fingerprint)
        tip = _published_commit(git)
        published = tip or git.empty_commit()
        base = git.ask("merge-base", "HEAD", published)
        if base is None and holds_a_zine(git, published):
            _refuse_another_zine(zine, git, published)
        theirs = Committed(zine.events, published)
        games = sorted({*zine.logs(), *filter(is_a_logs_name, theirs.heads())})
        reverted = reverted_logs(zine, published)
        logs = {game: _log_to_keep(zine, theirs, game, reverted.get(game)) for game in games}
        hashes = {event.hash for log in logs.values() for event in log}
        lost = theirs.lost_since(hashes)
        placed = {event.id for log in logs.values() for event in log}
        plans = (_plan(zine, computer, log, lost, placed) for log in logs.values())
        mends = list(filter(None, plans))
        behind = tip is not None and base != tip
        if not (mends or behind or is_off_main(git) or would_leak(zine, published, hashes)):
            if tip is None and git.remote() is None:
                raise Refusal(
                    "This zine has no remote, and its logs are whole, so nothing was changed.",
                    "If a `git reset` lost a turn, `git reflog` lists the commit that had it.",
                )
            return None
        aside = zine.private / "set-aside" / f"{computer.now():%Y-%m-%d-%H%M%S}"
        games_told = {mend.game.name: _keep_safe(zine, mend, aside) for mend in mends}
        told = []
        for game, name, text in (file for file in lost if file[0] not in logs):
            write_private(aside / game / name, text)
            told.append(f"SET ASIDE {game}/{name}, as this zine no longer has that game.")
        told += _take_published(zine, git, base or git.empty_commit(), published, mends, aside)
        for mend in mends:
            mend.game.save()
        if any(
            e.type in ("turn.run", "issue.published") for m in mends for e in m.carried.set_aside
        ):
            press_run.end(zine)
        shutil.rmtree(zine.private / UNFINISHED, ignore_errors=True)
    return Repaired(games_told, told, aside if aside.exists() else None)


def _published_commit(git: Git) -> str | None:
    """None if nothing has been pushed yet."""
    if not git.is_repository():
        raise Refusal("This zine is not a git repository.", f"Run `git init -b {BRANCH}` in it.")
    remote, merging = git.remote(), git.commit_named("MERGE_HEAD")
    if git.is_rebasing():
        git.run("rebase", "--abort")
    # A merge in progress has fetched already, and can be mended with no network.
    if remote:
        (git.ask if merging else git.run)("fetch", "--quiet", "--", remote)
    astray = is_off_main(git)
    newest = remote_tip(
        git, remote, BRANCH if astray else git.run("branch", "--show-current").strip()
    )
    if merging and (not newest or git.ask("merge-base", merging, newest) != merging):
        return merging
    return _newest_of_main(git, newest) if astray else newest


def _newest_of_main(git: Git, pushed: str | None) -> str | None:
    """For a clone that is off that branch. Its unpushed commits are built on, and never dropped."""
    ours = git.commit_named(BRANCH)
    if ours and pushed and git.ask("merge-base", ours, pushed) == ours:
        return pushed
    return ours or pushed


def _refuse_another_zine(zine: Zine, git: Git, published: str) -> None:
    settings = git.ask("show", f"{published}:./{SETTINGS_FILE}") or ""
    if zine.settings.key_fingerprint not in settings:
        raise Refusal("The remote holds another zine's history.", "Check `git remote -v`.")


def _log_to_keep(
    zine: Zine, theirs: Committed, game: str, reverted: list[Event] | None
) -> list[Event]:
    """This clone's log, if it is whole and has all the published events. Otherwise theirs."""
    log: list[Event] = []
    with suppress(DamagedLog):
        log = log_ending_at(game, zine.log(game).folder.head(), _files_in(zine.events / game))
    if reverted:
        return log if reverted[-1] in log else reverted
    if game not in theirs.heads():
        # With nothing to fall back on, reading it names the damage.
        return log or zine.log(game).read()
    if theirs.heads()[game] in [(event.number, event.hash) for event in log]:
        return log
    try:
        return theirs.log(game)
    except DamagedLog as damage:
        raise Refusal(
            f"The published log of {game} is damaged ({damage.file}: {damage.cause}).",
            "Mend it in the clone that pushed it, and then repair this one.",
        ) from None


def _plan(
    zine: Zine,
    computer: Computer,
    log: list[Event],
    lost: list[tuple[str, str, bytes]],
    placed: set[str],
) -> _Mend | None:
    """Stage what can be carried over. Nothing is written yet."""
    folder_name, kept = log[0].game, {event.file: event.text for event in log}
    in_folder = _files_in(zine.events / folder_name)
    elsewhere = _files_in(zine.private / UNFINISHED / folder_name)
    elsewhere += [(name, text) for folder, name, text in lost if folder == folder_name]
    with suppress(DamagedLog):
        if not elsewhere and zine.log(folder_name).read() == log:
            return None
    game = LoadedGame(zine, folder_name, replay(log, find_rules), computer)
    found: dict[str, Event] = {}
    for name, text in (*elsewhere, *in_folder):
        if kept.get(name) != text and (event := _event_in(game, name, text)):
            found.setdefault(event.id, event)
    ours = sorted((e for e in found.values() if e.id not in placed), key=lambda e: e.number)
    if any(event.number == 1 and (event.file, event.text) in in_folder for event in ours):
        raise Refusal(
            f"Each clone began its own game called {game.name}.",
            f"Run `git merge --abort` if you are merging, give the folder events/{game.name} "
            "another name, and repair again.",
        )
    events = {event.file for event in found.values()}
    not_events = [(name, text) for name, text in in_folder if name not in kept.keys() | events]
    return _Mend(game, log, ours, carry_over(game, ours), not_events)


def _event_in(game: LoadedGame, name: str, text: bytes) -> Event | None:
    """None for a file with a conflict in it, each side of which is in a commit, or a fake."""
    try:
        event = read_file(game.name, name, text)
        game.history.read(event)
        for part in event.sealed:
            game.key.open_part(event, part)
    except DamagedLog:
        return None
    return event


def _files_in(folder: Path) -> list[File]:
    files = (path for path in sorted(folder.glob("*.json")) if EVENT_FILE.fullmatch(path.name))
    return [(path.name, path.read_bytes().replace(b"\r\n", b"\n")) for path in files]


def _keep_safe(zine: Zine, mend: _Mend, aside: Path) -> list[str]:
    game, carried = mend.game.name, mend.carried
    for event in mend.unpublished:
        write_private(zine.private / UNFINISHED / game / event.file, event.text)
    for event in carried.set_aside:
        write_private(aside / game / event.file, event.text)
    for name, text in carried.texts.items():
        write_private(aside / game / name, text.encode())
    told = list(carried.told)
    turns = (
        e for e in mend.log if e.type == "turn.run" and not (zine.events / game / e.file).exists()
    )
    told[:0] = [f"Took the published turn {event.public['turn']}." for event in turns]
    for name, content in mend.not_events:
        write_private(aside / game / name, content)
        told.append(f"SET ASIDE {name}, which is no event of this game.")
    hold_again(mend.game, carried.set_aside, "repair")
    return told


def _take_published(
    zine: Zine, git: Git, base: str, published: str, mends: list[_Mend], aside: Path
) -> list[str]:
    def differing(*commits: str) -> set[str]:
        paths = git.paths("diff", "-z", "--name-only", "--no-renames", "--relative", *commits)
        return {path for path in paths if not path.startswith("events/")}

    taken, told = differing(base, published) & differing(published), []
    if not holds_a_zine(git, published):
        # A new repository's own .gitignore would not keep private/ out.
        taken = {path for path in taken if not (zine.root / path).exists()}
    for path in sorted(taken & {*differing(base), *git.paths("ls-files", "-z", "--others")}):
        if (zine.root / path).is_file():
            write_private(aside / path, (zine.root / path).read_bytes())
            told.append(f"SET ASIDE this clone's {path}, as both clones changed it.")
    for mend in mends:
        mend.game.log.put_back(mend.log)
    if taken:
        git.run_on(sorted(taken), "restore", "--source", published, "--staged", "--worktree")
    git.run("reset", "--quiet", "--mixed", published)
    if is_off_main(git):
        git.run("switch", "--quiet", "--force-create", BRANCH)
    return told


def carry_over(game: LoadedGame, unpublished: Sequence[Event]) -> Carried:
    said = {event.id: game.history.read(event) for event in unpublished}
    voids = {w.event: id for id, w in said.items() if isinstance(w, events.EventVoided)}
    cancelled = {each for pair in voids.items() if pair[0] in said for each in pair}
    carried, turns_lost = Carried(), set[int]()
    for event in (event for event in unpublished if event.id not in cancelled):
        if isinstance(what := said[event.id], events.ReceiptWithdrawn):
            continue
        name = _name(game, event, what)
        try:
            with game.tentatively():
                remark = _carry(game, event, what, turns_lost)
            carried.told.append(f"Kept {name}{remark}.")
        except _AlreadyThere as also:
            carried.told.append(f"Both clones had {name}, and it counts once. {also}".strip())
        except Refusal as cause:
            carried.told.append(f"SET ASIDE {name}. {cause}")
            carried.set_aside.append(event)
            if isinstance(what, events.TurnRun):
                turns_lost.add(what.turn)
            if text := _as_text(game, event, what):
                carried.texts[event.file.replace(".json", ".txt")] = text
    declare_what_repair_changed(game, unpublished, carried.set_aside)
    return carried


def _carry(game: LoadedGame, event: Event, what: Record, turns_lost: set[int]) -> str:
    match what:
        case events.OrdersReceived():
            return _carry_orders(game, event, what.turn, what.turn - 1 in turns_lost)
        case events.NoteAdded():
            note = game.sealed_state.note_in(event)
            if note in map(game.sealed_state.note, game.table.notes_due):
                raise _AlreadyThere
            sealed = {events.NOTE_PART: events.Note(note)}
            game.stage(events.NoteAdded(game.table.coming_turn), sealed, event_id=event.id)
        case events.ArticleAdded():
            article = game.sealed_state.article(event)
            if article in map(game.sealed_state.article, articles_due(game.history)):
                raise _AlreadyThere
            game.stage(what, {events.ARTICLE_PART: article}, event_id=event.id)
        case events.IssuePublished():
            raise Refusal("An issue is never moved.", "If it is still due, run `turnpost issue`.")
        case events.PlayerJoined():
            if (known := game.table.find_player(what.player)) and not known.dropped:
                has_link = game.rules.sends_letters
                raise _AlreadyThere("Their link is the other clone's." if has_link else "")
            link_hash = commitment(game.link_secret(known.link if known else event.id))
            game.stage_action(replace(what, link_hash=link_hash), event_id=event.id)
        case events.ActionTaken(request=None) if not any(fact.erratum for fact in what.facts):
            request = game.sealed_state.request(event)
            alike = (step.event for step in game.history.steps if step.event.type == event.type)
            if request in map(game.sealed_state.request, alike):
                raise _AlreadyThere
            game.stage_action(what, request, event_id=event.id, event_type=event.type)
        case events.TurnRun():
            raise Refusal("A turn is never moved.", "If it is still due, run it again.")
        case _:
            raise Refusal("It was decided on a game that has changed.", "If it holds, do it again.")
    return ""


def _carry_orders(game: LoadedGame, event: Event, meant_for: int, follows_a_lost_turn: bool) -> str:
    table, sent = game.table, game.sealed_state.submission(event)
    theirs = [
        (step.what.turn, game.sealed_state.submission(step.event))
        for step in game.history.steps
        if isinstance(step.what, events.OrdersReceived) and step.event not in game.staged
    ]
    if any(_is_the_same_set(sent, other, turn == meant_for) for turn, other in theirs):
        raise _AlreadyThere
    check_in_play(table)
    check_started(table)
    check_playing(table, sent.player)
    is_early = meant_for > table.coming_turn
    if is_early and follows_a_lost_turn:
        raise Refusal(f"They answer turn {meant_for - 1}, which is not in the published log.")
    was_playing = table.player(sent.player).joined_turn <= meant_for
    overlooked = game.rules.takes_overlooked_orders and meant_for == table.turn and was_playing
    newer = (o for _, o in theirs if o.player == sent.player and o.received > sent.received)
    if meant_for < table.coming_turn and not overlooked and any(other.orders for other in newer):
        raise Refusal(f"Turn {meant_for} has been run, and {sent.player} has sent newer orders.")
    turn = meant_for if overlooked or is_early else table.coming_turn
    for problem in OrdersOnFile(game.sealed_state).problems(sent.player, turn, sent):
        if not problem.warning:
            raise Refusal(f"They break the rules now: {problem.cause}.")
    # Sealed as they were, so that a receipt for them still opens them.
    game.stage(events.OrdersReceived(turn), event_id=event.id, already_sealed=event.sealed)
    if overlooked:
        return f", as overlooked, since turn {turn} was run without them"
    return "" if turn == meant_for else f", for turn {turn}, since turn {meant_for} has been run"


def _is_the_same_set(
    one: events.Submission[Any], other: events.Submission[Any], same_turn: bool
) -> bool:
    if one.player != other.player:
        return False
    if one.mail and other.mail:
        return one.mail == other.mail
    return same_turn and (one.orders, one.press) == (other.orders, other.press)


def _name(game: LoadedGame, event: Event, what: Any) -> str:
    match what:
        case events.OrdersReceived():
            return f"{game.sealed_state.submission(event).player}'s orders for turn {what.turn}"
        case events.TurnRun():
            return f"turn {what.turn}"
        case events.EventVoided() if target := game.history.events.get(what.event):
            return f"the void of event {target.number} ({target.type}), which so counts again"
    player = f" ({what.player})" if hasattr(what, "player") else ""
    return f"{event.type}{player}, which was event {event.number}"


def _as_text(game: LoadedGame, event: Event, what: Record) -> str | None:
    if isinstance(what, events.ArticleAdded):
        return game.sealed_state.article(event).text + "\n"
    if isinstance(what, events.NoteAdded):
        return game.sealed_state.note_in(event) + "\n"
    if isinstance(what, events.OrdersReceived):
        sent = game.sealed_state.submission(event)
        return "\n".join([f"{sent.player}:", *written_out(game.rules, sent), ""])
    return None
