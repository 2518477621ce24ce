"""Hits for people to look at: one HTML file with each of them cut out of its page."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby

from PIL import Image, ImageDraw

from htr.core.console import log
from htr.core.errors import HtrError
from htr.decode.html import counted, html_head
from htr.decode.index.hits import Box, Hit
from htr.decode.previews import data_url, load_again

_AROUND = 4, 0.3  # beside and above a hit, in its heights
_CUT_OUT = 1200, 120
_STYLE = """
figcaption b { color: #22252b; font-size: 1rem; margin-right: .5rem }
img { max-width: 100%; max-height: 80px; margin: .3rem .5rem 0 0 }
"""


def as_html(name: str, found: Mapping[str, Sequence[Hit]]) -> str:
    """`found` has the hits of each query in the index `name`."""
    pictures = _pictures([hit for hits in found.values() for hit in hits])
    page = [
        html_head(name, _STYLE),
        "<p>Each hit has the chance that it is right, and its line as transcribed.</p>",
    ]
    for query, hits in found.items():
        page.append(f"<h2><bdi>{escape(query)}</bdi>: {counted(len(hits), 'hit')}</h2>")
        page += (
            f"<figure><figcaption><b>{hit.score:.0%}</b> {escape(hit.id)}</figcaption>{pictures[hit]}"
            f'<p dir="auto">{escape(hit.text)}</p></figure>'
            for hit in hits
        )
    return "\n".join([*page, "</html>"])


def _pictures(hits: list[Hit]) -> dict[Hit, str]:
    """Each page is loaded once, and only one at a time."""

    def place(hit: Hit) -> tuple[str, int, str]:
        return str(hit.image), hit.frame or 0, hit.page

    pictures: dict[Hit, str] = {}
    for _, members in groupby(sorted(hits, key=place), place):
        on_page = list(members)
        try:
            image = _load(on_page[0])
        except HtrError as error:
            log.warning("%s gets no cut-outs: %s", on_page[0].page, error)
            pictures |= dict.fromkeys(on_page, "Its image is gone or has changed.")
            continue
        for hit in on_page:
            cut = (cut_out(image, box) for box in (hit.box, *(box for _, box in hit.continued)))
            pictures[hit] = "".join(f'<img alt="" src="{data_url(one, "JPEG", _CUT_OUT)}">' for one in cut)
    return pictures


def _load(hit: Hit) -> Image.Image:
    if not (hit.image and hit.image.is_file()):
        raise HtrError("its image is not where it was. Move the index with the images, or add the page again.")
    return load_again(hit.image, hit.frame, hit.size)


def cut_out(page: Image.Image, box: Box) -> Image.Image:
    left, top, right, bottom = box
    beside, above = (round(share * (bottom - top)) + 1 for share in _AROUND)
    x, y = max(min(left, page.width) - beside, 0), max(min(top, page.height) - above, 0)
    cut = page.crop((x, y, min(right + beside, page.width), min(bottom + above, page.height))).convert("RGB")
    ImageDraw.Draw(cut).rectangle((left - x, top - y, right - x, bottom - y), outline="#d9480f", width=1 + above // 8)
    return cut
