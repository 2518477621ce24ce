"""From posteriors to readings: the search that a model's description and the user's options call for."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from htr.core.alphabet import Alphabet
from htr.core.bundled import DEFAULT, bundled_file
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.lines import Pixels
from htr.core.model_info import ModelInfo
from htr.core.text import normalize
from htr.decode.lm import library
from htr.decode.lm.tokens import scan_order
from htr.decode.search import Hypothesis, Search
from htr.decode.search.confidence import trust_in_emptiness
from htr.decode.search.engine import Map
from htr.decode.search.options import NONE, EngineName, FilePath, file_list, phrase_list
from htr.decode.search.options import SearchOptions as SearchOptions
from htr.decode.search.search import TruePage
from htr.decode.search.settings import BUNDLED_SETTINGS
from htr.decode.voting import CANDIDATES, Network, with_votes

_SHORTEST_LEARNT = 20  # characters; any model may know a shorter line without having met it
_LEARNT_BY_CHANCE = 0.2  # of the longer lines, at most
_FEWEST_TUNING_LINES = 10


def settings_path(model: Path) -> Path:
    """Return where the tuned search of a model is kept."""
    return model.with_name(f"{model.stem}.search.json")


class Transcriber:
    """Reads the posteriors of one model. Any number of threads may call it at once."""

    def __init__(
        self, alphabet: Alphabet, info: ModelInfo | None, options: SearchOptions, model: Path | None = None
    ) -> None:
        """`model` is the ONNX file, beside which its own language models and its tuned settings lie."""
        self.options = options
        self._alphabet, self._info = alphabet, info
        self._lm = tuple(dict.fromkeys([*_models_own(info, options, model), *options.added_models]))
        self._engine: EngineName = options.engine if options.need_beam or self._lm else "greedy"
        self._settings_file = Path(options.search) if options.search else _settings_beside(model)
        self._settings_used: Path | None = None
        self.search = self._new_search(self._engine)
        if options.pattern:
            self.check()
        if not library.is_available():
            log.warning(
                "the native search was not built or does not load, so a language model is not used, confidences are "
                "not calibrated and boxes are narrow. Install again, with a compiler."
            )
        elif self._settings_file and not self._settings_used and not options.greedy:
            log.warning(
                "%s is not used%s: it was tuned for another model or search. Run htr-eval --tune again.",
                self._settings_file,
                " for greedy reading" if self._engine == "greedy" else "",
            )

    def read(
        self,
        lines: Sequence[ArrayLike],
        *,
        nbest: int | None = None,
        hot_words: Iterable[str] = (),
        pattern: str | None = None,
        images: Sequence[Pixels] | None = None,
        network: Network | None = None,
        text_only: bool = False,
        each: Map = map,
    ) -> list[Hypothesis | HtrError]:
        """Read the lines of one page, in order, or one line alone. `images` are their prepared pixels.

        With `text_only` the readings lack words and confidences, which saves time. `each` is a `map`.
        With a pattern, the `network` reads other views of the images, which then vote.
        """
        hot_words = (*self.options.hot_words, *phrase_list(hot_words))
        pattern = self.options.pattern if pattern is None else pattern
        search = self._beam_search if (nbest or 1) > 1 or hot_words or pattern else self.search
        read = partial(search.read_page, hot_words=hot_words, pattern=pattern, each=each)
        if pattern and images and network:
            results = read(lines, max(nbest or 1, CANDIDATES), text_only=text_only)
            results = with_votes(results, images, network, partial(read, count=CANDIDATES, text_only=True), each)
        else:
            results = read(lines, nbest or 1, text_only=text_only)

        def best(number: int, found: list[Hypothesis]) -> Hypothesis:
            reading = found[0]
            if images and not reading.text:
                reading = replace(reading, confidence=trust_in_emptiness(images[number]) * reading.confidence)
            return (
                replace(reading, alternatives=tuple((own.text, own.score) for own in found[:nbest]))
                if nbest
                else reading
            )

        return [found if isinstance(found, HtrError) else best(number, found) for number, found in enumerate(results)]

    def align(self, line: ArrayLike, text: str) -> Hypothesis:
        return self.search.align(line, text)

    def check(self, nbest: int | None = None, align: bool = False, pattern: str | None = None) -> None:
        """Raise now what the options would make every line raise."""
        line = np.zeros((1, self._alphabet.classes), np.float32)
        if isinstance(error := self.read([line], nbest=nbest, pattern=pattern)[0], HtrError):
            raise error
        if align:
            self.align(line, "")

    def summary(self) -> dict[str, Any]:
        """Describe the search, in values that JSON can hold. `hash` changes with whatever changes the text."""
        options, search = self.options, self.search
        deciding: list[object] = [
            self._engine,
            search.models.key,
            search.models.entries,
            search.weights,
            search.beam,
        ]
        deciding += [options.language, options.closed_vocabulary, options.hot_words, options.pattern]
        return {
            "engine": self._engine,
            "language_models": [Path(name).name for name in self._lm],
            "language": options.language,
            "lexicon": Path(options.lexicon).name if options.lexicon else None,
            "settings": self._settings_used and str(self._settings_used),
            "beam": None if self._engine == "greedy" else search.beam,
            "weights": asdict(search.weights),
            "hash": checksum(ascii(deciding).encode())[:16],
        }

    def learnt(self, texts: Sequence[str]) -> list[bool]:
        """Tell which of the texts a language model of the user's was built from. Short ones cannot be told."""
        models = self.search.models
        scanned = [scan_order(normalize(text, models.form), models.backwards) for text in texts]
        telling = [len(text) >= _SHORTEST_LEARNT for text in scanned]
        known = [
            tells and any(model.knows_by_heart(text) for model in models.own)
            for text, tells in zip(scanned, telling, strict=True)
        ]
        return known if sum(known) > _LEARNT_BY_CHANCE * sum(telling) else [False] * len(known)

    def tune(self, pages: Sequence[TruePage], path: Path, threads: int = 1) -> None:
        """Fit the search to pages of (posteriors, true text), and save the settings. A lone line is a page of one."""
        texts = [text for page in pages for _, text in page]
        if any(learnt := self.learnt(texts)):
            # Its short lines were learnt with its long ones.
            fresh = iter(not known and len(text) >= _SHORTEST_LEARNT for text, known in zip(texts, learnt, strict=True))
            pages = [list(compress(page, fresh)) for page in pages]
            cause = f"a language model was built from {sum(learnt)} of the {len(texts)} lines, and knows them by heart"
            if (left := sum(map(len, pages))) < _FEWEST_TUNING_LINES:
                raise HtrError(f"{cause}. Weights tuned on them would make other lines worse. Tune on other lines.")
            log.warning("Tuning on only %d lines: %s.", left, cause)
        self.search.tune_pages(pages, threads=threads)
        self.search.save_settings(path, self._info)
        self._settings_used = path

    @cached_property
    def _beam_search(self) -> Search:
        if self.options.greedy:
            raise HtrError("n-best lists, hot words and patterns need a beam search, but greedy reading was chosen")
        return self._new_search("native") if self._engine == "greedy" else self.search

    def _new_search(self, engine: EngineName) -> Search:
        options, info = self.options, self._info
        script: dict[str, Any] = {}
        if info:
            script = {"priors": info.priors, "direction": info.direction, "unicode_form": info.unicode_form}
        search = Search(
            self._alphabet,
            self._lm,
            language=options.language,
            lexicon=options.lexicon,
            closed_vocabulary=options.closed_vocabulary,
            engine=engine,
            beam=options.beam,
            **script,
        )
        if not library.is_available():
            return search
        if self._settings_file and search.load_settings(self._settings_file, info):
            self._settings_used = self._settings_file
        elif info and DEFAULT in info.language_models:
            search.load_settings(bundled_file(BUNDLED_SETTINGS))
        search.weights = replace(search.weights, **(options.weights or {}))
        return search


def _models_own(info: ModelInfo | None, options: SearchOptions, model: Path | None) -> list[FilePath]:
    """Return the language models that the model names, unless the options leave them out."""
    if not info or not info.language_models or options.greedy or NONE in file_list(options.lm):
        return []
    if not library.is_available():
        return []
    given = {Path(name).name for name in options.added_models}
    folder = model.parent if model else Path()
    paths = [folder / name for name in info.language_models if name != DEFAULT]
    if missing := [path for path in paths if not path.is_file() and path.name not in given]:
        raise HtrError(f"{missing[0]}: the model reads with this language model. Put it there, or give lm 'none'.")
    return [*([DEFAULT] if DEFAULT in info.language_models else []), *filter(Path.is_file, paths)]


def _settings_beside(model: Path | None) -> Path | None:
    path = model and settings_path(model)
    return path if path and path.is_file() and path != bundled_file(BUNDLED_SETTINGS) else None
