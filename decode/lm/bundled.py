"""The language models that ship in the package. data/training/language_models.py builds them."""

import re
from dataclasses import dataclass
from functools import cache

from htr.core.bundled import bundled_file
from htr.core.files import checksum
from htr.decode.lm.compiled import read_model
from htr.decode.lm.model import LanguageModel
from htr.decode.lm.tokens import Unit

LANGUAGES = ("en", "fr", "de")
GENERAL = "general"  # a weak character model of names and of many other languages
FIGURE = "0"  # stands for every digit, so that the models know where numbers go, but not which

_DIGIT = re.compile("[0-9]")


@dataclass(frozen=True)
class Bundled:
    models: dict[str, LanguageModel]  # by file name

    @property
    def general(self) -> LanguageModel:
        return self.models[file_name(GENERAL, "char")]

    @property
    def hash(self) -> str:
        return checksum(" ".join(model.hash for model in self.models.values()).encode())


def file_name(language: str, unit: Unit) -> str:
    return f"{language}.{unit}.htrlm"


def fold_figures(text: str) -> str:
    return _DIGIT.sub(FIGURE, text)


@cache
def load_bundled() -> Bundled:
    units: list[Unit] = ["char", "word"]
    names = [*(file_name(language, unit) for unit in units for language in LANGUAGES), file_name(GENERAL, "char")]
    return Bundled({name: read_model(bundled_file(name), str(bundled_file(name))) for name in names})
