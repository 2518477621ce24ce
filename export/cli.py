"""htr-export: a checkpoint to one self-describing ONNX file."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from htr.core.console import EXIT_DONE, Parser, log, positive_int, require_extra, run_command
from htr.core.cpus import available_cpus


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="htr-export",
        description="Write a trained model as one ONNX file, after checking it against PyTorch.",
    )
    parser.add_argument("checkpoint", help="a model.pt, a RETURNN checkpoint, an exported ONNX file, or 'default'")
    parser.add_argument("out", type=Path, help="the ONNX file to write")
    integers = parser.add_mutually_exclusive_group()
    integers.add_argument("--int8", action="store_true", help="quantise: a smaller and faster model")
    integers.add_argument(
        "--int8-products",
        dest="int8",
        action="store_const",
        const="products",
        help="as fast as --int8, but the file keeps its exact weights, for --init and for other runtimes",
    )
    parser.add_argument(
        "--raw",
        action="store_true",
        help="for other apps: the file takes a line's pixels as they are",
    )
    parser.add_argument(
        "--alphabet", type=Path, metavar="FILE", help="for a RETURNN checkpoint: its character list, or a data set"
    )
    parser.add_argument("--force", action="store_true", help="replace a file that is no exported model")
    parser.add_argument("--threads", type=positive_int, metavar="N", help="for the check (default: all the CPUs)")
    return parser


def _export(options: argparse.Namespace) -> int:
    require_extra("train", "torch", "onnx", "pydantic")
    import torch

    from htr.core.datasets import read_alphabet
    from htr.export.write import export

    torch.set_num_threads(options.threads or available_cpus())
    alphabet = read_alphabet(options.alphabet) if options.alphabet else None
    export(options.checkpoint, options.out, options.int8, raw=options.raw, alphabet=alphabet, force=options.force)
    log.info("Wrote %s (%.1f MB). It matches PyTorch.", options.out, options.out.stat().st_size / 1e6)
    return EXIT_DONE


def main(argv: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(argv)
    run_command("htr-export", lambda: _export(options))
