"""Runs htr-adapt on the folder, and keeps the models that it made, the one in use last."""

import json
import os
import shutil
import subprocess
import sys
import threading
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from htr.core.bundled import DEFAULT, resolve
from htr.core.console import log, require_extra
from htr.core.errors import HtrError
from htr.core.files import checksum, writing
from htr.decode.recognizer import Recognizer
from htr.serve.responses import ConflictError
from htr.serve.workbench.collection import Collection
from htr.serve.workbench.schemas import Learning
from htr.serve.workers import Workers

COMMAND = [sys.executable, "-P", "-m", "htr.adapt"]  # -P: nothing is imported from the working folder

_SECONDS_TO_END = 5


class Learner:
    def __init__(self, collection: Collection, workers: Workers, load: Callable[[Path], Recognizer]) -> None:
        """`load` gives the recognizer of a model, with the server's other options."""
        self._collection, self._folder, self._workers, self._load = collection, collection.folder, workers, load
        self._first, self.first_model = workers.recognizer.session.path, checksum(workers.recognizer.session.content)
        self._status, self._lock = Learning(), threading.RLock()
        self._process: subprocess.Popen[str] | None = None
        self._thread: threading.Thread | None = None
        self._is_stopped = False
        self._models: list[str] = []
        try:
            require_extra("train", "torch", "onnx")
        except HtrError as error:
            self._status.unavailable = f"To learn, {error}"
        self._take_up(self._folder.note("models.json"))

    def _take_up(self, note: dict[str, Any]) -> None:
        """Go on with what was learnt before, unless the server has since been given a model of the user's own."""
        if not (models := [str(name) for name in note.get("models", ()) if str(name).isalnum()]):
            return
        try:
            if note.get("parent") != self.first_model and self._first != resolve(DEFAULT):
                raise HtrError(f"it was not learnt from {self._first}.")
            self._workers.recognizer, self._models = self._load(self._path(models[-1])), models
            log.info("Using the model that was learnt in this folder: %s", self._path(models[-1]))
        except HtrError as error:
            log.warning("The model that was learnt in this folder is not used: %s", error)

    def _keep(self, models: list[str]) -> None:
        self._folder.save_note({"models": models, "parent": self.first_model}, "models.json")

    @property
    def model(self) -> str:
        """Names the model in use. The one that the server was started with goes by its checksum."""
        return self._models[-1] if self._models else self.first_model

    @property
    def is_running(self) -> bool:
        return self._status.state == "running"

    def current(self) -> tuple[str, Recognizer]:
        with self._lock:
            return self.model, self._workers.recognizer

    def status(self) -> dict[str, Any]:
        is_adapted = bool(self._models)
        return self._status.model_dump() | {"adapted": is_adapted, "can_restore": is_adapted and not self.is_running}

    def start(self) -> None:
        with self._lock:
            if self._status.unavailable:
                raise HtrError(self._status.unavailable)
            if not self.is_running:
                self._keep(self._models)  # refuses a folder that is read-only
                self._status, self._is_stopped = Learning(state="running", message="Collecting the pages"), False
                self._thread = threading.Thread(target=self._learn, name="htr-learning")
                self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._is_stopped, process = True, self._process
        if process:
            process.terminate()
            try:
                process.wait(_SECONDS_TO_END)
            except subprocess.TimeoutExpired:
                process.kill()
        if self._thread:
            self._thread.join()

    def restore(self) -> None:
        """Go back to the model that was in use before the last one was learnt."""
        with self._lock:
            if self.is_running or not self._models:
                raise ConflictError("Stop the learning first." if self.is_running else "No model was learnt here.")
            dropped = self._path(self._models[-1]).parent
            self._use(self._models[:-1])
            self._status = Learning(unavailable=self._status.unavailable, message="The earlier model is in use again.")
            shutil.rmtree(dropped, ignore_errors=True)

    def _path(self, model: str) -> Path:
        return self._folder.private("models", model, "model.onnx")

    def _use(self, models: list[str]) -> None:
        recognizer = self._load(self._path(models[-1]) if models else self._first)
        recognizer.transcriber.check()
        with self._lock:
            self._keep(models)
            self._workers.recognizer, self._models = recognizer, models

    def _learn(self) -> None:
        name = uuid.uuid4().hex[:8]
        try:
            result = self._adapt(self._path(name))
            if result["improved"]:
                self._use([*self._models, name])
            errors = {"before": result["cer_before"], "after": result["cer_after"]}
            status = Learning(state="done", progress=1, message=result["reason"], **errors)
        except Exception as error:  # whatever it is, the page must not go on showing progress
            message = "Stopped. The model is as it was." if self._is_stopped else str(error)
            status = Learning(state="stopped" if self._is_stopped else "failed", message=message)
        with suppress(HtrError, OSError):
            shutil.rmtree(self._folder.private("learning"), ignore_errors=True)
            for made in self._folder.private("models").iterdir():  # also those of a server that was killed
                if made.name not in self._models:
                    shutil.rmtree(made, ignore_errors=True)
        self._status = status

    def _adapt(self, out: Path) -> dict[str, Any]:
        # Each run starts from the first model: a learnt one has seen the lines on which this one will be judged.
        options: list[str | Path] = [
            "--out",
            out,
            "--init",
            self._first.absolute(),
            "--threads",
            str(self._workers.threads),
            "--json",
        ]
        options += ["--finder", self._workers.recognizer.finder.path.absolute()]
        command = [*COMMAND, self._collect(), *options]
        with TemporaryFile("w+", encoding="utf-8", errors="replace") as notices:
            with self._lock:
                if self._is_stopped:
                    raise InterruptedError
                self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=notices, encoding="utf-8")
            with self._process as process:
                result = self._follow(process.stdout or ())
            if result is None:
                notices.seek(0)
                said = [row for row in notices.read().splitlines() if row.startswith("htr-adapt: ")]
                raise HtrError(said[-1] if said else f"htr-adapt ended with code {process.returncode}. Try it by hand.")
            return result

    def _follow(self, rows: Iterable[str]) -> dict[str, Any] | None:
        result = None
        for event in map(json.loads, rows):
            if event["event"] == "progress":
                self._status = Learning(state="running", progress=event["fraction"], message=event["message"])
            elif event["event"] == "result":
                result = event
        return result

    def _collect(self) -> Path:
        """Lay the pages out anew, so that htr-adapt meets no way out of the folder and no file that is changing."""
        copy = self._folder.private("learning")
        shutil.rmtree(copy, ignore_errors=True)
        for entry in self._collection.entries():
            if self._is_stopped:
                raise InterruptedError
            try:
                page, _ = self._collection.open(entry)
            except HtrError:  # the list of pages says why
                continue
            image = copy / self._folder.name_of(entry.scan.image)
            with writing(image):
                image.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                if not image.exists():
                    _link(self._folder.inside(entry.scan.image), image)
                if (text := entry.scan.transcript) and entry.transcript and not image.with_name(text.name).exists():
                    _link(self._folder.inside(text), image.with_name(text.name))
                if page.format:
                    xml = image.with_name(f"{entry.scan.stems[0]}.xml")
                    xml = image.with_name(f"{entry.scan.stems[1]}.xml") if xml.exists() else xml
                    xml.write_bytes(page.serialize(page.format, {}, image_name=image.name))
        return copy


def _link(source: Path, link: Path) -> None:
    for make in (os.symlink, os.link):  # Windows allows only the second, and a FAT disk neither
        with suppress(OSError):
            return make(source, link)
    shutil.copyfile(source, link)
