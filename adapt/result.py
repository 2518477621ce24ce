"""What adapting tells its caller, on the way and at the end."""

from dataclasses import dataclass, field
from typing import Literal

Stage = Literal["reading", "training", "checking"]


@dataclass(frozen=True)
class Progress:
    stage: Stage
    fraction: float  # of the whole job
    message: str


@dataclass(frozen=True)
class Adaptation:
    model: str
    improved: bool  # otherwise `model` reads as the one that it started from
    reason: str
    lines: dict[str, int]  # that it learnt from, by origin
    held_out_pages: list[str] = field(default_factory=list)
    held_out_lines: int = 0
    # On the held-out lines; None if there are none. If nothing improved, those after are of the best attempt.
    cer_before: float | None = None
    cer_after: float | None = None
    wer_before: float | None = None
    wer_after: float | None = None
    problems: list[str] = field(default_factory=list)  # with files that could not be used

    def summary(self) -> str:
        kinds = {"person": "of a person's", "aligned": "placed from transcripts", "model": "of its own surest readings"}
        counts = [f"{self.lines[origin]} lines {kind}" for origin, kind in kinds.items() if self.lines[origin]]
        rows = [f"{'Learnt' if self.improved else 'Tried to learn'} from {', '.join(counts)}."] * bool(counts)
        if self.cer_before is not None:
            rows.append(
                f"On {self.held_out_lines} held-out lines: "
                f"CER {self.cer_before:.1%} before, {self.cer_after:.1%} after; "
                f"WER {self.wer_before:.1%} before, {self.wer_after:.1%} after."
            )
        return "\n".join([*rows, self.reason])
