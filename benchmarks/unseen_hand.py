"""A source that training left out: CER as the model is, and after fine-tuning on a few of that source's lines.

python benchmarks/unseen_hand.py ../shared/handwriting WORK/stage2/model.pt --work DIR

The language models are built like the bundled ones, but without that source's transcriptions. The search is not tuned.
"""

import argparse
import json
import random
import time
from collections.abc import Iterable
from pathlib import Path

from timing import hardware, output_of

from htr.core.datasets import read_lines
from htr.core.lines import Line

BUILD_LM = Path(__file__).parents[1] / "data/training/build_lm.sh"


def write_list(path: Path, lines: Iterable[Line]) -> Path:
    path.write_text("image\ttext\n" + "".join(f"{line.id}\t{line.text}\n" for line in lines), encoding="utf-8")
    return path


def print_scores(name: str, checkpoint: Path, lines: Path, work: Path) -> None:
    output_of("htr-export", checkpoint, work / "model.onnx")
    searches = ["--lm", work / "default.char.htrlm", "--lm", work / "default.word.htrlm"], ["--greedy"]
    searched, greedy = (
        json.loads(output_of("htr-eval", lines, "--json", "--model", work / "model.onnx", *search))
        for search in searches
    )
    print(f"| {name} | {searched['cer']:.3f} | {searched['wer']:.3f} | {greedy['cer']:.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("model", type=Path, help="trained without the source")
    parser.add_argument("--work", type=Path, required=True, help="a new folder")
    parser.add_argument("--source", default="peraire")
    parser.add_argument("--lines", type=int, nargs="+", default=[100], help="to fine-tune on, drawn at random")
    args = parser.parse_args()
    args.work.mkdir(parents=True)
    everything = list(read_lines([args.handwriting.resolve() / "train.tsv"], transcribed=True))
    known = write_list(args.work / "known.tsv", (line for line in everything if line.source != args.source))
    output_of(BUILD_LM, args.handwriting, known, args.work)
    unseen = [line for line in everything if line.source == args.source]
    random.Random(0).shuffle(unseen)
    others = write_list(args.work / "others.tsv", unseen[max(args.lines) :])
    print(f"{hardware()}; {len(unseen) - max(args.lines)} lines of {args.source}\n")
    print("| model | CER | WER | greedy CER |\n|---|---|---|---|")
    print_scores("as it is", args.model, others, args.work)
    for count in args.lines:
        run, start = args.work / f"run{count}", time.perf_counter()
        lines = write_list(run.with_suffix(".tsv"), unseen[:count])
        output_of("htr-train", lines, "--init", args.model, "--out", run, notices=True)
        print_scores(f"after {count} lines, {time.perf_counter() - start:.0f} s", run / "model.pt", others, args.work)


if __name__ == "__main__":
    main()
