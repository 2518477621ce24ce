"""The training loop: epochs of steps, each epoch followed by validation and a checkpoint."""

import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import torch

from htr.core.console import log, progress_bar
from htr.core.errors import HtrError
from htr.train.batching import load_batches, pixels, plan_epoch, share_of, some
from htr.train.mixing import Weights, choose_share, mixed
from htr.train.optimizers import learning_rate
from htr.train.progress import EpochSums, Progress, Record
from htr.train.step import Stepper, StepResult
from htr.train.task import Example, Task, Validation
from htr.train.team import Team

MAX_BAD_STEPS_IN_A_ROW = 20
STATUS_SECONDS = 60  # between notices, where there is no terminal for a bar
BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left{postfix}"


class Watcher(Protocol):
    """Called in the leading process only."""

    def checkpoint(self, trainer: "Trainer") -> None: ...
    def epoch(self, trainer: "Trainer", validation: Validation | None) -> None: ...


class Trainer:
    def __init__(
        self,
        task: Task[Any, Any],
        team: Team,
        watcher: Watcher,
        progress: Progress,
        optimizer_states: Sequence[dict[str, Any]] = (),
        stop_early: bool = False,
        stop_requested: Callable[[], bool] = lambda: False,
        clock: Callable[[], float] = time.monotonic,
        parent: Weights | None = None,
        quiet: bool = False,
    ) -> None:
        """`parent` has the weights to mix into what is validated and delivered. `quiet` shows no progress."""
        self.parent, self._quiet = parent or {}, quiet
        self.task, self.team, self.progress, self.settings = task, team, progress, task.settings
        self._watcher, self._stop_early, self._stop_requested, self._clock = watcher, stop_early, stop_requested, clock
        self.stepper = Stepper(task, team)
        for optimizer, state in zip(self.stepper.optimizers, optimizer_states, strict=False):
            optimizer.load_state_dict(state)
        self._saved_at = self._reported_at = progress.seconds
        self._bad_steps = 0

    @property
    def finished(self) -> bool:
        return self.progress.is_finished(self.settings, self._stop_early)

    @property
    def kept(self) -> Record | None:
        """The record of the weights that the run delivers. Lines held out for lack of validation data are often few."""
        return self.progress.last_gain if self._stop_early else self.progress.best

    def run(self, score_first: bool = False) -> None:
        """Train until `finished`, or until a stop is requested. Either way the last checkpoint is up to date.

        With `score_first` the untrained network is validated too, and stays the best if training does not help.
        """
        self._checkpoint()
        if score_first and self.task.val and self.progress.step == 0 and not self.progress.history:
            self._validate(epoch=0)
        self._started = self._clock() - self.progress.seconds
        self._bar = progress_bar(
            total=1, initial=min(1, self.progress.done(self.settings)), bar_format=BAR, smoothing=0
        )
        if self._quiet:
            self._bar.close()
        with self._bar:
            while not self.finished:
                completed = self._train_epoch()
                if completed:
                    self._close_epoch()
                self._checkpoint()
                if not completed:
                    return

    def _train_epoch(self) -> bool:
        """Return False if a stop was requested."""
        progress, team = self.progress, self.team
        plan = plan_epoch(self.task.train, self.settings, progress.epoch)
        remaining = plan[progress.sums.batches :]
        shares = [share_of(samples, team.rank, team.size) for samples in remaining]
        # On a CPU a reading thread would only take its time from the step's own threads.
        batches = load_batches(shares, self.task.load, ahead=team.device.type != "cpu")
        for samples, share in zip(remaining, shares, strict=True):
            if progress.sums.batches and progress.done(self.settings, len(plan)) >= 1:
                break
            start = time.perf_counter()
            batch = next(batches)
            waited = time.perf_counter() - start
            torch.manual_seed(int(np.random.SeedSequence([self.settings.seed, progress.step]).generate_state(1)[0]))
            progress.learning_rate = learning_rate(
                self.settings, progress.epoch, progress.done(self.settings, len(plan))
            )
            result = self.stepper.step(share, batch, self.task.units(samples), progress.learning_rate)
            self._count(samples, result, waited, time.perf_counter() - start)
            if self._agree_on_time_and_stop():
                return False
            self._show(progress.done(self.settings, len(plan)))
            if progress.seconds - self._saved_at >= 60 * self.settings.checkpoint_minutes:
                self._checkpoint()
        return True

    def _count(self, samples: Sequence[Example], result: StepResult, waited: float, seconds: float) -> None:
        progress, sums = self.progress, self.progress.sums
        progress.step += 1
        sums.batches += 1
        sums.seconds += seconds
        sums.data_seconds += waited + result.augment_seconds
        self._bad_steps = 0 if result.applied else self._bad_steps + 1
        if result.applied:
            sums.lines += len(samples)
            sums.labels += self.task.units(samples)
            sums.pixels += sum(map(pixels, samples))
            sums.loss += result.loss
            sums.occupancy = (result.tally.numpy() + (sums.occupancy or 0)).tolist()
            return
        progress.skipped_steps += 1
        log.warning("Skipped a step whose loss or gradient is not finite, on: %s", some(line.id for line in samples))
        if self._bad_steps >= MAX_BAD_STEPS_IN_A_ROW:
            raise HtrError(
                f"the loss or its gradient was not finite for {self._bad_steps} steps in a row. Check the lines named "
                "above for NaN pixels, or lower the learning rate. The last checkpoint is unharmed."
            )

    def _agree_on_time_and_stop(self) -> bool:
        """All processes must take the same decisions, so they go by the leader's clock and by anyone's signal."""
        seconds = self._clock() - self._started if self.team.leads else 0
        news = self.team.total(torch.tensor([seconds, self._stop_requested()], dtype=torch.float64))
        self.progress.seconds = float(news[0])
        return bool(news[1])

    def _show(self, done: float) -> None:
        progress, sums = self.progress, self.progress.sums
        status = f"loss {sums.loss / max(sums.labels, 1):.3f}, {sums.lines / sums.seconds:.0f} {self.task.SAMPLES}/s"
        if not self._bar.disable:
            self._bar.set_description_str(f"epoch {progress.epoch}", refresh=False)
            self._bar.set_postfix_str(status, refresh=False)
            self._bar.update(min(done, 1) - self._bar.n)
        elif not self._quiet and progress.seconds - self._reported_at >= STATUS_SECONDS:
            self._reported_at = progress.seconds
            left = progress.seconds * max(0, 1 / done - 1) / 60
            log.info("epoch %d: %s, about %.0f minutes left", progress.epoch, status, left)

    def _close_epoch(self) -> None:
        progress = self.progress
        self.task.end_epoch(progress)
        self._validate(progress.epoch)
        progress.epoch += 1
        progress.earlier_occupancy, progress.sums = progress.sums.occupancy, EpochSums()
        self._reported_at = progress.seconds

    def _validate(self, epoch: int) -> None:
        share, validation = choose_share(self.task, self.parent if epoch else {}, self.team)
        self.progress.history.append(self._record(epoch, validation))
        if self.team.leads:
            with mixed(self.task.network, self.parent, share):
                self._watcher.epoch(self, validation)

    def _record(self, epoch: int, validation: Validation | None) -> Record:
        progress, sums = self.progress, self.progress.sums
        record = Record(epoch=epoch, step=progress.step, minutes=progress.seconds / 60)
        if sums.batches:
            record.learning_rate, record.skipped_steps = progress.learning_rate, progress.skipped_steps
            record.train_loss = sums.loss / max(sums.labels, 1)
            record.lines_per_second, record.data_share = sums.lines / sums.seconds, sums.data_seconds / sums.seconds
        return record.model_copy(update=validation.scores) if validation else record

    def _checkpoint(self) -> None:
        self._saved_at = self.progress.seconds
        if self.team.leads:
            self._watcher.checkpoint(self)
