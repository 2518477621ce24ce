"""From a folder of pages to a model for them. `adapt` is public; docs/adapting.md describes it."""

from typing import TYPE_CHECKING

from htr.adapt.result import Adaptation, Progress

if TYPE_CHECKING:
    from htr.adapt.job import adapt

__all__ = ["Adaptation", "Progress", "adapt"]


def __getattr__(name: str) -> object:
    if name == "adapt":  # imported late, so that htr-adapt can explain a missing torch
        from htr.adapt.job import adapt

        return adapt
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
