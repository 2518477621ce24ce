"""Gathers the corpus's plain text, a sentence on each line, without what `val` and `unseen` pages say.

python data/training/texts.py CLONES TEXTS

TEXTS gets LANGUAGE.txt from the novels, modern-LANGUAGE.txt, and news.txt in many other languages.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import corpus
from convention import plain
from lxml import etree

HELD_OUT = ("val", "unseen-tune", "unseen-report")
LONG_RUN = 8  # words
NOVELS = {  # the source, and the most characters to take from each novel
    "en": ("eltec-eng", 340_000),
    "fr": ("eltec-fra", 340_000),
    "de": ("eltec-deu", 260_000),
    "es": ("eltec-spa", 15_000),
    "it": ("eltec-ita", 15_000),
    "pt": ("eltec-por", 15_000),
}
NEWS = {"en": ("src.eng",), "fr": ("ref.fra", "ref.fra-CA"), "de": ("ref.deu",)}
OTHER_NEWS = "afr cat ces cym dan est eus fin gle glg hrv hun ind isl ita lav lit nld nob pol por ron slk slv spa "
OTHER_NEWS += "sqi swa swe tur"

_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"(?<=[a-zà-ÿ]{4}[.!?]) ")  # short words before a stop may be abbreviations


def runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text.lower())
    return zip(*(words[start:] for start in range(LONG_RUN)), strict=False)


def transcript(page: corpus.CorpusPage) -> list[str]:
    """Return the lines of a page of `loc`, or of one in ALTO or PAGE, with their markup."""
    if page.source.startswith("loc"):
        return corpus.loc_transcript(page).splitlines()
    lines = etree.parse(page.annotation).iter("{*}TextLine")
    return [
        " ".join(word.get("CONTENT", "") for word in line.iter("{*}String"))
        or line.findtext("{*}TextEquiv/{*}Unicode", "")
        for line in lines
    ]


class HeldOut:
    """The wording of the pages that models are scored on. That of `csafe` is in no source of text."""

    def __init__(self, clones: Path) -> None:
        sources = set(corpus.sources_for("lines")) - {"csafe", "dhsd"}
        pages = ("\n".join(map(plain, transcript(page))) for page in corpus.pages(clones, sources, HELD_OUT))
        self._runs = {run for text in pages for run in runs(re.sub(r"[-=]\n", "", text))}

    def without(self, sentences: Iterable[str]) -> Iterator[str]:
        return (sentence for sentence in sentences if self._runs.isdisjoint(runs(sentence)))


def novels(clones: Path, language: str) -> Iterator[str]:
    source, most = NOVELS[language]
    for path in sorted((corpus.checkout(clones, source) / "level1").glob("*.xml")):
        paragraphs, size = [], 0
        for paragraph in etree.parse(path).iterfind(".//{*}body//{*}p"):
            paragraphs.append(" ".join("".join(paragraph.itertext()).split()))
            if (size := size + len(paragraphs[-1])) > most:
                break
        yield from (sentence for text in paragraphs for sentence in _SENTENCE_END.split(plain(text)) if sentence)


def news(clones: Path, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        path = corpus.checkout(clones, "ntrex") / "NTREX-128" / f"newstest2019-{name}.txt"
        yield from map(plain, path.read_text(encoding="utf-8-sig").splitlines())


def everyday(clones: Path, language: str) -> Iterator[str]:
    ending = {"en": "eng", "fr": "fra", "de": "deu"}[language]
    for path in sorted((corpus.checkout(clones, "tatoeba-laser") / "data/tatoeba/v1").glob(f"*-eng.{ending}")):
        yield from map(plain, path.read_text(encoding="utf-8").splitlines())
    if language == "en":  # the dialogues are repetitive, so a few from each file will do
        for path in sorted((corpus.checkout(clones, "sgd-dialogues") / "train").glob("dialogues_*.json"))[::2]:
            turns = (turn for dialogue in json.loads(path.read_bytes())[:10] for turn in dialogue["turns"])
            yield from (plain(turn["utterance"]) for turn in turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("texts", type=Path)
    args = parser.parse_args()
    args.texts.mkdir(parents=True, exist_ok=True)
    held_out = HeldOut(args.clones)

    def write(name: str, sentences: Iterable[str]) -> None:
        (args.texts / f"{name}.txt").write_text("\n".join(held_out.without(sentences)) + "\n", encoding="utf-8")

    for language in NOVELS:
        write(language, novels(args.clones, language))
    for language, names in NEWS.items():
        write(f"modern-{language}", dict.fromkeys([*news(args.clones, names), *everyday(args.clones, language)]))
    write("news", news(args.clones, [f"ref.{name}" for name in OTHER_NEWS.split()]))


if __name__ == "__main__":
    main()
