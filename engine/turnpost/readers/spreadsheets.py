"""The GM's stock, such as a sheet of clues: a CSV or xlsx file, read by its columns' headers."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from turnpost.core import limits
from turnpost.core.actions import Stock, Values
from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt, listed, tidy
from turnpost.readers.text_files import decoded, read_file

_ROWS_ABOVE_HEADER = 100
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|ERROR!)|#{3,}")
# A spreadsheet counts days from here, so it shows the year 1974 in a date cell as 27 May 1905.
_DAY_ZERO = date(1899, 12, 30)
_LAST_YEAR_AS_A_DAY = _DAY_ZERO + timedelta(days=2100)
Cell = str | date
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_DELIMITERS = ",;\t|"


class Grid(NamedTuple):
    name: str
    rows: Iterator[tuple[int, list[Cell]]]
    """Each with its number as a spreadsheet shows it."""


class BadQuotes(Refusal):
    """This may only mean that the delimiter is another."""


@dataclass(frozen=True)
class Row:
    where: str
    cells: list[Cell]


class Sheet:
    def __init__(self, grid: Grid, header: list[str], stock: Stock) -> None:
        self.name = grid.name
        self.warnings: list[str] = []
        self._stock = stock
        self._width = max(place for place, title in enumerate(header, start=1) if title)
        self._columns = {
            name: [header.index(title) for title in titles if title in header]
            for name, titles in stock.columns.items()
        }
        known = {title for titles in stock.columns.values() for title in titles}
        if twice := [title for title in header if title in known and header.count(title) > 1]:
            raise Refusal(
                f"{grid.name} has two columns called {twice[0]}.",
                "Keep one, and put | between several values in a cell.",
            )
        if unused := [title for title in header if title and title not in known]:
            self.warnings.append(f"These columns are not used: {excerpt(listed(unused), 200)}.")
        self.rows = [
            Row(f"{grid.name}, row {number}", cells)
            for number, cells in grid.rows
            if any(tidy(str(cell)) for cell in cells) and _titles(cells, stock) != header
        ]

    def key(self, row: Row) -> str:
        """The row's first value, such as its clue."""
        return tidy(str(self._cell(row, next(iter(self._columns)))))

    def values(self, row: Row) -> Values:
        if any(str(cell).strip() for cell in row.cells[self._width :]):
            raise Refusal(
                "It has more cells than the header, so a comma or semicolon may have split one.",
                "Put that cell in quotes, or give the extra column a header.",
            )
        first, *others = self._columns
        values: dict[str, tuple[str, ...]] = {first: (self._text(row, first),)}
        for name in others:
            parts = (_plain_number(tidy(part)) for part in self._text(row, name).split("|"))
            values[name] = tuple(filter(None, parts))
        return values

    def _cell(self, row: Row, name: str) -> Cell:
        cells = (row.cells[place] for place in self._columns[name] if place < len(row.cells))
        return next((cell for cell in cells if tidy(str(cell))), "")

    def _text(self, row: Row, name: str) -> str:
        cell = self._cell(row, name)
        if isinstance(cell, date):
            return self._year_of(cell, name)
        if _SPREADSHEET_ERROR.fullmatch(cell.strip()):
            raise Refusal(f"Its {name} is the spreadsheet's error {cell}.", "Type the value in.")
        return cell

    def _year_of(self, cell: date, name: str) -> str:
        if name not in self._stock.years:
            raise Refusal(
                f"Its {name} is stored as a date.", "Format the cell as text, and retype it."
            )
        day = date(cell.year, cell.month, cell.day)
        column = (self._cell(row, name) for row in self.rows)
        true_dates = any(isinstance(c, date) and c.year > _LAST_YEAR_AS_A_DAY.year for c in column)
        if (
            _DAY_ZERO < day <= _LAST_YEAR_AS_A_DAY
            and (day.month, day.day) != (1, 1)
            and not true_dates
        ):
            raise Refusal(
                f"Its {name} is the date {day}, which could mean the year {day.year}, or the "
                f"number {(day - _DAY_ZERO).days} formatted as a date.",
                "Format the cell as a number.",
            )
        return str(cell.year)


def read_sheet(path: Path, stock: Stock) -> Sheet:
    raw = read_file(path, limits.SHEET_BYTES)
    sheets = _with_a_header(grids_of(raw, str(path)), stock)
    sheet = next(sheets, None)
    if sheet is None:
        first, second, *_ = (listed(titles, "or") for titles in stock.columns.values())
        raise Refusal(
            f"{path} has no header row.",
            f"Above its first row, name one column {first}, and another {second}.",
        )
    if is_workbook(raw) and (other := next(sheets, None)):
        sheet.warnings.append(f"Only {sheet.name} is read, and not {other.name}.")
    return sheet


