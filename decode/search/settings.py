"""A search's weights and calibration, and the `.search.json` file of tuned ones. native/search/settings.h reads it."""

from array import array
from ctypes import Array, byref, c_double, c_int32
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from htr.core.bundled import bundled_file
from htr.core.files import atomic_path, text_lines
from htr.core.model_info import ModelInfo
from htr.decode.lm import library
from htr.decode.lm.library import Bytes
from htr.decode.lm.mixture import LanguageModels
from htr.decode.search.weights import Weights

BUNDLED_SETTINGS = "default.search.json"
WORD_FEATURES = 9
CHARACTER_FEATURES = 10


@dataclass(frozen=True)
class Settings:
    weights: Weights = field(default_factory=Weights)
    # The coefficients of the two regressions that give confidences.
    word: tuple[float, ...] = (0.0,) * WORD_FEATURES
    character: tuple[float, ...] = (0.0,) * CHARACTER_FEATURES

    @classmethod
    def of_native(cls, data: bytes) -> "Settings":
        numbers, names = tuple(array("d", data)), vars(Weights())
        weights = Weights(**dict(zip(names, numbers, strict=False)))
        return cls(weights, numbers[len(names) : -CHARACTER_FEATURES], numbers[-CHARACTER_FEATURES:])

    @cached_property
    def native(self) -> "Array[c_double]":
        numbers = [*vars(self.weights).values(), *self.word, *self.character]
        return (c_double * len(numbers))(*numbers)


class _Key(library.Keeping):
    _fields_ = (("search", Bytes), ("fingerprint", Bytes), ("has_checksum", c_int32))


def first_settings(mode: str, has_priors: bool, models: LanguageModels | None = None) -> Settings:
    """Return what a search starts from: the defaults of its kind, or what suits the bundled language models."""
    file, bundled_hash = library.File(), ""
    if models and models.bundled:
        file, bundled_hash = _file(bundled_file(BUNDLED_SETTINGS)), models.bundled.hash
    arguments = Bytes.of_text(mode), has_priors, file, Bytes.of_text(bundled_hash)
    return Settings.of_native(library.call("htr_first_settings", *arguments))


def load_settings(path: Path, key: str, model: ModelInfo | None) -> Settings | None:
    """Return the entry for the search `key` of `model`, or of any model if that is None. None if there is none."""
    found = library.call("htr_find_settings", _file(path), byref(_key(key, model)))
    return Settings.of_native(found) if found else None


def save_settings(path: Path, key: str, model: ModelInfo | None, settings: Settings) -> None:
    """Write the entry for `key`, keeping the file's others."""
    file = _file(path) if path.exists() else library.File()
    text = library.call("htr_add_settings", file, byref(_key(key, model)), settings.native)
    with atomic_path(path) as temporary:
        temporary.write_bytes(text)


def _file(path: Path) -> library.File:
    return library.File(Bytes.of_text("\n".join(text_lines(path))), Bytes.of_text(path))


def _key(key: str, model: ModelInfo | None) -> _Key:
    return _Key(Bytes.of_text(key), Bytes.of_text(model.fingerprint if model else ""), bool(model and model.checksum))
