"""The one reader: it opens an input, finds its lines, runs the network, searches, and gives a record for each page."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, TypedDict, Unpack, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from htr.core.bundled import DEFAULT, resolve
from htr.core.console import log
from htr.core.cpus import available_cpus
from htr.core.datasets import read_inputs
from htr.core.documents import document_pages
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.images import ImageSource, load_image
from htr.core.lines import Line
from htr.core.posteriors import PosteriorFile
from htr.decode.aligning import aligned, open_to_align
from htr.decode.devices import Device
from htr.decode.finder import LineFinder, has_page_shape
from htr.decode.opening import Item, LineGroup, LineOrPage, Opened, item_id, open_item
from htr.decode.page_reading import PageReading
from htr.decode.parallel import Each, chunks, grouped, thread_map
from htr.decode.readings import Reading, named, reading_of
from htr.decode.search.options import FilePath as FilePath
from htr.decode.search.options import phrase_list
from htr.decode.session import LineOutput, ModelSession
from htr.decode.transcriber import SearchOptions, Transcriber

GPU_LINES_PER_TASK = 64


@dataclass(frozen=True)
class ReadOptions:
    """What to do with each input."""

    layout: LineOrPage = "line"
    nbest: int | None = None
    hot_words: Iterable[str] = ()
    pattern: str | None = None  # in place of the recognizer's
    align: bool = False  # find each line's own text, or its part of a transcript, instead of reading it
    invert: bool | None = None  # the ink is light, whatever the image suggests; by default, as the recognizer was told
    text_only: bool = False  # words and confidences will not be looked at
    keep_posteriors: bool = False
    keep_pixels: bool = False  # of the lines that are read, as the network saw them

    def __post_init__(self) -> None:
        if self.layout not in get_args(LineOrPage):
            raise HtrError(f"there is no layout {self.layout!r}. Choose auto, line or page.")
        object.__setattr__(self, "nbest", None if self.nbest is None else _positive("nbest", self.nbest))
        object.__setattr__(self, "hot_words", phrase_list(self.hot_words))


class Asked(TypedDict, total=False):
    """The `ReadOptions` that each call of a recognizer takes as keywords."""

    nbest: int | None
    hot_words: Iterable[str]
    pattern: str | None


class Recognizer:
    """Reads handwriting with one model. Threads may share it. Bad input raises `HtrError`.

    An image is a path, a file's bytes, a PIL image or a numpy array.
    """

    def __init__(
        self,
        model: FilePath | None = None,
        lm: FilePath | Sequence[FilePath] | None = None,
        *,
        finder: FilePath | LineFinder | None = None,
        invert: bool = False,
        device: Device = "auto",
        threads: int | None = None,
        posteriors: PosteriorFile | None = None,
        **search: Any,
    ) -> None:
        """Load `model`, by default the bundled one. The arguments are `htr-decode`'s; `search` fills `SearchOptions`.

        With `posteriors` it loads no network, and searches as the model that wrote that file would.
        """
        self.threads = available_cpus() if threads is None else _positive("threads", threads)
        self.invert = invert
        options = SearchOptions(lm=lm, **search)
        path = resolve(model or DEFAULT)
        self._session = None if posteriors else ModelSession(path, device)
        info = posteriors.info if posteriors else self.session.info
        self.transcriber = Transcriber((posteriors or self.session.info).alphabet, info, options, path)
        finder = LineFinder(finder) if isinstance(finder, str | os.PathLike | None) else finder
        self.finder = finder.judged_by(self._session) if self._session else finder
        self.device = self._session.device if self._session else None
        self._lines_per_task = GPU_LINES_PER_TASK if self.device == "cuda" else 1

    @property
    def session(self) -> ModelSession:
        if self._session is None:
            raise HtrError("posterior files load no model, so images need a command of their own")
        return self._session

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The label of each class of `posteriors`, without the blank, which is the last class."""
        return self.session.info.alphabet.labels

    def fingerprint(self) -> str:
        """Return a text that changes with whatever changes the readings."""
        models = self._session and (checksum(self._session.content), checksum(self.finder.content))
        return f"{models} {self.invert} {self.transcriber.summary()['hash']}"

    def read_document(
        self, source: ImageSource, *, layout: LineOrPage = "auto", align: bool = False, **asked: Unpack[Asked]
    ) -> Iterator[PageReading]:
        """Yield a record for each page of an image, a TIFF or a PDF, or of the ALTO, PAGE, list or folder at a path.

        A source that cannot be read at all raises. A page or line that fails among others is in a record's `problems`.
        """
        name = str(Path(_name(source)))
        items = read_inputs([Path(name)]) if isinstance(source, str | os.PathLike) else document_pages(source, name)
        for page in self.read_items(items, ReadOptions(layout, align=align, **asked)):
            if page.id == name:
                page.raise_if_unread()
            for message in (*page.problems, *page.notices):
                log.warning("%s", message)
            yield page

    def read_page(self, page: ImageSource, **asked: Unpack[Asked]) -> list[Reading]:
        """Read the lines of an ALTO or PAGE file, or those found on a page's image, in reading order."""
        return [line for record in self.read_document(page, layout="page", **asked) for line in record.lines]

    def read(self, image: ImageSource, **asked: Unpack[Asked]) -> Reading:
        """Read the image of one line."""
        return self._read_line(_line(image), ReadOptions("line", **asked))

    def read_lines(self, images: Iterable[ImageSource], **asked: Unpack[Asked]) -> Iterator[Reading]:
        """Read many lines side by side, which is faster than `read` on each. Yields them in order."""
        if isinstance(images, str | bytes | os.PathLike):
            raise HtrError("read_lines takes a list of images. For one image, call read.")
        lines = (_line(image, number) for number, image in enumerate(images))
        return (page.raise_if_unread().lines[0] for page in self.read_items(lines, ReadOptions("line", **asked)))

    def align(self, image: ImageSource, text: str) -> Reading:
        """Find where the words and characters of a known text lie in a line's image."""
        return self._read_line(replace(_line(image), text=text), ReadOptions(align=True))

    def posteriors(self, image: ImageSource) -> NDArray[np.float32]:
        """Return the network's (frames, classes) natural-log probabilities for a line."""
        (output,) = self.session.run_lines([_line(image)], self.invert or None, self.threads)
        if isinstance(output, HtrError):
            raise output
        return output.posteriors.log_probs

    def read_items(
        self, items: Iterable[Item], options: ReadOptions, *, group: bool = False, each: Each | None = None
    ) -> Iterator[PageReading]:
        """Yield exactly one record for each item, in order. The commands and the server read through this.

        An item to a thread is fastest, so one gets several threads only if there are too few to go round. `group` is
        faster for lines, but takes them further ahead of their records. `each` computes on threads of the caller's.
        """
        if group and self._lines_per_task == 1:
            tasks = grouped(items, self.threads, lambda item: not isinstance(item, Line) or item.may_be_page)
        else:
            tasks = chunks(items, self._lines_per_task)
        first = list(islice(tasks, self.threads))
        workers = max(len(first), 1)
        threads = 1 if each else self.threads // workers
        read = partial(self._read, options=options, each=each or partial(thread_map, threads=threads), threads=threads)
        for records in thread_map(read, chain(first, tasks), workers):
            yield from records

    def _read(self, items: list[Item], options: ReadOptions, each: Each, threads: int) -> list[PageReading]:
        records: list[PageReading] = []
        waiting: list[Opened] = []
        for number, item in enumerate(items, start=1):
            waiting += each(partial(self._open, options=options, threads=threads), [item])
            if waiting[-1].page or number == len(items):  # lines go through the network together; pages are large
                outputs = iter(self._run_network(waiting, each))
                records += [self._search(one, list(islice(outputs, len(one.lines))), options, each) for one in waiting]
                waiting = []
        return records

    def _open(self, item: Item, options: ReadOptions, threads: int) -> Opened:
        open_one = open_to_align if options.align else open_item
        invert = self.invert if options.invert is None else options.invert
        try:
            return open_one(item, options.layout, self.finder, invert, threads)
        except (HtrError, MemoryError) as error:
            return Opened(item, (Line.broken(item_id(item), named(item_id(item), error)),))

    def _read_line(self, line: Line, options: ReadOptions) -> Reading:
        outputs = self.session.run_lines([line], options.invert or self.invert or None, self.threads)
        return self._search(Opened(line, (line,)), outputs, options, map).raise_if_unread().lines[0]

    def _run_network(self, opened: list[Opened], each: Each) -> list[LineOutput | HtrError]:
        batches = [
            (lines, light_ink)
            for light_ink, alike in groupby(opened, lambda one: one.light_ink)
            for lines in chunks((line for one in alike for line in one.lines), self._lines_per_task)
        ]
        return list(chain.from_iterable(each(lambda batch: self.session.run_lines(*batch), batches)))

    def _search(
        self, opened: Opened, outputs: list[LineOutput | HtrError], options: ReadOptions, each: Each
    ) -> PageReading:
        if isinstance(opened.item, LineGroup):
            outputs = [*outputs, *map(LineOutput, opened.item.posteriors)]
        good = [output for output in outputs if isinstance(output, LineOutput)]
        kept = tuple(output.posteriors for output in good if options.keep_posteriors)
        pixels = {one.posteriors.id: one.pixels for one in good if options.keep_pixels and one.pixels is not None}
        record = PageReading(opened.item, (), opened.notices, opened.page, opened.found, posteriors=kept, pixels=pixels)
        if options.align:
            return aligned(record, opened, outputs, self.transcriber, self.session.info, each)
        found = self.transcriber.read(
            [output.posteriors.log_probs for output in good],
            nbest=options.nbest,
            hot_words=options.hot_words,
            pattern=options.pattern,
            images=[output.pixels for output in good if output.pixels is not None] or None,
            network=self._session.run if self._session else None,
            text_only=options.text_only,
            each=each,
        )
        readings = (
            named(output.posteriors.id, best) if isinstance(best, HtrError) else reading_of(output.posteriors, best)
            for output, best in zip(good, found, strict=True)
        )
        return replace(record, outcomes=tuple(one if isinstance(one, HtrError) else next(readings) for one in outputs))


def _line(source: ImageSource, number: int = 0) -> Line:
    name = _name(source, number)

    def load() -> Image.Image:
        image = load_image(source, name=name)
        if has_page_shape(image):
            log.warning("%s is read as one line, but has the shape of a page. For a page, call read_page.", name)
        return image

    return Line(name, load)


def _name(source: ImageSource, number: int = 0) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else f"image {number}"


def _positive(name: str, value: int) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise HtrError(f"{name} is {value!r}. Give a whole number of 1 or more.")
    return int(value)
