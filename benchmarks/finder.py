"""What finding the lines costs: whole pages from their images, beside the same pages with their true lines.

python benchmarks/finder.py CLONES SOURCE... [--split unseen-report] [--finder FINDER]
"""

import argparse
import sys
from pathlib import Path

from htr.core.pages import Page
from htr.decode import PageReading, Recognizer
from htr.decode.scoring import PageText, TextLine, score_page, summarize_pages
from htr.decode.scoring.matching import match_lines

sys.path.append(str(Path(__file__).parents[1] / "data/training"))
import corpus
from convention import plain, without_markup


def lines_of(record: PageReading) -> list[TextLine]:
    outlines = {line.id: line.outline for line in record.page.lines}
    return [TextLine(reading.text, outlines[reading.id]) for reading in record.readings]


def in_true_order(truth: PageText, found: list[TextLine]) -> list[TextLine]:
    """A line that matches no true one stays behind the line that it follows."""
    pairs = match_lines([line.outline for line in truth.lines if line.outline], [line.outline for line in found])
    matched, place = {other: number for number, other in pairs}, -1
    places = [(place := matched.get(number, place)) for number in range(len(found))]
    return [found[number] for number in sorted(range(len(found)), key=places.__getitem__)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--split", default="unseen-report")
    parser.add_argument("--finder")
    args = parser.parse_args()
    recognizer = Recognizer(finder=args.finder, threads=1)
    print("| source | pages | line recall | line F1 | page CER | in the truth's order | with the true lines |")
    print("|---" * 7 + "|")
    for source in args.sources:
        scores = []
        for entry in corpus.pages(args.clones, [source], [args.split]):
            true_lines = Page.from_xml(entry.annotation, entry.image).lines
            texts = (TextLine(plain(without_markup(line.text or "", source)), line.outline) for line in true_lines)
            truth = PageText(entry.image.name, tuple(texts))
            (found,) = map(lines_of, recognizer.read_document(entry.image, layout="page"))
            (given,) = map(lines_of, recognizer.read_document(entry.annotation, layout="line"))
            scores.append([score_page(truth, lines) for lines in (found, in_true_order(truth, found), given)])
        ours, *others = map(summarize_pages, zip(*scores, strict=True))
        figures = ours["line_recall"], ours["line_f1"], ours["cer"], *(other["cer"] for other in others)
        print(f"| `{source}` | {len(scores)} | {' | '.join(f'{figure:.3f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main()
