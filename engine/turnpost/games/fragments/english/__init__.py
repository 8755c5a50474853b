"""Orders in ordinary English. A line is read, or is just talk, or is refused with the cause."""

from turnpost.games.fragments.english.lines import points_at, read_line, rewordings, subjects_in

__all__ = ["points_at", "read_line", "rewordings", "subjects_in"]
