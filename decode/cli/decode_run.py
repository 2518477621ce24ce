"""What htr-decode does with its options."""

import argparse
import hashlib
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from htr.core.console import EXIT_DONE, EXIT_NOT_STARTED, EXIT_SOME_FAILED, log, require_extra
from htr.core.datasets import read_inputs, read_lines
from htr.core.errors import HtrError
from htr.core.images import IMAGE_SUFFIXES
from htr.core.posteriors import PosteriorFile, is_posterior_file, write_posteriors
from htr.decode.cli.options import LOCAL_MODEL, announce, choose_model, refuse_overwriting, search_options
from htr.decode.cli.progress import count_images, with_progress
from htr.decode.destinations import Destination, OnePageFile, PageFolder, RowFile, Tally, resumable
from htr.decode.jobs import Format, Job, Output
from htr.decode.pipeline import Item, Pipeline, Request
from htr.decode.transcriber import DEFAULT, FileOrDefault, came_from, model_path

_XML_FORMATS = ("alto", "page")
_NEVER_RESULTS = (*IMAGE_SUFFIXES, ".pdf", ".h5", ".hdf5", ".onnx", ".pt", ".arpa", ".htrlm", ".gz")


def run(args: argparse.Namespace) -> int:
    job = _job(args)
    items = _items(args, job)
    first = list(islice(items, 2))
    items, alone = chain(first, items), len(first) < 2
    pipeline = job.load(args.threads if alone else 1)
    announce(pipeline, args.device)
    pipeline.transcriber.check(args.nbest, args.align)
    with ExitStack() as stack:
        destination = stack.enter_context(_destination(args, job, alone))
        writer = None
        outputs = _outputs(args, job, pipeline, destination.remaining(items), stack)
        if args.out or not sys.stdout.isatty():  # results on the terminal show the progress themselves
            outputs = with_progress(outputs, lambda: count_images(args.inputs), done=destination.tally.items)
        for output in outputs:
            _report(output, args.layout)
            for line in output.posteriors:
                # Opened this late so that a run which reads nothing leaves an earlier file alone.
                writer = writer or stack.enter_context(write_posteriors(args.posteriors, pipeline.network.info))
                writer.add(line)
            destination.add(output)
    return _summarize(destination.tally)


def _job(args: argparse.Namespace) -> Job:
    output_format = _format(args)
    if args.nbest and (output_format != "jsonl" or args.align):
        raise HtrError("--nbest lists appear only in --format jsonl, and not with --align. Drop one of the options.")
    if args.scheduler:
        require_extra("dask", "distributed")
    _check_outputs(args)
    reads_posteriors = any(map(is_posterior_file, args.inputs))
    if reads_posteriors:
        _check_posterior_inputs(args)
    model = args.inputs[0] if reads_posteriors else choose_model(args)
    return Job(
        model,
        search_options(args, _writer_of(args) if reads_posteriors else model),
        Request(
            "line" if args.align else args.layout,
            args.nbest,
            align=args.align,
            invert=args.invert,
            text_only=output_format in ("tsv", "text"),
        ),
        output_format,
        args.device,
        reads_posteriors,
        keeps_posteriors=args.posteriors is not None,
    )


def _check_outputs(args: argparse.Namespace) -> None:
    refuse_overwriting(args, args.inputs, "out", lambda path: not path.name.lower().endswith(_NEVER_RESULTS))
    refuse_overwriting(args, args.inputs, "posteriors", is_posterior_file)
    if args.out and args.posteriors and args.out.resolve() == args.posteriors.resolve():
        raise HtrError(f"--out and --posteriors both name {args.out}. Give each a file of its own.")


def _format(args: argparse.Namespace) -> Format:
    suffix = args.out.suffix.lower() if args.out else ""
    if suffix == ".xml" and not args.format:
        raise HtrError(f"{args.out} is named as XML. Choose --format alto or --format page.")
    return args.format or ("jsonl" if args.nbest or args.align or suffix == ".jsonl" else "tsv")


def _writer_of(args: argparse.Namespace) -> FileOrDefault:
    """Return the model whose tuned settings suit the posterior input, or the input itself if none is known."""
    file = PosteriorFile(args.inputs[0])
    known: list[FileOrDefault] = [LOCAL_MODEL, DEFAULT]
    return args.model or next((model for model in known if came_from(file, model)), file.path)


def _check_posterior_inputs(args: argparse.Namespace) -> None:
    if other := next((path for path in args.inputs if not is_posterior_file(path)), None):
        raise HtrError(f"{other} is not a posterior file, but another input is. Read them in separate commands.")
    if args.posteriors or args.align or args.invert or args.format in _XML_FORMATS:
        raise HtrError("--posteriors, --align, --invert and XML output need images, but the input is posteriors.")
    if len({PosteriorFile(path).alphabet for path in args.inputs}) > 1:
        raise HtrError("the posterior files have different alphabets. Read them in separate commands.")


def _items(args: argparse.Namespace, job: Job) -> Iterator[Item]:
    if job.reads_posteriors:
        return chain.from_iterable(map(PosteriorFile, args.inputs))
    if args.align and job.format not in _XML_FORMATS:
        return read_lines(args.inputs, transcribed=True)
    return read_inputs(args.inputs)


def _destination(args: argparse.Namespace, job: Job, alone: bool) -> AbstractContextManager[Destination]:
    out: Path | None = args.out
    if job.format in _XML_FORMATS and (out is None or out.suffix.lower() == ".xml"):
        if not alone:
            raise HtrError("there are several pages, and each needs an XML file of its own. Give --out a folder.")
        return nullcontext(OnePageFile(out) if out else Destination())
    if out is None:
        return nullcontext(Destination())
    if out.exists() and not out.is_file() and not out.is_dir():
        raise HtrError(f"{out} is not a regular file. To write to a pipe or device, redirect stdout instead.")
    store = PageFolder(out, args.inputs) if job.format in _XML_FORMATS else RowFile(out)
    # A posterior file is written whole, so it needs every line again.
    return resumable(store, _digest(job), afresh=job.keeps_posteriors)


def _digest(job: Job) -> str:
    """Identify all that decides an item's output. Threads, device and cluster may change between runs."""
    options = job.options
    files = [model_path(job.model), *options.lm, options.lexicon, options.settings]
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if isinstance(file, Path)]
    return hashlib.sha256(repr((replace(job, device="auto"), stamps)).encode()).hexdigest()


def _outputs(
    args: argparse.Namespace, job: Job, pipeline: Pipeline, items: Iterator[Item], stack: ExitStack
) -> Iterator[Output]:
    if not args.scheduler:
        return job.run(pipeline, items, args.threads)
    from htr.decode.cluster import connect, run_on_cluster

    return run_on_cluster(stack.enter_context(connect(args.scheduler)), job, items)


def _report(output: Output, layout: str) -> None:
    if output.found_lines is not None and layout == "auto":
        log.info("%s: taken for a page, with %d lines. For one line, use --layout line.", output.id, output.found_lines)
    for problem in output.problems:
        log.error("%s", problem)


def _summarize(tally: Tally) -> int:
    if not tally.problems:
        return EXIT_DONE
    if tally.items > 1 or tally.lines:
        log.error("htr-decode: %d failed, %d read.", tally.problems, tally.lines)
    return EXIT_SOME_FAILED if tally.lines else EXIT_NOT_STARTED
