import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from htr.core.pages.cutting import Cut, Frame, column_boxes, cut_line
from htr.core.pages.geometry import Outline, box_polygon


def test_a_curved_line_is_straightened_and_keeps_its_columns_and_its_ink():
    baseline = tuple((float(x), 150 - 40 * np.sin((x - 50) / 700 * np.pi)) for x in range(50, 751, 50))
    polygon = (*((x, y - 35) for x, y in baseline), *((x, y + 15) for x, y in baseline[::-1]))
    page = Image.new("L", (800, 220), 220)
    for x, y in baseline[1:-1]:
        ImageDraw.Draw(page).rectangle((x - 2, y - 30, x + 2, y), 0)
    outline = Outline(polygon, baseline)
    ink = np.asarray(cut_line(page, outline)) < 110
    columns = np.flatnonzero(ink.any(0))
    assert np.ptp(ink.argmax(0)[columns]) <= 4
    assert abs(ink.sum() / (np.asarray(page) < 110).sum() - 1) < 0.05
    assert round(Frame.around(outline).to_page((columns[0], 0))[0]) == 98


def test_a_span_gets_the_box_of_its_part_of_the_polygon():
    wedge = Outline(((0, 0), (100, 0), (100, 50)))
    margin = -Frame.around(wedge).origin[0]
    spans = np.array([(20, 40), (40, 20), (60, 60), (80, 900), (-90, -50)]) + margin
    boxes = [(20, 0, 40, 20), (20, 0, 40, 20), (60, 0, 60, 30), (80, 0, 100, 50), (0, 0, 0, 0)]
    assert column_boxes(wedge, spans.tolist() * 30) == boxes * 30


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_a_shadow_across_a_line_is_lifted(mode):
    page = np.tile(np.linspace(230, 80, 800), (100, 1))
    page[40:60, 20::20] /= 4
    line = cut_line(Image.fromarray(page.astype(np.uint8)).convert(mode), Outline(box_polygon(10, 30, 790, 70)))
    pixels = np.asarray(line.convert("L"))[:, 30:-30]
    assert np.ptp(pixels[5]) < 15
    assert pixels[20].min() < pixels[5].min() / 3


@pytest.mark.parametrize("rows, factor", [(200, 1), (40, 2), (16, 5)])
def test_a_reduced_cut_is_the_whole_cut_at_a_smaller_size(rows, factor):
    ys, xs = np.mgrid[:401, :1203]
    page = Image.fromarray((200 - 150 * (np.sin(xs / 23) * np.sin(ys / 19) > 0.6)).astype(np.uint8)).convert("RGB")
    baseline = ((0, 200), (600, 270), (1203, 250))
    polygon = (*((x, y - 90) for x, y in baseline), *((x, y + 40) for x, y in baseline[::-1]))
    cut = Cut(lambda: page, Outline(polygon, baseline))
    small, used = cut.reduced(rows, "L")
    want = np.asarray(cut().convert("L").reduce(factor), int)
    assert (used, small.mode) == (factor, "L")
    assert np.abs(np.asarray(small) - want).mean() < 3 and np.asarray(small).std() > 40


@pytest.mark.parametrize("rows", [200, 16])
def test_a_negative_in_a_shadow_is_cut_as_its_positive_is(rows):
    page = np.tile(np.linspace(230, 80, 800), (100, 1))
    page[40:60, 20::20] /= 4
    page, outline = Image.fromarray(page.astype(np.uint8)), Outline(((10, 20), (790, 30), (790, 80), (10, 70)))
    positive, _ = Cut(lambda: page, outline).reduced(rows, "L")
    negative, _ = Cut(lambda: ImageOps.invert(page), outline).reduced(rows, "L", invert=True)
    assert np.array_equal(negative, positive)
