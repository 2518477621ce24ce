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
        self.problem: str | None = None  # why the last page could not be added
        self._may_exist = True

    def notice_loss(self) -> None:
        """Have all pages indexed again if the index was deleted."""
        with self._adding, suppress(HtrError, OSError):
            if self._may_exist and not self._folder.private(_INDEX).exists():
                self._folder.save_note({"edition": (edition := uuid.uuid4().hex)}, "index.json")
                self.edition, self._may_exist = edition, False

    def add(self, record: PageReading, recognizer: Recognizer) -> str | None:
        """Return the edition that now has the page. A failure does not stop the correcting: who searches is told."""
        self.notice_loss()
        with self._adding:
            try:
                path = self._folder.private(_INDEX)
                with IndexWriter(path, recognizer, [self._folder.root], force=True) as writer:
                    list(writer.adding([record]))
                self._may_exist, self.problem = path.exists(), None
                return self.edition
            except (HtrError, OSError) as error:
                self.problem = self._folder.shortened(str(error))
                return None

    def find(self, query: str, limit: int) -> list[dict[str, Any]]:
        path = self._folder.private(_INDEX)
        if self.problem and not path.exists():
            raise CannotWriteError(f"There is no index to search: {self.problem}")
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
