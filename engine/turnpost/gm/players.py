"""Joining, dropping out, and players' private links."""

from collections.abc import Mapping, Sequence

from turnpost.core import events
from turnpost.core.table import Player
from turnpost.core.text import same_name
from turnpost.gm.loaded_game import LoadedGame
from turnpost.gm.people import new_name
from turnpost.readers.text_files import typed_settings
from turnpost.store.reader_list import ReaderList
from turnpost.store.seals import commitment, wrap
from turnpost.store.zine_toml import mail_address


def join(
    game: LoadedGame,
    typed: str,
    email: str | Sequence[str] | None,
    settings: Mapping[str, str],
    replacing: str | None = None,
) -> str:
    """Seat a player or, if they are seated, add to their addresses. Returns their name."""
    addresses = [
        mail_address(each) for each in ([email] if isinstance(email, str) else email or ())
    ]
    people = ReaderList(game.zine)
    known = game.table.find_player(typed)
    reader = (people.in_seat(game.name, known.name) if known else None) or people.named(typed)
    if reader and not known and not same_name(reader.name, typed):
        typed = reader.name
    known = known or game.table.find_player(reader.seats.get(game.name, typed) if reader else typed)
    name = known.name if known else new_name(typed)
    if not known:
        game.rules.check_name(game.table, name)
    if replacing is not None:
        _hand_over(game, name, game.table.known_player(replacing))
    if name not in game.table.players or settings or not (addresses or replacing):
        _seat(game, name, settings)
    if reader or addresses:
        reader = reader or people.add(name)
        people.give_addresses(reader, addresses, first=True)
        reader.seats[game.name] = name
        reader.changed = game.now if addresses else reader.changed
        people.save()
    return name


def _seat(game: LoadedGame, name: str, settings: Mapping[str, str]) -> None:
    known, event_id = game.table.find_player(name), game.new_id()
    asked: events.PlayerJoined[events.Fact] = events.PlayerJoined(
        player=name,
        link_hash=commitment(game.link_secret(known.link if known else event_id)),
        settings=typed_settings(game.rules.join_settings, settings, "Joining this game"),
        revision=game.rules.revision,
    )
    game.stage_action(asked, event_id=event_id)


def _hand_over(game: LoadedGame, name: str, old: Player) -> None:
    """The standby's link opens the seat's earlier letters, and the old link opens no new one."""
    event_id = game.new_id()
    link = game.link_secret(event_id)
    old_link = wrap(link, game.link_secret(old.link))
    game.stage(events.PlayerReplaced(name, old.name, commitment(link), old_link), event_id=event_id)


def drop(game: LoadedGame, typed: str, settings: Mapping[str, str]) -> list[str]:
    name = game.table.known_player(typed).name
    had_orders = game.on_file.orders_of(name)
    given = typed_settings(game.rules.drop_settings, settings, "Leaving this game")
    game.stage_action(events.PlayerDropped(name, given, revision=game.rules.revision))
    return [f"{name} had orders on file, and they will not run."] if had_orders else []


def reissue_link(game: LoadedGame, typed: str) -> None:
    player = game.table.known_player(typed)
    event_id = game.new_id()
    new = game.link_secret(event_id)
    old = wrap(new, game.link_secret(player.link))
    game.stage(events.LinkReissued(player.name, commitment(new), old), event_id=event_id)


def link_of(game: LoadedGame, typed: str) -> str:
    """Its secret comes after `#`, which a browser never sends to the server."""
    secret = game.link_secret(game.table.known_player(typed).link)
    site = game.zine.settings.url or (game.zine.root / "public").as_uri() + "/"
    return f"{site}{game.name}/player.html#{secret.hex()}"
