"""An event as the text of its file, and back."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, NoReturn

import msgspec

from turnpost.core import limits
from turnpost.core.errors import DamagedLog, NewerLog
from turnpost.core.events import FORMAT, Event, Instant, Record, SealedPart, file_name
from turnpost.core.text import excerpt
from turnpost.store.folder import HEAD, Head, hash_of


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    number: int
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    type: str
    at: Instant
    previous: str | None
    public: dict[str, Any]
    sealed: dict[str, SealedPart]


_decode = msgspec.json.Decoder(_File).decode
_encode = msgspec.json.Encoder().encode
_TOO_DEEP = b"\n" + b"  " * limits.EVENT_DEPTH


def new_event(
    game: str,
    after: Event | None,
    id: str,
    type: str,
    at: datetime,
    public: Record,
    sealed: dict[str, SealedPart],
) -> Event:
    """The next link of the chain. It is read back, as msgspec checks types only then."""
    number = after.number + 1 if after else 1
    previous = after.hash if after else None
    plain = msgspec.json.decode(_encode(public))
    text = _written(_File(FORMAT, number, id, type, at, previous, plain, sealed))
    limits.check_size(len(text), limits.EVENT_BYTES, f"The {type} event")
    return read_event(game, number, type, text)


def read_event(game: str, number: int, type: str, text: bytes) -> Event:
    try:
        file = _decode(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        _check_json(game, file_name(number, type), text)
        cause = f"it is not an event ({excerpt(str(error), 160)})"
        raise DamagedLog(game, file_name(number, type), cause) from None
    # A file that we would write byte for byte repeats no key, so most skip the slow check.
    if file.format > FORMAT or _TOO_DEEP in text or _written(file) != text:
        _check_json(game, file_name(number, type), text)
    if file.number != number or file.type != type or file.format < 1:
        cause = "its name does not match the number, type and format inside it"
        raise DamagedLog(game, file_name(number, type), cause)
    return Event(
        game=game,
        number=number,
        id=file.id,
        type=type,
        at=file.at,
        previous=file.previous,
        public=file.public,
        sealed=file.sealed,
        text=text,
        hash=hash_of(text),
        format=file.format,
    )


def read_file(game: str, name: str, text: bytes) -> Event:
    """From outside its log, as from git or from `private/`."""
    number, _, type = name.removesuffix(".json").partition("-")
    return read_event(game, int(number), type, text.replace(b"\r\n", b"\n"))


def public_text(event: Event) -> str:
    """As its file is written, up to where the sealed parts begin."""
    fields = {name: getattr(event, name) for name in _File.__struct_fields__ if name != "sealed"}
    return msgspec.json.format(_encode(fields), indent=2).decode().removesuffix("\n}")


def chained(events: Iterable[Event]) -> Iterator[Event]:
    """The same events, each checked against the hash of the one before."""
    last: Event | None = None
    for event in events:
        if last is None and event.previous is not None:
            raise DamagedLog(event.game, event.file, "it is first, yet it names an earlier event")
        if last is not None and event.previous != last.hash:
            cause = f"the chain is broken: this file's hash is not the one that {event.file} holds"
            raise DamagedLog(last.game, last.file, cause)
        yield event
        last = event


def log_ending_at(game: str, head: Head, files: Iterable[tuple[str, bytes]]) -> list[Event]:
    """The chain that leads to `head`, picked out from files that may include strays."""
    found = {
        (int(name.partition("-")[0]), hash_of(text.replace(b"\r\n", b"\n"))): (name, text)
        for name, text in files
    }
    log: list[Event] = []
    for number in range(head.number, 0, -1):
        file = found.get((number, (log[-1].previous or "") if log else head.hash))
        if file is None:
            cause = f"the chain is broken: no event {number} has the hash that this file holds"
            raise DamagedLog(game, log[-1].file if log else HEAD, cause)
        log.append(read_file(game, *file))
    return list(chained(reversed(log)))


def _written(file: _File) -> bytes:
    return msgspec.json.format(_encode(file), indent=2) + b"\n"


def _check_json(game: str, name: str, text: bytes) -> None:
    """Refuse what two JSON readers could take in two ways."""

    def refuse(cause: str) -> NoReturn:
        raise DamagedLog(game, name, cause) from None

    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                refuse(f'the key "{excerpt(key)}" is repeated')
            found[key] = value
        return found

    too_deep = f"it is nested more than {limits.EVENT_DEPTH} deep"
    try:
        document = json.loads(text.decode(), object_pairs_hook=no_repeats)
    except RecursionError:
        refuse(too_deep)
    except ValueError as error:
        refuse(f"it is not JSON ({excerpt(str(error), 160)})")
    if _depth(document) > limits.EVENT_DEPTH:
        refuse(too_deep)
    format = document.get("format") if isinstance(document, dict) else None
    if isinstance(format, int) and format > FORMAT:
        raise NewerLog(game, name, f"it is in format {format}, and this release reads {FORMAT}")


def _depth(document: Any) -> int:
    depth, level = 0, [document]
    while level := [value for value in level if isinstance(value, dict | list)]:
        depth += 1
        level = [v for value in level for v in (value.values() if type(value) is dict else value)]
    return depth
