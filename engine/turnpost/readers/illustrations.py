"""The pictures in a GM's Markdown: found, scaled for the web, and stripped of their metadata."""

import io
import re
import warnings
from pathlib import Path
from urllib.parse import unquote

from turnpost.core import limits
from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt
from turnpost.readers.text_files import read_file
from turnpost.store import pictures

LONGEST_SIDE = 1600
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
# The place of a picture, in `![alt](place)` or in `[label]: place`.
_PLACE = re.compile(r"(?m)(\]\( *|^ {0,3}\[[^\]\n]+\]: *)(<[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)")
_WITH_SPACES = re.compile(r"(!\[[^\]\n]*\]\()([^()<>\"\n]+ [^()<>\"\n]+\.\w{3,4})\)")


def with_pictures(text: str, folder: Path) -> tuple[str, dict[str, bytes]]:
    """The text with each picture under its new name, and the pictures by those names."""
    if "![" not in text:
        return text, {}
    # Markdown wants angle brackets round a name with spaces, and nobody knows that.
    text = _WITH_SPACES.sub(r"\1<\2>)", text)
    places = [place for place in _places_in(text) if not pictures.PATH.fullmatch(place)]
    if len(places) > limits.PICTURES_IN_A_TEXT:
        raise Refusal(
            f"The limit is {limits.PICTURES_IN_A_TEXT} pictures in one text.", "Use fewer."
        )
    names, found = {}, {}
    for place in places:
        content, ending = for_the_web(folder / Path(place).expanduser())
        names[place] = pictures.path_for(content, ending)
        found[names[place]] = content
    text = _PLACE.sub(lambda at: at[1] + names.get(unquote(at[2].strip("<>")), at[2]), text)
    if left := set(_places_in(text)).intersection(places):
        raise Refusal(
            f'The picture "{excerpt(min(left))}" could not be taken in.', "Give it a plainer name."
        )
    return text, found


def for_the_web(path: Path) -> tuple[bytes, str]:
    """Its pixels alone, the right way up, with the ending for its new name."""
    from PIL import Image, ImageOps

    raw = read_file(path, limits.PICTURE_BYTES)
    too_large = Refusal(f"{path} has over {limits.PICTURE_PIXELS:,} pixels.", "Scale it down.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(raw), formats=_FORMATS) as given,
        ):
            if given.width * given.height > limits.PICTURE_PIXELS:
                raise too_large
            is_a_drawing = given.format in ("PNG", "GIF", "BMP") or given.has_transparency_data
            given.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(given)
            picture = upright.convert("RGBA" if given.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            f"{path} is not a picture that can be read.", "Save it as JPEG or PNG."
        ) from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info = {}
    saved = io.BytesIO()
    picture.save(saved, "PNG" if is_a_drawing else "JPEG", optimize=True, quality=85)
    return saved.getvalue(), "png" if is_a_drawing else "jpg"


def _places_in(text: str) -> list[str]:
    """A picture on another site stays a link, so it is not among them."""
    from markdown_it import MarkdownIt

    inline = (
        child
        for token in MarkdownIt("commonmark", {"html": False}).parse(text)
        for child in token.children or ()
    )
    places = (unquote(str(token.attrs["src"])) for token in inline if token.type == "image")
    return list(dict.fromkeys(place for place in places if not re.match(r"(?i)[a-z]{2,}:", place)))
