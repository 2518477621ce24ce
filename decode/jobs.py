"""One run of htr-decode: what it computes for each item, wherever that happens, and the bytes that it writes."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from htr.core.errors import HtrError
from htr.core.pages import Page, box_polygon
from htr.core.posteriors import LinePosteriors, PosteriorFile
from htr.decode.devices import Device
from htr.decode.pipeline import Item, LineResult, Pipeline, Request, Result, item_id
from htr.decode.transcriber import FileOrDefault, SearchOptions

Format = Literal["tsv", "text", "jsonl", "alto", "page"]

_ID_ESCAPES = str.maketrans({"\t": "\\t", "\n": "\\n", "\r": "\\r"})


@dataclass(frozen=True)
class Output:
    """All that is kept of one item."""

    id: str
    data: bytes
    lines: int  # how many were read
    problems: tuple[str, ...] = ()
    found_lines: int | None = None  # if a bare image was taken for a page
    posteriors: tuple[LinePosteriors, ...] = ()


@dataclass(frozen=True)
class Job:
    """It pickles, so that a cluster's workers can run it."""

    model: FileOrDefault  # or the posterior file that stands in for it
    options: SearchOptions
    request: Request
    format: Format
    device: Device = "auto"
    reads_posteriors: bool = False
    keeps_posteriors: bool = False

    def load(self, threads: int = 1) -> Pipeline:
        if self.reads_posteriors:
            return Pipeline.for_posteriors(PosteriorFile(Path(self.model)), self.options)
        return Pipeline.for_model(self.model, self.options, self.device, threads)

    def run(self, pipeline: Pipeline, items: Iterable[Item], threads: int) -> Iterator[Output]:
        """Yield each item's output, in order."""

        def task(some: list[Item], own_threads: int) -> Iterator[Output]:
            return map(self._output, some, pipeline.process(some, self.request, own_threads))

        return pipeline.map(task, items, threads, group=True)

    def _output(self, item: Item, result: Result) -> Output:
        try:
            data = self._render(result)
        except HtrError as error:
            return Output(item_id(item), b"", 0, (str(error),))
        return Output(
            item_id(item),
            data,
            len(result.lines),
            tuple(map(str, result.errors)),
            len(result.outcomes) if result.page and result.page is not item else None,
            tuple(line.posteriors for line in result.lines) if self.keeps_posteriors else (),
        )

    def _render(self, result: Result) -> bytes:
        if self.format == "alto" or self.format == "page":
            return _as_xml(result, self.format)
        if self.format == "jsonl":
            rows = [json.dumps(line.in_input().to_dict(), ensure_ascii=False) for line in result.lines]
        elif self.format == "text":  # rows have no ids, so an empty one keeps the rest in their places
            rows = [line.reading.text if isinstance(line, LineResult) else "" for line in result.outcomes]
        else:
            rows = [f"{line.reading.id.translate(_ID_ESCAPES)}\t{line.reading.text}" for line in result.lines]
        # A file name need not be UTF-8. Its stray bytes come out as escapes, which JSON readers undo.
        return "".join(f"{row}\n" for row in rows).encode(errors="backslashreplace")


def _as_xml(result: Result, xml_format: Literal["alto", "page"]) -> bytes:
    if result.errors and not result.lines:
        return b""
    if result.page:
        return result.page.serialize(xml_format, {line.reading.id: line.reading for line in result.lines})
    (only,) = result.lines
    image = only.line.load() if only.line else None
    if not isinstance(image, Image.Image):
        raise HtrError(f"{only.reading.id}: it has no image file for the XML to describe. Use --format jsonl.")
    page = Page.from_image(image, only.reading.id, polygons=[box_polygon(0, 0, *image.size)])
    return page.serialize(xml_format, {page.lines[0].id: only.reading})
