"""htr-export: a checkpoint to one self-describing ONNX file."""

import argparse
from pathlib import Path

from htr.core.console import EXIT_DONE, log, require_extra, run_command
from htr.core.cpus import available_cpus
from htr.core.errors import HtrError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="htr-export",
        description="Write a trained model as one ONNX file, after checking it against PyTorch.",
        allow_abbrev=False,
    )
    parser.add_argument("checkpoint", help="a model.pt, a RETURNN checkpoint, an exported ONNX file, or 'default'")
    parser.add_argument("out", type=Path, help="the ONNX file to write")
    parser.add_argument("--int8", action="store_true", help="quantise: a smaller and faster model")
    parser.add_argument(
        "--alphabet", type=Path, metavar="FILE", help="for a RETURNN checkpoint: its character list, or a data set"
    )
    return parser


def _may_be_onnx(path: Path) -> bool:
    """Whether an existing file may be replaced: swapped arguments must not cost a checkpoint."""
    with path.open("rb") as file:
        return path.suffix.lower() == ".onnx" or file.read(1) in (b"", b"\x08")  # the tag of its first field


def _export(options: argparse.Namespace) -> int:
    require_extra("train", "torch", "onnx", "pydantic")
    import torch

    from htr.core.datasets import read_alphabet
    from htr.export.write import export
    from htr.train.models import load_model

    if options.out.exists() and Path(options.checkpoint).exists() and options.out.samefile(options.checkpoint):
        raise HtrError(f"{options.out}: this would overwrite the model being read. Choose another name.")
    if options.out.suffix == ".pt" or (options.out.is_file() and not _may_be_onnx(options.out)):
        raise HtrError(f"{options.out}: this is no place for an ONNX file. Name the checkpoint first, then NAME.onnx.")
    torch.set_num_threads(available_cpus())
    alphabet = read_alphabet(options.alphabet) if options.alphabet else None
    network = load_model(options.checkpoint, alphabet)
    if alphabet and alphabet != network.info.alphabet:
        raise HtrError(f"{options.checkpoint} has its own alphabet, which differs. Leave out --alphabet.")
    export(network, options.out, options.int8)
    log.info("Wrote %s (%.1f MB). It matches PyTorch.", options.out, options.out.stat().st_size / 1e6)
    return EXIT_DONE


def main() -> None:
    options = _parser().parse_args()
    run_command("htr-export", lambda: _export(options))
