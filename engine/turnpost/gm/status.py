"""Where a zine and its games stand, and what the GM should do next."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Literal

from msgspec import Struct

from turnpost.games import find_rules
from turnpost.gm.keys import Keys
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.remote import is_off_main
from turnpost.gm.workflow import EDITION, workflow_in
from turnpost.projections.history import Ending
from turnpost.projections.seed_chain import first_chained_turn
from turnpost.store.files import write_private
from turnpost.store.git import Git
from turnpost.store.zine import Zine

NextStep = Literal["restore", "join", "start", "orders", "run", "unseal"]
SetupStep = Literal[
    "backup", "branch", "source", "upgrade", "remote", "pages", "url", "email", "publish", "deploy"
]

_ON_THIS_COMPUTER = re.compile(r"(git\+)?file:|[\w+]+://(localhost|127\.)|[/~]|\.\.|\w:[/\\]")
_ANSWERED = "site-answered.txt"
"""Under `private/`. It holds the url at which the site was found."""


class GameStatus(Struct, frozen=True):
    game: str
    title: str
    rules: str
    next: NextStep | None
    finished: bool = False
    winners: tuple[str, ...] = ()
    # The rest is empty for a game that has finished.
    players: tuple[str, ...] = ()
    coming_turn: int | None = None
    """0 before the start."""
    deadline: datetime | None = None
    overdue: bool = False
    orders_in: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    sent_ahead: dict[str, tuple[int, ...]] = {}
    """The later turns for which each player has orders on file."""


def game_status(game: LoadedGame) -> GameStatus:
    table = game.table
    if table.finished:
        ending = Ending(
            table.created, table.winners, table.unsealed, first_chained_turn(game.history) == 0
        )
        return finished_status(game.name, ending, game.computer.keys)
    on_file = game.on_file if game.has_key and table.started else None
    missing = tuple(on_file.missing()) if on_file else ()
    ahead: dict[str, set[int]] = {}
    for filed in on_file.for_later_turns() if on_file else ():
        ahead.setdefault(filed.submission.player, set()).add(filed.turn)
    overdue = bool(table.deadline and table.deadline <= game.now)
    return GameStatus(
        game=game.name,
        title=table.title,
        rules=game.rules.name,
        next=_next_step(game, waiting=bool(missing) and not overdue),
        players=table.players,
        coming_turn=table.coming_turn,
        deadline=table.deadline,
        overdue=overdue,
        orders_in=tuple(p for p in table.players if on_file and on_file.orders_of(p)),
        missing=missing,
        reminders=tuple(game.rules.reminders(table)),
        sent_ahead={player: tuple(sorted(turns)) for player, turns in ahead.items()},
    )


def finished_status(name: str, ending: Ending, keys: Keys) -> GameStatus:
    created = ending.created
    step: NextStep | None = "unseal" if not ending.unsealed and _to_unseal(ending, keys) else None
    return GameStatus(name, created.title, created.rules, step, True, ending.winners)


def _to_unseal(ending: Ending, keys: Keys) -> bool:
    created = ending.created
    needs_it = find_rules(created.rules).secret_type is not None or not ending.was_always_chained
    return needs_it and keys.find(created.key_fingerprint) is not None


def _next_step(game: LoadedGame, waiting: bool) -> NextStep:
    if not game.has_key:
        return "restore"
    if not game.table.players:
        return "join"
    if not game.table.started:
        return "start"
    return "orders" if waiting else "run"


def setup_steps(zine: Zine, keys: Keys, may_ask: bool = True) -> list[SetupStep]:
    """What is left before the site is live. `may_ask` allows a request to the site itself."""
    git, workflow, steps = Git(zine.root), workflow_in(zine.root), list[SetupStep]()
    fingerprint = zine.settings.key_fingerprint
    if keys.find(fingerprint) and not keys.is_backed_up(fingerprint):
        steps.append("backup")
    if not zine.settings.email:
        steps.append("email")
    if is_off_main(git):
        steps.append("branch")
    if workflow is None:
        steps.append("upgrade")
    elif workflow.source is not None:
        if not workflow.source or _ON_THIS_COMPUTER.match(workflow.source):
            steps.append("source")
        elif workflow.about.edition < EDITION:
            steps.append("upgrade")
    if git.remote() is None:
        steps.append("remote")
    pushed = bool(git.ask("for-each-ref", "--count=1", "refs/remotes"))
    if not (pushed and _site_has_answered(zine, may_ask)):
        steps.append("pages")
        if not zine.settings.url:
            steps.append("url")
        steps.append("deploy" if pushed else "publish")
    return steps


def _site_has_answered(zine: Zine, may_ask: bool) -> bool:
    """Once it has, it is not asked again."""
    url, kept = zine.settings.url, zine.private / _ANSWERED
    if url and kept.exists() and kept.read_bytes() == url.encode():
        return True
    if not (url and may_ask):
        return False
    from turnpost.store.published import is_live

    if live := is_live(url):
        with suppress(OSError):
            write_private(kept, url.encode())
    return live
