"""From a network to a checked file."""

import hashlib
import os
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import onnx

from htr.core.alphabet import Alphabet
from htr.core.bundled import DEFAULT, bundled_file, resolve
from htr.core.checksum import with_checksum
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.model_info import METADATA_KEY, ModelInfo
from htr.core.outputs import write_output
from htr.export import finder, own_module, recognizer
from htr.export.form import Form, Int8
from htr.export.raw import raw_model
from htr.export.verify import verify
from htr.train.finder.network import FinderNetwork
from htr.train.models import load_model
from htr.train.network import Network, TextNetwork
from htr.train.onnx_weights import PRODUCER, STEP_SUFFIX, is_exported, load_onnx
from htr.train.own_network import OwnNetwork
from htr.train.task import Model

FORMS: dict[type[Model], Form] = {Network: recognizer.FORM, OwnNetwork: own_module.FORM, FinderNetwork: finder.FORM}


def export(
    model: Model | str | os.PathLike[str],
    out: str | os.PathLike[str],
    int8: Int8 = False,
    *,
    raw: bool = False,
    alphabet: Alphabet | None = None,
    force: bool = False,
) -> None:
    """Write the ONNX file `out`, or leave it as it was if the result does not match PyTorch.

    `model` is what `htr.train.train` or `load` returns, or a name that htr-export takes. Only a RETURNN checkpoint
    needs `alphabet`. A `raw` file holds the preparation too. Only with `force` is a file replaced that is no exported
    model.
    """
    path = Path(out)
    if path.suffix == ".pt":
        raise HtrError(f"{path}: this is no name for an ONNX file. Name the checkpoint first, then NAME.onnx.")
    network = load_model(model, alphabet) if isinstance(model, str | os.PathLike) else deepcopy(model).cpu()
    if type(network) not in FORMS:
        raise HtrError("this module has no alphabet. Export what htr.train.train returns, or use torch.onnx.export.")
    if alphabet and not (isinstance(network, TextNetwork) and alphabet == network.info.alphabet):
        raise HtrError(f"{model} has its own alphabet, which differs. Leave out --alphabet.")
    if raw and not isinstance(network, TextNetwork):
        raise HtrError(f"{model} finds lines, and only a model that reads them can be raw. Leave out --raw.")
    if not all(parameter.isfinite().all() for parameter in network.parameters()):
        raise HtrError(f"{path} was not written: the model's weights are not all finite. Use an earlier checkpoint.")
    exported = next(filter(is_exported, network.files), None) if raw and isinstance(model, str | os.PathLike) else None
    if exported and not int8:
        int8 = int8_of(exported)
    with write_output(path, network.files, force, replaceable=is_exported) as temporary:
        built = build_model(network.eval(), int8)
        temporary.write_bytes(with_checksum(built.SerializeToString()))
        # An int8 file can only be held to its own, rounded weights.
        verify(temporary, load_onnx(temporary) if int8 else network, FORMS[type(network)], bool(int8))
        if raw:
            if exported:  # it stays the same model, for which the same settings were tuned
                onnx.helper.set_model_props(built, {METADATA_KEY: network.info.to_json()})
            temporary.write_bytes(with_checksum(raw_model(built).SerializeToString()))
    if isinstance(network, TextNetwork):
        _report_missing(network.info.language_models, path)
    if isinstance(network, TextNetwork) and raw:
        _report_what_embedding_needs(network.info, exported, path)


def build_model(network: Model, int8: Int8 = False) -> onnx.ModelProto:
    model, info = FORMS[type(network)].build(network, int8), network.info
    if isinstance(info, ModelInfo):
        weights = b"".join(value.numpy(force=True).tobytes() for value in network.state_dict().values())
        info = replace(info, checksum=hashlib.sha256(weights).hexdigest())
    model.producer_name, model.producer_version = PRODUCER, ""
    onnx.helper.set_model_props(model, {METADATA_KEY: info.to_json()})
    onnx.checker.check_model(model)
    return model


def int8_of(exported: Path) -> Int8:
    graph = onnx.load_model_from_string(exported.read_bytes()).graph
    if any(tensor.name.endswith(STEP_SUFFIX) for tensor in graph.initializer):
        return True
    return "products" if any(own.name == "int8" and own.i for node in graph.node for own in node.attribute) else False


def _report_missing(language_models: Sequence[str], path: Path) -> None:
    if missing := [name for name in language_models if name != DEFAULT and not path.with_name(name).exists()]:
        log.warning("%s reads with %s. Copy that beside it.", path, " and ".join(missing))


def _report_what_embedding_needs(info: ModelInfo, exported: Path | None, path: Path) -> None:
    if DEFAULT in info.language_models:
        log.info("The C library and the npm package also need the bundled language models, from %s.", bundled_file(""))
    if exported and exported != resolve(DEFAULT).absolute():
        tuned, wanted = (model.with_suffix(".search.json") for model in (exported, path))
        if tuned.exists() and not wanted.exists():
            log.warning("%s has tuned settings. Copy %s to %s.", exported.name, tuned, wanted)
