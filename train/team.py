"""Where a run computes: its device, and the other processes that torchrun started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import torch
from torch import Tensor, distributed, nn

from htr.core.errors import HtrError
from htr.train.ops import library

T = TypeVar("T")


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Whether this is the process that writes files and reports."""
        return self.rank == 0

    @property
    def short_type(self) -> str | None:
        """The 16-bit type in which the device multiplies faster. Only our own kernels have "int16"."""
        if self.device.type == "cuda":
            return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else None
        name = (library.kernel_name(library.BFLOAT16) or "").partition("/")[2]
        return name if name.endswith("16") else None

    def describe(self) -> str:
        if self.device.type == "cuda":
            place = torch.cuda.get_device_name(self.device)
        else:
            kernels = (library.kernel_name(library.FLOAT32) or "plain PyTorch").partition("/")[0]
            place = f"the CPU ({kernels}, {torch.get_num_threads()} threads)"
        return place if self.size == 1 else f"{self.size} processes, each on {place}"

    def total(self, values: Tensor) -> Tensor:
        """Return the sum over all processes, on the CPU."""
        if self.size > 1:
            values = values.to(self.device)
            distributed.all_reduce(values)
        return values.cpu()

    def copy_from_leader(self, network: nn.Module) -> None:
        if self.size > 1:
            for value in network.state_dict().values():
                distributed.broadcast(value, 0)

    def sum_gradients(self, network: nn.Module) -> None:
        """Exchange them once a step and in one piece, whether this process's share was empty, whole or split."""
        if self.size > 1:
            trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
            flat = torch.cat([(torch.zeros_like(p) if p.grad is None else p.grad).flatten() for p in trained])
            distributed.all_reduce(flat)
            for parameter, gradient in zip(trained, flat.split([p.numel() for p in trained]), strict=True):
                parameter.grad = torch.empty_like(parameter).copy_(gradient.view(parameter.shape))

    def gather(self, value: T) -> list[T]:
        values = [value] * self.size
        if self.size > 1:
            distributed.all_gather_object(values, value)
        return values


@contextmanager
def join_team(device_name: str) -> Iterator[Team]:
    """Choose the device that `--device` asks for and, under torchrun, meet the other processes."""
    device = _choose_device(device_name)
    if int(os.environ.get("WORLD_SIZE", "1")) == 1 or "RANK" not in os.environ:
        yield Team(device)
        return
    # Preparing a large data set takes long, and not equally long on every machine.
    has_nccl = device.type == "cuda" and distributed.is_nccl_available()  # Windows has none
    distributed.init_process_group("nccl" if has_nccl else "gloo", timeout=timedelta(hours=2))
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


def _choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise HtrError(f"the device must be auto, cpu or cuda, not {name!r}.")
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        cause = "no usable GPU was found" if torch.version.cuda else "this PyTorch was built without CUDA"
        raise HtrError(f"--device cuda: {cause}. Use --device cpu, or see docs/gpu.md.")
    number = int(os.environ.get("LOCAL_RANK", "0"))
    if number >= torch.cuda.device_count():
        raise HtrError(f"there are more processes than the {torch.cuda.device_count()} GPUs. Lower --nproc-per-node.")
    torch.cuda.set_device(number)
    return torch.device("cuda", number)
