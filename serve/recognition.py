"""Answers /v1/recognize. Uploads stay files until it is their turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from PIL import Image, ImageOps

from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError
from htr.core.polarity import dark_on_light
from htr.decode.page_reading import PageReading
from htr.decode.previews import data_url
from htr.decode.recognizer import ReadOptions
from htr.serve.mismatch import mismatch
from htr.serve.schemas import Fields
from htr.serve.uploads import Form, Sheet, measure_uploads, open_sheets
from htr.serve.workers import Job

Json = dict[str, Any]

_IMAGE_BYTES_PER_BYTE_SENT = 8  # of the limit on a request
_PIXELS_A_THREAD = 4_000_000  # of a request's images that are read in one turn


def answer(form: Form, job: Job) -> Json:
    limits = job.workers.limits
    if form.fields.pattern:
        job.compute(partial(job.recognizer.transcriber.check, pattern=form.fields.pattern))
    sheets = job.compute(partial(measure_uploads, form, limits))
    lines, pages, image_bytes, most = list[Json](), list[Json](), 0, _IMAGE_BYTES_PER_BYTE_SENT * limits.bytes
    problems: list[str] = []
    was_read = False
    for batch in _batches(sheets, job.workers.threads * _PIXELS_A_THREAD):
        with job.turn(sum(sheet.cost for sheet in batch), is_page=any(sheet.may_be_page for sheet in batch)):
            results = _read(form, batch, job)
        for sheet, (new_lines, page, is_unread) in zip(batch, results, strict=True):
            problems, was_read = problems or page.get("problems", []), was_read or not is_unread
            if sheet.is_last:
                if not was_read:
                    raise HtrError(problems[0])
                problems, was_read = [], False
            lines += new_lines
            pages += [page] if page else []
            if (image_bytes := image_bytes + sum(len(one.get("image", "")) for one in [*new_lines, page])) > most:
                raise ImageTooLargeError(f"The images to return are over {most:,} bytes. Send fewer pages.")
    return {"lines": lines, "pages": pages}


def _batches(sheets: Sequence[Sheet], most: int) -> Iterator[list[Sheet]]:
    batch, held = list[Sheet](), 0
    for sheet in sheets:
        if batch and held + sheet.cost > most:
            yield batch
            batch, held = [], 0
        batch.append(sheet)
        held += sheet.cost
    yield batch


def _read(form: Form, batch: list[Sheet], job: Job) -> list[tuple[list[Json], Json, bool]]:
    fields, opening = form.fields, partial(open_sheets, form, batch, job.workers.limits)
    options = ReadOptions(
        fields.layout, fields.nbest, tuple(fields.hot_words), invert=fields.invert, pattern=fields.pattern
    )
    records = job.read(job.compute(opening) if form.xml else opening(), options)
    each = job.each if fields.images or any(record.page for record in records) else map
    return list(each(partial(_describe, fields=fields), records))


def _describe(record: PageReading, fields: Fields) -> tuple[list[Json], Json, bool]:
    lines = [line.to_dict() for line in record.lines]
    sources = {line.id: line for line in record.page.lines} if record.page else {}
    width, height = record.page.size if record.page else (0, 0)
    page: Json = {"id": record.id, "width": width, "height": height}
    page |= {"problems": record.problems, "notices": [*record.notices, *mismatch(record)]}
    for line in lines if fields.keep_text else ():
        line["origin"] = "model"
        if (source := sources.get(line["id"])) and source.text and source.origin != "model":
            line |= {"text": source.text, "origin": source.origin, "confidence": 1.0, "words": []}
    if fields.images and not record.is_unread:
        image = record.image()  # held, so that each line is cut from it
        positive, is_light = dark_on_light(image, fields.invert)
        for line in lines:
            cut = sources[line["id"]].load() if record.page else image
            assert isinstance(cut, Image.Image)
            line["image"] = data_url(ImageOps.invert(cut) if is_light else cut, "PNG")
        if record.page:
            page["image"] = data_url(positive, "JPEG")
    return lines, page if record.page or record.problems else {}, record.is_unread
