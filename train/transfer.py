"""Going on from another network: taking its weights, and keeping some of them fixed."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from torch import Tensor, nn

from htr.core.console import log
from htr.core.errors import HtrError
from htr.train.layers import Conv, Residual


def take_weights(network: nn.Module, parent: nn.Module, origin: object) -> None:
    """Copy the layers whose weights have the same shapes, in their order, and name the rest."""
    mine, theirs = _layers(network), _layers(parent)
    names, parents = list(mine), list(theirs)
    matcher = SequenceMatcher(None, _shapes(mine), _shapes(theirs), autojunk=False)
    pairs = {names[a + n]: parents[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    if not pairs:
        raise HtrError(f"{origin}: none of its layers fits the new network. Leave out --init, or --net.")
    for name, source in pairs.items():
        for key, value in mine[name].items():
            value.copy_(theirs[source][key])
    if new := [name for name in names if name not in pairs]:
        log.warning("No weights of %s fit these layers, which start afresh: %s", origin, ", ".join(new))
        _silence_new_blocks(network, new)
    if unused := [name for name in parents if name not in pairs.values()]:
        log.warning("These layers of %s are not used: %s", origin, ", ".join(unused))


def _silence_new_blocks(network: nn.Module, new: Sequence[str]) -> None:
    """A deepened network then starts by reading as its parent does. Behind a rectifier, zeros would never learn."""
    block_ends = {block[-1] for block in network.modules() if isinstance(block, Residual) and len(block)}
    for name, layer in network.named_modules():
        if name in new and layer in block_ends and isinstance(layer, Conv) and layer.activation == "identity":
            nn.init.zeros_(layer.weight)


def freeze(network: nn.Module, layers: Sequence[int | str]) -> None:
    """Keep layers from learning. A number is a place in the recipe's list; a name also takes all that lies under it."""
    parameters = {name.removeprefix("module."): value for name, value in network.named_parameters()}
    for layer in layers:
        prefix = f"layers.{layer}" if isinstance(layer, int) else layer
        found = [value for name, value in parameters.items() if f"{name}.".startswith(f"{prefix}.")]
        if not found:
            raise HtrError(f"cannot freeze {layer!r}. The layers with weights are: {', '.join(_layers(network))}.")
        for parameter in found:
            parameter.requires_grad_(False)
    if not any(parameter.requires_grad for parameter in parameters.values()):
        raise HtrError("every layer is frozen, so nothing could be learnt. Freeze fewer.")


def _layers(network: nn.Module) -> dict[str, dict[str, Tensor]]:
    layers: dict[str, dict[str, Tensor]] = {}
    for name, value in network.state_dict().items():
        layer, _, key = name.removeprefix("module.").rpartition(".")
        layers.setdefault(layer or key, {})[key] = value
    return layers


def _shapes(layers: dict[str, dict[str, Tensor]]) -> list[tuple[object, ...]]:
    return [tuple((key, value.shape) for key, value in layer.items()) for layer in layers.values()]
