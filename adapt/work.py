"""The hidden folder that lets a job go on after a kill, and the record that it leaves when it is done."""

import io
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import torch

from htr.adapt.result import Adaptation
from htr.adapt.sheets import Sheet, Writing
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import atomic_path, checksum, hidden_beside, shareable, shareable_message, writing
from htr.core.outputs import claim

FORMAT_VERSION = 1
SECONDS_BETWEEN_SAVES = 20


class WorkFolder:
    def __init__(self, out: Path, fingerprint: str) -> None:
        """`fingerprint` changes with the inputs. What was saved for other ones is dropped."""
        self.out, self.path, self._record = out, hidden_beside(out, ".adapting"), out.with_suffix(".adapted.json")
        self._fingerprint = f"{FORMAT_VERSION} {fingerprint}"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other jobs out, and clear the folder away once the block has succeeded."""
        with claim(self.path.with_name(f"{self.out.name}.adapting")):
            note = self.path / "fingerprint"
            if self.path.exists() and not (note.is_file() and note.read_bytes() == self._fingerprint.encode()):
                log.warning("The inputs have changed since the unfinished job, so it starts afresh.")
                shutil.rmtree(self.path)
            with writing(self.out):
                self.path.mkdir(mode=0o700, exist_ok=True)  # it holds the pages' pixels and texts
                note.write_bytes(self._fingerprint.encode())
            yield
            shutil.rmtree(self.path)

    def save(self, name: str, content: dict[str, Any]) -> None:
        data = io.BytesIO()
        torch.save(content, data)
        with atomic_path(self.path / name) as temporary:
            temporary.write_bytes(data.getbuffer())

    def load(self, name: str) -> dict[str, Any] | None:
        if not (path := self.path / name).exists():
            return None
        try:
            return dict(torch.load(io.BytesIO(path.read_bytes()), map_location="cpu", weights_only=True))
        except Exception as error:  # a damaged archive can raise nearly anything
            raise HtrError(f"{path}: the file is damaged. Delete {self.path} to start afresh.") from error

    def add_sheets(self, sheets: Sequence[Sheet], seconds: float) -> None:
        stored = [
            vars(sheet) | {"lines": [vars(line) | {"pixels": torch.from_numpy(line.pixels)} for line in sheet.lines]}
            for sheet in sheets
        ]
        self.save(f"sheets-{len(self._sheet_files())}.pt", {"sheets": stored, "seconds": seconds})

    def sheets(self) -> tuple[list[Sheet], float]:
        """Return the sheets that were read, and the seconds that took."""
        sheets, seconds = [], 0.0
        for part in filter(None, map(self.load, self._sheet_files())):
            seconds = part["seconds"]
            for sheet in part["sheets"]:
                lines = tuple(Writing(**line | {"pixels": line["pixels"].numpy()}) for line in sheet["lines"])
                sheets.append(Sheet(**sheet | {"lines": lines}))
        return sheets, seconds

    def _sheet_files(self) -> list[str]:
        return list(takewhile(lambda name: (self.path / name).exists(), (f"sheets-{n}.pt" for n in count())))

    def write_record(self, result: Adaptation, inputs: Sequence[Path]) -> None:
        """Say beside the model how it was made. It may be shared with it, so it names no folder of the user's."""
        pages = [shareable(page) for page in result.held_out_pages]
        problems = [shareable_message(problem, [path.parent for path in inputs]) for problem in result.problems]
        shown = asdict(replace(result, model=self.out.name, held_out_pages=pages, problems=problems))
        record = {"format_version": FORMAT_VERSION, "job": self._job(), "result": shown}
        with atomic_path(self._record, inputs) as temporary:
            temporary.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")

    def finished(self) -> Adaptation | None:
        """Return the result, if the model is there and these very inputs made it."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(self._record.read_bytes())
            if record["job"] == self._job():
                return Adaptation(**record["result"] | {"model": str(self.out)})
        return None

    def _job(self) -> str:
        return checksum(f"{self._fingerprint} {checksum(self.out)}".encode())
