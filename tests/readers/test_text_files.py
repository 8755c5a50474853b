import pytest

from turnpost.core.errors import Refusal
from turnpost.readers.text_files import decoded

TEXT = "1) guess “Amélie”\n2) an ‘Ö’ – please\n"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_every_usual_encoding_and_line_ending_reads_alike(encoding, ending):
    assert decoded(TEXT.replace("\n", ending).encode(encoding), "orders.txt") == TEXT


def test_the_gm_is_told_of_each_file_that_is_read_as_windows_1252(game):
    settings = game.gm.root / "zine.toml"
    settings.write_bytes(settings.read_bytes().replace(b"Test", "Café".encode("cp1252")))
    result = game.send("Heron", "1) 1974\npress: “Zoë”".encode("cp1252"))
    assert "press: “Zoë”" in result.stdout
    assert "The input was read as Windows-1252" in result.stderr
    assert "zine.toml was read as Windows-1252" in game("show").stderr
    assert "The Café Post" in game.gm.site()["index.html"]


def test_colour_codes_from_a_terminal_are_dropped():
    assert decoded(b"\x1b[1;32m2) analysis\x1b[0m", "f") == "2) analysis"


@pytest.mark.parametrize(
    "raw",
    [
        "1) 1974".encode("utf-16")[:-1],
        "1) 1974".encode("utf-16-le"),
        b"{\\rtf1 1) 1974}",
        b"PK\x03\x04",
        b"1) 1974 and then, much further on\0\0\1\2",
    ],
)
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(Refusal, match="Save"):
        decoded(raw, "orders.txt")
