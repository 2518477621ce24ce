"""What the README's fine-tuning steps gain on a hand that the model has not seen, on other pages of that hand.

python benchmarks/fine_tuning.py LINES/unseen-report.tsv fondue-fr18/AEG_211

The list is one from data/training, with the columns image, text, page and hand.
"""

import argparse
import csv
import json
import tempfile
from pathlib import Path

from timing import hardware, output_of

from htr.decode import Recognizer, evaluate


def write_list(path: Path, rows: list[dict[str, str]], folder: Path) -> Path:
    table = "".join(f"{folder / row['image']}\t{row['text']}\t{row['page']}\n" for row in rows)
    path.write_text(f"image\ttext\tpage\n{table}", encoding="utf-8")
    return path


def print_scores(name: str, model: str | Path, lines: Path) -> None:
    command = json.loads(output_of("htr-eval", lines, "--json", "--model", model, "--threads", 1))
    python = evaluate(lines, Recognizer(model, threads=1))
    print(f"| {name} | {command['cer']:.3f} | {command['wer']:.3f} | {python.wer:.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("hand")
    parser.add_argument("--model", default="default")
    parser.add_argument("--lines", type=int, default=100, help="to fine-tune on, from the hand's first pages")
    parser.add_argument("--spread", action="store_true", help="take them evenly from those pages, not from the top")
    parser.add_argument("--adapt", type=float, metavar="MINUTES", help="use htr-adapt in place of htr-train")
    args = parser.parse_args()
    with args.list.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["hand"] == args.hand]
    learnt = rows[: args.lines]
    pages = {row["page"] for row in learnt}
    others, first = [row for row in rows if row["page"] not in pages], [row for row in rows if row["page"] in pages]
    if args.spread:
        learnt = [first[number * len(first) // len(learnt)] for number in range(len(learnt))]
    print(f"{hardware()}; {len(learnt)} lines of {args.hand} to learn from, {len(others)} of other pages to score\n")
    print("| model | CER | WER | WER in Python |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        work, images = Path(folder), args.list.resolve().parent
        scored, lines = write_list(work / "others.tsv", others, images), write_list(work / "mine.tsv", learnt, images)
        print_scores("as it is", args.model, scored)
        model, options = work / "model.onnx", ["--init", args.model, "--threads", 1]
        if args.adapt:
            output_of("htr-adapt", lines, *options, "--out", model, "--minutes", args.adapt, notices=True)
        else:
            output_of("htr-train", lines, *options, "--out", work / "run", notices=True)
            output_of("htr-export", work / "run/model.pt", model, "--threads", 1)
        print_scores("fine-tuned", model, scored)


if __name__ == "__main__":
    main()
