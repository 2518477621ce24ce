"""Whether a model has got better: by held-out lines where there are labels, and else by signs that need no truth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from htr.adapt.sheets import Sheet, Writing, lines_of
from htr.core.lines import Line
from htr.core.metrics import ErrorCounts, count_errors
from htr.core.model_info import ModelInfo
from htr.decode.expected import expected_errors
from htr.decode.folding import letters_of
from htr.train.text.hold_out import hold_out, unit_held_out, writings
from htr.train.text.store import as_floats

FEWEST_LABELS = 20  # a fifth of fewer lines would show a gain or a loss by luck
_HELD_SHARE = 0.2
_PLAINLY_READ, _PLAINLY_OTHER, _TELLING_LETTERS = 0.15, 0.6, 12  # two error rates, and a length
_MOST_CHANGE, _FREE_CHANGE = 0.65, 0.005  # of the errors that were expected at the start; of all letters
_MOST_LETTERS_LOST = 0.03


@dataclass(frozen=True)
class HeldOut:
    truth: dict[str, str]  # by the line's id
    pages: frozenset[str] = frozenset()  # none if single lines had to be taken

    @classmethod
    def choose(
        cls, sheets: Sequence[Sheet], learnt: Callable[[Sequence[str]], list[bool]], info: ModelInfo
    ) -> "HeldOut":
        """`learnt` tells the texts that the model knows from an earlier adapting, and that would flatter it."""
        samples = {line.id: line.as_sample(info, line.label) for line in lines_of(sheets) if line.label}
        lines = [
            Line(line.id, partial(as_floats, line.pixels), line.label, page=sheet.page)
            for sheet in sheets
            for line in sheet.lines
            if line.label
        ]
        flags = learnt([line.text or "" for line in lines])
        known = {line.page or line.id for line, is_known in zip(lines, flags, strict=True) if is_known}
        lines = [line for line in lines if (line.page or line.id) not in known]
        if len(lines) < FEWEST_LABELS:
            return cls({})
        places = hold_out(lines, writings(lines, [samples[line.id] for line in lines]), 0, _HELD_SHARE)
        held = [line for place, line in enumerate(lines) if place in places]
        are_pages = unit_held_out([line for place, line in enumerate(lines) if place not in places], held) == "pages"
        pages = frozenset(line.page for line in held if line.page and are_pages)
        return cls({line.id: line.text or "" for line in held}, pages)

    def hidden_in(self, sheets: Sequence[Sheet]) -> list[Sheet]:
        """Return the sheets as if nobody had transcribed the held-out lines."""

        def hidden(sheet: Sheet) -> Sheet:
            is_held = [sheet.page in self.pages or line.id in self.truth for line in sheet.lines]
            lines = tuple(
                line.labelled(None) if held else line for line, held in zip(sheet.lines, is_held, strict=True)
            )
            return replace(sheet, lines=lines, transcript=None) if any(is_held) else sheet

        return list(map(hidden, sheets))

    def errors(self, sheets: Sequence[Sheet]) -> ErrorCounts:
        return count_errors((self.truth[line.id], line.reading) for line in lines_of(sheets) if line.id in self.truth)


def contradicts_ink(lines: Sequence[Writing]) -> bool:
    """Tell whether the labels belong to other lines than these, which the model is sure of."""
    labelled = [line for line in lines if line.label]
    errors = count_errors((letters_of(line.reading), letters_of(line.label or "")) for line in labelled)
    return errors.characters >= _TELLING_LETTERS and errors.cer > _PLAINLY_OTHER and _doubt(labelled) < _PLAINLY_READ


def sign_of_harm(first: Sequence[Writing], now: Sequence[Writing]) -> str | None:
    """Compare the first model's readings with a later one's, and say why the later cannot be trusted."""
    change = count_errors(
        (letters_of(old.reading), letters_of(new.reading)) for old, new in zip(first, now, strict=True)
    )
    if sum(len(letters_of(line.reading)) for line in now) < (1 - _MOST_LETTERS_LOST) * change.characters:
        return "it began to leave letters out"
    if change.cer > _MOST_CHANGE * _doubt(first) + _FREE_CHANGE:
        return "it changed more letters than it can have put right"
    if _doubt(now) >= _doubt(first):
        return "it grew no surer"
    return None


def _doubt(lines: Sequence[Writing]) -> float:
    return expected_errors((line.reading, line.confidence) for line in lines).rate
