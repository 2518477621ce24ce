"""Aligning a page: from the transcript beside its image to a reading of each line that can be placed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from htr.core.datasets.image_files import page_transcript
from htr.core.errors import HtrError
from htr.core.model_info import ModelInfo
from htr.core.origin import origin_of_file
from htr.core.pages import Page
from htr.core.posteriors import LinePosteriors
from htr.core.text import normalize
from htr.decode.folding import fold
from htr.decode.readings import Reading, reading_of
from htr.decode.transcriber import Transcriber
from htr.decode.transcripts.columns import column_order
from htr.decode.transcripts.placing import place_transcript


@dataclass(frozen=True)
class PageTranscript:
    file: Path
    text: str

    @classmethod
    def read(cls, file: Path, frame: int | None) -> "PageTranscript":
        if origin_of_file(file) == "model":
            raise HtrError(f"{file}: it is a model's own untouched output, and so no transcript. Correct it first.")
        return cls(file, page_transcript(file, frame, or_whole=True))

    def readings(
        self, name: str, page: Page | None, lines: Sequence[LinePosteriors], transcriber: Transcriber, info: ModelInfo
    ) -> tuple[list[Reading], list[str]]:
        """Return the lines of the page `name` that get text, and a notice of what was left."""
        if not self.text.strip():
            if lines:
                raise HtrError(f"{self.file}: it has no text for {name}. Type it in, or leave that page out.")
            return [], []
        try:
            log_probs = [line.log_probs for line in lines]
            by_column = column_order(page, [line.id for line in lines])
            placed = place_transcript(log_probs, info.alphabet, self.text, info.direction == "rtl", by_column)
        except HtrError as error:
            raise HtrError(f"{self.file} is refused for {name}: {error}") from None
        fitted = (
            fit_words(line, text, transcriber, info) for line, text in zip(lines, placed.texts, strict=True) if text
        )
        readings = list(filter(None, fitted))
        notice = (
            f"{name}: {len(lines) - len(readings)} of {len(lines)} lines got no text, "
            f"and {placed.words_left} words of {self.file.name} got no line."
        )
        return readings, [notice] * (len(readings) < len(lines) or placed.words_left > 0)


def fit_words(line: LinePosteriors, text: str, transcriber: Transcriber, info: ModelInfo) -> Reading | None:
    """Find where the words of a text lie, even if the model lacks some of its characters. None if it cannot fit."""
    alphabet = info.alphabet

    def is_writable(part: str) -> bool:
        return part != alphabet.separator and not alphabet.unknown(normalize(part, info.unicode_form))

    def stand_in(word: str) -> str:
        nearest = (next(filter(is_writable, (char, fold(char).replace(" ", ""), ""))) for char in word)
        return "".join(nearest) or min(label for label in alphabet.labels if label != alphabet.separator)

    try:
        reading = reading_of(line, transcriber.align(line.log_probs, " ".join(map(stand_in, text.split()))))
    except HtrError:
        return None
    if len(reading.words) != len(text.split()):
        return None
    words = tuple(replace(word, text=typed) for word, typed in zip(reading.words, text.split(), strict=True))
    return replace(reading, text=text, words=words)
