"""What a user may ask of the search."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Final, Literal, TypeAlias

from htr.core.errors import HtrError
from htr.decode.search.weights import Weights

FilePath: TypeAlias = str | os.PathLike[str]
EngineName: TypeAlias = Literal["native", "pyctcdecode", "greedy"]

AUTO: Final = "auto"
NONE: Final = "none"


@dataclass(frozen=True)
class SearchOptions:
    """The fields are the keywords of `Recognizer` and the options of the commands. Files may be named by strings."""

    lm: FilePath | Sequence[FilePath] | None = ()  # "default" adds the bundled ones; "none" leaves the model's out
    language: str = AUTO
    lexicon: FilePath | None = None
    closed_vocabulary: bool = False
    greedy: bool = False
    beam: int | None = None
    engine: Literal["native", "pyctcdecode"] = "native"
    search: FilePath | None = None  # tuned settings, in place of those beside the model
    weights: Mapping[str, float] | None = field(default_factory=dict)  # these outrank the settings
    hot_words: Sequence[str] = ()
    pattern: str | None = None  # a regular expression that each line's whole text matches

    def __post_init__(self) -> None:
        object.__setattr__(self, "lm", file_list(self.lm))
        object.__setattr__(self, "weights", dict(self.weights or {}))
        object.__setattr__(self, "hot_words", phrase_list(self.hot_words))
        if unknown := set(self.weights or ()) - set(names := [weight.name for weight in fields(Weights)]):
            raise HtrError(f"there is no weight {min(unknown)!r}. The weights are {', '.join(names)}.")
        if self.greedy and self.need_beam:
            raise HtrError(
                "greedy reading uses no language model, lexicon, beam, weights, hot words or pattern. Drop one."
            )

    @property
    def added_models(self) -> tuple[FilePath, ...]:
        return tuple(name for name in file_list(self.lm) if name != NONE)

    @property
    def need_beam(self) -> bool:
        asked = [self.added_models, self.lexicon, self.closed_vocabulary, self.weights, self.hot_words, self.pattern]
        return any(asked) or self.beam is not None or self.engine != "native"


def file_list(names: FilePath | Sequence[FilePath] | None) -> tuple[FilePath, ...]:
    return (names,) if isinstance(names, str | os.PathLike) else tuple(names or ())


def phrase_list(phrases: Iterable[str] | None) -> tuple[str, ...]:
    return (phrases,) if isinstance(phrases, str) else tuple(phrases or ())
