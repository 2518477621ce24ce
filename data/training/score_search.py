"""Scores the default search against greedy reading, by source: errors, numbers, languages and confidences.

python data/training/score_search.py LINES SPLIT... [--model MODEL] [--alone]
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from line_lists import rows_of
from saved_posteriors import ReadLine, as_pages, read_once

from htr.core.bundled import resolve
from htr.core.metrics import count_errors
from htr.decode import Recognizer
from htr.decode.lm.bundled import LANGUAGES
from htr.decode.search import Hypothesis
from htr.decode.transcriber import Transcriber

COLUMNS = ("source", "lines", "greedy CER", "CER", "WER", "implied/true", "numbers", "greedy", "search", "language")


def numbers_right(truth: str, reading: str) -> int:
    return (Counter(re.findall(r"\d+", truth)) & Counter(re.findall(r"\d+", reading))).total()


def read_pages(transcriber: Transcriber, pages: Sequence[Sequence[ReadLine]]) -> list[list[Hypothesis]]:
    results = [transcriber.read([line.log_probs for line in page]) for page in pages]
    return [[reading for reading in page if isinstance(reading, Hypothesis)] for page in results]


def scores(pages: Sequence[Sequence[ReadLine]], search: Transcriber, greedy: Transcriber) -> list[object]:
    truths = [line.row.text for page in pages for line in page]
    by_page = read_pages(search, pages)
    readings = [reading for page in by_page for reading in page]
    texts, plain = ([own.text for page in each for own in page] for each in (by_page, read_pages(greedy, pages)))
    errors, plain_errors = (count_errors(zip(truths, own, strict=True)) for own in (texts, plain))
    implied = sum((1 - own.confidence) * len(own.text) for own in readings) / sum(map(len, texts))
    wanted = [page[0].row.language if page[0].row.language in LANGUAGES else None for page in pages]
    right = sum(language == page[0].language for language, page in zip(wanted, by_page, strict=True))
    return [
        len(truths),
        *(f"{rate:.4f}" for rate in (plain_errors.cer, errors.cer, errors.wer)),
        f"{implied / max(errors.cer, 1e-9):.2f}",
        *(sum(map(numbers_right, truths, own)) for own in (truths, plain, texts)),
        f"{right}/{len(pages)}",
    ]


def print_table(pages: Sequence[Sequence[ReadLine]], search: Transcriber, greedy: Transcriber) -> None:
    by_source = defaultdict(list)
    for page in pages:
        by_source[f"{page[0].row.source} {page[0].row.language}"].append(page)
    for cells in [COLUMNS, *([source, *scores(own, search, greedy)] for source, own in by_source.items())]:
        print(f"{cells[0]:22}" + "".join(f"{cell:>13}" for cell in cells[1:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("splits", nargs="+")
    parser.add_argument("--model", default="default")
    parser.add_argument("--alone", action="store_true", help="read each line without its page")
    args = parser.parse_args()
    model = resolve(args.model)
    search, greedy = (Recognizer(model, **own).transcriber for own in ({"lm": "default"}, {"greedy": True}))
    for split in args.splits:
        lines = read_once(model, args.lines, rows_of(args.lines, split))
        print(split)
        print_table([[line] for line in lines] if args.alone else as_pages(lines), search, greedy)


if __name__ == "__main__":
    main()
