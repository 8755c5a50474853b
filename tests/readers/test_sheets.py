import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.harness import CASES, HEADLINES, git

CLUES = [("Röntgen sees bones, and more", "1895"), ('"Unsinkable" liner sinks', "1912")]
CLEAN = 'clue,answer\n"Röntgen sees bones, and more",1895\n"""Unsinkable"" liner sinks",1912\n'
SEMICOLONS = 'clue;answer\nRöntgen sees bones, and more;1895\n"""Unsinkable"" liner sinks";1912\n'


def workbook(*rows, title_sheet=False):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Clues") if title_sheet else book.active
    for row in rows:
        sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def sheet_of(gm, content):
    path = gm.root / "private" / "stock"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def posed(game):
    game("start")
    game("finish", "--why", "To see the clues")
    return [(fragment["clue"], fragment["answer"]) for fragment in game.report()["fragments"]]


SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "tabs in UTF-16": SEMICOLONS.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "title and empty rows": "My clues, 2027\n,\n\n" + CLEAN.replace("1895\n", "1895\n,\n\n"),
    "other order and case": f'YEAR , Headline:\n1895.0, "{CLUES[0][0]}" \n1912,{CLUES[1][0]}',
    "decimal comma": SEMICOLONS.replace("1895", "1895,00"),
    "dates": CLEAN.replace("1895", "08/11/1895").replace("1912", "1912-04-15 00:00:00"),
    "header again": CLEAN.replace("1895\n", "1895\nclue,answer\n"),
    "xlsx": workbook(
        ["Stock"], [], ["Clue", "Answers"], [CLUES[0][0], 1895.0], [CLUES[1][0], 1912]
    ),
    "xlsx date": workbook(
        ["clue", "year"], CLUES[0], [CLUES[1][0], datetime.fromisoformat("1912-04-15")]
    ),
    "xlsx second sheet": workbook(
        [None, "clue", "answer"], *([None, *c] for c in CLUES), title_sheet=True
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_a_sheet_as_people_save_it_gives_the_same_fragments(gm, form):
    game = gm.new()
    warned = game("pose", "--from", sheet_of(gm, SAME[form])).stderr
    assert "read as Windows-1252" in warned if form == "Windows-1252" else not warned
    assert posed(game) == CLUES


def zip_bomb():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", bytes(100 * 2**20 + 1))
    return packed.getvalue()


UNCLEAR = {
    "row 2: It has more cells": "clue,answer\nLondon loses 13,000 houses,1666",
    "row 3: The clue has no answer": "clue,answer\nOne,1066\nTwo,",
    "row 2: The clue is empty": "clue,answer\n,1066",
    'row 2: "1973-74" is not a year': "clue,answer\nOne,1973-74",
    "row 2: the year is needed in full": "clue,answer\nOne,4/7/76",
    "row 2: there is no year 27030": "clue,answer\nOne,27030",
    "row 2: its quotation marks do not pair up": 'clue,answer\n"One,1066\nTwo,1215',
    "row 2: Its clue is the spreadsheet's error": "clue,answer\n#NAME?,1066",
    "or the number 1974 formatted as a date": workbook(
        ["clue", "year"], ["One", datetime.fromisoformat("1905-05-27")]
    ),
    "two columns called answer": "clue,answer,Answer\nOne,1066,1067",
    "no header row": "One,1066\nTwo,1215",
    "not an xlsx workbook": b"PK\x03\x04 and no more",
    "old .xls": b"\xd0\xcf\x11\xe0",
}


@pytest.mark.parametrize("cause", UNCLEAR)
def test_what_is_unclear_gets_its_row_and_cause_and_nothing_is_queued(gm, cause):
    assert cause in gm.new().refused("pose", "--from", sheet_of(gm, UNCLEAR[cause]))


def test_the_limits_of_a_sheet(gm):
    game = gm.new()
    assert "100 MiB" in game.refused("pose", "--from", sheet_of(gm, zip_bomb()))
    assert "10 MiB" in game.refused("pose", "--from", sheet_of(gm, "x" * (10 * 2**20 + 1)))


def test_each_call_takes_the_next_clues_that_no_game_here_has_used(gm):
    stock = sheet_of(gm, (CASES / "headlines.csv").read_bytes())
    first, second = gm.new("first"), gm.new("second")
    first("pose", "--from", stock)
    first.pose(HEADLINES[2][0].upper(), "1837")
    second("pose", "--from", stock, "--count", 3)
    assert posed(second) == HEADLINES[3:6]
    assert "only 10 rows left" in first("pose", "--from", stock, "--count", 99).stderr
    assert "no row that this zine has not used" in first.refused("pose", "--from", stock)


def test_several_values_in_a_cell(gm):
    game = gm.new(rules="movie-madness")
    row = "Spy in love,From Russia With Love Actually,Cougar Town,1963.0 | 2003,"
    row += "From Russia With Love|Love Actually"
    game("pose", "--from", sheet_of(gm, f"clue,answer,type,year,warm\n{row}"), "--count", 1)
    game.start().turn(heron="1) year, year; Love Actually")
    assert all(told in game.letter("Heron") for told in ("year: 1963", "year: 2003", "warm"))


def test_a_sheet_that_git_tracks_or_would_gets_a_warning(gm):
    game = gm.new()
    stock = gm.root / "stock.csv"
    stock.write_bytes((CASES / "headlines.csv").read_bytes())
    assert "gives the answers away" in game("pose", "--from", stock).stderr
    stock = stock.rename(gm.root / "private" / "stock.csv")
    assert not game("pose", "--from", stock).stderr
    git(gm.root, "add", "--force", stock)
    assert "gives the answers away" in game("pose", "--from", stock).stderr
