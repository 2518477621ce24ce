"""A page's image, its thumbnail and cut-outs of it, as a browser can show them."""

import math
from contextlib import suppress
from functools import partial

from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages import Page
from htr.core.pages.geometry import Box
from htr.decode.index.report import cut_out
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.folder import stamp_of
from htr.serve.workbench.reading import pixels
from htr.serve.workbench.scans import as_jpeg
from htr.serve.workers import Job

Picture = tuple[bytes, str]  # and its media type

_THUMBNAIL, _CUT_OUT, _PAGE = 240, 1200, 5000  # pixels of the longest side
_LARGEST_AS_IT_IS = 25_000_000  # pixels, and bytes


def page_image(job: Job, collection: Collection, entry: Entry) -> Picture:
    folder, scan, page = collection.folder, entry.scan, _page(collection, entry)
    if max(math.prod(page.size), *stamp_of(scan.image)[:1]) <= _LARGEST_AS_IT_IS and (kind := scan.media_type(folder)):
        return folder.inside(scan.image).read_bytes(), kind
    with pixels(job, folder, scan, page, is_page=False) as image:
        return job.compute(partial(as_jpeg, image, _PAGE)), "image/jpeg"


def thumbnail(job: Job, collection: Collection, entry: Entry) -> Picture:
    folder, scan = collection.folder, entry.scan
    stamp = checksum(ascii(stamp_of(scan.image)[:2]).encode())[:8]
    kept = folder.private("thumbnails", f"{scan.id}-{stamp}.jpg")
    with suppress(OSError):
        return kept.read_bytes(), "image/jpeg"
    with pixels(job, folder, scan, _page(collection, entry), is_page=False) as image:
        content = job.compute(partial(as_jpeg, image, _THUMBNAIL))
    with suppress(HtrError), folder.replacing(kept, scan.image) as temporary:
        temporary.write_bytes(content)
    return content, "image/jpeg"


def cut(job: Job, collection: Collection, entry: Entry, box: Box) -> Picture:
    page = _page(collection, entry)
    if not (0 <= box[0] <= min(box[2], page.size[0] - 1) and 0 <= box[1] <= min(box[3], page.size[1] - 1)):
        raise HtrError(f"{page.name}: the box does not lie on the page. Give left, top, right and bottom.")
    with pixels(job, collection.folder, entry.scan, page, is_page=False) as image:
        return job.compute(lambda: as_jpeg(cut_out(image, box), _CUT_OUT)), "image/jpeg"


def _page(collection: Collection, entry: Entry) -> Page:
    """A page whose XML file is of no use can still be looked at."""
    try:
        return collection.open(entry)[0]
    except HtrError:
        if entry.scan.problem:
            raise
        return entry.scan.page(collection.folder, None)
