"""Writes one file of each stored format. In the checkout: python -m tests.golden.stored.store FOLDER

When a format's version rises, add a folder: the old ones stand for what users have stored, and never change.
"""

import os
import shutil
import sys
import tempfile
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from htr.export import export
from htr.train import load
from tests.planted import run
from tests.training import train, write_lines, write_recipe

FINDER = """task = "finder"
layers = [
  { type = "conv", features = 4, pad = [1, 1], pool = [4, 8], activation = "relu" },
  { type = "mdlstm", hidden = 4 },
]
"""


def store(out: Path) -> None:
    write_lines(Path("lines"), 24)
    write_recipe(Path("recipe.toml"), epochs=60)
    run("htr-data", "pack", "lines", "--out", "lines.h5")
    train("lines.h5", "--val", "lines.h5", "--net", "recipe.toml", "--threads", 1)
    run("htr-export", "run/model.pt", "model.onnx")
    for form in ("int8", "int8-products", "raw"):
        run("htr-export", "run/model.pt", f"{form}.onnx", f"--{form}")
    run("htr-lm", "lines", "--unit", "char", "--order", 3, "--out", "char.htrlm")
    run("htr-eval", "lines.h5", "--lm", "char.htrlm", "--tune")
    network = load("run/model.pt")
    network.info = replace(network.info, language_models=("char.htrlm",))  # as an adapted model names its own
    export(network, "with-lm.onnx")

    searched = "lines.h5", "--lm", "char.htrlm", "--nbest", 2, "--posteriors", "posteriors.h5"
    run("htr-decode", *searched, "--out", "readings.jsonl")
    shutil.copy("lines/0.png", "line.png")
    for format in ("alto", "page"):
        run("htr-decode", "line.png", "--format", format, "--out", f"{format}.xml")
    run("htr-decode", "line.png", "lines.h5", "--index", "lines.htrindex")

    Path("finder.toml").write_text(FINDER)
    train("page.xml", "--val", "alto.xml", "--net", "finder.toml", "--out", "finder", "--minutes", 0.01, "--threads", 1)
    run("htr-export", "finder/model.pt", "finder.onnx")
    shutil.copy("finder/model.pt", "finder.pt")

    out.mkdir()
    for file in [*filter(Path.is_file, Path().iterdir()), Path("run/model.pt"), Path("run/last.pt")]:
        shutil.copy(file, out)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as work, chdir(work):
        os.environ["HTR_CACHE"] = str(Path(work, "cache"))
        store(folder)
