"""Reads requests on a fixed number of threads, line by line, so that a page does not hold up everyone else."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from PIL import Image, ImageOps
from starlette.requests import ClientDisconnect

from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError
from htr.core.polarity import dark_on_light
from htr.decode.page_reading import PageReading
from htr.decode.parallel import in_order
from htr.decode.previews import data_url
from htr.decode.recognizer import ReadOptions, Recognizer
from htr.serve.limits import Limits
from htr.serve.uploads import Form, open_uploads

T = TypeVar("T")
R = TypeVar("R")
Json = dict[str, Any]

_OPEN_REQUESTS_PER_THREAD = 3  # only these hold decoded images; the rest wait as files
_IMAGE_BYTES_PER_BYTE_SENT = 8  # of the limit on a request


class Workers:
    def __init__(self, recognizer: Recognizer, limits: Limits) -> None:
        self._recognizer, self._limits = recognizer, limits
        self._computing = ThreadPoolExecutor(recognizer.threads, thread_name_prefix="htr")
        self._requests = ThreadPoolExecutor(recognizer.threads * _OPEN_REQUESTS_PER_THREAD)

    async def answer(self, form: Form, disconnect: Callable[[], Awaitable[object]]) -> Json:
        """Read a form. The work stops within a few lines once `disconnect` returns."""
        gone = threading.Event()
        watch = asyncio.ensure_future(disconnect())
        watch.add_done_callback(lambda _: gone.set())
        try:
            return await asyncio.wrap_future(self._requests.submit(self._answer, form, gone))
        finally:
            watch.cancel()

    def close(self) -> None:
        self._requests.shutdown()
        self._computing.shutdown()

    def _answer(self, form: Form, gone: threading.Event) -> Json:
        def each(function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
            """Queue only a few tasks at a time, so that those of other requests come in between."""

            def submit(task: T) -> Future[R]:
                if gone.is_set():
                    raise ClientDisconnect
                return self._computing.submit(function, task)

            return in_order(submit, tasks, lambda: self._recognizer.threads + 1)

        fields, most = form.fields, _IMAGE_BYTES_PER_BYTE_SENT * self._limits.bytes
        options = ReadOptions(fields.layout, fields.nbest, tuple(fields.hot_words), invert=fields.invert)
        describe = partial(_describe, with_images=fields.images, invert=fields.invert)
        (uploads,) = each(partial(open_uploads, limits=self._limits), [form])
        records = self._recognizer.read_items(chain.from_iterable(uploads), options, each=each)
        answer: Json = {"lines": [], "pages": []}
        image_bytes = 0
        for items in uploads:
            problems, was_read = list[str](), False
            for record in islice(records, len(items)):
                problems, was_read = problems or record.problems, was_read or not record.is_unread
                ((lines, pages),) = (each if record.page or fields.images else map)(describe, [record])
                answer["lines"] += lines
                answer["pages"] += pages
                if (image_bytes := image_bytes + sum(len(one.get("image", "")) for one in lines + pages)) > most:
                    raise ImageTooLargeError(f"The images to return are over {most:,} bytes. Send fewer pages.")
            if not was_read:
                raise HtrError(problems[0])
        return answer


def _describe(record: PageReading, with_images: bool, invert: bool) -> tuple[list[Json], list[Json]]:
    lines = [line.to_dict() for line in record.lines]
    width, height = record.page.size if record.page else (0, 0)
    page: Json = {"id": record.id, "width": width, "height": height}
    page |= {"problems": record.problems, "notices": list(record.notices)}
    if with_images and not record.is_unread:
        image = record.image()  # held, so that each line is cut from it
        positive, is_light = dark_on_light(image, invert)
        sources = {line.id: line for line in record.page.lines} if record.page else {}
        for line in lines:
            cut = sources[line["id"]].load() if record.page else image
            assert isinstance(cut, Image.Image)
            line["image"] = data_url(ImageOps.invert(cut) if is_light else cut, "PNG")
        if record.page:
            page["image"] = data_url(positive, "JPEG")
    return lines, [page] if record.page or record.problems else []
