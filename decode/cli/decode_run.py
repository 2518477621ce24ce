"""What htr-decode does with its options."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, combinations, islice
from pathlib import Path
from typing import TYPE_CHECKING

from htr.core.console import EXIT_DONE, EXIT_NOT_STARTED, EXIT_SOME_FAILED, log, require_extra
from htr.core.datasets import read_inputs, read_lines
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.outputs import check_output, claim
from htr.core.posteriors import PosteriorFile, is_posterior_file, write_posteriors
from htr.decode.cli.options import announce, named_files, recognizer_maker
from htr.decode.collection.destinations import ReaderLeft, destination_for
from htr.decode.collection.run import Read, Run, open_run
from htr.decode.formats import Format, output_format
from htr.decode.opening import Item, saved_pages
from htr.decode.page_reading import PageReading
from htr.decode.progress import count_pages, with_progress
from htr.decode.recognizer import ReadOptions

if TYPE_CHECKING:
    from htr.decode.index.adding import IndexWriter

_FORMAT_BY_SUFFIX = {".jsonl": "jsonl", ".csv": "csv", ".md": "markdown", ".pdf": "pdf"}
_FEW_LINES = 3


def run(args: argparse.Namespace) -> int:
    format = _format(args)
    if args.scheduler:
        require_extra("dask", "distributed")
    _check_outputs(args)
    saved = _posterior_inputs(args, format)
    items = _items(args, format, saved)
    first = list(islice(items, 2))
    destination = destination_for(args.out, format, args.inputs, args.force, alone=len(first) < 2)
    make = recognizer_maker(args, saved[0] if saved else None)
    recognizer = make()
    announce(recognizer, args)
    recognizer.transcriber.check(args.nbest, args.align)
    options = ReadOptions(
        args.layout,
        args.nbest,
        align=args.align,
        text_only=format.text_only and not (args.index or args.report),
        keep_posteriors=bool(args.posteriors or args.index),
    )
    # Threads, device and cluster may change between the attempts of a run.
    outputs = [args.format, args.page_version, str(args.index), bool(args.report)]
    settings = json.dumps([recognizer.fingerprint(), vars(options), outputs])
    try:
        with ExitStack() as stack:
            read: Read = partial(recognizer.read_items, options=options, group=True)
            if args.scheduler:
                from htr.decode.collection.cluster import connect, read_on_cluster

                read = partial(read_on_cluster, stack.enter_context(connect(args.scheduler)), make, options)
            if args.posteriors:
                stack.enter_context(claim(args.posteriors))
            # A posterior file is written whole, so it needs every line again. So does an index that is gone.
            afresh, report = bool(args.posteriors), None
            if args.index:
                from htr.decode.index.adding import IndexWriter
                from htr.decode.index.database import is_index

                afresh = afresh or not is_index(args.index)
                index = IndexWriter(args.index, recognizer, args.inputs, args.force)
                read = partial(_indexing, stack.enter_context(index), read)
            if args.report:
                from htr.decode.report import Report

                report = stack.enter_context(closing(Report()))
            job = stack.enter_context(open_run(destination, settings, report, afresh=afresh))
            pages = job.deliver(chain(first, items), read)
            if args.out or not sys.stdout.isatty():  # results on the terminal show the progress themselves
                pages = with_progress(pages, lambda: count_pages(args.inputs))
            writer = None
            for page in filter(None, pages):
                if job.items == 1 or len(page.outcomes) <= _FEW_LINES:  # or a folder of scans would bury its problems
                    _say_if_taken_for_a_page(page, args.layout)
                for line in page.posteriors if args.posteriors else ():
                    # Opened this late so that a run which reads nothing leaves an earlier file alone.
                    info = recognizer.session.info
                    writer = writer or stack.enter_context(write_posteriors(args.posteriors, info, args.inputs))
                    writer.add(line)
            if report and job.items:  # while the journal lasts, so that a stop now loses no reading
                report.save(args.report, args.inputs, args.force, recognizer.threads)
                log.info("Wrote %s", args.report)
    except ReaderLeft:
        if unfinished := args.posteriors or args.index or args.report:
            raise HtrError(f"stdout was closed, so {unfinished} was not finished. Add --out FILE.") from None
    return _summarize(job)


def _indexing(index: "IndexWriter", read: Read, items: Iterable[Item]) -> Iterator[PageReading]:
    """A page is in the index before the journal has it, so a run that carries on skips none."""
    return index.adding(read(items))


def _format(args: argparse.Namespace) -> Format:
    suffix = Path(args.out or "").suffix.lower()
    if suffix == ".xml" and not args.format:
        raise HtrError(f"{args.out} is named as XML. Choose --format alto or --format page.")
    args.format = args.format or _FORMAT_BY_SUFFIX.get(suffix, "jsonl" if args.nbest or args.align else "tsv")
    if args.nbest and (args.format != "jsonl" or args.align):
        raise HtrError("--nbest lists appear only in --format jsonl, and not with --align. Drop one of the options.")
    if args.format == "pdf" and not args.out and sys.stdout.isatty():
        raise HtrError("a PDF cannot be shown on the terminal. Give --out NAME.pdf, or a folder.")
    return output_format(args.format, args.page_version)


def _check_outputs(args: argparse.Namespace) -> None:
    inputs = [*args.inputs, *named_files(args)]
    if args.out:  # the destination sees to the rest
        check_output(Path(args.out), inputs, force=True)
    if args.posteriors:
        check_output(args.posteriors, inputs, args.force, is_posterior_file)
    if args.index:
        from htr.decode.index.database import is_index

        check_output(args.index, inputs, args.force, is_index)
    if args.report:
        check_output(args.report, inputs, args.force)
    outputs = {
        f"--{name}": Path(path) for name in ("out", "posteriors", "index", "report") if (path := getattr(args, name))
    }
    if folder := next((name for name, path in outputs.items() if name != "--out" and path.is_dir()), None):
        raise HtrError(f"{outputs[folder]} is a folder. Give {folder} the name of a file.")
    for one, other in combinations(outputs, 2):
        if outputs[one].resolve() == outputs[other].resolve():
            raise HtrError(f"{one} and {other} both name {outputs[one]}. Give each a file of its own.")


def _posterior_inputs(args: argparse.Namespace, format: Format) -> list[PosteriorFile]:
    if not any(map(is_posterior_file, args.inputs)):
        return []
    if other := next((path for path in args.inputs if not is_posterior_file(path)), None):
        raise HtrError(f"{other} is not a posterior file, but another input is. Read them in separate commands.")
    if args.posteriors or args.index or args.align or args.invert or format.unit != "rows":
        raise HtrError(
            "--posteriors, --index, --align, --invert, XML and PDF need images, but the input is posteriors."
        )
    files = list(map(PosteriorFile, args.inputs))
    if len({file.alphabet for file in files}) > 1:
        raise HtrError("the posterior files have different alphabets. Read them in separate commands.")
    return files


def _items(args: argparse.Namespace, format: Format, saved: list[PosteriorFile]) -> Iterator[Item]:
    if saved:
        return chain.from_iterable(map(saved_pages, saved))
    if args.align and format.unit == "rows" and not args.index:  # an index needs whole pages
        return read_lines(args.inputs, transcribed=True, pages=True)
    return read_inputs(args.inputs)


def _say_if_taken_for_a_page(page: PageReading, layout: str) -> None:
    if layout == "auto" and page.found and page.outcomes and isinstance(page.item, Line) and page.item.frame is None:
        log.info("%s: taken for a page, with %d lines. For one line, use --layout line.", page.id, len(page.outcomes))


def _summarize(job: Run) -> int:
    if not job.problems:
        return EXIT_DONE
    if job.items > 1 or job.lines:
        log.error("htr-decode: %d failed, %d read.", job.problems, job.lines)
    return EXIT_SOME_FAILED if job.done else EXIT_NOT_STARTED
