"""A whole job, new or resumed: from folders of pages to a model's files."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import torch

from htr.adapt.gathering import list_items, read_sheets
from htr.adapt.judging import FEWEST_LABELS, HeldOut
from htr.adapt.model_files import build_language_models, copy_beside, copy_model, own_language_models, write_model
from htr.adapt.result import Adaptation, Progress
from htr.adapt.rounds import Rounds, State
from htr.adapt.sheets import Sheet, lines_of
from htr.adapt.timing import Clock, Timer
from htr.adapt.work import SECONDS_BETWEEN_SAVES, WorkFolder
from htr.core.alphabet import Alphabet
from htr.core.bundled import DEFAULT, resolve
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.lines import Line
from htr.core.pages import Page
from htr.decode.opening import item_files
from htr.decode.recognizer import FilePath, Recognizer
from htr.decode.transcriber import settings_path
from htr.train.models import load_recognizer
from htr.train.network import Network
from htr.train.team import Team, join_team

MAX_LINES = 20_000  # their pixels stay in memory, at about 25 kB a line
_READING_SHARE = 0.3  # of the time
_LINES_ANYWAY = 50  # are read, however short the time


def adapt(
    folders: FilePath | Iterable[FilePath],
    out: FilePath,
    *,
    init: FilePath = DEFAULT,
    minutes: float = 5,
    finder: FilePath | None = None,
    device: str = "auto",
    force: bool = False,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    clock: Clock = time.monotonic,
    began: float | None = None,
) -> Adaptation:
    """Do what htr-adapt does, on torch's threads. The minutes pass on `clock`, from `began` or from now."""
    timer, out = Timer(60 * minutes, clock, clock() if began is None else began, on_progress), Path(out)
    paths = [Path(folders)] if isinstance(folders, str | os.PathLike) else list(map(Path, folders))
    _check(paths, out, minutes, resolve(init))
    recognizer = Recognizer(init, finder=finder, device="cpu", threads=torch.get_num_threads())
    items = list_items(paths)
    files = {file: file.stat() for item in items for file in item_files(item) if os.path.exists(file)}  # noqa: PTH110
    stamps = [(str(file), status.st_size, status.st_mtime_ns) for file, status in files.items()]
    texts = [item.text for item in items if isinstance(item, Line)]  # of a list
    work = WorkFolder(out, checksum(ascii([stamps, texts, recognizer.fingerprint()]).encode()))
    if not force and (result := work.finished()):
        for problem in result.problems:
            log.warning("%s", problem)
        log.info("%s was made from these very files. To adapt again, as with more --minutes, add --force.", out)
        return result
    if out.exists() and not force:
        raise HtrError(f"{out} is there already. Choose another --out, or add --force to replace it.")
    # The outputs are as private as these.
    inputs = [
        *paths,
        *{status.st_mode: file for file, status in files.items()}.values(),
        *[Path(init)] * (init != DEFAULT),
    ]
    with join_team(device) as team, work.claimed():
        sheets = _gather(items, recognizer, work, timer)
        if lines_of(sheets):
            result = _learn_and_write(sheets, recognizer, work, timer, team, inputs)
            work.write_record(result, inputs)
            return result
    cause = next((problem for sheet in sheets for problem in sheet.problems), "the pages are blank.")
    raise HtrError(f"there is no writing to learn from: {cause}")


def _check(paths: Sequence[Path], out: Path, minutes: float, init: Path) -> None:
    if not minutes > 0:
        raise HtrError(f"minutes is {minutes!r}. Give a number above 0.")
    if out.suffix.lower() != ".onnx" or out.is_dir():
        raise HtrError(f"{out}: --out names the model's file, such as {out / 'model.onnx'}.")
    if out.exists() and init.exists() and out.samefile(init):
        raise HtrError(f"{out} is the model to start from, and would be overwritten. Choose another --out.")
    if missing := [path for path in paths if not path.exists()]:
        raise HtrError(f"{missing[0]}: there is no such folder or file. Check the path.")


