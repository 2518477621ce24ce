"""`--align`: finding where a known text lies, instead of reading."""

from dataclasses import replace

from htr.core.errors import HtrError
from htr.core.model_info import ModelInfo
from htr.core.text import normalize
from htr.decode.finder import LineFinder
from htr.decode.opening import Item, LineGroup, LineOrPage, Opened, item_id, open_item, transcript_file
from htr.decode.page_reading import PageReading
from htr.decode.parallel import Each
from htr.decode.readings import Reading, named, reading_of
from htr.decode.session import LineOutput
from htr.decode.transcriber import Transcriber


def open_to_align(item: Item, layout: LineOrPage, finder: LineFinder, invert: bool, threads: int) -> Opened:
    """Open an item with the text that belongs to it: a transcript beside its image, or its lines' own."""
    from htr.decode.transcripts.pages import PageTranscript

    if isinstance(item, LineGroup) or not (file := transcript_file(item)):
        opened = open_item(item, "line", finder, invert, threads)
        return replace(opened, lines=tuple(line for line in opened.lines if line.text)) if opened.page else opened
    transcript = PageTranscript.read(file, item.frame)
    if layout == "auto" and (item.frame is not None or len(transcript.text.strip().splitlines()) > 1):
        layout = "page"
    opened = open_item(item, layout, finder, invert, threads)
    if opened.page:
        return replace(opened, transcript=transcript)
    return replace(opened, lines=(replace(opened.lines[0], text=normalize(transcript.text)),))


def aligned(
    record: PageReading,
    opened: Opened,
    outputs: list[LineOutput | HtrError],
    transcriber: Transcriber,
    info: ModelInfo,
    each: Each,
) -> PageReading:
    """Fill in an empty `record` with each line's own text, or with its part of the page's transcript."""
    if not opened.transcript:
        unchecked = frozenset(line.id for line in opened.lines if line.origin == "model")
        outcomes = tuple(each(lambda output: _align(output, transcriber), outputs))
        is_all_ours = len(unchecked) == len(opened.lines)
        return replace(record, outcomes=outcomes, origin="model" if is_all_ours else "aligned", unchecked=unchecked)
    lines = [output.posteriors for output in outputs if isinstance(output, LineOutput)]
    try:
        readings, left = opened.transcript.readings(item_id(opened.item), opened.page, lines, transcriber, info)
    except HtrError as error:
        return PageReading(opened.item, (error.with_traceback(None),))
    failed = [output for output in outputs if isinstance(output, HtrError)]
    return replace(record, outcomes=(*readings, *failed), notices=(*record.notices, *left), origin="aligned")


def _align(output: LineOutput | HtrError, transcriber: Transcriber) -> Reading | HtrError:
    if isinstance(output, HtrError):
        return output
    try:
        if output.text is None:
            raise HtrError("it has no text to align. Put it in NAME.txt beside the image, a list, or ALTO or PAGE.")
        return reading_of(output.posteriors, transcriber.align(output.posteriors.log_probs, output.text))
    except HtrError as error:
        return named(output.posteriors.id, error)
