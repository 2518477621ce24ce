"""The time that a job has, and how far it has come."""

from collections.abc import Callable

from htr.adapt.result import Progress, Stage

Clock = Callable[[], float]

_SECONDS_BETWEEN_REPORTS = 1


class Timer:
    def __init__(self, seconds: float, clock: Clock, began: float, on_progress: Callable[[Progress], None]) -> None:
        self.total, self.clock, self._began, self._on_progress = seconds, clock, began, on_progress
        self._fraction, self._reported = 0.0, ("", 0.0)

    @property
    def spent(self) -> float:
        return self.clock() - self._began

    @property
    def left(self) -> float:
        return self.total - self.spent

    def add(self, seconds: float) -> None:
        """Count the time of an earlier run."""
        self._began -= seconds

    def report(self, stage: Stage, message: str, at_least: float = 0) -> None:
        """A small collection is done before its time, and says so by `at_least`."""
        if stage != self._reported[0] or self.spent - self._reported[1] >= _SECONDS_BETWEEN_REPORTS:
            self._reported = stage, self.spent
            self._fraction = min(max(self._fraction, at_least, self.spent / self.total), 0.99)
            self._on_progress(Progress(stage, round(self._fraction, 3), message))
