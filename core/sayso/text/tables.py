"""Text files and tables, as editors and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError

MAX_BYTES = 200_000_000
_DELIMITERS = "\t,;"
_HEADER_WITHIN_LINES = 20
_NUMBER = re.compile(r"[+-]?[\d.,]*(e[+-]?\d+)?%?", re.IGNORECASE)
# A whole cell in a spreadsheet's quotes, which may hold line breaks or tabs but not both; or any other cell.
_TABBED_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+|(?:[^"\n]|"")*+)"|([^\t\n]*))([\t\n])')


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, whatever its line ends."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES // 10**6} MB, the limit for text.")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if "\ufffd" in text or "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.")
    return text


@dataclass(frozen=True)
class Sheet:
    """A table as its maker wrote it, with cells stripped of spaces."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # each as long as the header
    places: Mapping[str, int]  # of the columns that were asked for and found
    quotes_quotes: bool  # false for tab-separated text in which a quotation mark stands for itself

    def records(self) -> list[dict[str, str]]:
        """Each row's cells in the columns that were asked for."""
        return [{name: row[place] for name, place in self.places.items()} for row in self.rows]


def read_sheet(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    synonyms: Mapping[str, Sequence[str]] | None = None,
) -> Sheet:
    """The rows under the header that names every `required` column, in any case or by one of its `synonyms`.

    Cells may be parted by tabs, commas or semicolons.
    """
    text = read_text(path)
    spellings = {name: (name, *(synonyms or {}).get(name, ())) for name in (*required, *optional)}
    try:
        header_line, delimiter = _find_header(path, text, {name: spellings[name] for name in required})
        below = text.split("\n", header_line - 1)[-1]
        (_, header), *rows = _rows(below, delimiter)
    except csv.Error as error:
        raise InputError(f"{path} is not a readable table: {error}.") from error
    for line, cells in rows:
        if any(cells[len(header) :]):
            number = header_line - 1 + line
            raise InputError(f"{path}, line {number}: there are more cells than the header has columns.")
    places = _places(header, spellings)
    names = list(map(_column_name, header))
    if repeated := [names[place] for place in places.values() if names.count(names[place]) > 1]:
        raise InputError(f'{path} has two columns named "{repeated[0]}".')
    padded = [(cells + [""] * len(header))[: len(header)] for _, cells in rows]
    return Sheet(header, padded, places, delimiter != "\t" or '"""' in text)


def read_table(path: Path, required: Sequence[str]) -> list[dict[str, str]]:
    """Every named column of `read_sheet`, under its name in lower case."""
    sheet = read_sheet(path, required)
    names = list(map(_column_name, sheet.header))
    return [{name: cell for name, cell in zip(names, row, strict=True) if name} for row in sheet.rows]


def csv_cell(text: str) -> str:
    """Text that a spreadsheet will show and not run as a formula."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(tuple("=+-@")) else text


def tabbed_cell(text: str, quotes_quotes: bool) -> str:
    """A cell for tab-separated text. A number stays a number, and a line break stays in its cell."""
    text = text if _NUMBER.fullmatch(text) else csv_cell(text)
    if "\t" in text or "\n" in text or (quotes_quotes and text.startswith('"')):
        return '"' + text.replace('"', '""') + '"'
    return text


def _column_name(title: str) -> str:
    return "_".join(title.lower().split())


def _places(header: Sequence[str], spellings: Mapping[str, Sequence[str]]) -> dict[str, int]:
    names = list(map(_column_name, header))
    found = {name: [names.index(each) for each in own if each in names] for name, own in spellings.items()}
    return {name: places[0] for name, places in found.items() if places}


def _find_header(path: Path, text: str, required: Mapping[str, Sequence[str]]) -> tuple[int, str]:
    """The header's line number, and the delimiter that splits it."""
    nearest: dict[str, int] = {}
    for number, line in enumerate(text.split("\n", _HEADER_WITHIN_LINES)[:_HEADER_WITHIN_LINES], 1):
        for delimiter in _DELIMITERS:
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            nearest = max(nearest, _places(header, required), key=len)
            if len(nearest) == len(required):
                return number, delimiter
    missing = ", ".join(name for name in required if name not in nearest)
    raise InputError(f"{path} needs a header with the columns {', '.join(required)}. Missing: {missing}.")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Every row that is not blank, with its line number."""
    if delimiter == "\t":
        rows = _tabbed_rows(text)
    else:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = ((reader.line_num, cells) for cells in reader)
    for line, cells in rows:
        if any(stripped := [cell.strip() for cell in cells]):
            yield line, stripped


def _tabbed_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Most programs write these unquoted, and the csv module would let a stray quote swallow later rows."""
    line, cells = 0, []
    for cell in _TABBED_CELL.finditer(text + "\n"):
        quoted, plain, end = cell.groups()
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        line += cell[0].count("\n")
        if end == "\n":
            yield line, cells
            cells = []
