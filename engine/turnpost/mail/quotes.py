"""Telling what a player wrote from what their mail program quoted.

This only marks lines. Orders are found by their grammar, wherever they stand, since every
library that cuts a reply out of a mail loses orders from some ordinary one.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.core.orders import Line
from turnpost.readers.orders import PRESS, lines_of

END_OF_OURS = "(End of the message from Turnpost)"

_LONGEST_HEADER = 400
_OTHER_PREFIX = re.compile(r"(?m)^ ?(?:\||[A-Z]{1,3}>)(?= |$)")
_SIGNATURE = re.compile(r"(?m)^--[ \xa0]$")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    r"|napisał|pisze|napsal|írta|yazdı|написал|пишет|έγραψε)|写道|書きました|작성",
    re.IGNORECASE,
)
_WHEN_OR_WHO = re.compile(r"\d[:.]\d\d|\b20\d\d|\d/\d|\w@\w")
_OPENS_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Em|Il|Op|Den|På|W dniu|Dne) .{0,30}\d{4}|\d{4}[-/年.]"
    r"|.{0,24}\b20\d\d\b.{0,12}\d[:.]\d\d"
)
_RULED_OFF = re.compile(
    r"-{2,} ?(?:original|forwarded|ursprüngliche|weitergeleitete|message|mensaje|mensagem|messaggio"
    r"|oorspronkelijk|ursprungligt|opprinnelig|oprindelig|исходное|原始)[^-]{0,40}-{2,}"
    r"|begin forwarded message:",
    re.IGNORECASE,
)
_FROM = re.compile(r"\*?(?:from|von|de|da|van|från|fra|od|от|lähettäjä|差出人|发件人) ?[:：]", re.I)
_OTHER_HEADER = re.compile(
    r"\*?(?:sent|date|to|cc|subject|gesendet|datum|an|betreff|envoyé|à|objet|enviad[oa](?: el| em)?"
    r"|fecha|para|asunto|assunto|inviato|data|a|oggetto|verzonden|aan|onderwerp|skickat|till|ämne"
    r"|sendt|til|emne|wysłano|do|temat|отправлено|кому|тема|lähetetty|aihe|送信日時|宛先|件名"
    r"|发送时间|收件人|主题) ?[:：]",
    re.IGNORECASE,
)
# A receipt or a letter lists orders under one of these, and a player may paste it back.
_OUR_ECHO = re.compile(r"Your orders (?:were:$|of .{10,60} were recorded )|On file for you now")
_NARROWEST_WRAP, _WIDEST_WRAP = 66, 80
_UNFINISHED = re.compile(r"(?:,|\b(?:the|an?|and|of|in|on|at|to|for|with|guess))$")


def marked_lines(text: str, wrapped: bool = False) -> list[Line]:
    """`wrapped` says that a mail program may have broken its long lines."""
    lines = lines_of(_OTHER_PREFIX.sub(">", _SIGNATURE.sub("--\0", text)))
    marked: list[Line] = []
    unmarked_quote = signature = echo = False
    ours_ends = max((n for n, line in enumerate(lines) if line.text == END_OF_OURS), default=-1)
    header_ends = 0
    for place, line in enumerate(lines):
        if place >= header_ends and not (line.quoted or unmarked_quote):
            if length := _header_length(lines[place : place + 12]):
                header_ends = place + length
                below = next((later for later in lines[header_ends:][:20] if later.text), None)
                unmarked_quote = not (below and below.quoted)
        quoted = line.quoted or unmarked_quote or place < header_ends
        signature = not quoted and (signature or line.text == "--\0")
        echo = bool(line.text and (echo or _OUR_ECHO.match(line.text)))
        text = "" if echo else line.text.replace("--\0", "")
        marked.append(Line(line.number, text, quoted, signature))
        if place == ours_ends:
            unmarked_quote = False
    return _unwrapped(marked) if wrapped else marked


def _header_length(lines: Sequence[Line]) -> int:
    """How many of these lines announce a quote, as in `On Monday, the GM wrote:`."""
    texts = [line.text[:_LONGEST_HEADER] for line in lines]
    ruled = int(bool(_RULED_OFF.fullmatch(texts[0]) or re.fullmatch("[_-]{10,}", texts[0])))
    if texts[ruled:] and _FROM.match(texts[ruled]):
        others = [n for n, text in enumerate(texts[: ruled + 7]) if _OTHER_HEADER.match(text)]
        if others:
            return others[-1] + 1
    if _RULED_OFF.fullmatch(texts[0]):
        return 1
    for length in (1, 2, 3) if _OPENS_ATTRIBUTION.match(texts[0]) else (1,):
        joined = " ".join(texts[:length])
        if joined.endswith((":", "：")) and not PRESS.match(joined):
            before_a_quote = any(line.quoted for line in lines[length : length + 2])
            dated_address = re.search(r"\d:\d\d.*<\S+@\S+> ?:$", joined)
            signs = (
                _WROTE.search(joined) or dated_address,
                _WHEN_OR_WHO.search(joined),
                before_a_quote,
            )
            addressed = re.match(r"\W{0,2}\d{1,3}\)", joined)
            return length if sum(map(bool, signs)) >= 2 and not addressed else 0
    return 0


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    own = [line for line in lines if not line.quoted]
    if any(len(line.text) > _WIDEST_WRAP for line in own):
        return list(lines)
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and _runs_on(paragraphs[-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [replace(p[0], text=" ".join(line.text for line in p)) for p in paragraphs]


def _runs_on(paragraph: Sequence[Line], line: Line) -> bool:
    last = paragraph[-1]
    if last.quoted or line.quoted or not line.text or PRESS.match(line.text):
        return False
    word = line.text.split()[0]
    if len(last.text) + 1 + len(word) <= _NARROWEST_WRAP:
        return False
    if re.match(r"[-•#]|\* |\(?\d{1,2}[).:]|\d{1,2} [a-z]|(?i:fragment) \d", line.text):
        return bool(re.match(r"\(\d\d\)", word) and "*" in last.text)
    in_a_mask = "*" in word and "*" in last.text.split()[-1]
    is_press = PRESS.match(paragraph[0].text[:20])
    return bool(is_press or in_a_mask or word[0].islower() or _UNFINISHED.search(last.text))
