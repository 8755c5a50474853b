"""Players' mail addresses. They stay in `private/`, where they can be erased."""

import msgspec

from turnpost.core.errors import Refusal
from turnpost.store.files import write_private
from turnpost.store.zine import Zine

Addresses = dict[str, dict[str, str]]


class AddressBook:
    """By game, then by player."""

    def __init__(self, zine: Zine) -> None:
        self._path = zine.private / "addresses.json"
        try:
            text = self._path.read_text("utf-8-sig", errors="replace")
            self.games = msgspec.json.decode(text, type=Addresses)
        except FileNotFoundError:
            self.games = {}
        except msgspec.DecodeError as error:
            raise Refusal(
                f"private/addresses.json cannot be read: {error}.",
                "Mend it, or delete it and give "
                "each address again with `turnpost join GAME NAME --email ADDRESS`.",
            ) from None

    def address_of(self, game: str, player: str) -> str | None:
        return self.games.get(game, {}).get(player)

    def players_at(self, game: str, address: str) -> list[str]:
        book = self.games.get(game, {})
        return [player for player in book if book[player].lower() == address.lower()]

    def everyone(self) -> set[str]:
        return {address.lower() for book in self.games.values() for address in book.values()}

    def enter(self, game: str, player: str, address: str) -> None:
        self.games.setdefault(game, {})[player] = address
        write_private(self._path, msgspec.json.format(msgspec.json.encode(self.games)) + b"\n")
