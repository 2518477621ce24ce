"""htr-adapt: the command line. It imports torch only once the options are known to be good."""

import argparse
import json
import os
import signal
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from htr.adapt.result import Adaptation, Progress
from htr.core.bundled import DEFAULT
from htr.core.console import (
    EXIT_DONE,
    EXIT_SOME_FAILED,
    Parser,
    log,
    positive_float,
    positive_int,
    progress_bar,
    quoted,
    require_extra,
    run_command,
    write_result,
)
from htr.core.cpus import available_cpus
from htr.train.memory import keep_freed_memory


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="htr-adapt",
        description="Make a model for a collection, from its corrected pages, its transcripts, or its scans alone.",
        epilog="Then read with it: htr-decode --model DIR/model.onnx FOLDER",
    )
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="FOLDER", help="scans, with any ALTO, PAGE or NAME.txt beside them")
    add("--out", type=Path, required=True, metavar="DIR/model.onnx", help="its language models are put beside it")
    add("--init", default=DEFAULT, metavar="MODEL", help="the ONNX file to start from (default: the bundled model)")
    add("--minutes", type=positive_float, default=5, metavar="M", help="the most time to take (default: 5)")
    add("--finder", type=Path, metavar="M", help="a line finder of your own")
    add("--device", choices=["auto", "cpu", "cuda"], default="auto", help="to train on")
    add("--threads", type=positive_int, metavar="N", help="default: all the CPUs that this process may use")
    add("--json", action="store_true", help="print the progress and the result as JSON objects, one a line")
    add("--force", action="store_true", help="replace the model if there is one")
    return parser


def _adapt(options: argparse.Namespace) -> int:
    began = time.monotonic()
    require_extra("train", "torch", "onnx", "pydantic")
    threads = options.threads or available_cpus()
    os.environ["OMP_NUM_THREADS"] = str(threads)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    keep_freed_memory()
    import torch

    from htr.adapt.job import adapt

    torch.set_num_threads(threads)
    with progress_bar(total=1, bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed}") as bar:

        def show(progress: Progress) -> None:
            bar.set_description_str(progress.message, refresh=False)
            bar.update(progress.fraction - bar.n)
            if options.json:
                _print_event("progress", progress)

        passed = {name: getattr(options, name) for name in ("init", "minutes", "finder", "device", "force")}
        result = adapt(options.folders, options.out, **passed, on_progress=show, began=began)
    if options.json:
        _print_event("result", result)
    else:
        write_result(f"{result.summary()}\n".encode())
    log.info("Read with it: htr-decode --model %s %s", quoted(options.out), quoted(options.folders[0]))
    return EXIT_SOME_FAILED if result.problems else EXIT_DONE


def _print_event(event: str, record: Progress | Adaptation) -> None:
    write_result(f"{json.dumps({'event': event} | asdict(record))}\n".encode())


def main(argv: Sequence[str] | None = None) -> None:
    options = _parser().parse_intermixed_args(argv)
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that locks are cleared
    try:
        run_command("htr-adapt", lambda: _adapt(options))
    finally:
        signal.signal(signal.SIGTERM, before)
