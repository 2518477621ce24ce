"""What a run says as it starts, after each epoch, and at its end."""

from htr.core.console import log, quoted
from htr.train.folder import RunFolder
from htr.train.loop import Trainer
from htr.train.progress import Record


def say_finished(folder: RunFolder, stalled: bool) -> None:
    way_on = "Give a greater --epochs or --minutes"
    if stalled:
        way_on = f"Its held-out lines stopped improving: use --init {quoted(folder.best)} and a new --out"
    log.info("The run in %s is finished. %s to take it further.", folder.path, way_on)


def say_started(trainer: Trainer) -> None:
    parameters, step = list(trainer.task.network.parameters()), trainer.progress.step
    frozen = sum(parameter.numel() for parameter in parameters if not parameter.requires_grad)
    log.info(
        "%s on %s%s: %s, %s parameters%s.",
        f"Resuming at step {step}" if step else "Training",
        trainer.team.describe(),
        f" in {trainer.stepper.short_type}" if trainer.stepper.short_type else "",
        trainer.task.describe(),
        f"{sum(parameter.numel() for parameter in parameters):,}",
        f", {frozen:,} of them frozen" if frozen else "",
    )


def say_epoch(record: Record, is_best: bool) -> None:
    parts = [] if record.train_loss is None else [f"loss {record.train_loss:.3f}"]
    if record.error is not None:
        scores = [] if record.val_loss is None else [f"loss {record.val_loss:.3f}"]
        errors = {"CER": record.val_cer, "WER": record.val_wer, "error": record.val_error}
        scores += [f"{name} {value:.4f}" for name, value in errors.items() if value is not None]
        parts.append(f"validation {', '.join(scores)}")
    if record.skipped_steps:
        parts.append(f"{record.skipped_steps} steps skipped so far")
    if is_best and record.error is not None:
        parts.append("the best so far")
    when = "before training" if record.train_loss is None else f"epoch {record.epoch}, {record.minutes:.1f} min"
    log.info("%s: %s", when, ", ".join(parts))


def summary(trainer: Trainer, folder: RunFolder) -> str:
    task, progress, kept = trainer.task, trainer.progress, trainer.kept
    if not trainer.team.leads or kept is None:
        return ""
    if progress.done(task.settings) < 1:
        log.info("The held-out %s stopped improving.", task.SAMPLES)
    rows = []
    if kept.error is not None:
        before = progress.history[0] if progress.history[0].train_loss is None else None
        rows.append(task.describe_score(before, kept))
        if before and kept.error >= (before.error or 0):
            rows.append(f"That is no gain. Compare both models with htr-eval, or train on more {task.SAMPLES}.")
    rows += [
        "Next:",
        f"  htr-export {quoted(folder.best)} {task.FLAG}.onnx",
        f"  htr-decode --{task.FLAG} {task.FLAG}.onnx IMAGE...",
    ]
    return "".join(f"{row}\n" for row in rows)
