"""Train MDLSTM-CTC networks in PyTorch. `MDLSTM` is public; the rest serves `htr-train`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from htr.train.mdlstm import MDLSTM

__all__ = ["MDLSTM"]


def __getattr__(name: str) -> object:
    # Imported late, so that htr-train can explain a missing torch, and can configure it before it loads.
    if name == "MDLSTM":
        from htr.train.mdlstm import MDLSTM

        return MDLSTM
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
