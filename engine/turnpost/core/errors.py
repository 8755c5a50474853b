"""The errors that a user is meant to read."""


class Refusal(Exception):
    """Something cannot be done. It prints as its cause, and then the way out."""

    def __init__(self, cause: str = "", way_out: str = "") -> None:
        gap = "\n" if "\n" in cause else " "
        super().__init__(f"{cause}{gap}{way_out}" if way_out else cause)
        self.cause = cause
        self.way_out = way_out


class DamagedLog(Refusal):
    """A game's files are not what Turnpost wrote."""

    def __init__(self, game: str, file: str, cause: str, way_out: str = "") -> None:
        way_out = way_out or (
            f"If git has the true files, `git restore events/{game}` brings them back."
        )
        super().__init__(f"events/{game}/{file}: {cause}.\n{way_out}")
        self.game = game
        self.file = file
        self.cause = cause
        self.way_out = way_out


class ForkedLog(DamagedLog):
    """A game's folder holds more than one chain of events, which `repair` can mend."""

    def __init__(self, game: str, file: str, cause: str) -> None:
        way_out = "Run `turnpost repair`, which keeps what still holds and sets the rest aside."
        super().__init__(game, file, cause, way_out)


class NewerLog(DamagedLog):
    """A file holds something that this release does not know."""

    def __init__(self, game: str, file: str, cause: str) -> None:
        way_out = "If a newer release wrote it, upgrade Turnpost. If not, restore it from git."
        super().__init__(game, file, f"{cause}; upgrade Turnpost to read it", way_out)
