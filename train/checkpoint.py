"""Our checkpoint files: tensors and plain values only, so that loading one runs no code."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from pydantic import ValidationError
from torch import Tensor

from htr.core.errors import HtrError
from htr.core.files import atomic_path
from htr.core.model_info import ModelInfo
from htr.train.network import Network
from htr.train.recipe import first_problem

FORMAT_VERSION = 1


def save_checkpoint(path: Path, network: Network, **extra: Any) -> None:
    weights = {name: value.cpu() for name, value in network.state_dict().items()}
    # In memory first: torch reports a full disk obscurely, and cannot open every non-ASCII path.
    data = io.BytesIO()
    torch.save({"format_version": FORMAT_VERSION, "info": network.info.to_json(), "weights": weights, **extra}, data)
    with atomic_path(path) as temporary:
        temporary.write_bytes(data.getbuffer())


def load_checkpoint(path: Path, remedy: str = "Give a run's model.pt.") -> tuple[Network, dict[str, Any]]:
    """Return the network, and all that the file holds."""
    data = path.read_bytes()
    try:
        if damaged := zipfile.ZipFile(io.BytesIO(data)).testzip():  # torch writes checksums but does not compare them
            raise zipfile.BadZipFile(damaged)
        content = torch.load(io.BytesIO(data), map_location="cpu", weights_only=True)
        is_newer = content["format_version"] > FORMAT_VERSION
        info, weights = (None, None) if is_newer else (content["info"], dict(content["weights"]))
    except Exception as error:  # a damaged archive can raise nearly anything
        raise HtrError(f"{path}: this is not a whole checkpoint from htr-train. {remedy}") from error
    if info is None or weights is None:
        raise HtrError(f"{path}: its format is newer than this release reads. Upgrade mdlstm-htr.")
    return rebuild(ModelInfo.from_json(info, path), weights, path), content


def rebuild(info: ModelInfo, weights: Mapping[str, Tensor], origin: Path) -> Network:
    """Make the network that `info` describes and give it `weights`, which may hold other tensors too."""
    try:
        network = Network(info)
    except ValidationError as error:
        raise HtrError(f"{origin}: unknown layers ({first_problem(error)}). Upgrade mdlstm-htr.") from error
    for name, value in network.state_dict().items():
        found = tuple(weights[name].shape) if name in weights else "nothing"
        if found != value.shape:
            raise HtrError(f"{origin}: its layers need {name} of {tuple(value.shape)}, but it holds {found}.")
        value.copy_(weights[name])
    return network
