import pytest

from turnpost.core.errors import Refusal
from turnpost.readers.text_files import decoded

TEXT = "1) guess “Amélie”\n2) an ‘Ö’ – please\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_usual_encoding_and_line_ending_reads_alike(encoding, ending):
    assert decoded(TEXT.replace("\n", ending).encode(encoding), "orders.txt") == TEXT


def test_colour_codes_from_a_terminal_are_dropped():
    assert decoded(b"\x1b[1;32m2) analysis\x1b[0m", "f") == "2) analysis"


def test_a_file_that_is_partly_utf_8():
    assert decoded("Amélie\n".encode() + "Zoë\n".encode("cp1252"), "f") == "Amélie\nZoë\n"


@pytest.mark.parametrize(
    "raw",
    [
        "Röntgen".encode("mac-roman"),
        "Amélie".encode("mac-roman"),
        "Война и мир".encode("cp1251"),
        "七人の侍".encode("shift-jis"),
        "1) 1974".encode("utf-16")[:-1],
        b"{\\rtf1 1) 1974}",
        b"PK\x03\x04",
        b"1) 1974 and then, much further on\0\1\2",
    ],
)
def test_what_might_be_misread_is_refused(raw):
    with pytest.raises(Refusal, match="Save"):
        decoded(raw, "orders.txt")
