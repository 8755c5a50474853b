"""HTML mail as the plain text that its writer saw, with `>` before what is quoted."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

_BLOCKS = re.compile("p|div|tr|h[1-6]|[oud]l|li|d[td]|table|pre|blockquote|section|article|hr")
# Struck-out text is an order that its writer took back.
_UNSEEN = re.compile("head|title|style|script|s|strike|del")
_HIDDEN_STYLE = re.compile("display: ?none|line-through")
# In an element's class, id, name or type.
_QUOTE_MARK = re.compile("quot|^cite$|forward-container|src_body|replied|reply-?content", re.I)
_OWN_NUMBER = re.compile(r"#\d|\d{1,3}\)|\d{1,3}[.:] |[a-z]{4,} \d{1,3}[):] ", re.IGNORECASE)


def text_of(html: str) -> str:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    parser.feed(b"<html>" + re.sub("(?i)</(html|body)>", "", html).encode(errors="replace"))
    parser.close()
    return "\n".join(page.lines)


class _Element(NamedTuple):
    hides: bool = False
    quotes: bool = False
    wraps: bool = False
    """It is a quote only if it turns out to hold none."""
    first_line: int = 0
    blockquotes_before: int = 0


class _Page:
    """Takes the parser's events in turn, so that no tree is built."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open: list[_Element] = []
        self._blockquotes = 0
        self._hidden = self._quoted = self._preformatted = 0
        self._next_numbers: list[int | None] = []
        self._label = ""
        self._cell = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "br" or _BLOCKS.fullmatch(tag):
            self._end_line(even_if_empty=tag == "br")
        hides = bool(_UNSEEN.fullmatch(tag) or _HIDDEN_STYLE.search(attributes.get("style", "")))
        # Gmail indents with a blockquote that has no border.
        indents = (
            re.search("border: ?none", attributes.get("style", "")) and "type" not in attributes
        )
        marks = [attributes.get(name, "") for name in ("class", "id", "name", "type")]
        is_marked = _BLOCKS.fullmatch(tag) and any(map(_QUOTE_MARK.search, marks))
        # Gmail's wrapper holds the replies between its quotes too.
        wraps = tag == "div" and "gmail_quote" in marks[0]
        quotes = bool(not indents if tag == "blockquote" else is_marked and not wraps)
        self._blockquotes += quotes
        self._open.append(_Element(hides, quotes, wraps, len(self.lines), self._blockquotes))
        self._hidden += hides
        self._quoted += quotes
        self._preformatted += tag == "pre"
        if tag in ("ol", "ul"):
            self._next_numbers.append(_number(attributes.get("start"), 1) if tag == "ol" else None)
        elif tag == "li" and self._next_numbers and (number := self._next_numbers[-1]) is not None:
            number = _number(attributes.get("value"), number)
            self._label, self._next_numbers[-1] = f"{number}) ", number + 1
        elif tag in ("td", "th"):
            self._words.append(" ")
            self._cell += 1
        elif tag == "tr":
            self._cell, self._label = 0, ""

    def end(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            self._end_line()
        element = self._open.pop() if self._open else _Element()
        self._hidden -= element.hides
        self._quoted -= element.quotes
        if element.wraps and element.blockquotes_before == self._blockquotes:
            self._blockquotes += 1
            self.lines[element.first_line :] = [f"> {x}" for x in self.lines[element.first_line :]]
        self._preformatted -= tag == "pre"
        if tag in ("ol", "ul") and self._next_numbers:
            self._next_numbers.pop()
        elif tag == "li":
            self._label = ""

    def data(self, text: str) -> None:
        if self._hidden:
            return
        first, *more = text.split("\n") if self._preformatted else [text]
        self._words.append(first)
        for line in more:
            self._end_line(even_if_empty=True)
            self._words.append(line)

    def close(self) -> None:
        self._end_line()

    def _end_line(self, even_if_empty: bool = False) -> None:
        written = "".join(self._words)
        text, self._words = " ".join(written.split()), []
        if self._cell == 1 and re.fullmatch(r"\d\d?[).:]?", text):
            # A number in a row's first cell belongs with the next.
            text, self._label = "", f"{text.rstrip(').:')}) "
        elif text:
            text, self._label = text if _OWN_NUMBER.match(text) else self._label + text, ""
        if text == "--" and written.rstrip("\n").endswith((" ", "\xa0")):
            text = "-- "
        if text or even_if_empty:
            self.lines.append(f"> {text}" if self._quoted else text)


def _number(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,4}", text) else otherwise
