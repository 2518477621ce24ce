"""One interface to every engine."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from numbers import Integral
from pathlib import Path
from typing import TypeAlias, TypeVar, get_args

from numpy.typing import ArrayLike

from htr.core.alphabet import Alphabet, describe_characters
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.model_info import ModelInfo
from htr.core.text import Direction, UnicodeForm, as_displayed, normalize
from htr.decode.lm import library
from htr.decode.lm.bundled import LANGUAGES
from htr.decode.lm.mixture import LanguageModels
from htr.decode.lm.tokens import scan_order
from htr.decode.search.alignment import align
from htr.decode.search.confidence import Held
from htr.decode.search.engine import Candidate, LogProbs, Map, Query
from htr.decode.search.greedy import best_path
from htr.decode.search.hypotheses import Hypothesis
from htr.decode.search.line_search import LineSearch, Sample, check_fits_pyctcdecode
from htr.decode.search.native import LanguageChooser
from htr.decode.search.options import AUTO, EngineName, FilePath, file_list, phrase_list
from htr.decode.search.pattern import Pattern, compile_pattern
from htr.decode.search.posteriors import as_log_probs, as_priors
from htr.decode.search.settings import Settings, first_settings, load_settings, save_settings
from htr.decode.search.weights import TUNABLE
from htr.decode.search.wording import Wording

T = TypeVar("T")
TruePage: TypeAlias = Sequence[tuple[ArrayLike, str]]  # each line's posteriors and true text

MAX_BEAM = 100_000
MAX_READINGS = 1000
MAX_READING_FRAMES = 2_000_000  # readings times frames
MAX_HOT_WORDS = 10_000
_LIST_PUNCTUATION = re.compile(r'[;"]|,(?!\d)|(?<!\d),')  # but not the comma of 1,000
_PATTERN_WIDENING = 8  # a list's entries must stay in the beam until the ink tells them apart
_LINES_PER_RUN = 6  # a run's lines wait for each other; the first follows the greedy reading of the line before it


class Search:
    """Turns CTC posteriors into text. All but tuning and settings may run in many threads at once.

    `alphabet` lists the labels without the blank, whose class is `blank`. `lm` names the language models to mix;
    "default" is the bundled ones. `priors` are the classes' shares of the training frames.
    """

    def __init__(
        self,
        alphabet: Sequence[str] | Alphabet,
        lm: FilePath | Sequence[FilePath] | None = None,
        *,
        language: str = AUTO,
        lexicon: FilePath | None = None,
        closed_vocabulary: bool = False,
        engine: EngineName = "native",
        beam: int | None = None,
        blank: int = -1,
        priors: Sequence[float] | None = None,
        direction: Direction = "ltr",
        unicode_form: UnicodeForm = "NFC",
    ) -> None:
        self._alphabet = alphabet if isinstance(alphabet, Alphabet) else Alphabet(tuple(alphabet))
        classes = self._alphabet.classes
        self._blank = _checked("the blank", blank, -classes, classes - 1) % classes
        self._direction, self._unicode_form = direction, unicode_form
        if engine == "greedy" and (lm or lexicon):
            raise HtrError("greedy reading uses no language model or lexicon. Leave out one or the other.")
        if engine not in get_args(EngineName):
            raise HtrError(f"there is no engine {engine!r}. Choose native, pyctcdecode or greedy.")
        alphabet, self._has_priors = self._alphabet, priors is not None
        shares = None if priors is None else as_priors(priors, classes, self._blank)
        native = library.NativeAlphabet(alphabet, shares, direction)
        models, self._settings = LanguageModels(unicode_form), Settings()
        if engine != "greedy" or library.is_available():
            names, words = file_list(lm), Path(lexicon) if lexicon else None
            models = LanguageModels.load(
                names, words, closed_vocabulary, alphabet, native, unicode_form, language, engine
            )
            self._settings = first_settings(models.mode, self._has_priors, models)
        if engine == "pyctcdecode":
            check_fits_pyctcdecode(models)
        self.models, self.weights = models, self._settings.weights
        self._chooser = LanguageChooser(native, models.bundled) if models.bundled and not models.language else None
        if models.bundled and models.language not in (None, *LANGUAGES) and not models.own:
            log.warning("No language model for %r is bundled, so a general one is used. htr-lm builds one.", language)
        self._wording = wording = Wording(alphabet, native, direction, {})
        self._in_language = cache(lambda code: LineSearch(engine, wording, models, code))
        default_beam = self._in_language(LANGUAGES[0] if self._chooser else models.language).engine.default_beam
        self.beam = default_beam if beam is None else _checked("the beam", beam, 1, MAX_BEAM)

    def read(self, posteriors: ArrayLike, *, hot_words: Iterable[str] = (), pattern: str | None = None) -> Hypothesis:
        """Return the best reading of (frames, classes) probabilities, log probabilities or logits."""
        return self.nbest(posteriors, 1, hot_words=hot_words, pattern=pattern)[0]

    def text(self, posteriors: ArrayLike, *, hot_words: Iterable[str] = (), pattern: str | None = None) -> str:
        """Return the text that `read` would, sparing the time for positions and confidences."""
        return _raised(self.read_page([posteriors], hot_words=hot_words, pattern=pattern, text_only=True)[0])[0].text

    def nbest(
        self, posteriors: ArrayLike, count: int, *, hot_words: Iterable[str] = (), pattern: str | None = None
    ) -> list[Hypothesis]:
        """Return up to `count` different readings, best first."""
        return _raised(self.read_page([posteriors], count, hot_words=hot_words, pattern=pattern)[0])

    def read_page(
        self,
        lines: Iterable[ArrayLike],
        count: int = 1,
        *,
        hot_words: Iterable[str] = (),
        pattern: str | None = None,
        text_only: bool = False,
        each: Map = map,
    ) -> list[list[Hypothesis] | HtrError]:
        """Return up to `count` readings, or what went wrong, for each line of a page. They share a language and run on.

        With `text_only` the readings have no words or confidences. `each` is a `map`, which may use threads.
        """
        compiled, models = self._pattern(pattern), self.models
        if compiled and not compiled.frees_letters and models.bundled and not (models.own or models.entries):
            # The bundled models would favour the common words of a list over the ink.
            return self._plain.read_page(
                lines, count, hot_words=hot_words, pattern=pattern, text_only=text_only, each=each
            )
        page = [_or_error(self._log_probs, line) for line in lines]
        language = self._language_of([line for line in page if not isinstance(line, HtrError)])
        search = self._in_language(language)
        query = Query(self.weights, self.beam, count, self._hot_words(hot_words))
        if compiled:
            query = replace(query, pattern=compiled.table, beam=min(self.beam * _PATTERN_WIDENING, MAX_BEAM))
        held: Held = "line" if pattern else "words" if self.models.closed else None

        def read_run(first: int) -> list[list[Hypothesis] | HtrError]:
            results: list[list[Hypothesis] | HtrError] = []
            before = self._greedy(page[first - 1]) if first else None
            for line in page[first : first + _LINES_PER_RUN]:
                try:
                    found = _find(search, log_probs := _raised(line), replace(query, before=search.context(before)))
                    results.append(self._worded(search, found, log_probs, language, text_only, held))
                    before = found[0]
                except HtrError as error:
                    results.append(error.with_traceback(None))
                    before = None
            return results

        return [result for run in each(read_run, range(0, len(page), _LINES_PER_RUN)) for result in run]

    def align(self, posteriors: ArrayLike, text: str) -> Hypothesis:
        """Find where the words and characters of a known text are. Confidences say how well the line bears it out."""
        log_probs = self._log_probs(posteriors)
        candidate = align(log_probs, self._alphabet.encode(self._to_display(text)), self._alphabet)
        return self._wording.hypothesis(candidate, log_probs, first_settings("greedy", has_priors=False))

    def tune(self, lines: Iterable[tuple[ArrayLike, str]], *, threads: int = 1) -> None:
        """Fit the weights and the confidences to (posteriors, true text) pairs."""
        self.tune_pages([[line] for line in lines], threads=threads)

    def tune_pages(self, pages: Iterable[TruePage], *, threads: int = 1, weights: bool = True) -> None:
        """Fit the confidences, and the weights unless told not to, to the (posteriors, true text) pairs of pages."""
        from concurrent.futures import ThreadPoolExecutor

        from htr.decode.search import tuning

        library.load()
        samples = [sample for page in pages for sample in self._samples(page)]
        if not any(sample.text.strip() for sample in samples):
            raise HtrError("tuning needs lines with their true text, and there are none.")
        with ThreadPoolExecutor(threads) as pool:
            if weights:
                names = [name for name in TUNABLE[self.models.mode] if name != "prior_scale" or self._has_priors]
                self.weights = tuning.fitted_weights(self.weights, names, samples, self.beam, pool.map)
            self._settings = tuning.calibrated(
                replace(self._settings, weights=self.weights), samples, self.beam, pool.map
            )

    def save_settings(self, path: FilePath, model: ModelInfo | None = None) -> None:
        """Store the weights and calibration in a `.search.json` file, beside those for other searches and models."""
        save_settings(Path(path), self.models.key, model, replace(self._settings, weights=self.weights))

    def load_settings(self, path: FilePath, model: ModelInfo | None = None) -> bool:
        """Use what the file holds for this search, and for `model` if given. Return False if it holds nothing."""
        if settings := load_settings(Path(path), self.models.key, model):
            self.weights, self._settings = settings.weights, settings
        return settings is not None

    @cached_property
    def _plain(self) -> "Search":
        return Search(
            self._alphabet,
            beam=self.beam,
            blank=self._blank,
            direction=self._direction,
            unicode_form=self._unicode_form,
        )

    def _language_of(self, lines: Sequence[LogProbs]) -> str | None:
        if not self._chooser:
            return self.models.language
        return self._chooser.choose(lines, always=self.models.closed and not self.models.entries)

    def _greedy(self, line: LogProbs | HtrError) -> Candidate | None:
        return None if isinstance(line, HtrError) else best_path(line, self._alphabet)

    def _worded(
        self,
        search: LineSearch,
        found: list[Candidate],
        line: LogProbs,
        language: str | None,
        text_only: bool,
        held: Held,
    ) -> list[Hypothesis]:
        readings: dict[str, Hypothesis] = {}
        for candidate in found:
            if text_only:
                reading = Hypothesis(search.wording.text(candidate), candidate.score, math.nan, ())
            else:
                reading = search.wording.hypothesis(candidate, line, self._settings, held)
            readings.setdefault(reading.text, replace(reading, language=language))
        return list(readings.values())

    def _samples(self, page: TruePage) -> list[Sample]:
        """Fix each line's language and what comes before it, which other weights would hardly change."""
        lines = [self._log_probs(posteriors) for posteriors, _ in page]
        search, samples = self._in_language(self._language_of(lines)), []
        before: tuple[int, ...] = ()
        for line, (_, text) in zip(lines, page, strict=True):
            samples.append(Sample(search, line, before, text, self._to_display(text)))
            if len(samples) < len(lines):
                before = search.context(search.engine.search(line, Query(self.weights, self.beam, before=before))[0])
        return samples

    def _log_probs(self, posteriors: ArrayLike) -> LogProbs:
        return as_log_probs(posteriors, self._alphabet.classes, self._blank)

    def _hot_words(self, given: Iterable[str]) -> tuple[str, ...]:
        phrases = phrase_list(given)
        return _split_hot_words(phrases, self._alphabet, self._unicode_form, self.models.backwards) if phrases else ()

    def _pattern(self, pattern: str | None) -> Pattern | None:
        if not pattern:
            return None
        if not isinstance(pattern, str):
            raise HtrError(f"the pattern is a {type(pattern).__name__}. Give a regular expression as a string.")
        if self.models.mode in ("greedy", "pyctcdecode"):
            raise HtrError(f"a pattern needs the native engine, but {self.models.mode} was chosen.")
        return compile_pattern(pattern, self._alphabet, self._unicode_form, self._direction, self.models.backwards)

    def _to_display(self, text: str) -> str:
        return as_displayed(text, self._unicode_form, self._direction)


