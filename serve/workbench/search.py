"""The folder's index."""

import threading
import uuid
from contextlib import suppress
from typing import Any

from htr.core.errors import HtrError
from htr.decode.index import Index
from htr.decode.index.adding import IndexWriter
from htr.decode.page_reading import PageReading
from htr.decode.recognizer import Recognizer
from htr.serve.responses import CannotWriteError
from htr.serve.workbench.collection import Collection

_INDEX = "pages.htrindex"


class Search:
    def __init__(self, collection: Collection) -> None:
        self._collection, self._folder, self._adding = collection, collection.folder, threading.Lock()
        self.edition = str(self._folder.note("index.json").get("edition"))  # changes when the index starts afresh
        self._problem: str | None = None
        self._exists = True
        self.notice_loss()

    def notice_loss(self) -> None:
        """Have all pages indexed again if the index was deleted, or could not be written and now can."""
        with self._adding, suppress(HtrError, OSError):
            if not self._folder.private(_INDEX).exists() and (self._exists or self._problem):
                edition = uuid.uuid4().hex
                self._exists = False
                self._folder.save_note({"edition": edition}, "index.json")
                self.edition, self._problem = edition, None

    def add(self, record: PageReading, recognizer: Recognizer) -> None:
        """A failure does not stop the correcting. Whoever searches is told."""
        self.notice_loss()
        with self._adding:
            try:
                path = self._folder.private(_INDEX)
                with IndexWriter(path, recognizer, [self._folder.root], force=True) as writer:
                    list(writer.adding([record]))
                self._exists = path.exists()
            except (HtrError, OSError) as error:
                self._problem = str(error)

    def find(self, query: str, limit: int) -> list[dict[str, Any]]:
        if self._problem:
            raise CannotWriteError(f"The index lacks pages: {self._problem} Then delete .htr/{_INDEX} to renew it.")
        path = self._folder.private(_INDEX)
        pages = {entry.scan.name: entry.scan.id for entry in self._collection.entries() if not entry.problem}
        return [
            {
                "page": pages[hit.page],
                "name": hit.page,
                "line": hit.id.removeprefix(f"{hit.page}#"),
                "score": hit.score,
                "text": hit.text,
                "box": hit.box,
                "cutout": f"/v1/pages/{pages[hit.page]}/cutout?box={','.join(map(str, hit.box))}",
            }
            for hit in (Index(path).find(query, limit=limit) if path.exists() else ())
            if hit.page in pages
        ]
