"""The `htr-lm` command."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from htr.core.console import EXIT_DONE, Parser, log, positive_float, positive_int, quoted, run_command
from htr.core.errors import HtrError

MAX_ORDER = 32
DEFAULT_ORDERS = {"word": 3, "char": 7}


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    run_command("htr-lm", lambda: _run(arguments))


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="htr-lm",
        description="Build a modified Kneser-Ney language model for htr-decode --lm.",
        epilog="Example: htr-lm letters.txt mylines/ --unit char --order 7 --out letters.arpa",
    )
    add = parser.add_argument
    add(
        "text", nargs="+", type=Path, metavar="TEXT", help="text files, gzipped or not, or any data set htr-train reads"
    )
    add("--unit", choices=list(DEFAULT_ORDERS), default="char", help="what the model counts (default: char)")
    add("--order", type=positive_int, metavar="N", help="the longest n-grams (default: 3 words or 7 characters)")
    add("--out", type=Path, required=True, metavar="LM", help="LM.arpa, LM.arpa.gz, or the small and quick LM.htrlm")
    add("--force", action="store_true", help="replace LM even if it is not an untouched output of ours")
    add(
        "--adapt",
        nargs="+",
        action="extend",
        type=Path,
        metavar="TEXT",
        help="text like your documents, however little, to mix in",
    )
    add("--adapt-weight", type=positive_float, default=0.4, metavar="W", help="its share, below 1 (default: 0.4)")
    add("--max-ngrams", type=positive_int, metavar="N", help="keep only the N most useful n-grams")
    add(
        "--prune",
        nargs="+",
        type=int,
        default=[0],
        metavar="N",
        help="drop n-grams seen N times or less, by order: 0 0 1",
    )
    add("--vocabulary", type=positive_int, metavar="N", help="keep only the N commonest tokens")
    add("--whole-words", action="store_true", help="leave punctuation on its word, as other decoders expect")
    add("--iam-tokens", action="store_true", help="space out punctuation as IAM's transcriptions do")
    add("--unicode-form", choices=["NFC", "NFD"], default="NFC", help="that of the model's alphabet (default: NFC)")
    return parser


def _run(arguments: argparse.Namespace) -> int:
    from htr.core.outputs import write_output
    from htr.decode.lm import library
    from htr.decode.lm.build import COMPACT_SUFFIX, Recipe, build
    from htr.decode.lm.build.corpus import Corpus, Tokenizer

    _check(arguments)
    if arguments.out.suffix.lower() == COMPACT_SUFFIX:
        library.load()  # fail before the work, not after it
    inputs = [*arguments.text, *(arguments.adapt or ())]
    parts = [_sentences(paths, arguments.iam_tokens) for paths in (arguments.text, arguments.adapt) if paths]
    shares = (1 - arguments.adapt_weight, arguments.adapt_weight) if arguments.adapt else (1.0,)
    recipe = Recipe(arguments.order or DEFAULT_ORDERS[arguments.unit], shares, arguments.prune, arguments.max_ngrams)
    tokenizer = Tokenizer(arguments.unit, arguments.unicode_form, arguments.whole_words)
    try:
        with write_output(arguments.out, inputs, arguments.force, _is_compiled) as temporary:
            sizes = build(Corpus.read(parts, tokenizer, arguments.vocabulary), recipe, temporary, arguments.out.suffix)
    except MemoryError:
        raise HtrError("there is not enough memory. Lower --order, or give less text.") from None
    megabytes = arguments.out.stat().st_size / 1e6
    log.info("Wrote %s: order %d, %s n-grams, %.1f MB.", arguments.out, len(sizes), f"{sum(sizes):,}", megabytes)
    log.info("Use it with: htr-decode --lm %s INPUT", quoted(arguments.out))
    return EXIT_DONE


def _check(arguments: argparse.Namespace) -> None:
    if (arguments.order or 1) > MAX_ORDER:
        raise HtrError(
            f"--order is {arguments.order}, above the limit of {MAX_ORDER}. Try 3 for words, 7 for characters."
        )
    if arguments.adapt_weight >= 1:
        raise HtrError("--adapt-weight must be below 1. To use that text alone, give it as TEXT.")
    if arguments.prune[0] != 0 or arguments.prune != sorted(arguments.prune):
        raise HtrError("--prune must start with 0 and never fall, as in 0 0 1. To drop rare words, use --vocabulary.")
    if arguments.out.is_dir():
        raise HtrError(f"{arguments.out}: this is a folder. Give --out a file's name, such as lm.arpa.")


def _is_compiled(path: Path) -> bool:
    from htr.core.files import first_bytes
    from htr.decode.lm.compiled import MAGIC

    return first_bytes(path).startswith(MAGIC)


def _sentences(paths: Sequence[Path], iam_tokens: bool) -> Iterable[str]:
    from htr.core.datasets import iam
    from htr.decode.lm.build.sources import read_sentences

    return map(iam.tokenize, read_sentences(paths)) if iam_tokens else read_sentences(paths)
