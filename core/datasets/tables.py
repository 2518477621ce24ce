"""TSV and CSV lists of images and their texts."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from htr.core.datasets.columns import Columns, name_columns
from htr.core.datasets.listed import ImageList
from htr.core.errors import HtrError
from htr.core.files import check_text, text_lines
from htr.core.images import IMAGE_SUFFIXES, is_image_name
from htr.core.lines import Line
from htr.core.spreadsheets import from_text_cell

_ROWS_TO_INSPECT = 50
_LINES_A_CELL = 100
_IMAGE_END = f"(?:{'|'.join(map(re.escape, IMAGE_SUFFIXES))})"
_DELIMITER_AFTER_IMAGE = re.compile(_IMAGE_END + r'"? *([\t,;|])', re.IGNORECASE)
_QUOTED_IMAGE = re.compile(rf'^"[^"\t]*{_IMAGE_END}"', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

_Row = tuple[int, list[str]]  # the line's number, and its cells


def read_table(path: Path) -> Iterator[Line]:
    """Yield a line for each row."""
    if path.suffix.lower() == ".json":
        raise HtrError(f"{path}: a JSON document is not read as a list. Export CSV, or one JSON object a line.")
    images, (delimiter, rows) = ImageList(path), table_rows(path)
    first_rows = list(islice(rows, _ROWS_TO_INSPECT))
    columns, start, count = _find_columns(images, first_rows, delimiter)
    header = first_rows[start - 1][1] if start else None
    for number, cells in chain(first_rows[start:], rows):
        if cells != header:  # lists that were joined repeat it
            yield _line(images, number, cells, columns, count, delimiter)


def table_rows(path: Path) -> tuple[str, Iterator[_Row]]:
    """Return the delimiter and the rows, whose cells have yet to pass `check_text`."""
    lines = text_lines(path, strict=False)
    top = list(islice(lines, _ROWS_TO_INSPECT))
    after_image = _DELIMITER_AFTER_IMAGE.search("\n".join(top))
    delimiter = after_image[1] if after_image else usual_delimiter(list(filter(str.strip, top)))
    quoted = delimiter in ",;" or any(_QUOTED_IMAGE.search(line) for line in top) or is_from_spreadsheet(path)
    return delimiter, _rows(path, chain(top, lines), delimiter, quoted)


def is_from_spreadsheet(path: Path) -> bool:
    """Tell whether a TSV has a spreadsheet's quoting: quotes where nobody would write them, and none elsewhere."""
    lines, is_certain, wrapped, has_bare_comma = text_lines(path, strict=False), False, 0, False
    for row in lines:
        for more in islice(lines, _LINES_A_CELL) if row.count('"') % 2 else ():
            row += "\n" + more
            if row.count('"') % 2 == 0:
                break
        for cell in row.split("\t"):
            if '"' not in cell:
                has_bare_comma |= "," in cell
            elif (match := _QUOTED_CELL.fullmatch(cell)) and re.search('["\n,;]', match[1]):
                is_certain, wrapped = is_certain or '"' in match[1] or "\n" in match[1], wrapped + 1
            else:
                return False
    return is_certain or (wrapped > 1 and not has_bare_comma)  # Excel also quotes each cell that has a comma


def usual_delimiter(rows: list[str]) -> str:
    """Return the mark that most rows have, or else a tab."""
    return next((mark for mark in "\t;," if 2 * sum(mark in row for row in rows) > len(rows)), "\t")


def _rows(path: Path, lines: Iterable[str], delimiter: str, quoted: bool) -> Iterator[_Row]:
    """Yield each row that is neither empty nor a comment."""
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        following = (more for _, more in numbered)
        cells = csv_cells(path, number, line, following, delimiter) if quoted else line.split(delimiter)
        is_comment = line.startswith("#") and not is_image_name(cells[0].strip()) and not name_columns(cells)
        if any(cell.strip() for cell in cells) and not is_comment:
            yield number, list(map(from_text_cell, cells)) if delimiter in ",;" else cells


def csv_cells(
    path: Path, number: int, first: str, following: Iterable[str], delimiter: str, strict: bool = True
) -> list[str]:
    """Read one row, which takes more than one line if a quoted cell holds a line break."""
    lines = (line + "\n" for line in chain([first], following))
    spaced = first.partition(delimiter)[2].startswith(' "')
    try:
        return next(csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=spaced))
    except csv.Error as error:
        check_text(first, path, number)
        raise HtrError(
            f"{path}, line {number}: the quotes are not those of a CSV file ({error}). "
            "Double each quote inside a quoted text, or use a TSV file, which has no quoting."
        ) from error


def _find_columns(images: ImageList, numbered: list[_Row], delimiter: str) -> tuple[Columns, int, int]:
    """Return the columns, the first row of data and the cells in a row, passing over titles and the header."""
    rows = [cells for _, cells in numbered]
    named = ((row, column) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if _is_name(cell))
    data, image = next(named, (None, None))
    for index, cells in enumerate(rows[:data]):
        if data is not None and len(cells) == 1 < len(rows[data]):
            continue  # a title
        columns = name_columns(cells, image)
        # Of two columns the other is the text, whatever its name. Among more, an unnamed one is not guessed at.
        if columns and (columns.text is not None or columns.facts or len(cells) != 2):
            return columns, index + 1, len(cells)
    if data is None:  # the names may lack their suffix
        found = (images.find(cells[0].strip()) for cells in rows)
        data, image = next((row for row, file in enumerate(found) if file and is_image_name(file.name)), None), 0
    if data is None or image is None:
        for number, cells in numbered:
            check_text("".join(cells), images.path, number)
        raise HtrError(
            f"{images.path}: no row names an image that is there. Give an image, a folder, ALTO, PAGE, HDF5, parquet, "
            "or a list whose rows hold an image's path, a tab and its text."
        )
    count = max(index for index, cell in enumerate(rows[data]) if cell.strip()) + 1
    if count > 2 and (delimiter != "\t" or image > 0):
        raise HtrError(
            f"{images.path}: it has {count} columns. Add a header row that names two of them 'image' and 'text'."
        )
    return Columns(image, 1 - image, {}), data, max(count, 2)


def _is_name(cell: str) -> bool:
    return is_image_name(cell.strip(' "\xa0'))


def _line(images: ImageList, number: int, cells: list[str], columns: Columns, count: int, delimiter: str) -> Line:
    def cell(index: int | None) -> str | None:
        return cells[index] if index is not None and index < len(cells) else None

    try:
        check_text("".join(cells), images.path, number)
    except HtrError as error:
        return Line.broken(f"{images.path}#{number}", error)
    name, text = (cell(columns.image) or "").strip(), cell(columns.text)
    if not name:
        return images.broken(number, "the row names no image. Fill it in or remove it.")
    if any(extra.strip() for extra in cells[count:]):
        if columns.text != count - 1:
            return images.broken(
                number, f"the row has {len(cells)} cells, not {count}. Check its text for a {delimiter!r}."
            )
        text = delimiter.join(cells[columns.text :])  # the last column takes the rest of the row
    image = images.find(name)
    if image is None and text is None and not is_image_name(name):
        return images.broken(number, "this is not an image's path. Put a tab between the path and the text.")
    return images.line(image or images.path.parent / name, text, **columns.facts_of(cell))