def _with_a_header(grids: Iterator[Grid], stock: Stock) -> Iterator[Sheet]:
    first, second, *_ = stock.columns.values()
    for grid in grids:
        try:
            headers = (_titles(cells, stock) for _, cells in islice(grid.rows, _ROWS_ABOVE_HEADER))
            header = next((h for h in headers if {*h} & {*first} and {*h} & {*second}), None)
        except BadQuotes:
            continue
        if header:
            yield Sheet(grid, header, stock)


def _titles(cells: list[Cell], stock: Stock) -> list[str]:
    """`Answer(s):` and `ANSWERS` are both `answer`."""
    known = {title for titles in stock.columns.values() for title in titles}
    titles = []
    for cell in cells:
        title = tidy(str(cell)).lower()
        bare = re.sub(r"\([^()]*\)$", "", title.rstrip(":* ")).strip("#:*_'\" ")
        forms = (bare, bare.removesuffix("s"), bare.replace("ies", "y"))
        titles.append(next((form for form in forms if form in known), title))
    return titles


def _plain_number(text: str) -> str:
    """Spreadsheets write the number 1974 as `1974.0`, `'1974` or `="1974"`."""
    found = re.fullmatch(r"(\d{2,})[.,]0{1,2}|'(\d{3,})|=\"(\d+)\"", text)
    return next(filter(None, found.groups())) if found else text


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


def grids_of(raw: bytes, name: str) -> Iterator[Grid]:
    """A workbook's sheets, or a text as each delimiter would split it. Its header tells which."""
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"{name} is an old .xls or has a password.", "Save it as xlsx or CSV.")
    if is_workbook(raw):
        yield from _worksheets(raw, name)
        return
    text = decoded(raw, name)
    for delimiter in _DELIMITERS:
        yield Grid(name, _csv_rows(text, delimiter, name))


def _csv_rows(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[Cell]]]:
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for number, cells in enumerate(reader, start=1):
            record, start = text[start : source.tell()], source.tell()
            if '"' in record:
                cells = _with_quotes_checked(record, cells, delimiter, f"{name}, row {number}")
            yield number, list(cells)
    except csv.Error as error:
        raise BadQuotes(
            f"{name}, row {number + 1}: {error}.", "Check its quotation marks."
        ) from None


def _with_quotes_checked(record: str, cells: list[str], delimiter: str, where: str) -> list[str]:
    """The csv module reads `"Jaws" bites back` without its quotes, and says nothing."""
    padded = record.strip("\n")
    for gap in (" " + delimiter, " \n"):
        while f'"{gap}' in padded + "\n":
            padded = (padded + "\n").replace(f'"{gap}', '"' + gap[1:]).strip("\n")
    try:
        list(csv.reader([padded], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if any("\n" in cell for cell in cells) or len(record.split(delimiter)) != len(cells):
            raise BadQuotes(
                f"{where}: its quotation marks do not pair up.",
                "Put the whole cell in quotes, and double any that are inside it.",
            ) from None
        return [
            cell[1:-1] if cell[:1] == '"' == cell[-1:] and cell.count('"') == 2 else cell
            for cell in map(str.strip, record.split(delimiter))
        ]
    return cells


def _worksheets(raw: bytes, name: str) -> Iterator[Grid]:
    from openpyxl import load_workbook

    damaged = Refusal(f"{name} is not an xlsx workbook, or is damaged.", "Save it as xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.check_size(unpacked, limits.SHEET_UNPACKED_BYTES, f"{name}, unpacked,")
            if _STRICT in archive.read("_rels/.rels"):
                raw = _transitional(archive)
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            grids = []
            for sheet in sheets:
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(values_only=True), start=1)
                cells = [(n, [_cell(value) for value in row]) for n, row in rows if any(row)]
                label = f'{name}, sheet "{sheet.title}"' if len(sheets) > 1 else name
                grids.append(Grid(label, iter(cells)))
    except Refusal:
        raise
    except Exception:  # openpyxl lets every error of its zip and XML readers through.
        raise damaged from None
    yield from grids


def _transitional(strict: zipfile.ZipFile) -> bytes:
    """Strict OOXML differs from the usual kind, which openpyxl reads, in its namespaces."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as usual:
        for name in strict.namelist():
            usual.writestr(name, re.sub(_STRICT + rb"(\w+)/", _USUAL, strict.read(name)))
    return copy.getvalue()


def _cell(value: object) -> Cell:
    from openpyxl.utils.escape import unescape

    if isinstance(value, date):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))