def _find(search: LineSearch, line: LogProbs, query: Query) -> list[Candidate]:
    most = min(MAX_READINGS, MAX_READING_FRAMES // max(len(line), 1))
    return search.engine.search(line, replace(query, count=_checked("the number of readings", query.count, 1, most)))


def _or_error(function: Callable[..., T], *arguments: object) -> T | HtrError:
    try:
        return function(*arguments)
    except HtrError as error:
        return error.with_traceback(None)


def _raised(result: T | HtrError) -> T:
    if isinstance(result, HtrError):
        raise result
    return result


@lru_cache(maxsize=4)
def _split_hot_words(
    phrases: tuple[str, ...], alphabet: Alphabet, form: UnicodeForm, backwards: bool
) -> tuple[str, ...]:
    words = _LIST_PUNCTUATION.sub(" ", normalize(" ".join(phrases), form)).split()
    _checked("the number of hot words", len(words), 0, MAX_HOT_WORDS)
    if lacking := set("".join(words)) - set("".join(alphabet.labels)):
        log.warning("Some hot words cannot be read, as the model lacks %s.", describe_characters(sorted(lacking)[:8]))
    return tuple(scan_order(word, backwards) for word in words)


def _checked(name: str, value: int, lowest: int, highest: int) -> int:
    if not isinstance(value, Integral) or not lowest <= value <= highest:
        raise HtrError(f"{name} is {value!r}, but must be a whole number from {lowest} to {highest}.")
    return int(value)
