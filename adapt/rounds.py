"""The rounds of adapting: each trains on what is known so far, reads the pages again, and is judged.

With held-out lines, the rounds before the last one are scored on them. If one gained, the last learns those lines too.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from htr.adapt.judging import HeldOut, sign_of_harm
from htr.adapt.lessons import FEWEST_LESSONS, Lesson, choose_lessons, collection_texts, epoch_of
from htr.adapt.model_files import build_language_models
from htr.adapt.result import Stage
from htr.adapt.sheets import Sheet, lines_of
from htr.adapt.timing import Timer
from htr.adapt.work import SECONDS_BETWEEN_SAVES, WorkFolder
from htr.core.bundled import DEFAULT
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.metrics import ErrorCounts
from htr.decode.parallel import thread_map
from htr.decode.transcriber import SearchOptions, Transcriber
from htr.train.loop import Trainer
from htr.train.mixing import choose_share, mixed, weights_of
from htr.train.network import Network
from htr.train.progress import Progress
from htr.train.recipe import load_recipe
from htr.train.task import Validation
from htr.train.team import Team
from htr.train.text.data import Data
from htr.train.text.samples import alignable
from htr.train.text.task import TextTask
from htr.train.text.validation import posteriors

ROUNDS = 3
# Changes to the fine-tuning recipe for a round. Readings are learnt gently, or their mistakes would be too.
ON_LABELS: dict[str, float] = {"epochs": 14}
ON_READINGS: dict[str, float] = {"epochs": 6, "learning_rate": 0.0006, "augment": 1.3}
_SECONDS_TO_WRITE, _SHORTEST_ROUND = 4, 1
_LOSS_LIMIT = 1.3  # some placed lines and readings are plainly wrong
_STATE = "state.pt"


class Attempt(BaseModel):
    """The result of a round, without its weights."""

    lines: dict[str, int] = {}  # by origin
    texts: list[str] = []  # for its language models
    errors: ErrorCounts | None = None  # on the held-out lines


class State(BaseModel):
    number: int = 1  # of the round under way
    lessons: list[Lesson]
    seconds: float = 0  # spent when it was saved
    check_seconds: float  # what reading all lines again takes
    round_seconds: float | None = None
    progress: Progress = Progress()
    parent_share: float | None = None
    best: Attempt | None = None
    is_kept: bool = False  # `best` beats the model that the job started from
    stopped: str | None = None  # why there are no more rounds


class Rounds:
    def __init__(
        self,
        network: Network,
        parents_models: Sequence[Path],
        sheets: Sequence[Sheet],
        held: HeldOut,
        work: WorkFolder,
        timer: Timer,
        team: Team,
        threads: int,
    ) -> None:
        """`sheets` have the readings of `network`, which is trained in place."""
        self._network, self._parents_models, self._sheets, self._held = network, parents_models, sheets, held
        self._work, self._timer, self._team, self._threads = work, timer, team, threads
        self._lines = lines_of(sheets)
        self._settings = load_recipe("fine-tune").with_training(loss_limit=_LOSS_LIMIT).training
        self._parent = self._kept = weights_of(network)
        self._optimizers: Sequence[dict[str, Any]] = ()
        # Its own readings teach more once the labels have had their turn.
        lessons = choose_lessons(held.hidden_in(sheets), with_readings=not held.truth)
        self.state = State(lessons=lessons, check_seconds=timer.spent / 3)
        if saved := work.load(_STATE):
            self.state, self._kept = State.model_validate(saved["state"]), saved["kept"]
            self._optimizers = saved["optimizers"]
            network.load_state_dict(saved["weights"])
            timer.add(self.state.seconds - timer.spent)
            log.info("Going on with round %d.", self.state.number)

    def run(self) -> None:
        """Leave the network with the best weights, which may be its parent's."""
        state = self.state
        while state.number <= ROUNDS and not state.stopped:
            state.round_seconds = state.round_seconds or self._time_for_round()
            if len(state.lessons) < FEWEST_LESSONS:
                state.stopped = f"fewer than {FEWEST_LESSONS} lines are labelled or surely read"
            elif state.round_seconds < _SHORTEST_ROUND and state.number > 1:
                state.stopped = "the time was up"
            else:
                self._train()
                self._judge()
                state.number, state.round_seconds, state.progress = state.number + 1, None, Progress()
                self._optimizers = ()
            self._save()
        self._network.load_state_dict(self._kept)

    def _time_for_round(self) -> float:
        rounds = ROUNDS - self.state.number + 1
        return (self._timer.left - _SECONDS_TO_WRITE) / rounds - self.state.check_seconds

    @property
    def _is_scored(self) -> bool:
        """Whether the round under way leaves the held-out lines alone."""
        return bool(self._held.truth) and not (self.state.number == ROUNDS and self.state.is_kept)

    def _train(self) -> None:
        state, network, info = self.state, self._network, self._network.info
        samples = [self._lines[lesson.line].as_sample(info, lesson.text) for lesson in epoch_of(state.lessons)]
        truth = self._held.truth if self._is_scored else {}
        held = [line.as_sample(info, truth[line.id]) for line in self._lines if line.id in truth]
        has_labels = 3 * sum(lesson.origin != "model" for lesson in state.lessons) > len(state.lessons)
        minutes = max(state.round_seconds or 0, _SHORTEST_ROUND) / 60
        changes = {"minutes": minutes, "seed": state.number, "checkpoint_minutes": SECONDS_BETWEEN_SAVES / 60}
        settings = self._settings.model_copy(update=changes | (ON_LABELS if has_labels else ON_READINGS))
        task = TextTask(network, settings, Data(alignable(samples, network), ()))
        message = f"round {state.number} of {ROUNDS}: learning from {len(state.lessons)} lines"
        log.info("%s.", message.capitalize())

        def after_step() -> bool:
            self._report("training", message, state.progress.done(settings))
            return False

        clock = self._timer.clock
        Trainer(task, self._team, self, state.progress, self._optimizers, False, after_step, clock, quiet=True).run()
        network.info, task.val = info, held  # the priors stay: those of a few pages read no better
        if held or state.parent_share is None:
            state.parent_share = choose_share(task, self._parent, self._team)[0]
        with mixed(network, self._parent, state.parent_share):
            weights = weights_of(network)
        network.load_state_dict(weights)

    def _judge(self) -> None:
        state, held, began = self.state, self._held, self._timer.spent
        counts = Counter[str](lesson.origin for lesson in state.lessons)
        known = held.hidden_in(self._sheets) if self._is_scored else self._sheets
        sheets = self._read_again(collection_texts(known, self._network.info))
        state.check_seconds = self._timer.spent - began
        attempt = Attempt(lines=dict(counts), texts=collection_texts(self._sheets, self._network.info))
        if self._is_scored:
            attempt.errors, before = held.errors(sheets), held.errors(self._sheets)
            log.info("Held-out CER: %.1f%%, and %.1f%% at the start.", 100 * attempt.errors.cer, 100 * before.cer)
            if not state.best or not state.best.errors or attempt.errors.cer < state.best.errors.cer:
                self._note(attempt, attempt.errors.cer < before.cer)
        elif state.best and state.best.errors:
            attempt.errors = state.best.errors
            if held.errors(sheets).cer <= attempt.errors.cer:  # it has learnt them, so anything else is a failure
                self._note(attempt, True)
        elif harm := sign_of_harm(self._lines, lines_of(sheets)):
            state.stopped, state.best = harm, state.best or attempt
        else:
            self._note(attempt, True)
        is_hidden = not (state.number == ROUNDS - 1 and state.is_kept)
        state.lessons = choose_lessons(held.hidden_in(sheets) if is_hidden else sheets, with_readings=True)

    def _note(self, attempt: Attempt, is_kept: bool) -> None:
        self.state.best, self.state.is_kept = attempt, is_kept
        if is_kept:
            self._kept = weights_of(self._network)

    def _read_again(self, texts: Sequence[str]) -> list[Sheet]:
        """Return the sheets with the network's readings, and with their transcripts placed anew."""
        info = self._network.info
        own = build_language_models(texts, info, self._work.path, "trial")
        bundled = (DEFAULT,) * (DEFAULT in info.language_models)
        options = SearchOptions(lm=[*self._parents_models, *own])
        transcriber = Transcriber(info.alphabet, replace(info, language_models=bundled), options)
        each = partial(thread_map, threads=self._threads)

        def read(sheet: Sheet) -> Sheet:
            self._report("checking", f"round {self.state.number} of {ROUNDS}: reading the pages again", 1)
            samples = [line.as_sample(info) for line in sheet.lines]
            found = {id(one): own for one, own in posteriors(self._network, samples, self._settings, self._team.device)}
            log_probs = [found[id(sample)].numpy() for sample in samples]
            lines = (
                line if isinstance(best, HtrError) else replace(line, reading=best.text, confidence=best.confidence)
                for line, best in zip(sheet.lines, transcriber.read(log_probs, each=each), strict=True)
            )
            sheet = replace(sheet, lines=tuple(lines))
            with suppress(HtrError):  # its labels stay as the first model placed them
                sheet = sheet.placed(log_probs, info)
            return sheet

        return list(map(read, self._sheets))

    def _report(self, stage: Stage, message: str, done: float) -> None:
        self._timer.report(stage, message, (self.state.number - 1 + min(done, 1)) / ROUNDS)

    def _save(self) -> None:
        self.state.seconds = self._timer.spent
        weights = {"weights": weights_of(self._network), "kept": self._kept, "optimizers": self._optimizers}
        self._work.save(_STATE, {"state": self.state.model_dump(mode="json"), **weights})

    # As the trainer's watcher:

    def checkpoint(self, trainer: Trainer) -> None:
        if self._timer.spent - self.state.seconds >= SECONDS_BETWEEN_SAVES:
            self._optimizers = [optimizer.state_dict() for optimizer in trainer.stepper.optimizers]
            self._save()

    def epoch(self, trainer: Trainer, validation: Validation | None) -> None:
        pass
