"""The public sources that the bundled models learn from, and their pages. `sources.toml` and `pages.tsv` list them."""

import csv
import subprocess
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SOURCES: dict[str, dict[str, Any]] = tomllib.loads((HERE / "sources.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class CorpusPage:
    source: str
    split: str  # train, val, unseen-tune or unseen-report
    annotation: Path
    image: Path


def checkout(clones: Path, source: str) -> Path:
    """Return the source's files at its listed commit, cloning it into `clones` if it is not there."""
    url, commit = SOURCES[source]["url"], SOURCES[source]["commit"]
    folder = clones / url.removeprefix("https://github.com/").replace("/", "+")
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}.unfinished")
        subprocess.run(["git", "init", "-q", unfinished], check=True)
        subprocess.run(["git", "-C", unfinished, "fetch", "--depth", "1", url, commit], check=True)
        subprocess.run(["git", "-C", unfinished, "checkout", "-q", commit], check=True)
        unfinished.rename(folder)
    return folder


def pages(clones: Path, sources: Collection[str], splits: Collection[str]) -> list[CorpusPage]:
    folders = {source: checkout(clones, source) for source in sources}
    with (HERE / "pages.tsv").open(encoding="utf-8") as table:
        return [
            CorpusPage(row["source"], row["split"], folder / row["annotation"], folder / row["image"])
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["split"] in splits and (folder := folders.get(row["source"]))
        ]


def loc_transcript(page: CorpusPage) -> str:
    return (page.image.parents[1] / "benchmark-txt" / f"{page.image.stem}.txt").read_text(encoding="utf-8")


def listed(*names: str) -> list[str]:
    """Leave out the sources that were deleted from sources.toml."""
    return [name for name in names if name in SOURCES]


def sources_for(use: str) -> list[str]:
    """Return the sources that may teach "lines", "layout" or "text"."""
    return [name for name, source in SOURCES.items() if use in source["use"]]
