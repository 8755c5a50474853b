"""A game's beginning and its end."""

from collections.abc import Mapping, Sequence

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.settings import defaults
from turnpost.core.text import one_line
from turnpost.decisions.adjudicate import decide_finish
from turnpost.decisions.timing import check_in_play
from turnpost.games import find_rules
from turnpost.gm.computer import THIS_COMPUTER, Computer
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.receipts import declare_withdrawals
from turnpost.projections.history import History
from turnpost.readers.text_files import typed_settings
from turnpost.store.codec import new_event
from turnpost.store.seals import commitment
from turnpost.store.seeds import Seeds
from turnpost.store.zine import Zine, check_game_name


def create_game(
    zine: Zine,
    game: str,
    rules_name: str,
    title: str | None = None,
    settings: Mapping[str, str] | None = None,
    sample: bool = False,
    computer: Computer = THIS_COMPUTER,
) -> tuple[History, Sequence[str]]:
    """Returns the game, and any warnings about its options."""
    check_game_name(game)
    rules = find_rules(rules_name.lower().lstrip("_"))
    given = typed_settings(rules.options, settings or {}, rules.title)
    # Defaults are recorded too, so that a later release cannot change this game's.
    options = defaults(rules.options) | given
    warnings = rules.review_options(options, given)
    name = one_line(game if title is None else title, "The title", limits.TITLE_CHARACTERS)
    first = first_event(zine, game, name, rules.name, options, computer, sample)
    history = History(first, find_rules)
    with zine.locked():
        if (
            zine.has_game(game)
            or (zine.events / game).is_symlink()
            or (zine.events / game).is_file()
        ):
            raise Refusal(f"This zine has a game called {game} already.", "Choose another name.")
        zine.log(game).append([first])
    return history, warnings


def first_event(
    zine: Zine,
    game: str,
    title: str,
    rules: str,
    options: events.Settings,
    computer: Computer,
    sample: bool = False,
) -> events.Event:
    from turnpost.store.receipts import public_half

    zine_key = computer.keys.load(zine.settings.key_fingerprint)
    key = zine_key.game_key(computer.random_id() + computer.random_id())
    created = events.GameCreated(
        id=key.game_id,
        title=title,
        rules=rules,
        options=options,
        key_fingerprint=zine_key.fingerprint,
        game_key_hash=commitment(key.secret),
        next_seed_hash=Seeds(key, first_chained_turn=0).promise(0),
        sample=sample,
        signing_key=public_half(zine_key.signing_secret(key.game_id)),
    )
    event_id = f"{computer.random_id()}-{computer.random_id()}"
    return new_event(game, None, event_id, "game.created", computer.now(), created, {})


def finish(game: LoadedGame, why: str) -> list[str]:
    """End a game early, and return any advice."""
    check_in_play(game.table)
    declare_withdrawals(game)
    seed = game.seeds.seed(game.table.coming_turn).hex()
    asked: events.GameFinished[events.Fact] = events.GameFinished(
        game.plain_reason(why), seed, revision=game.rules.revision
    )
    decision = decide_finish(game.sealed_state, asked)
    game.stage_decision(decision)
    return list(decision.advice)


def abandon(game: LoadedGame, why: str) -> None:
    check_in_play(game.table)
    if game.has_key:
        raise Refusal(
            f"The key of {game.name} is here, so it can end properly, with its secrets opened "
            "and a winner.",
            "Leave out --abandon.",
        )
    declare_withdrawals(game)
    game.stage(events.GameFinished(game.plain_reason(why), revision=game.rules.revision))


def unseal(game: LoadedGame) -> None:
    game.stage(events.GameUnsealed(game.key.secret.hex()))
