"""A whole run, new or resumed: from a job to the files in its folder."""

import signal
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from htr.core.bundled import DEFAULT
from htr.core.console import EXIT_DONE, EXIT_SOME_FAILED, log, quoted
from htr.core.errors import HtrError
from htr.train import notices
from htr.train.finder.task import FinderTask
from htr.train.folder import RunFolder, RunInputs, SavedRun
from htr.train.loop import Trainer
from htr.train.mixing import weights_of
from htr.train.progress import Progress
from htr.train.recipe import Recipe, load_recipe
from htr.train.signals import StopRequest
from htr.train.task import Start, Task, Validation
from htr.train.team import Team
from htr.train.text.task import TextTask

TASKS: dict[str, type[Task[Any, Any]]] = {"text": TextTask, "finder": FinderTask}
DEFAULT_EPOCHS = 30
FIXED_SETTINGS = {"seed", "optimizer", "initialization", "hold_out", "freeze"}  # from a run's first step on


@dataclass(frozen=True)
class Job:
    """What the user asked for. `train`, `val` and `settings` overrule the recipe, a resumed run's too."""

    start: Start
    recipe: Recipe | None = None
    train: tuple[Path, ...] = ()
    val: tuple[Path, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    resume: bool = False
    first_epoch: int = 1
    after_epoch: Callable[[Trainer], None] = lambda trainer: None


@dataclass(frozen=True)
class Outcome:
    code: int  # to exit with
    summary: str = ""


def run(job: Job, team: Team) -> Outcome:
    folder = RunFolder(job.start.folder)
    with folder.claimed() if team.leads else nullcontext():
        saved = _saved_run(job, folder)
        recipe = _resumed_recipe(job, saved, folder) if saved else _new_recipe(job)
        progress = saved.progress if saved else Progress(epoch=job.first_epoch)
        stop_early = not (recipe.val or job.start.val)
        if progress.is_finished(recipe.training, stop_early):
            notices.say_finished(folder, stalled=stop_early and progress.has_stalled(recipe.training.patience))
            return Outcome(EXIT_DONE)
        task, inputs = _set_up(job, recipe, saved, folder)
        with StopRequest() as stop:
            states = saved.optimizers if saved else ()
            is_mixed = job.start.init and recipe.training.parent_share
            parent = saved.parent if saved else weights_of(task.network) if is_mixed else None
            watcher = _Watcher(job, folder, inputs)
            trainer = Trainer(task, team, watcher, progress, states, stop_early, stop.is_set, parent=parent)
            notices.say_started(trainer)
            trainer.run(score_first=job.start.init is not None and job.first_epoch == 1)
    if not trainer.finished:
        log.warning("Stopped and saved at step %d. Add --resume to go on.", progress.step)
        return Outcome(128 + (stop.signal or signal.SIGTERM))
    return Outcome(EXIT_SOME_FAILED if task.unreadable else EXIT_DONE, notices.summary(trainer, folder))


def _saved_run(job: Job, folder: RunFolder) -> SavedRun | None:
    if job.resume and folder.last.exists():
        return folder.load(job.start.module)
    if folder.holds_run():
        way_on = f"start from it with --init {quoted(folder.best)}" if job.resume else "go on with --resume"
        cause = "a run without its last.pt" if job.resume else "a run already"
        raise HtrError(f"{folder.path} holds {cause}. Choose another folder with --out, or {way_on}.")
    if folder.report.exists():
        raise HtrError(f"{folder.report} is no run's, and would be overwritten. Choose another folder with --out.")
    if job.resume and job.first_epoch == 1:
        log.warning("%s has no checkpoint, so training starts afresh.", folder.path)
    return None


def _new_recipe(job: Job) -> Recipe:
    recipe = job.recipe or load_recipe("fine-tune" if job.start.init else "small")
    if job.start.init and recipe == load_recipe("finder"):
        recipe = load_recipe("fine-tune-finder")
    recipe = recipe.with_data(job.train, job.val).with_training(**job.settings)
    has_length = recipe.training.epochs or recipe.training.minutes
    return recipe if has_length else recipe.with_training(epochs=DEFAULT_EPOCHS)


def _resumed_recipe(job: Job, saved: SavedRun, folder: RunFolder) -> Recipe:
    """A run keeps its recipe. Its data may have moved, and the job's own settings apply from now on."""
    asked = _new_recipe(job)
    changes = {key: value for key, value in job.settings.items() if key not in FIXED_SETTINGS}
    recipe = saved.inputs.recipe.with_data(asked.train, asked.val).with_training(**changes)
    if job.recipe and (unheeded := asked.differences(recipe) - {"train", "val", "epochs", "minutes"}):
        log.warning(
            "A resumed run keeps its own %s. For new ones, use --init %s and a new --out.",
            ", ".join(sorted(unheeded)),
            quoted(folder.last),
        )
    return recipe


def _set_up(job: Job, recipe: Recipe, saved: SavedRun | None, folder: RunFolder) -> tuple[Task[Any, Any], RunInputs]:
    start = job.start
    if not (recipe.train or start.train):
        raise HtrError("there are no lines to train on. Give DATA, such as a TSV file or a folder of line images.")
    if recipe.task not in TASKS:
        raise HtrError(f"the recipe's task, {recipe.task!r}, is unknown. Choose from: {', '.join(TASKS)}.")
    if saved:
        if missing := [path for path in (*recipe.train, *recipe.val) if not path.exists()]:
            raise HtrError(f"{missing[0]} is not there. If the data or the run has moved, give DATA and --val again.")
        start = replace(start, network=saved.network, held_out=saved.inputs.held_out, sizes_hash=saved.sizes_hash)
    folder.path.mkdir(parents=True, exist_ok=True)  # this process may be ahead of the leader
    task = TASKS[recipe.task].set_up(recipe, start)
    parent = [Path(start.init)] if start.init and start.init != DEFAULT else []
    files = (*recipe.train, *recipe.val, *task.files, *parent, folder.last)
    inputs = RunInputs(recipe, task.held_out, task.fingerprint(), files=files)
    if saved:
        saved.inputs.check_same(inputs, folder.path)
    return task, inputs


@dataclass(frozen=True)
class _Watcher:
    job: Job
    folder: RunFolder
    inputs: RunInputs

    def checkpoint(self, trainer: Trainer) -> None:
        self.folder.save(trainer, self.inputs)

    def epoch(self, trainer: Trainer, validation: Validation | None) -> None:
        record = trainer.progress.history[-1]
        is_best = record is trainer.kept
        self.folder.write_epoch(trainer, validation, is_best, self.inputs.files)
        notices.say_epoch(record, is_best)
        if record.train_loss is not None:
            self.job.after_epoch(trainer)
