"""Markdown, for the GM's notes and players' press. Game data never comes this way."""

import re
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from turnpost.games import BUILT_IN, find_rules

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def from_markdown(text: str) -> Markup:
    for verbatim in _verbatim_patterns() if "*" in text else ():
        text = re.sub(verbatim, lambda found: found[0].replace("*", r"\*"), text)
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # They stand under the report's own headings.
            token.tag = "h3"
        # The site's policy allows no inline style.
        if align := token.attrs.pop("style", None):
            token.attrSet("class", str(align).replace("text-align:", "align-"))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@cache
def _verbatim_patterns() -> set[str]:
    """Every game's, as one game's report may quote another's."""
    return {find_rules(name).verbatim for name in BUILT_IN} - {""}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return re.match(r"(?i)https?://|mailto:|[^:]*$", url.strip()) is not None

    parser = Parser("commonmark", {"html": False, "xhtmlOut": False})
    # An image would be a request to another host, so it becomes a link.
    return parser.enable(["table", "strikethrough"]).disable("image")
