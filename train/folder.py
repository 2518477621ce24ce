"""The files of a run."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import PIL
from pydantic import ValidationError

from htr.core.console import log, quoted
from htr.core.errors import HtrError
from htr.core.files import atomic_path
from htr.core.outputs import claim
from htr.train.checkpoint import load_checkpoint, save_checkpoint
from htr.train.loop import Trainer
from htr.train.mixing import Weights
from htr.train.progress import Progress
from htr.train.recipe import Recipe
from htr.train.report import write_report
from htr.train.task import Fingerprint, Model, OwnModule, Validation, other_lines
from htr.train.tensorboard import write_tensorboard


@dataclass(frozen=True)
class RunInputs:
    recipe: Recipe
    held_out: Sequence[int] | None  # these two are None in a run of release 1
    fingerprint: Fingerprint | None
    read_by: str = f"mdlstm-htr {version('mdlstm-htr')} with Pillow {PIL.__version__}"
    files: Sequence[Path] = ()  # the run's own are as private as these

    def check_same(self, now: "RunInputs", folder: Path) -> None:
        if self.fingerprint is None or now.fingerprint is None or self.fingerprint == now.fingerprint:
            return
        has_same_truth = self.fingerprint.truth == now.fingerprint.truth
        if has_same_truth and self.read_by != now.read_by:
            log.warning("The images' pixels differ from the run's first, perhaps because %s read those.", self.read_by)
            return
        raise other_lines(folder, "an image has changed" if has_same_truth else "the texts have changed")


@dataclass(frozen=True)
class SavedRun:
    network: Model
    inputs: RunInputs
    progress: Progress
    optimizers: Sequence[dict[str, Any]]
    sizes_hash: str | None  # release 1's check of its inputs
    parent: Weights


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.best, self.last = path / "model.pt", path / "last.pt"
        self.metrics, self.report = path / "metrics.jsonl", path / "report.html"
        self.tensorboard = path / "tensorboard"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Make the folder and keep other runs out. The system lifts the lock however this process ends."""
        is_new = not self.path.exists()
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as error:
            raise HtrError(
                f"{self.path}: cannot be a run's folder ({error.strerror}). Choose another --out."
            ) from error
        try:
            with claim(self.path):
                yield
        finally:
            if is_new and not self.holds_run():  # it never started
                with suppress(OSError):
                    self.path.rmdir()

    def holds_run(self) -> bool:
        return any(file.exists() for file in (self.best, self.last, self.metrics))

    def save(self, trainer: Trainer, inputs: RunInputs) -> None:
        """Write all that `--resume` needs into one file, which is replaced whole or not at all."""
        data = {key: self._relative(getattr(inputs.recipe, key)) for key in ("train", "val")}
        save_checkpoint(
            self.last,
            trainer.task.network,
            inputs.files,
            recipe=inputs.recipe.model_dump(mode="json") | data,
            progress=trainer.progress.model_dump(),
            optimizers=[optimizer.state_dict() for optimizer in trainer.stepper.optimizers],
            parent=trainer.parent,
            held_out=list(inputs.held_out or ()),
            fingerprint=inputs.fingerprint and asdict(inputs.fingerprint),
            read_by=inputs.read_by,
        )

    def load(self, module: OwnModule | None = None) -> SavedRun:
        network, content = load_checkpoint(self.last, f"Go on with --init {quoted(self.best)} and a new --out.", module)
        try:
            recipe, progress = Recipe.model_validate(content["recipe"]), Progress.model_validate(content["progress"])
            recipe = recipe.with_data(map(self._found, recipe.train), map(self._found, recipe.val))
            if sizes_hash := content.get("data_hash"):
                inputs = RunInputs(recipe, None, None)
            else:
                inputs = RunInputs(
                    recipe, content["held_out"], Fingerprint(**content["fingerprint"]), content["read_by"]
                )
            return SavedRun(network, inputs, progress, content["optimizers"], sizes_hash, content.get("parent", {}))
        except (KeyError, TypeError, ValidationError) as error:
            raise HtrError(f"{self.last}: it holds no run to resume. Start from it with --init instead.") from error

    def write_epoch(
        self, trainer: Trainer, validation: Validation | None, is_best: bool, made_from: Sequence[Path]
    ) -> None:
        history = trainer.progress.history
        if is_best:
            save_checkpoint(self.best, trainer.task.network, made_from)
        # All of it anew, so that an epoch repeated after a crash is not listed twice.
        with atomic_path(self.metrics, made_from) as temporary:
            temporary.write_text("".join(record.model_dump_json() + "\n" for record in history), encoding="utf-8")
        write_report(self.report, history, validation.shown if validation else (), made_from)
        write_tensorboard(self.tensorboard, history[-1])

    def _relative(self, paths: Sequence[Path]) -> list[str]:
        """Checkpoints get shared, so they name their data from the run's folder."""
        names = []
        for path in paths:
            try:
                names.append(Path(os.path.relpath(path.parent.resolve() / path.name, self.path.resolve())).as_posix())
            except ValueError:  # on another drive, so it must be given again
                names.append(path.name)
        return names

    def _found(self, path: Path) -> Path:
        return Path(os.path.normpath(self.path.resolve() / path))
