"""A fine-tuned network is delivered part of the way back to its parent, so that it forgets less of other writing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn

from htr.train.task import Task, Validation
from htr.train.team import Team

Weights = Mapping[str, Tensor]

_TOLERATED_LOSS = 1.1  # times the unmixed network's. A new script, or much data, needs all that was learnt


def weights_of(network: nn.Module) -> dict[str, Tensor]:
    return {name: value.detach().to("cpu", copy=True) for name, value in network.named_parameters()}


@contextmanager
def mixed(network: nn.Module, parent: Weights, share: float) -> Iterator[None]:
    """Within the block, `share` of each weight is the parent's."""
    own = weights_of(network) if share else {}
    for name, value in own.items():
        network.get_parameter(name).data.copy_(value.lerp(parent[name], share))
    try:
        yield
    finally:
        for name, value in own.items():
            network.get_parameter(name).data.copy_(value)


def choose_share(task: Task[Any, Any], parent: Weights, team: Team) -> tuple[float, Validation | None]:
    """Return the recipe's share of the parent, or none if that costs too much, and the scores with it."""
    share = task.settings.parent_share if parent else 0
    if not task.val:
        return share, None
    alone = task.validate(team)
    if not share:
        return 0, alone
    with mixed(task.network, parent, share):
        together = task.validate(team)
    is_cheap = (together.scores["val_loss"] or 0) <= _TOLERATED_LOSS * (alone.scores["val_loss"] or 0)
    return (share, together) if is_cheap else (0, alone)
