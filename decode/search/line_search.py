"""The search of one line in one language."""

from dataclasses import dataclass, replace

from htr.core.console import log
from htr.core.errors import HtrError
from htr.decode.lm.mixture import LanguageModels, Mixture
from htr.decode.search.engine import Candidate, Engine, LogProbs, Query
from htr.decode.search.greedy import GreedyEngine
from htr.decode.search.native import NativeEngine
from htr.decode.search.wording import Wording

_CONTEXT_LABELS = 40  # more than a character model or a word 3-gram looks back


class LineSearch:
    def __init__(self, engine: str, wording: Wording, models: LanguageModels, language: str | None) -> None:
        mixture = models.mixture(language)
        self.engine = _make_engine(engine, wording, models, mixture)
        self.wording = replace(wording, printed=mixture.printed)
        self._backwards = models.backwards

    def context(self, before: Candidate | None) -> tuple[int, ...]:
        """Return what the next line needs to know of a reading."""
        if before is None:
            return ()
        return tuple((before.labels[::-1] if self._backwards else before.labels)[-_CONTEXT_LABELS:].tolist())


@dataclass(frozen=True)
class Sample:
    """A line to tune on."""

    search: LineSearch
    log_probs: LogProbs
    before: tuple[int, ...]
    text: str
    displayed: str  # the text as the network writes it

    def best(self, query: Query) -> Candidate:
        return self.search.engine.search(self.log_probs, replace(query, before=self.before))[0]


def check_fits_pyctcdecode(models: LanguageModels) -> None:
    chars, words = models.own_of("char"), models.own_of("word")
    if models.closed or ((chars or models.entries) and not (words or models.bundled)):
        raise HtrError(
            "pyctcdecode needs a word model to use a language model or a lexicon, and has no closed vocabulary. "
            "Use the native engine."
        )
    unused = [model.name for model in chars + words[1:]] + ["the bundled ones"] * bool(words and models.bundled)
    if unused:
        log.warning("pyctcdecode takes one word model and no other, so it does not use %s.", ", ".join(unused))


def _make_engine(name: str, wording: Wording, models: LanguageModels, mixture: Mixture) -> Engine:
    if name == "greedy":
        return GreedyEngine(wording.alphabet)
    if name == "native":
        return NativeEngine(wording.native, models, mixture)
    from htr.decode.search.pyctc import PyctcdecodeEngine

    return PyctcdecodeEngine(wording.alphabet, wording.native, models, mixture)
