"""A file's bytes as text."""

import re
import warnings

from turnpost.core.errors import Notice


def text_in(raw: bytes, name: str) -> str:
    """From UTF-8, UTF-16 or Windows-1252, with LF for every line ending."""
    # Loading the library takes longer than most commands do, and ASCII has no need of it.
    text = raw.decode() if raw.isascii() else _beyond_ascii(raw, name)
    return re.sub("\r+\n|\r", "\n", text)


def _beyond_ascii(raw: bytes, name: str) -> str:
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    read = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
    if read.original_encoding == "windows-1252":
        told = f"{name} was read as Windows-1252. If its accents look wrong, save it as UTF-8."
        warnings.warn(Notice(told), stacklevel=1)
    return read.unicode_markup or ""
