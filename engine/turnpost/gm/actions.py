"""Taking one of a game's own actions, from the command line or from the GM's sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from turnpost.core import events
from turnpost.core.actions import Action, Stock, Values
from turnpost.core.errors import Refusal
from turnpost.core.text import count, sentence
from turnpost.decisions.timing import check_in_play
from turnpost.games import find_rules
from turnpost.gm.loaded_game import LoadedGame
from turnpost.projections.sealed_state import SealedState
from turnpost.store.seals import GameKey


class EmptyStock(Refusal):
    """There is nothing left to take."""


def action_called(game: LoadedGame, command: str) -> Action:
    for action in game.rules.actions:
        if action.command == command:
            return action
    raise Refusal(f"{game.name} is a game of {game.rules.title}, which has no `{command}`.")


def take_action(game: LoadedGame, action: Action, values: Values) -> str:
    """Returns what to tell the GM."""
    check_in_play(game.table)
    request = action.read(game.table, game.sealed_state.secrets(), values)
    game.refuse_addresses(" ".join(text for texts in values.values() for text in texts), "That")
    public = None if action.sealed_behind else msgspec.json.decode(msgspec.json.encode(request))
    asked: events.ActionTaken[events.Fact] = events.ActionTaken(
        public, revision=game.rules.revision
    )
    game.stage_action(asked, request, event_type=action.event)
    # Afterwards, as the action may have made a new secret for its reason to give away.
    for why in values.get("why", ()):
        game.reason(why)
    return action.confirm(game.table, request)


def take_from_sheet(
    game: LoadedGame,
    action: Action,
    stock: Stock,
    path: Path,
    wanted: int,
    beside: Sequence[LoadedGame] = (),
) -> tuple[list[str], list[str]]:
    """Take the next rows that no game here has used. Returns what was done, and any warnings.

    `beside` are other games that may have taken rows and not been saved yet.
    """
    from turnpost.readers.spreadsheets import read_sheet

    check_in_play(game.table)
    sheet = read_sheet(path, stock)
    used = set(map(stock.identity, _used_in_zine(game, action, stock, beside)))
    done: list[str] = []
    for row in sheet.rows:
        if len(done) == wanted:
            break
        if (identity := stock.identity(sheet.key(row))) in used:
            continue
        used.add(identity)
        try:
            done.append(take_action(game, action, sheet.values(row)))
        except Refusal as refusal:
            way_out = f"{sentence(refusal.way_out)} " if refusal.way_out else ""
            cause = sentence(f"{row.where}: {refusal.cause}")
            raise Refusal(cause, f"{way_out}Nothing was queued. Mend that row.") from None
    if not done:
        raise EmptyStock(f"{sheet.name} has no row that this zine has not used.", "Add some more.")
    warnings = [*sheet.warnings, *_if_git_would_publish(path)]
    if len(done) < wanted:
        warnings.append(f"{sheet.name} had only {count(len(done), 'row')} left. Add some more.")
    return done, warnings


def top_up_from_stock(game: LoadedGame, beside: Sequence[LoadedGame]) -> list[str]:
    """Take what the coming turn wants from `private/GAME.csv` or `.xlsx`. Returns any warnings."""
    paths = [game.zine.private / f"{game.name}.{ending}" for ending in ("csv", "xlsx")]
    found, warnings = [path for path in paths if path.is_file()], list[str]()
    for action in game.rules.actions:
        if action.stock and (wanted := action.stock.wanted(game.table)):
            if len(found) > 1:
                raise Refusal(
                    f"{game.name} has two stocks, {found[0].name} and {found[1].name}.", "Keep one."
                )
            try:
                if not found:
                    raise EmptyStock(f"There is no private/{paths[0].name}.", "Write one.")
                warnings += take_from_sheet(game, action, action.stock, found[0], wanted, beside)[1]
            except EmptyStock:
                if wanted == action.stock.count:
                    raise
    return warnings


def _used_in_zine(
    game: LoadedGame, action: Action, stock: Stock, beside: Sequence[LoadedGame]
) -> Iterator[str]:
    in_hand = {each.name: each.history for each in (*beside, game)}
    for name in game.zine.games():
        history = in_hand.get(name) or game.zine.log(name).replay(find_rules)
        created, said = history.table.created, history.said.values()
        unsealed = (bytes.fromhex(w.game_key) for w in said if isinstance(w, events.GameUnsealed))
        if secret := game.computer.keys.find_game_key(created) or next(unsealed, None):
            sealed_state = SealedState(history, GameKey(secret, created.id).open_part)
            for step in history.steps:
                if step.event.type == action.event:
                    yield stock.used(sealed_state.request(step.event))


def _if_git_would_publish(path: Path) -> Iterator[str]:
    from turnpost.store.git import Git

    git = Git(path.resolve().parent)
    # check-ignore passes over a file that is tracked, whatever the ignore rules say.
    if git.is_repository() and git.ask("check-ignore", "--", path.resolve().name) is None:
        yield (
            f"git tracks {path}, or would, and it gives the answers away. "
            "Keep it in the zine's private/ folder."
        )
