"""Puts the workbench's parts together, and shows and corrects a page."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from htr.core.errors import HtrError
from htr.core.pages import Page
from htr.core.pages.editing import WrittenLine
from htr.decode.recognizer import Recognizer
from htr.serve.responses import ConflictError
from htr.serve.workbench import lines, reading, schemas
from htr.serve.workbench.background import Background
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.folder import Folder
from htr.serve.workbench.learning import Learner
from htr.serve.workbench.search import Search
from htr.serve.workers import Job, Workers

Json = dict[str, Any]


class Workbench:
    def __init__(self, folder: Folder, workers: Workers, load: Callable[[Path], Recognizer]) -> None:
        self.collection = Collection(folder)
        self.search = Search(self.collection)
        self.learner = Learner(self.collection, workers, load)
        self.background = Background(self.collection, workers, self.search, self.learner)

    def close(self) -> None:
        self.learner.stop()
        self.background.stop()

    def page(self, entry: Entry) -> Json:
        stored, size, problems = list[WrittenLine](), (0, 0), list[str | None]()
        with self.collection.writing:
            try:
                page, stored = self.collection.open(entry)
                size, problems = page.size, [line.problem for line in page.lines]
            except HtrError:  # the summary says why
                pass
            summary = entry.summary()
        name_of = self.collection.folder.name_of
        spare = (
            f"{name_of(xml)} is of this page too, but {name_of(entry.scan.xml)} is used." for xml in entry.scan.spare
        )
        return summary | {
            "version": lines.version_of(stored),
            "width": size[0],
            "height": size[1],
            "turn": lines.turn_of(stored),
            "notices": list(dict.fromkeys([*entry.note.notices, *entry.note.problems, *spare])),
            "content": list(map(lines.as_json, stored, problems)),
        }

    def correct(self, entry: Entry, correction: schemas.Correction) -> Json:
        def apply(page: Page, stored: list[WrittenLine]) -> list[WrittenLine]:
            if correction.version != lines.version_of(stored):
                raise ConflictError(f"{page.name} has been changed in another tab or by another program.")
            entry.edited_at = time.monotonic()
            return lines.merged(page, stored, correction.content)

        with self.collection.writing:  # so that the answer has this correction's version
            self.collection.change(entry, apply)
            self.collection.stay_with_file(entry)
            return self.page(entry)

    def read(self, job: Job, entry: Entry, drawn: schemas.Drawn) -> Json:
        page, _ = self.collection.open(entry)
        outlines = [lines.outline_of(shape, page.name, page.size, drawn.turn) for shape in drawn.lines]
        with reading.pixels(job, self.collection.folder, entry.scan, page, is_page=False) as image:
            return {"content": list(map(lines.as_json, reading.read_outlines(job, page.name, image, outlines)))}

    def find(self, job: Job, entry: Entry, turn: int) -> Json:
        page, stored = self.collection.open(entry)
        with reading.pixels(job, self.collection.folder, entry.scan, page, is_page=True) as image:
            outlines = reading.find_outlines(job, image, turn, [line for line in stored if not lines.is_models(line)])
            return {"content": list(map(lines.as_json, reading.read_outlines(job, page.name, image, outlines)))}
