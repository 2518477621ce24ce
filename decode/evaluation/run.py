"""Pairs the truth with readings, ours or saved ones."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from htr.core.alphabet import describe_characters
from htr.core.console import log
from htr.core.datasets import iam, read_lines
from htr.core.documents import document_pages
from htr.core.errors import HtrError
from htr.core.files import output_mode
from htr.core.lines import Line
from htr.core.metrics import ErrorCounts
from htr.core.origin import persons_lines
from htr.core.pages import PageLine, box_polygon
from htr.core.pages.geometry import Outline
from htr.core.posteriors import PosteriorFile
from htr.decode.evaluation.figures import Scored, figures
from htr.decode.evaluation.result import Evaluation
from htr.decode.opening import LineGroup, saved_pages
from htr.decode.page_reading import PageReading
from htr.decode.progress import with_progress
from htr.decode.readings import Reading
from htr.decode.recognizer import FilePath, ReadOptions, Recognizer
from htr.decode.scoring import (
    PageText,
    SavedReadings,
    TextLine,
    checked_texts,
    paired_difference,
    score_page,
    summarize_pages,
    true_pages,
)

MAX_TUNING_LINES = 2000  # their posteriors stay in memory, and more would hardly move the weights

Summary = dict[str, Any]
Reader = Recognizer | SavedReadings


def evaluate(
    data: FilePath | Iterable[FilePath],
    recognizer: Recognizer | None = None,
    *,
    pages: bool = False,
    readings: FilePath | None = None,
    against: FilePath | None = None,
    tune: FilePath | None = None,
    for_posteriors: Callable[..., Recognizer] = Recognizer,
) -> Evaluation:
    """Score `recognizer`, by default the bundled model, on `data`. The keywords are `htr-eval`'s options.

    `tune` is the file for the tuned settings. `for_posteriors(posteriors=file)` makes what searches saved posteriors.
    """
    if tune and (pages or readings):
        raise HtrError("tuning needs a model and true lines. Drop --pages and --readings.")
    paths = [Path(data)] if isinstance(data, str | os.PathLike) else list(map(Path, data))
    search_saved = partial(_search_saved, for_posteriors)
    ours = SavedReadings(Path(readings), search_saved) if readings else recognizer or Recognizer()
    theirs = SavedReadings(Path(against), search_saved) if against else None
    if isinstance(ours, Recognizer):
        ours.transcriber.check()
    if pages:
        scored, summary = _score_pages(list(true_pages(paths)), ours, theirs)
    else:
        lines = list(read_lines(paths, transcribed=True))
        true = list(persons_lines(lines))
        before = _tune(ours, true, Path(tune)) if tune and isinstance(ours, Recognizer) else {}
        corrected = {line.page for line in true if line.page}
        lines = [line for line in lines if line.origin != "model" or line.page in corrected]
        scored, summary = _score_lines(lines, ours, theirs)
        summary |= before
    summary |= _describe(ours)
    if theirs:
        summary |= paired_difference([one.errors for one in scored], [one.other_errors for one in scored])
        other = sum((one.other_errors for one in scored[1:]), scored[0].other_errors)
        summary["against"] = {"cer": other.cer, "wer": other.wer} | _describe(theirs)
    if summary["failed"]:
        log.error("%d could not be read, and are left out of the scores.", summary["failed"])
    if unknown := summary["unknown_characters"]:
        log.warning("The model cannot write %s. Each counts as an error.", describe_characters(unknown))
    return Evaluation(summary, scored, paths)


def _score_lines(lines: list[Line], ours: Reader, theirs: SavedReadings | None) -> tuple[list[Scored], Summary]:
    others = theirs.of_lines(lines) if theirs else [None] * len(lines)
    texts: Iterable[str | HtrError]
    if isinstance(ours, Recognizer):
        outcomes = (outcome for record in _read_lines(ours, lines) for outcome in record.outcomes)
        texts = (outcome.text if isinstance(outcome, Reading) else outcome for outcome in outcomes)
    else:  # a missing image does not matter here, but a missing transcription does
        saved = zip(lines, ours.of_lines(lines), strict=True)
        texts = (HtrError(line.problem) if line.problem and not line.text else text for line, text in saved)
    scored: list[Scored] = []
    untouched: list[Scored] = []
    for line, text, other in zip(with_progress(lines, lambda: len(lines)), texts, others, strict=True):
        if isinstance(text, HtrError):
            log.error("%s", text)
            continue
        if line.convention == iam.CONVENTION:  # a model may write prose, where IAM sets punctuation apart
            text, other = iam.tokenize(text) if _writes_prose(ours) else text, other and iam.tokenize(other)
        one = Scored(line.id, line.load, line.text or "", text, other, line.source)
        (untouched if line.origin == "model" else scored).append(one)
    conventions = sorted({line.convention for line in lines if line.convention})
    summary = _figures(scored, ours, [one.reference for one in scored])
    summary |= _with_untouched(len(untouched), (one.errors for one in scored + untouched))
    return scored, summary | {"failed": len(lines) - len(scored) - len(untouched), "conventions": conventions}


def _with_untouched(lines: int, errors: Iterable[ErrorCounts]) -> Summary:
    """Nothing tells whether the untouched lines of a corrected page were checked, so the score is given both ways."""
    total = sum(errors, ErrorCounts())
    return {"with_untouched": {"lines": lines, "cer": total.cer, "wer": total.wer}} if lines else {}


def _writes_prose(reader: Reader) -> bool:
    return isinstance(reader, SavedReadings) or reader.session.info.alphabet.separator == " "


def _read_lines(recognizer: Recognizer, lines: list[Line], keep_posteriors: bool = False) -> Iterator[PageReading]:
    options = ReadOptions(text_only=True, keep_posteriors=keep_posteriors)
    return recognizer.read_items(_by_page(lines), options, group=True)


def _by_page(lines: Iterable[Line]) -> Iterator[Line | LineGroup]:
    """Keep the lines of an ALTO or PAGE file together, so that they are read as `htr-decode` reads them."""
    for page, members in groupby(lines, lambda line: line.page if isinstance(line, PageLine) else None):
        group = tuple(members)
        yield from [LineGroup(page, group)] if page else group


def _tune(recognizer: Recognizer, lines: list[Line], path: Path) -> Summary:
    """Fit the search and save its settings. Return the scores from before."""
    _, before = _score_lines(lines, recognizer, None)
    if len(lines) > MAX_TUNING_LINES:
        log.info("Tuning on %d of the %d lines, evenly spread.", MAX_TUNING_LINES, len(lines))
        lines = [lines[number * len(lines) // MAX_TUNING_LINES] for number in range(MAX_TUNING_LINES)]
    truths, pages = iter(lines), []
    for record in _read_lines(recognizer, lines, keep_posteriors=True):
        texts = {line.id: line.text or "" for line in islice(truths, len(record.outcomes))}
        pages.append([(line.log_probs, texts[line.id]) for line in record.posteriors])
    recognizer.transcriber.tune(list(filter(None, pages)), path, recognizer.threads)
    path.chmod(output_mode(path, {line.file for line in lines if line.file}))
    log.info("Wrote %s. The scores below are on the tuning lines, so expect worse on others.", path)
    return {"before_tuning": {"cer": before["cer"], "wer": before["wer"]}}


def _score_pages(truths: list[PageText], ours: Reader, theirs: SavedReadings | None) -> tuple[list[Scored], Summary]:
    others = theirs.of_pages(truths) if theirs else [None] * len(truths)
    images = list(map(_image_of, truths))
    found = _read_pages(ours, truths, images) if isinstance(ours, Recognizer) else ours.of_pages(truths)
    scored, scores = [], []
    for truth, image, lines, other in zip(
        with_progress(truths, lambda: len(truths)), images, found, others, strict=True
    ):
        if truth.problem or isinstance(lines, HtrError):
            log.error("%s", truth.problem or lines)
            continue
        scores.append(score_page(truth, lines))
        others_text = None if other is None else checked_texts(truth, other)[1]
        scored.append(Scored(truth.id, image.load, *checked_texts(truth, lines), others_text))
    true_lines = [line for score in scores for line in score.truth.lines]
    summary = _figures(scored, ours, [line.text for line in true_lines if not line.is_untouched])
    untouched = sum(line.is_untouched for line in true_lines)
    summary |= _with_untouched(untouched, (score.errors_with_untouched for score in scores))
    return scored, summary | summarize_pages(scores) | {"failed": len(truths) - len(scored), "conventions": []}


def _image_of(truth: PageText) -> Line:
    if truth.problem or not truth.image:
        return Line.broken(truth.id, truth.problem or f"{truth.id}: it has no image file to read.")
    pages = islice(document_pages(truth.image, str(truth.image)), truth.frame or 0, None)
    return next(pages, None) or Line.broken(truth.id, f"{truth.id}: {truth.image} lacks its page.")


def _read_pages(
    recognizer: Recognizer, truths: list[PageText], images: list[Line]
) -> Iterator[list[TextLine] | HtrError]:
    records = recognizer.read_items(images, ReadOptions("auto", text_only=True))
    for truth, record in zip(truths, records, strict=True):
        if record.is_unread:
            yield HtrError(record.problems[0])
            continue
        for message in (*record.problems, *record.notices):
            log.warning("%s", message)
        outlines = {line.id: line.outline for line in record.page.lines} if record.page else {}
        whole = truth.size and Outline(box_polygon(0, 0, *truth.size))  # of a page that was taken for one line
        yield [TextLine(line.text, outlines.get(line.id, whole)) for line in record.readings]


def _figures(scored: list[Scored], reader: Reader, true_lines: list[str]) -> Summary:
    if not scored:
        raise HtrError("nothing could be read, so there is nothing to score")
    if isinstance(reader, SavedReadings):
        return figures(scored, None)
    learnt = sum(reader.transcriber.learnt(true_lines))
    return figures(scored, reader.session.info.alphabet) | {"learnt_lines": learnt}


def _describe(reader: Reader) -> Summary:
    if isinstance(reader, SavedReadings):
        return {"readings": reader.path.name, "missing": reader.missing, "extra": reader.extra}
    search = reader.transcriber.summary()
    settings = search["settings"] and Path(search["settings"]).name
    return {"model": reader.session.path.name, "search": search | {"settings": settings}}


def _search_saved(make: Callable[..., Recognizer], path: Path) -> Iterator[tuple[str, str]]:
    file = PosteriorFile(path)
    for record in make(posteriors=file).read_items(saved_pages(file), ReadOptions(text_only=True)):
        for problem in record.problems:
            log.warning("%s", problem)
        yield from ((line.id, line.text) for line in record.readings)
