"""The model and search options of htr-decode, htr-eval and htr-serve. Importing this loads nothing heavy."""

import argparse
import os
import re
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from htr.core.bundled import DEFAULT
from htr.core.console import Parser, log, positive_int
from htr.core.cpus import available_cpus
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.text import normalize

if TYPE_CHECKING:
    from htr.core.posteriors import PosteriorFile
    from htr.decode.recognizer import Recognizer

LOCAL_MODEL = Path("model.onnx")


def command_parser(name: str, description: str) -> argparse.ArgumentParser:
    """Return a parser that has the shared options. Call this before numpy is imported."""
    # numpy's BLAS would start a thread on every core, whatever --threads says.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    parser = Parser(prog=name, description=description)
    add = parser.add_argument_group("model").add_argument
    add("--model", type=_file, help="an ONNX file, or 'default' (default: ./model.onnx, else the bundled one)")
    add("--finder", type=_file, metavar="MODEL", help="an ONNX file that finds lines (default: the bundled one)")
    add("--invert", action="store_true", help="take the ink for lighter than the paper, whatever an image suggests")
    add("--device", choices=["auto", "cpu", "cuda"], default="auto", help="cuda needs onnxruntime-gpu (default: auto)")
    add("--threads", type=positive_int, default=available_cpus(), metavar="N", help="default: all allowed cores")
    search = parser.add_argument_group("search")
    add = search.add_argument
    add(
        "--lm",
        type=_file,
        action="append",
        default=[],
        help="a language model to mix with the model's own; 'default' adds the bundled ones, 'none' leaves the "
        "model's out; may be repeated",
    )
    add("--language", default="auto", metavar="CODE", help="the language of the writing, such as en (default: auto)")
    add("--lexicon", type=Path, metavar="FILE", help="a word list, a word-and-spelling list or RASR's Bliss XML")
    add("--closed-vocabulary", action="store_true", help="write only words of the lexicon or word model")
    add("--greedy", action="store_true", help="take the best class of each frame, with no language model")
    add("--beam", type=positive_int, metavar="N", help="hypotheses kept at each frame")
    add("--engine", choices=["native", "pyctcdecode"], default="native", help="the beam search (default: native)")
    add("--hot-word", dest="hot_words", action="append", default=[], metavar="WORD", help="to favour; may be repeated")
    add("--hot-words", dest="hot_words_file", type=Path, metavar="FILE", help="words to favour, one a line")
    held = search.add_mutually_exclusive_group().add_argument
    held("--pattern", metavar="REGEX", help="what each line's whole text must match, such as '[0-9]{5}'")
    held("--one-of", type=Path, metavar="FILE", help="the texts that a line may have, one a line")
    add(
        "--weight",
        dest="weights",
        type=_weight,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set word_lm, char_lm, prior_scale, word_bonus, char_bonus, unknown_word, unknown_char or hot_word",
    )
    add("--search", type=Path, metavar="FILE", help="settings from htr-eval --tune (default: MODEL.search.json)")
    return parser


def chosen_model(args: argparse.Namespace) -> Path | str:
    return args.model or (LOCAL_MODEL if LOCAL_MODEL.exists() else DEFAULT)


def named_files(args: argparse.Namespace) -> list[Path]:
    """Return the files that the shared options read, which no output may replace."""
    named = [chosen_model(args), args.finder, *args.lm, args.lexicon, args.hot_words_file, args.one_of, args.search]
    return [name for name in named if isinstance(name, Path)]


def settings_file(args: argparse.Namespace) -> Path:
    """Return where tuned settings are kept. The bundled model's go in the working folder, not in the package."""
    from htr.decode.transcriber import settings_path

    return args.search or settings_path(Path(chosen_model(args)))


def recognizer_maker(args: argparse.Namespace, posteriors: "PosteriorFile | None" = None) -> "partial[Recognizer]":
    """Return what makes the recognizer that the options describe. It pickles, for a cluster's workers."""
    from htr.decode.recognizer import Recognizer
    from htr.decode.transcriber import SearchOptions

    search = {field.name: getattr(args, field.name) for field in fields(SearchOptions)}
    if args.hot_words_file:
        listed = [word for row in text_lines(args.hot_words_file) for word in row.split()]
        if not listed:
            log.warning("%s holds no words.", args.hot_words_file)
        search["hot_words"] = [*args.hot_words, *listed]
    if args.one_of:
        if not (texts := list(filter(None, map(normalize, text_lines(args.one_of))))):
            raise HtrError(f"{args.one_of}: it is empty. List the texts that a line may have, one a line.")
        search["pattern"] = "|".join(map(re.escape, texts))
    if settings_file(args).exists():
        search["search"] = settings_file(args)
    shared = {"finder": args.finder, "invert": args.invert, "device": args.device, "threads": args.threads}
    return partial(Recognizer, chosen_model(args), posteriors=posteriors, **shared, **search)


def announce(recognizer: "Recognizer", args: argparse.Namespace) -> None:
    """Say what was chosen without being named."""
    if recognizer.device:
        model, place = chosen_model(args), "" if args.model else ", from the working folder"
        log.info("Model: %s", "the bundled one (default)" if model == DEFAULT else f"{model}{place}")
    if recognizer.device and args.device == "auto":
        log.info("Device: %s", recognizer.device)
    search = recognizer.transcriber.summary()
    if search["language_models"]:
        log.info("Language models: %s", ", ".join(search["language_models"]))
    elif recognizer.device and search["engine"] == "greedy" and not (args.greedy or args.lm):
        log.info("Language model: none. --lm default adds the bundled ones, which usually lowers the errors.")
    if search["settings"]:
        log.info("Search settings: %s", search["settings"])


def _file(text: str) -> Path | str:
    return text if text in (DEFAULT, "none") else Path(text)


def _weight(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name.replace("-", "_"), float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, such as word_lm=0.5, got {text!r}") from None
