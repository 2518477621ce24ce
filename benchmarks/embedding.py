"""Compares each way of embedding with htr-decode, in error rate and CPU time. .ci/embedding builds what it needs.

python -m benchmarks.embedding LINES.tsv [--only NAME...]
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import numpy as np
import torch

from htr.core.images import load_image
from htr.core.metrics import count_errors
from htr.export import export
from htr.export.verify import open_session
from tests.embedding.drivers import ROOT, through_node, web_example

TOLERANCE = 0.003
BROWSER_LINES = 100
# Each way, and the one of htr-decode that it should match.
PEERS = {"python": "greedy", "node": "greedy", "c": "htr-decode", "chromium": "htr-decode"}


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def ways(raw: Path) -> dict[str, Callable[[list[Path]], list[str]]]:
    session = open_session(raw.read_bytes(), None)
    alphabet = json.loads(session.get_modelmeta().custom_metadata_map["htr"])["alphabet"]

    def output(*command: object) -> list[str]:
        return subprocess.check_output(list(map(str, command)), encoding="utf-8").splitlines()

    def decode(paths: list[Path], *options: str) -> list[str]:
        rows = output("htr-decode", "--model", "default", "--layout", "line", "--threads", 1, *options, *paths)
        return [row.partition("\t")[2] for row in rows]

    def grey(path: Path) -> np.ndarray:
        return np.asarray(load_image(path).convert("L"))

    def stock(path: Path) -> str:
        best = session.run(None, {"pixels": grey(path)})[0].argmax(axis=1)
        return " ".join("".join(alphabet[label] for label, _ in groupby(best) if label < len(alphabet)).split())

    def node(paths: list[Path]) -> list[str]:
        _, *readings = through_node(raw, map(grey, paths), runtime="onnxruntime-node", stock=json.dumps(alphabet))
        return [reading["text"] for reading in readings]

    def chromium(paths: list[Path]) -> list[str]:
        with web_example(raw) as (read, _):
            return list(map(read, paths))

    return {
        "greedy": lambda paths: decode(paths, "--greedy"),
        "htr-decode": decode,
        "python": lambda paths: list(map(stock, paths)),
        "node": node,
        "c": lambda paths: output(ROOT / "build/cpp-example/read_line", raw, *paths),
        "chromium": chromium,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path, help="a list of images and their texts, with a header")
    parser.add_argument("--only", nargs="+", choices=PEERS, default=list(PEERS))
    arguments = parser.parse_args()
    rows = [row.split("\t") for row in arguments.lines.read_text(encoding="utf-8").splitlines()[1:]]
    truth = {arguments.lines.parent / row[0]: row[1] for row in rows}
    torch.set_num_threads(1)
    texts: dict[str, dict[Path, str]] = {}
    seconds, is_met = {}, True
    with tempfile.TemporaryDirectory() as folder:
        export("default", raw := Path(folder) / "raw.onnx", raw=True)
        read = ways(raw)
        for name in arguments.only:
            paths = (
                list(truth)[:: max(len(truth) // BROWSER_LINES, 1)][:BROWSER_LINES]
                if name == "chromium"
                else list(truth)
            )
            for way in (PEERS[name], name):
                if not texts.get(way, {}).keys() >= set(paths):
                    before = children_seconds()
                    texts[way] = dict(zip(paths, read[way](paths), strict=True))
                    seconds[way] = children_seconds() - before
            got, want = texts[name], texts[PEERS[name]]
            ours, theirs = (count_errors((truth[path], own[path]) for path in paths).cer for own in (got, want))
            same = sum(got[path] == want[path] for path in paths)
            print(f"{name}: CER {ours:.4f}, {PEERS[name]} {theirs:.4f}; {same} of {len(paths)} lines alike", flush=True)
            is_met &= abs(ours - theirs) <= TOLERANCE
            if name == "c":
                print(f"c: {seconds['c']:.1f} CPU-seconds, htr-decode {seconds['htr-decode']:.1f}", flush=True)
    sys.exit(0 if is_met else f"An error rate differs by more than {TOLERANCE}.")


if __name__ == "__main__":
    main()
