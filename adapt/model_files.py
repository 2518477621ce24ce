"""A model as files: the network, and beside it the language models that it names."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from htr.core.bundled import DEFAULT
from htr.core.files import checksum
from htr.core.model_info import ModelInfo
from htr.core.native import library_path
from htr.core.outputs import write_output
from htr.decode.lm.build import COMPACT_SUFFIX, Recipe, build
from htr.decode.lm.build.corpus import Corpus, Tokenizer
from htr.decode.lm.tokens import Unit
from htr.export import export
from htr.export.write import int8_of
from htr.train.network import TextNetwork

_ORDERS: dict[Unit, int] = {"char": 7, "word": 3}


def own_language_models(info: ModelInfo, model: Path) -> list[Path]:
    return [model.with_name(name) for name in info.language_models if name != DEFAULT]


def build_language_models(texts: Sequence[str], info: ModelInfo, folder: Path, stem: str) -> list[Path]:
    """Their contents name them, so that no new one takes the place of one that a model still reads with."""
    if not any(map(str.strip, texts)) or not library_path("htr_search"):
        return []
    paths = []
    for unit, order in _ORDERS.items():
        path = folder / f"new{COMPACT_SUFFIX}"
        build(Corpus.read([texts], Tokenizer(unit, info.unicode_form)), Recipe(order), path, quiet=True)
        paths.append(path.replace(folder / f"{stem}.{unit}-{checksum(path)[:8]}{COMPACT_SUFFIX}"))
    return paths


def write_model(
    network: TextNetwork, parent: Path, language_models: Sequence[Path], out: Path, inputs: Sequence[Path]
) -> None:
    """Write the network last, so that `out` never lacks what it names. All files are as private as `inputs`."""
    for source in language_models:
        copy_beside(source, out.with_name(source.name), inputs)
    bundled = [DEFAULT] * (DEFAULT in network.info.language_models)
    names = dict.fromkeys([*bundled, *(path.name for path in language_models)])
    network.info, network.files = replace(network.info, language_models=tuple(names)), inputs
    export(network, out, int8_of(parent) and "products", force=True)  # as fast as its parent


def copy_model(model: Path, language_models: Sequence[Path], out: Path, inputs: Sequence[Path]) -> None:
    """The same for a model that stays as it is. Exporting it again could change its readings."""
    for source in language_models:
        copy_beside(source, out.with_name(source.name), inputs)
    with write_output(out, inputs, force=True) as temporary:
        shutil.copyfile(model, temporary)


def copy_beside(source: Path, target: Path, inputs: Sequence[Path]) -> None:
    if not (target.is_file() and checksum(target) == checksum(source)):
        with write_output(target, [source, *inputs]) as temporary:
            shutil.copyfile(source, temporary)
