"""Reads what whole pages hold: from ALTO or PAGE, or from a transcript beside each image."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from htr.core.console import log
from htr.core.datasets import read_inputs
from htr.core.datasets.image_files import find_transcript, page_transcript
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.origin import origin_of_file
from htr.core.pages import Page
from htr.core.text import normalize
from htr.decode.scoring.pages import PageText, TextLine


def true_pages(paths: Iterable[Path]) -> Iterator[PageText]:
    """Yield each page that has a person's text, once. Raise `HtrError` if there is none."""
    pages: dict[object, PageText] = {}
    untranscribed, machine_made = [], []
    for item in read_inputs(paths):
        page, is_ours = _from_xml(item) if isinstance(item, Page) else _from_transcript(item)
        if page is None:
            untranscribed.append(item.name if isinstance(item, Page) else item.id)
        elif is_ours:
            machine_made.append(page.id)
        else:
            key = (page.image.resolve(), page.frame) if page.image else page.id
            if key not in pages or (isinstance(item, Page) and item.format == "page"):  # an export may have both
                pages[key] = page
    if all(page.problem for page in pages.values()):
        raise HtrError(_why_none(list(pages.values()), machine_made, untranscribed))
    for names, cause in ((untranscribed, "have no text"), (machine_made, "hold a model's own untouched output")):
        if names:
            log.warning("Left out %d pages that %s, such as %s.", len(names), cause, names[0])
    yield from pages.values()


def _why_none(broken: list[PageText], machine_made: list[str], untranscribed: list[str]) -> str | None:
    if machine_made:
        return f"the text of {machine_made[0]} is a model's own untouched output, so it is no truth. Correct it first."
    if broken:
        return broken[0].problem
    return (
        f"{untranscribed[0] if untranscribed else 'the data'}: no page has a text. "
        "Give ALTO or PAGE, or put each page's transcript in NAME.txt beside its image."
    )


def _from_xml(page: Page) -> tuple[PageText | None, bool]:
    if not any(line.text for line in page.lines):
        return None, False
    lines = tuple(TextLine(line.text or "", line.outline, line.origin == "model") for line in page.lines)
    is_ours = all(line.is_untouched for line in lines if line.text)
    return PageText(page.name, lines, page.image_path, page.frame, page.size), is_ours


def _from_transcript(image: Line) -> tuple[PageText | None, bool]:
    if image.problem:
        return PageText(image.id, (), problem=image.problem), False
    if image.file and image.text is not None:  # a row of a list
        return PageText(image.id, (TextLine(image.text),), image.image_file, image.frame), image.origin == "model"
    transcript = image.file and find_transcript(image.file)
    if not transcript:
        return None, False
    try:
        text = page_transcript(transcript, image.frame)
    except HtrError as error:
        if image.frame:  # the pages before it were given the text of the rest
            raise
        return PageText(image.id, (), problem=str(error)), False
    lines = tuple(TextLine(line) for row in text.split("\n") if (line := normalize(row)))
    return PageText(image.id, lines, image.file, image.frame), origin_of_file(transcript) == "model"
