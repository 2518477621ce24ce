"""Read handwriting with an exported model. Nothing here needs torch."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from htr.core.errors import HtrError
    from htr.decode.evaluation import Evaluation, evaluate
    from htr.decode.index import Hit, Index
    from htr.decode.page_reading import PageReading
    from htr.decode.readings import Character, Reading, Word
    from htr.decode.recognizer import Recognizer
    from htr.decode.report import save_report
    from htr.decode.search import Search, Weights
    from htr.decode.session import op_library

__all__ = [
    "Character",
    "Evaluation",
    "Hit",
    "HtrError",
    "Index",
    "PageReading",
    "Reading",
    "Recognizer",
    "Search",
    "Weights",
    "Word",
    "evaluate",
    "op_library",
    "save_report",
]

_MODULES = {
    "Character": "htr.decode.readings",
    "Evaluation": "htr.decode.evaluation",
    "Hit": "htr.decode.index",
    "HtrError": "htr.core.errors",
    "Index": "htr.decode.index",
    "PageReading": "htr.decode.page_reading",
    "Reading": "htr.decode.readings",
    "Recognizer": "htr.decode.recognizer",
    "Search": "htr.decode.search",
    "Weights": "htr.decode.search",
    "Word": "htr.decode.readings",
    "evaluate": "htr.decode.evaluation",
    "op_library": "htr.decode.session",
    "save_report": "htr.decode.report",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that a command can limit numpy's threads before numpy starts them.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
