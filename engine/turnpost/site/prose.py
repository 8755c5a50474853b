"""Markdown, for the GM's notes and players' press. Game data never comes this way."""

import re
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from turnpost.games import BUILT_IN, find_rules
from turnpost.store import pictures

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


def from_markdown(text: str, root: str | None = None) -> Markup:
    """`root` leads to the top of the site. Without it, as for a player's text, no picture shows."""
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
            elif child.type == "image":
                _place_picture(child, root)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def without_pictures(text: str) -> str:
    """For plain text, where a picture is only named."""
    return re.sub(rf"!\[([^\]]*)\]\({pictures.PATH.pattern}[^)]*\)", r"[Picture: \1]", text)


def _place_picture(token: "Token", root: str | None) -> None:
    source = str(token.attrs["src"])
    if root is not None and pictures.PATH.fullmatch(source):
        token.attrSet("src", f"{root}assets/{source}")
        return
    # Any other would be a request to another host, so it becomes a link.
    link = Markup('<a href="{}" rel="nofollow noreferrer">{}</a>')
    token.type, token.content = "html_inline", link.format(source, token.content or source)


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
    return parser.enable(["table", "strikethrough"])
