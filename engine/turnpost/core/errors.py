"""The errors that a user is meant to read."""

from typing import Self


class Refusal(Exception):
    """Something cannot be done. Code reads its fields, and only people read its text."""

    def __init__(self, cause: str = "", way_out: str = "", line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.way_out = way_out
        self.line = line

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.cause else " "
        opening = self._opening()
        return f"{opening}{gap}{self.way_out}" if self.way_out else opening

    def at_line(self, line: int) -> Self:
        self.line = line
        return self

    def about(self, subject: str) -> "Refusal":
        """The same refusal, said of a flag or a file: `--set arena=pit.txt: line 2: ...`."""
        return Refusal(f"{subject}: {self._opening()}", self.way_out)

    def _opening(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


class BadLine(Refusal):
    """Its cause has the whole line as its subject, as in `is a question`."""

    def _opening(self) -> str:
        return f"it {self.cause}" if self.line is None else f"line {self.line} {self.cause}"


class DamagedLog(Refusal):
    """A game's files are not what Turnpost wrote."""

    def __init__(self, game: str, file: str, cause: str, way_out: str = "") -> None:
        # Restoring `HEAD` too would cut off the events that are not yet committed.
        files = f"events/{game}/*.json" if file.endswith(".json") else f"events/{game}"
        restore = f'If git has the true files, `git restore "{files}"` brings them back.'
        super().__init__(cause, way_out or restore)
        self.game = game
        self.file = file

    def __str__(self) -> str:
        return f"events/{self.game}/{self.file}: {self.cause}.\n{self.way_out}"

    def __reduce__(self) -> tuple[object, ...]:
        # The builder's workers send it between processes.
        return DamagedLog, (self.game, self.file, self.cause, self.way_out)


class ForkedLog(DamagedLog):
    """A game's folder holds more than one chain of events, which `repair` can mend."""

    def __init__(self, game: str, file: str, cause: str) -> None:
        way_out = "Run `turnpost repair`, which keeps what still holds and sets the rest aside."
        super().__init__(game, file, cause, way_out)


class NewerLog(DamagedLog):
    """A file holds something that this release does not know."""

    def __init__(self, game: str, file: str, cause: str) -> None:
        way_out = "If not, restore it from git."
        super().__init__(game, file, f"{cause}; upgrade Turnpost if a newer one wrote it", way_out)


class Remark(str):
    """A refusal or a warning about some orders: its text, with its parts as fields."""

    cause: str
    way_out: str
    line: int | None

    @classmethod
    def of(cls, refusal: Refusal) -> "Remark":
        remark = cls(refusal)
        remark.cause, remark.way_out, remark.line = refusal.cause, refusal.way_out, refusal.line
        return remark

    @classmethod
    def on(cls, line: int | None, cause: str, way_out: str = "") -> "Remark":
        return cls.of(Refusal(cause, way_out, line))


class WrongUsage(Refusal):
    """An action or a tool was given too few values, or too many."""


class Notice(UserWarning):
    """Something that the GM should know, from too deep down to be part of a result."""
