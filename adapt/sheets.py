"""What adapting keeps of a page: its prepared lines, what people wrote of them, and what a model makes of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from htr.core.lines import Origin
from htr.core.model_info import ModelInfo
from htr.decode.transcripts.placing import place_transcript
from htr.train.text.samples import Sample
from htr.train.text.store import Bytes


@dataclass(frozen=True)
class Writing:
    """One line."""

    id: str
    pixels: Bytes  # prepared
    reading: str  # the model's
    confidence: float
    label: str | None = None  # a person's words
    origin: Origin = "model"  # of the label, if there is one

    def labelled(self, text: str | None, origin: Origin = "aligned") -> "Writing":
        return replace(self, label=text or None, origin=origin if text else "model")

    def as_sample(self, info: ModelInfo, text: str = "") -> Sample:
        _, height, width = self.pixels.shape
        labels = info.alphabet.encode(info.to_display(text))
        return Sample(self.id, text, labels, height, width, lambda: self.pixels)


@dataclass(frozen=True)
class Sheet:
    """A page, or the image of a single line."""

    name: str
    page: str | None  # what it is, or what it was cut from, if that is known
    lines: tuple[Writing, ...]
    transcript: str | None = None  # from which all its labels come
    by_column: tuple[int, ...] = ()  # the lines in the other order that the transcript may follow
    problems: tuple[str, ...] = ()

    def placed(self, posteriors: Sequence[NDArray[np.float32]], info: ModelInfo) -> "Sheet":
        """Give the lines their parts of the transcript. Raise `HtrError` if it does not fit."""
        if self.transcript is None:
            return self
        texts = place_transcript(
            posteriors, info.alphabet, self.transcript, info.direction == "rtl", self.by_column
        ).texts
        return replace(self, lines=tuple(line.labelled(text) for line, text in zip(self.lines, texts, strict=True)))


def lines_of(sheets: Iterable[Sheet]) -> list[Writing]:
    return [line for sheet in sheets for line in sheet.lines]
