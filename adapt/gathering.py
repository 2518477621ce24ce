"""Reads a folder's pages with the model to start from, and finds what people wrote of their lines."""

import random
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from htr.adapt.judging import contradicts_ink
from htr.adapt.sheets import Sheet, Writing
from htr.core.console import log
from htr.core.datasets import read_inputs
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.model_info import ModelInfo
from htr.core.origin import origin_of_file
from htr.core.pages import Page
from htr.core.text import normalize
from htr.decode.opening import transcript_file
from htr.decode.page_reading import PageReading
from htr.decode.recognizer import ReadOptions, Recognizer
from htr.decode.transcripts.columns import column_order
from htr.decode.transcripts.pages import PageTranscript


def list_items(folders: Sequence[Path]) -> list[Line | Page]:
    """Return the pages in the order to read them: the most trusted first, and otherwise from all over the folders."""
    items = list(read_inputs(folders))
    random.Random(0).shuffle(items)
    return sorted(items, key=lambda item: 0 if _has_label(item) else 1 if transcript_file(item) else 2)


def _has_label(item: Line | Page) -> bool:
    return any(line.text and line.origin != "model" for line in _lines_of(item))


def _lines_of(item: Line | Page) -> Sequence[Line]:
    return item.lines if isinstance(item, Page) else [item]


def read_sheets(items: Sequence[Line | Page], recognizer: Recognizer) -> Generator[Sheet, None, None]:
    """Yield a sheet for each item."""
    options = ReadOptions("auto", keep_posteriors=True, keep_pixels=True)
    for item, record in zip(items, recognizer.read_items(items, options), strict=True):
        sheet = _sheet(item, record)
        if sheet.lines:
            try:
                sheet = _with_transcript(sheet, item, record, recognizer.session.info)
            except HtrError as error:
                sheet = replace(sheet, problems=(*sheet.problems, str(error)))
        if contradicts_ink(sheet.lines):
            problem = f"{sheet.name}: its text is not what the model plainly reads there, and is left out. Check it."
            lines = tuple(line.labelled(None) for line in sheet.lines)
            sheet = replace(sheet, lines=lines, problems=(*sheet.problems, problem))
        for message in sheet.problems:
            log.warning("%s", message)
        yield sheet


def _sheet(item: Line | Page, record: PageReading) -> Sheet:
    given = {line.id: line for line in _lines_of(item) if line.origin != "model"}
    lines = []
    for reading in record.readings:
        pixels = np.rint(record.pixels[reading.id] * 255).astype(np.uint8)
        line, own = Writing(reading.id, pixels, reading.text, reading.confidence), given.get(reading.id)
        lines.append(line.labelled(own.text, own.origin) if own else line)
    page = item.page if isinstance(item, Line) and not record.page else record.id
    return Sheet(record.id, page, tuple(lines), problems=tuple(record.problems))


def _with_transcript(sheet: Sheet, item: Line | Page, record: PageReading, info: ModelInfo) -> Sheet:
    file = transcript_file(item)
    if not file or origin_of_file(file) == "model" or not (text := PageTranscript.read(file, item.frame).text).strip():
        return sheet
    if not record.page and item.frame is None and len(text.strip().splitlines()) == 1:
        return replace(sheet, lines=(sheet.lines[0].labelled(normalize(text), "person"),))
    sheet = replace(sheet, transcript=text, by_column=column_order(record.page, [line.id for line in sheet.lines]))
    try:
        return sheet.placed([line.log_probs for line in record.posteriors], info)
    except HtrError as error:  # a later round may read the hand well enough
        return replace(sheet, problems=(*sheet.problems, f"{file} is refused for {sheet.name}: {error}"))
