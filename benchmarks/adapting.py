"""What htr-adapt gains on collections that the model has not seen: with no labels, and with some transcripts.

python benchmarks/adapting.py CLONES [--split unseen-report] [--minutes 5]

The minutes are of CPU time, on one thread. Pages are scored by the lines that are found on them, in order, and by their
true lines where the source has those.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from timing import hardware

from htr.adapt import adapt
from htr.core.datasets import read_inputs
from htr.core.lines import Line
from htr.core.metrics import ErrorCounts, count_errors
from htr.core.pages import Page
from htr.decode import Recognizer
from htr.decode.opening import LineGroup
from htr.decode.recognizer import ReadOptions
from htr.train.memory import keep_freed_memory

sys.path.append(str(Path(__file__).parents[1] / "data/training"))
import corpus
from convention import plain, without_markup
from pair import transcript

SOURCES = ("fondue-fr18", "htromance-modern", "repertoires", "loc")
LABELS = ("none", "half")


@dataclass
class TruePage:
    image: Path
    rows: list[str]
    found: LineGroup  # these are prepared once, for all models
    true: LineGroup | None

    @classmethod
    def of(cls, entry: corpus.CorpusPage, recognizer: Recognizer) -> "TruePage":
        (record,) = recognizer.read_items(read_inputs([entry.image]), ReadOptions("auto", keep_pixels=True))
        found = _group([record.pixels[line.id] for line in record.readings])
        if entry.annotation.suffix != ".xml":
            rows = transcript(entry).replace("[", "").replace("]", "").splitlines()
            return cls(entry.image, [plain(row) for row in rows if row], found, None)
        lines = [line for line in Page.from_xml(entry.annotation, entry.image).lines if line.text and line.outline]
        true = _group([recognizer.session.info.preparation.apply(line.load()).pixels for line in lines])
        return cls(entry.image, [plain(without_markup(line.text, entry.source)) for line in lines], found, true)

    def errors(self, recognizer: Recognizer) -> tuple[ErrorCounts, ErrorCounts]:
        def read(group: LineGroup) -> list[str]:
            (record,) = recognizer.read_items([group], ReadOptions(text_only=True))
            return [line.text for line in record.readings]

        by_line = count_errors(zip(self.rows, read(self.true), strict=True) if self.true else ())
        return ErrorCounts.of(" ".join(self.rows), " ".join(read(self.found))), by_line


def _group(images: Sequence[object]) -> LineGroup:
    return LineGroup("", tuple(Line(str(n), lambda own=own: own, ready=True) for n, own in enumerate(images)))


def change(before: Sequence[ErrorCounts], after: Sequence[ErrorCounts]) -> str:
    old, new = (sum(counts, ErrorCounts()).cer for counts in (before, after))
    return f"{old:.2%} to {new:.2%} ({new / old - 1:+.1%})" if old else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--split", default="unseen-report")
    parser.add_argument("--sources", nargs="+", default=SOURCES)
    parser.add_argument("--labels", nargs="+", choices=LABELS, default=LABELS)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--keep", type=Path, help="a folder for the adapted models")
    args = parser.parse_args()
    keep_freed_memory()
    torch.set_num_threads(1)
    bundled = Recognizer(threads=1)
    print(
        f"{hardware()}\n\n| source | labels | CPU seconds | page CER | CER of true lines | verdict |\n"
        + "|---" * 6
        + "|"
    )
    for source in args.sources:
        entries = [entry for entry in corpus.pages(args.clones, [source], [args.split]) if entry.image.exists()]
        pages = [TruePage.of(entry, bundled) for entry in entries]
        before = [page.errors(bundled) for page in pages]
        for labels in args.labels:
            scored = slice(1, None, 2) if labels == "half" else slice(None)
            with tempfile.TemporaryDirectory() as folder:
                for number, page in enumerate(pages):
                    image = shutil.copy(page.image, Path(folder) / f"{number}{page.image.suffix}")
                    if labels == "half" and number % 2 == 0:
                        Path(image).with_suffix(".txt").write_text("\n".join(page.rows), encoding="utf-8")
                out, began = Path(args.keep or folder) / f"{source}-{labels}.onnx", time.process_time()
                result = adapt(folder, out, minutes=args.minutes, force=True, clock=time.process_time)
                seconds, adapted = time.process_time() - began, Recognizer(out, threads=1)
            after = [page.errors(adapted) for page in pages[scored]]
            cells = map(change, zip(*before[scored], strict=True), zip(*after, strict=True))
            verdict = result.summary().replace("\n", " ")
            print(f"| {source} | {labels} | {seconds:.0f} | {' | '.join(cells)} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
