"""Readings that any tool has saved: rows of id and text, `jsonl`, ALTO, PAGE, text files or posteriors."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from htr.core.console import log
from htr.core.datasets import pylaia
from htr.core.datasets.columns import Columns, name_columns
from htr.core.datasets.exports import is_xml_name
from htr.core.datasets.folders import walk
from htr.core.datasets.kinds import kind_of
from htr.core.datasets.tables import table_rows
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.images import is_image_name
from htr.core.lines import Line
from htr.core.pages import markup
from htr.core.pages.geometry import Outline, Point, has_area, scaled
from htr.core.pages.page import read_layout
from htr.core.text import normalize
from htr.decode.scoring.ids import page_of, pair_ids
from htr.decode.scoring.pages import PageText, TextLine

_NAMES_SHOWN = 5

PosteriorReader = Callable[[Path], Iterable[tuple[str, str]]]


@dataclass(frozen=True)
class _Saved:
    id: str
    text: str
    outline: Outline | None = None
    page_size: Point | None = None  # in the outline's units, where those may not be pixels


class SavedReadings:
    """`read_posteriors` searches a posterior file, and yields the id and text of each line."""

    def __init__(self, path: Path, read_posteriors: PosteriorReader | None = None) -> None:
        self.path = path
        self.missing: list[str] = []  # after pairing: the ids that only the truth has
        self.extra: list[str] = []  # and those that only the readings have
        self._plain: list[str] = []  # the rows of a file that may have no ids
        self._lines = list(self._read_folder() if path.is_dir() else self._read_file(read_posteriors))

    def of_lines(self, lines: Sequence[Line]) -> list[str]:
        """Return the reading of each line. One that was not read is empty, so that passing over it gains nothing."""
        ids, saved = [line.id for line in lines], self._lines
        pairs = pair_ids(dict(enumerate(ids)), dict(enumerate(line.id for line in saved)))
        if len(self._plain) == len(lines) > 2 * len(pairs):  # bare texts, in the order of the lines
            return list(map(normalize, self._plain))
        self._account("lines", ids, [line.id for line in saved], pairs)
        return [normalize(saved[pairs[number]].text) if number in pairs else "" for number in range(len(ids))]

    def of_pages(self, pages: Sequence[PageText]) -> list[list[TextLine]]:
        """Return the lines that were read on each page. One that was not read has none."""
        by_page: dict[str, list[_Saved]] = {}
        for line in self._lines:
            by_page.setdefault(page_of(line.id), []).append(line)
        names = dict(enumerate(by_page))
        pairs = pair_ids(dict(enumerate(map(_image_id, pages))), names)
        used = set(pairs.values())
        pairs |= pair_ids(
            {number: page.id for number, page in enumerate(pages) if number not in pairs},
            {number: name for number, name in names.items() if number not in used},
        )
        if not pairs and self._plain and len(pages) == 1:
            return [list(map(TextLine, self._plain))]
        self._account("pages", [page.id for page in pages], list(by_page), pairs)
        found = (by_page[names[pairs[number]]] if number in pairs else [] for number in range(len(pages)))
        return [
            [_in_pixels(line, page) for line in lines if line.text or line.outline]
            for page, lines in zip(pages, found, strict=True)
        ]

    def _account(self, unit: str, wanted: list[str], offered: list[str], pairs: dict[int, int]) -> None:
        if not pairs:
            raise HtrError(
                f"{self.path}: none of its {len(offered)} {unit} is among the {len(wanted)} of the data "
                f"(it has {_some(offered[:1]) or 'none'}; they have {_some(wanted[:1])}). "
                "Check that the two belong together."
            )
        used = set(pairs.values())
        self.missing = [name for number, name in enumerate(wanted) if number not in pairs]
        self.extra = [name for number, name in enumerate(offered) if number not in used]
        if self.missing:
            log.warning(
                "%s lacks %d %s, which count as unread: %s", self.path, len(self.missing), unit, _some(self.missing)
            )
        if self.extra:
            log.warning("%s has %d %s with no truth, left out: %s", self.path, len(self.extra), unit, _some(self.extra))

    def _read_folder(self) -> Iterator[_Saved]:
        files = []
        for found in walk(self.path, lambda name: is_xml_name(name) or name.lower().endswith(".txt")):
            if isinstance(found, Line):
                raise HtrError(found.problem)
            files.append(found)
        # Readings may lie among the transcripts, and a page may have been saved as both XML and text.
        texts = [file for file in files if not is_xml_name(file.name) and not file.name.endswith(".gt.txt")]
        ours = [file for file in texts if file.name.endswith(".htr.txt")]
        pages = [file for file in files if is_xml_name(file.name) and not markup.is_other_xml(file)]
        for file in ours or pages or texts or files:
            yield from _read_xml(file) if is_xml_name(file.name) else [_Saved(str(file), " ".join(text_lines(file)))]

    def _read_file(self, read_posteriors: PosteriorReader | None) -> Iterable[_Saved]:
        kind = kind_of(self.path)
        if kind == "xml":
            return _read_xml(self.path)
        if kind == "hdf5" and read_posteriors:
            return (_Saved(*row) for row in read_posteriors(self.path))
        if kind in ("hdf5", "image", "parquet"):
            raise HtrError(f"{self.path}: it holds no readings. Give rows of id and text, jsonl, ALTO, PAGE or text.")
        rows = list(text_lines(self.path))
        if kind == "jsonl":
            return (_from_json(self.path, number, row) for number, row in enumerate(rows, start=1) if row.strip())
        if self.path.suffix.lower() == ".csv" or any("\t" in row for row in rows):
            return _from_table(self.path)
        self._plain = rows
        return (_Saved(name, text or "") for name, text in pylaia.entries(rows))


def _image_id(page: PageText) -> str:
    return str(page.image or page.id) + ("" if page.frame is None else f"#{page.frame + 1}")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else "")


def _in_pixels(line: _Saved, page: PageText) -> TextLine:
    if not (line.outline and line.page_size and page.size):
        return TextLine(line.text, line.outline)
    scale = page.size[0] / line.page_size[0], page.size[1] / line.page_size[1]
    return TextLine(line.text, Outline(scaled(line.outline.polygon, scale), scaled(line.outline.baseline, scale)))


def _read_xml(path: Path) -> list[_Saved]:
    layout, saved = read_layout(path), []
    for line in layout.lines:
        polygon = next(filter(has_area, (line.polygon or (), line.box or ())), line.baseline)
        outline = Outline(polygon, line.baseline or ()) if polygon else None
        saved.append(_Saved(f"{path}#{line.id}", line.text, outline, layout.size))
    return saved or [_Saved(str(path), "")]


def _from_json(path: Path, number: int, row: str) -> _Saved:
    try:
        fields = json.loads(row)
        polygon, baseline = (
            tuple((float(x), float(y)) for x, y in fields.get(key) or ()) for key in ("polygon", "baseline")
        )
        name = fields["id"] if "id" in fields else fields["file_name"]
        return _Saved(str(name), normalize(fields["text"]), Outline(polygon, baseline) if polygon else None)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise HtrError(
            f"{path}, line {number}: expected a JSON object with an id and a text. Mend the line."
        ) from error


def _from_table(path: Path) -> Iterator[_Saved]:
    rows = [cells for _, cells in table_rows(path)[1]]
    start = next((index for index, cells in enumerate(rows) if len(cells) > 1), 0)  # below any title
    header = name_columns(rows[start]) if rows and not is_image_name(rows[start][0]) else None
    columns = header or Columns(0, 1, {})
    if columns.text is None or all(len(cells) == 1 for cells in rows):
        raise HtrError(f"{path}: it has no column of texts. Give two columns, called 'id' and 'text'.")
    for cells in rows[start + 1 :] if header else rows:
        cells += [""] * max(columns.image, columns.text)
        yield _Saved(cells[columns.image], cells[columns.text])
