"""Reads requests on a fixed number of threads, line by line, so that a page does not hold up everyone else."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.decode.parallel import chunks
from htr.decode.pipeline import Pipeline, Request
from htr.decode.previews import data_url
from htr.serve.uploads import Form, Upload, open_uploads

T = TypeVar("T")
Json = dict[str, Any]

_OPEN_REQUESTS_PER_THREAD = 3  # only these hold decoded images; the rest wait as files


class Workers:
    def __init__(self, pipeline: Pipeline, threads: int, max_pixels: int) -> None:
        self._pipeline, self._threads, self._max_pixels = pipeline, threads, max_pixels
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="htr")
        self._open_requests = asyncio.Semaphore(threads * _OPEN_REQUESTS_PER_THREAD)

    async def answer(self, form: Form) -> Json:
        async with self._open_requests:
            uploads, read = await self._run(partial(self._start, form))
            outcomes = iter(read or await self._read_all(_lines_of(uploads), form))
            lines, pages = [], []
            for upload in uploads:
                own = list(islice(outcomes, len(upload.lines)))
                problems = [str(outcome) for outcome in own if isinstance(outcome, HtrError)]
                if own and len(problems) == len(own):
                    raise HtrError(problems[0])
                lines += [outcome for outcome in own if isinstance(outcome, dict)]
                if upload.page:
                    pages.append(await self._run(partial(_describe_page, upload, problems, form.options.images)))
            return {"lines": lines, "pages": pages}

    def close(self) -> None:
        self._pool.shutdown()

    def _start(self, form: Form) -> tuple[list[Upload], list[Json | HtrError]]:
        """Open the uploads. If they make just one task, read them too, which saves a change of threads."""
        uploads = open_uploads(form, self._max_pixels)
        lines = _lines_of(uploads)
        return uploads, self._read(lines, form) if len(lines) <= self._pipeline.lines_per_task else []

    async def _read_all(self, lines: list[Line], form: Form) -> list[Json | HtrError]:
        tasks = list(chunks(lines, self._pipeline.lines_per_task))
        pending = iter(enumerate(tasks))
        results: list[list[Json | HtrError]] = [[] for _ in tasks]

        async def work() -> None:
            for number, some in pending:
                results[number] = await self._run(partial(self._read, some, form))

        await asyncio.gather(*(work() for _ in range(min(self._threads, len(tasks)))))
        return [outcome for outcomes in results for outcome in outcomes]

    def _read(self, lines: list[Line], form: Form) -> list[Json | HtrError]:
        request = Request(nbest=form.options.nbest, hot_words=tuple(form.options.hot_words))
        outcomes: list[Json | HtrError] = []
        for line, result in zip(lines, self._pipeline.process(lines, request), strict=True):
            outcomes += result.errors
            for read in result.lines:
                image = {"image": data_url(line.load(), "PNG")} if form.options.images else {}
                outcomes.append(read.in_input().to_dict() | image)
        return outcomes

    async def _run(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, function)


def _lines_of(uploads: list[Upload]) -> list[Line]:
    return [line for upload in uploads for line in upload.lines]


def _describe_page(upload: Upload, problems: list[str], with_image: bool) -> Json:
    assert upload.page is not None
    fields = {"id": upload.page.name, "width": upload.image.width, "height": upload.image.height, "problems": problems}
    return fields | ({"image": data_url(upload.image, "JPEG")} if with_image else {})
