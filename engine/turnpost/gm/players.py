"""Joining, dropping out, and players' private links."""

from collections.abc import Mapping

from turnpost.core import events, limits
from turnpost.core.errors import Refusal
from turnpost.core.text import ADDRESS, one_line
from turnpost.gm.addresses import AddressBook
from turnpost.gm.loaded_game import LoadedGame
from turnpost.projections.orders_on_file import OrdersOnFile
from turnpost.readers.text_files import typed_settings
from turnpost.store.seals import commitment, wrap
from turnpost.store.zine_toml import mail_address


def join(game: LoadedGame, typed: str, email: str | None, settings: Mapping[str, str]) -> str:
    """Seat a player or, if they are seated, change their address. Returns their name."""
    known = game.table.find_player(typed)
    name = known.name if known else _new_name(typed)
    address = None if email is None else mail_address(email)
    if name not in game.table.players or settings or address is None:
        event_id = game.new_id()
        asked: events.PlayerJoined[events.Fact] = events.PlayerJoined(
            player=name,
            link_hash=commitment(game.link_secret(known.link if known else event_id)),
            settings=typed_settings(game.rules.join_settings, settings, "Joining this game"),
            revision=game.rules.revision,
        )
        game.stage_action(asked, event_id=event_id)
    if address:
        book = AddressBook(game.zine)
        for other in book.players_at(game.name, address):
            if other != name and other in game.table.players:
                raise Refusal(
                    f"{other} has that address, and mail is matched to a player by its sender.",
                    f"Give {name} another address, or none.",
                )
        book.enter(game.name, name, address)
    return name


def drop(game: LoadedGame, typed: str, settings: Mapping[str, str]) -> list[str]:
    name = game.table.known_player(typed).name
    had_orders = OrdersOnFile(game.sealed_state).orders_of(name)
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


def _new_name(typed: str) -> str:
    name = one_line(typed, "The player's name", limits.NAME_CHARACTERS)
    if ADDRESS.search(name):
        raise Refusal(
            "A name is public, so it cannot hold a mail address.", "Give that with --email."
        )
    if name.lower() == "press" or name.strip("#()., ").isdecimal() or name.startswith(">"):
        raise Refusal(
            f'In a file of orders, "{name}:" would not read as a name.', "Choose another."
        )
    return name
