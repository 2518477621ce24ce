"""What a round learns from. A line's origin decides how far it is trusted."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from htr.adapt.sheets import Sheet, lines_of
from htr.core.bundled import DEFAULT
from htr.core.lines import Origin
from htr.core.model_info import ModelInfo
from htr.decode.transcripts.typed import ILLEGIBLE, Transcript

FEWEST_LESSONS = 10
_MOST_REPEATS: dict[Origin, int] = {"person": 4, "aligned": 3, "model": 1}  # in an epoch
_SUREST_SHARE, _LEAST_CONFIDENCE = 0.8, 0.75
_WORD = re.compile(r"[^\W\d_]{3,}")


class Lesson(NamedTuple):
    line: int  # its place among the lines of all sheets
    text: str
    origin: Origin


def choose_lessons(sheets: Sequence[Sheet], with_readings: bool) -> list[Lesson]:
    """Return the labelled lines, and the surest readings of the others."""
    lines = lines_of(sheets)
    labelled = [Lesson(number, line.label, line.origin) for number, line in enumerate(lines) if line.label]
    read = [number for number, line in enumerate(lines) if with_readings and line.reading and not line.label]
    surest = sorted(read, key=lambda number: -lines[number].confidence)[: math.ceil(_SUREST_SHARE * len(read))]
    kept = (number for number in surest if lines[number].confidence >= _LEAST_CONFIDENCE)
    return labelled + [Lesson(number, lines[number].reading, "model") for number in kept]


def epoch_of(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Repeat the labelled lines, so that many readings do not drown them."""
    readings = sum(lesson.origin == "model" for lesson in lessons)
    repeats = max(round(readings / max(len(lessons) - readings, 1)), 1)
    return [lesson for lesson in lessons for _ in range(min(repeats, _MOST_REPEATS[lesson.origin]))]


def collection_texts(sheets: Sequence[Sheet], info: ModelInfo) -> list[str]:
    """Return the text for a language model: what people wrote, and the words that recur in sure readings.

    Whole readings would only teach it their own mistakes.
    """
    texts: list[str] = []
    for sheet in sheets:
        labels = [line.label for line in sheet.lines if line.label]
        typed = Transcript.parse(sheet.transcript).text if sheet.transcript and labels else ""
        # A transcript has the hard lines too, but one of a whole document would come again with each page.
        texts += typed.split(ILLEGIBLE) if 0 < len(typed) < 2 * sum(map(len, labels)) else labels
    if DEFAULT not in info.language_models:  # a list of words alone is no language model
        return texts
    sure = (line for line in lines_of(sheets) if not line.label and line.confidence >= _LEAST_CONFIDENCE)
    counts = Counter(word for line in sure for word in set(_WORD.findall(line.reading)))
    return texts + sorted(word for word, count in counts.items() if count > 1)
