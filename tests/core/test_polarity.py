from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from htr.core.polarity import dark_on_light, is_light_on_dark
from htr.core.preparation import Preparation

LINE = Image.open(Path(__file__).parents[2] / "data/samples/line1.png").convert("L")


def page(table):
    sheet = Image.new("L", (LINE.width + 100, 900), 230)
    for top in range(60, 800, 90):
        sheet.paste(LINE, (50, top))
    return ImageOps.expand(sheet, 500, table)


@pytest.mark.parametrize(
    "image",
    [
        LINE,
        LINE.convert("RGB"),
        LINE.resize((LINE.width * 4, LINE.height * 4)),
        ImageOps.expand(LINE.point(lambda tone: tone // 3), 60, 255),
        LINE.crop((0, 0, 130, LINE.height)).resize((1500, 800)).point(lambda tone: 230 if tone > 150 else 30),
        page(table=255),
        page(table=10),
    ],
    ids=["line", "colour", "large", "dark paper in a white margin", "close-up", "page", "page on a black table"],
)
def test_only_the_negative_is_light_on_dark(image):
    assert not is_light_on_dark(image)
    assert is_light_on_dark(ImageOps.invert(image))
    assert not dark_on_light(image)[1] and dark_on_light(ImageOps.invert(image))[1]


@pytest.mark.parametrize("pitch", range(LINE.height // 4, 40))
def test_the_paper_between_the_teeth_of_a_comb_is_not_light_ink(pitch):
    field = np.array(LINE.point(lambda tone: 170 + tone // 4))
    field[:, np.arange(LINE.width) % pitch < 3] = field[3:6] = field[-6:-3] = 20
    assert not is_light_on_dark(Image.fromarray(field))


def test_white_tape_does_not_outweigh_a_few_lines_on_a_page():
    sheet = Image.new("L", (2400, 1500), 180)
    for top in (100, 200, 300):
        sheet.paste(LINE.point(lambda tone: 90 + tone * 90 // 235), (700, top))
    scan = ImageOps.expand(sheet, 90, 50)
    for left in (120, 2400):
        scan.paste(245, (left, 1480, left + 80, 1660))
    assert is_light_on_dark(scan)  # as if it were a line
    assert not dark_on_light(scan)[1]


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (200, 1), (300, 40)])
@pytest.mark.parametrize("tone", [0, 255])
def test_an_image_with_no_strokes_is_left_alone(size, tone):
    assert not is_light_on_dark(Image.new("L", size, tone))


def test_a_negative_is_prepared_like_its_positive_unless_inversion_is_forced():
    preparation = Preparation(crop=True, height=32)
    positive, forced = preparation.apply(LINE).pixels, replace(preparation, invert=True)
    np.testing.assert_array_equal(preparation.apply(ImageOps.invert(LINE)).pixels, positive)
    np.testing.assert_array_equal(forced.apply(ImageOps.invert(LINE)).pixels, positive)
    assert np.median(forced.apply(LINE).pixels) < 0.5 < np.median(positive)
    np.testing.assert_array_equal(preparation.apply(LINE, light_ink=True).pixels, forced.apply(LINE).pixels)
    assert np.median(preparation.apply(ImageOps.invert(LINE), light_ink=False).pixels) < 0.5
