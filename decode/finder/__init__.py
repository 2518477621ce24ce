"""Finds the lines of a page.

The network looks at the page until it has it upright and at the right size (`survey`, `views`). Its maps give the
`baselines`, which are fenced off from each other (`seams`) and put in `order`. The recogniser settles what is in
doubt (`judging`). `page` joins these steps.
"""

import copy
import os
import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from htr.core.bundled import DEFAULT, resolve
from htr.core.errors import HtrError
from htr.core.finder_info import FinderInfo
from htr.core.finder_maps import Map
from htr.core.model_info import METADATA_KEY
from htr.core.pages.geometry import Outline
from htr.decode.finder.found import FoundPage, FoundRegion
from htr.decode.finder.judging import Judge, legibility
from htr.decode.session import ModelSession, open_on_cpu, read_model

if TYPE_CHECKING:
    from htr.decode.finder.page import SurveyedPage

__all__ = ["FoundPage", "FoundRegion", "LineFinder", "has_page_shape"]

_LOWEST_PAGE = 100  # pixels
_WIDEST_PAGE = 12  # width over height
_TALLER_THAN_LINES = 600  # pixels


def has_page_shape(image: Image.Image) -> bool:
    """Tell whether `image` is too large and square to be a likely line, whatever it shows."""
    return image.height >= _TALLER_THAN_LINES and image.width < 2 * image.height


class LineFinder:
    """Runs the bundled finder, or the file `model`, on dark ink. Any number of threads may call it at once."""

    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        self.path = resolve(model or DEFAULT, "finder")
        self.content = read_model(self.path)  # kept, since the file may be replaced meanwhile
        self._sessions: dict[int, Any] = {}
        self._lock = threading.Lock()
        self._judge: Judge | None = None
        if model:
            self._session(1)  # a wrong file is refused before any page is read

    def judged_by(self, session: ModelSession) -> "LineFinder":
        """Return a finder that keeps a doubtful line, or turns a given one, only if this recogniser can read it."""
        finder = copy.copy(self)
        finder._judge = partial(legibility, session)
        return finder

    def find(self, image: Image.Image, threads: int = 1, turn: int | None = None) -> FoundPage:
        """Return the lines of an image that is known to be a page. `turn` is that of `FoundPage`, if it is known."""
        return self._survey(image, threads, turn).found()

    def find_if_page(self, image: Image.Image, threads: int = 1) -> FoundPage | None:
        """Return the same, or None if the image is one cut line that can be read as it lies."""
        if image.height < _LOWEST_PAGE or image.width > _WIDEST_PAGE * image.height:
            return None
        page = self._survey(image, threads)
        return page.found() if has_page_shape(image) or page.count_rows() >= 2 or page.lies_turned() else None

    def check(self, image: Image.Image, lines: Sequence[Outline], threads: int = 1) -> tuple[list[Outline], FoundPage]:
        """Return given lines put upright, and the page's turn and unread writing. It finds no regions."""
        return self._survey(image, threads).checked(list(lines))

    def _survey(self, image: Image.Image, threads: int, turn: int | None = None) -> "SurveyedPage":
        from htr.decode.finder.page import SurveyedPage  # scipy is slow to import, and cut lines do not need it

        return SurveyedPage(partial(self._run, self._session(threads)), image, self._judge, turn)

    def _run(self, session: Any, contrast: Map) -> Map:
        inputs = {"image": contrast[None, None], "sizes": np.array([contrast.shape], np.int64)}
        try:
            return np.asarray(session.run(["maps"], inputs)[0][0])
        except Exception as error:  # onnxruntime's errors share no base class
            raise HtrError(f"the line finder {self.path} failed ({error})") from error

    def _session(self, threads: int) -> Any:
        with self._lock:
            if threads not in self._sessions:
                session = open_on_cpu(self.path, threads, self.content)
                FinderInfo.from_json(session.get_modelmeta().custom_metadata_map.get(METADATA_KEY, "{}"), self.path)
                self._sessions[threads] = session
            return self._sessions[threads]
