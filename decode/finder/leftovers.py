"""The writing that the network sees outside the lines that are known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from htr.core.finder_maps import STEP
from htr.core.pages.geometry import Box, Outline
from htr.decode.finder.views import View

_SAME_PATCH = (9, 5)  # rows and columns of the maps, which bridge the gaps between lines and words
_LEAST_POINTS = 8
_AT_SIDE = 8  # columns, with the view's border
_MAX_PATCHES = 100  # of each direction, the largest first


@dataclass(frozen=True)
class Patch:
    view: View
    points: tuple[NDArray[np.intp], ...]  # its rows and columns of the maps
    thickness: float  # in the view's pixels
    area: float  # in squares of that
    is_level: bool  # upright or upside down

    @property
    def clarity(self) -> float:
        """The mean chance that it is writing."""
        return float(self.view.writing[self.points].mean())

    @property
    def is_stub(self) -> bool:
        """Whether it is narrow and runs off the side of the image, as the rest of a facing page does."""
        first, last, width = self.points[1].min(), self.points[1].max(), self.view.writing.shape[1]
        return bool(min(first, width - 1 - last) <= _AT_SIDE and last - first < width / 5 and self.is_level)

    def box(self, margin: float) -> Box:
        """Return its place on the page, wider by `margin` thicknesses."""
        rows, columns = (slice(axis.min(), axis.max() + 1) for axis in self.points)
        return self.view.page_box(rows, columns, margin * self.thickness)

    def strip(self, margin: float) -> Box:
        """Return the same from the top of the view to its bottom, as far as a sideways line may run."""
        columns = slice(self.points[1].min(), self.points[1].max() + 1)
        return self.view.page_box(slice(0, len(self.view.writing)), columns, margin * self.thickness)


def leftovers(view: View, lines: list[Outline], least_area: float) -> list[Patch]:
    """Return the patches of level writing and those of sideways writing, the largest first."""
    left = view.sure_writing & ~ndimage.maximum_filter(view.covered_by(lines), 3)
    patches = []
    for is_level in (True, False):
        points = left & (view.is_level == is_level)
        labels, _ = ndimage.label(ndimage.maximum_filter(points, _SAME_PATCH))
        labels *= points
        sizes = np.bincount(labels.ravel())[1:]
        for number in np.argsort(-sizes)[: min(_MAX_PATCHES, (sizes >= _LEAST_POINTS).sum())]:
            own = labels == number + 1
            thickness = view.thickness(own)
            area = sizes[number] * STEP[0] * STEP[1] / thickness**2
            patches.append(Patch(view, own.nonzero(), thickness, area, is_level))
    return sorted((patch for patch in patches if patch.area >= least_area), key=lambda patch: -patch.area)
