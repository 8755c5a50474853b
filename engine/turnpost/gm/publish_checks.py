"""The audits that `publish` makes. A game that passed and has not changed is not audited again."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from turnpost.audit.auditor import audit_game
from turnpost.audit.findings import Findings, way_out
from turnpost.core.errors import Refusal
from turnpost.core.events import ZINE_LOG
from turnpost.games import BUILT_IN
from turnpost.gm.keys import Keys
from turnpost.gm.workflow import WORKFLOW, Workflow, workflow_in
from turnpost.store.cache import Cache, Snapshot, digest
from turnpost.store.committed import Committed
from turnpost.store.git import Git
from turnpost.store.zine import SETTINGS_FILE, Zine, is_a_logs_name
from turnpost.store.zine_toml import read_toml

THEME = "site_templates"
_COMMITTED = ".committed"


class _Passed(Struct, frozen=True):
    """With what the checks across games need."""

    log: Snapshot
    head: str
    hashes: set[str]
    reports: dict[str, str]


def audit_folder(zine: Zine, game: str, keys: Keys) -> Findings:
    """With the key."""
    cache, folder = Cache("publish", zine.root), zine.events / game
    if (kept := cache.get(game, "", _Passed)) and kept.log.still_holds(folder):
        return Findings(game, len(kept.hashes), kept.head, kept.hashes, reports=kept.reports)
    before, found = Snapshot.of(folder), audit_game(game, zine.log(game).read, keys.find_game_key)
    # Without its key a game passes more easily, so that pass is kept only if nothing more can come.
    is_final = found.has_game_key or found.is_over
    if is_final and not found.failures and _is_built_in(zine, game):
        cache.put(game, "", _Passed(before, found.head, found.hashes, found.reports))
    return found


def check_commit(zine: Zine, heads: dict[str, str], try_theme: Callable[[Zine], None]) -> None:
    """As the workflow will see it: the commit's files and no others, with no key."""
    git, cache, shared = (
        Git(zine.root),
        Cache("publish", zine.root),
        [THEME, SETTINGS_FILE, WORKFLOW],
    )
    trees = {
        game: tree
        for game, tree in Committed(zine.events, "HEAD").trees.items()
        if is_a_logs_name(game)
    }
    key = digest(git.run("ls-tree", "-r", "HEAD", "--", *shared))
    passed = cache.get(_COMMITTED, key, dict[str, str]) or {}
    known = {game: passed[tree] for game, tree in trees.items() if tree in passed}
    with tempfile.TemporaryDirectory() as folder:
        git.export(
            "HEAD",
            [*shared, *(f"events/{game}" for game in trees if game not in known)],
            Path(folder),
        )
        copy = Zine(Path(folder))
        found = [audit_game(game, copy.log(game).read, lambda _: None) for game in copy.logs()]
        if known | {findings.game: findings.head for findings in found} != heads:
            raise Refusal(
                "git's commit does not hold the logs as they are in this folder, so nothing was "
                "published.",
                "Look for a git hook or filter that changes files under events/, or one that "
                "`git ls-files -v events` does not mark with H. Then publish again.",
            )
        refuse_failures("The audit fails without the key", found, way_out(found))
        workflow = workflow_in(copy.root)
        if workflow and workflow.source:
            _refuse_what_it_cannot_read(copy, workflow)
        if (copy.root / THEME).is_dir():
            try_theme(copy)
        known |= {each.game: each.head for each in found if _is_built_in(copy, each.game)}
    cache.put(_COMMITTED, key, {trees[game]: head for game, head in known.items()})


def _is_built_in(zine: Zine, game: str) -> bool:
    """Another package's code may change without a sign. The zine's own log is always audited."""
    created = zine.log(game).created()
    return created is not None and created.rules in BUILT_IN


def refuse_failures(heading: str, found: list[Findings], then: str) -> None:
    if failures := [failure for findings in found for failure in findings.failures]:
        raise Refusal("\n".join([f"{heading}, so nothing was published.", *failures]), then)


def _refuse_what_it_cannot_read(zine: Zine, workflow: Workflow) -> None:
    newer = workflow.unknown_settings(read_toml(zine.root / SETTINGS_FILE))
    for game in zine.logs():
        log = zine.log(game).read()
        newer += workflow.cannot_read(log)
        rules = log[0].public["rules"]
        if rules not in (*BUILT_IN, ZINE_LOG) and not workflow.installs_added_games():
            raise Refusal(
                f"The workflow does not install the rules {rules}, so the site would not deploy.",
                f"In {WORKFLOW}, add `--with` and their git URL to both `uvx` lines.",
            )
    if newer:
        raise Refusal(
            f"The workflow installs an older Turnpost, which cannot read {newer[0]}. The site "
            "would not deploy, so nothing was published.",
            "Run `turnpost upgrade`, and then publish again.",
        )