def _gather(items: Sequence[Line | Page], recognizer: Recognizer, work: WorkFolder, timer: Timer) -> list[Sheet]:
    """Read as many of the items as the time allows."""
    sheets, seconds = work.sheets()
    timer.add(seconds)
    if work.load("read.pt") is not None:
        return sheets
    saved, saved_at, lines = len(sheets), timer.spent, len(lines_of(sheets))
    with closing(read_sheets(items[saved:], recognizer)) as reading:
        for sheet in reading:
            sheets.append(sheet)
            lines += len(sheet.lines)
            timer.report("reading", f"reading page {len(sheets)} of {len(items)}")
            if lines >= MAX_LINES or (timer.spent > _READING_SHARE * timer.total and lines >= _LINES_ANYWAY):
                break
            if timer.spent - saved_at >= SECONDS_BETWEEN_SAVES:
                work.add_sheets(sheets[saved:], saved_at := timer.spent)
                saved = len(sheets)
    work.add_sheets(sheets[saved:], timer.spent)
    work.save("read.pt", {})
    labelled = sum(bool(line.label) for line in lines_of(sheets))
    log.info(
        "Read %d lines, %d of them with a person's text, in %d of %d images.", lines, labelled, len(sheets), len(items)
    )
    if len(sheets) < len(items) and lines < MAX_LINES:
        log.info("More --minutes would take in more of them.")
    return sheets


def _learn_and_write(
    sheets: list[Sheet], recognizer: Recognizer, work: WorkFolder, timer: Timer, team: Team, inputs: Sequence[Path]
) -> Adaptation:
    parent, out = recognizer.session.path, work.out
    language_models = own_language_models(recognizer.session.info, parent)
    network = _network_for(parent, sheets)
    held = HeldOut.choose(sheets, recognizer.transcriber.learnt, network.info)
    if held.truth and not held.pages:
        log.warning("No whole page can be spared, so single lines are held out. Other pages will gain less than they.")
    rounds = Rounds(network, language_models, sheets, held, work, timer, team, recognizer.threads)
    rounds.run()
    state = rounds.state
    if state.is_kept and state.best:
        own = build_language_models(state.best.texts, network.info, work.path, out.stem)
        write_model(network, parent, [*language_models, *own], out, inputs)
    else:
        copy_model(parent, language_models, out, inputs)
        if parent != resolve(DEFAULT) and settings_path(parent).is_file():
            with suppress(HtrError):  # the user has tuned settings of their own there
                copy_beside(settings_path(parent), settings_path(out), inputs)
    return _result(state, held, sheets, out)


def _network_for(parent: Path, sheets: Sequence[Sheet]) -> Network:
    """Return the parent's network, with the characters that the labels and transcripts may bring."""
    network = load_recognizer(parent)
    assert isinstance(network, Network)
    texts = [*(line.label for line in lines_of(sheets)), *(sheet.transcript for sheet in sheets)]
    alphabet, info = network.info.alphabet, network.info
    new = alphabet.unknown(" ".join(info.to_display(row) for text in texts if text for row in text.splitlines()))
    network.extend_alphabet(Alphabet((*alphabet.labels, *sorted(new))))
    return network


def _result(state: State, held: HeldOut, sheets: Sequence[Sheet], out: Path) -> Adaptation:
    counts = dict.fromkeys(("person", "aligned", "model"), 0) | (state.best.lines if state.best else {})
    problems = [problem for sheet in sheets for problem in sheet.problems]
    result = Adaptation(str(out), state.is_kept, _reason(state, bool(held.truth)), counts, problems=problems)
    if not (state.best and (after := state.best.errors)):
        return result
    before = held.errors(sheets)
    result = replace(result, cer_before=before.cer, cer_after=after.cer, wer_before=before.wer, wer_after=after.wer)
    return replace(result, held_out_pages=sorted(held.pages), held_out_lines=len(held.truth))


def _reason(state: State, is_scored: bool) -> str:
    if not state.is_kept:
        cause = "the held-out lines showed no gain" if is_scored else state.stopped
        return f"The model is the one that it started from, as {cause}. Correct more pages, and adapt again."
    if is_scored:
        return "The held-out lines showed a gain, so the new model is kept."
    stopped = f" It stopped early, as {state.stopped}." if state.stopped else ""
    return f"With fewer than {FEWEST_LABELS} labelled lines to check against, the gain is not measured.{stopped}"
