from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont, ImageOps

from htr.core.errors import HtrError
from htr.core.preparation import Preparation

FRAMED = Preparation(crop=True, height=32)
EVENED = Preparation(crop=True, height=32, stroke_density=3.6)


@pytest.fixture(scope="module")
def line():
    image = Image.new("L", (420, 60), 200)
    ImageDraw.Draw(image).text((30, 8), "Lightly, the fog lifted", fill=40, font=ImageFont.load_default(36))
    return image


@pytest.mark.parametrize("shade", [200, 255, 0])
def test_margins_do_not_change_the_size_of_the_writing(line, shade):
    padded = FRAMED.apply(ImageOps.expand(line, 30, 200 if shade == 200 else shade))
    plain = FRAMED.apply(line)
    if shade == 200:
        np.testing.assert_array_equal(padded.pixels, plain.pixels)
        assert padded.input_x(100) == plain.input_x(100) + 30
    else:
        assert padded.x_scale == pytest.approx(plain.x_scale, rel=0.2)


@pytest.mark.parametrize("preparation", [FRAMED, EVENED])
def test_columns_map_back_to_the_input(line, preparation):
    prepared = preparation.apply(line)
    inked = np.flatnonzero(prepared.pixels[0].min(0) < 0.6)
    left, _, right, _ = line.point(lambda shade: shade < 150).getbbox()
    assert (prepared.input_x(inked[0]), prepared.input_x(inked[-1] + 1)) == pytest.approx((left, right), abs=2)


def test_light_ink_is_inverted_on_request(line):
    inverted = Preparation(invert=True, crop=True, height=32).apply(ImageOps.invert(line))
    np.testing.assert_array_equal(inverted.pixels, FRAMED.apply(line).pixels)


@given(st.integers(1, 40), st.integers(1, 900), st.sampled_from([1, 2, 256]), st.sampled_from([1, 3]))
def test_any_image_gives_pixels(height, width, shades, channels):
    image = Image.fromarray(np.random.default_rng(0).integers(0, shades, (height, width), np.uint8))
    pixels = Preparation(channels, crop=True, height=32, margin=2, stroke_density=3.6).apply(image).pixels
    assert pixels.shape[:2] == (channels, 36) and pixels.dtype == np.float32 and 0 <= pixels.min() <= pixels.max() == 1


def test_an_endless_line_is_refused():
    with pytest.raises(HtrError, match="shorter lines"):
        Preparation(height=64).apply(Image.new("L", (9000, 1)))


def test_a_very_long_line_keeps_the_size_of_its_writing(line):
    long = Image.fromarray(np.tile(np.asarray(line), (1, 100)))
    assert FRAMED.apply(long).x_scale == pytest.approx(FRAMED.apply(line).x_scale, rel=0.05)


@pytest.mark.parametrize("cells", [1, 4])
def test_a_forms_box_does_not_shrink_the_writing(line, cells):
    boxed = line.copy()
    for left in range(0, 420, 420 // cells):
        ImageDraw.Draw(boxed).rectangle((left + 2, 2, 417, 57), outline=0, width=2)
    plain = FRAMED.apply(line).x_scale
    assert FRAMED.apply(boxed).x_scale == pytest.approx(plain, rel=0.3)
    assert Preparation(crop=True, height=32, frame_by="ink").apply(boxed).x_scale > 2 * plain


def test_a_close_comb_does_not_shrink_the_writing(line):
    combed = line.copy()
    for x in range(10, 420, 16):
        ImageDraw.Draw(combed).line((x, 0, x, 59), fill=0, width=2)
    assert FRAMED.apply(combed).x_scale == pytest.approx(FRAMED.apply(line).x_scale, rel=0.3)


@pytest.mark.parametrize("width", [300, 560])
def test_cramped_and_sprawling_writing_get_one_width(line, width):
    other = line.resize((width, line.height))
    assert EVENED.apply(other).pixels.shape[2] == pytest.approx(EVENED.apply(line).pixels.shape[2], rel=0.12)


def test_a_short_number_is_not_squeezed():
    number = Image.new("L", (90, 60), 200)
    ImageDraw.Draw(number).text((10, 8), "17", fill=40, font=ImageFont.load_default(36))
    assert EVENED.apply(number).pixels.shape[2] > FRAMED.apply(number).pixels.shape[2]


def test_a_gap_does_not_squeeze_the_words_beside_it(line):
    row = Image.new("L", (2000, line.height), 200)
    for left in (0, 1580):
        row.paste(line, (left, 0))
    assert EVENED.apply(row).x_scale == pytest.approx(EVENED.apply(line).x_scale, rel=0.1)


def test_a_lone_upright_stroke_is_kept_whole():
    one = Image.new("L", (40, 60), 200)
    ImageDraw.Draw(one).line([(12, 20), (20, 10), (20, 50)], fill=40, width=3)
    assert FRAMED.apply(one).pixels[0, [0, -1]].min() > 0.7


@pytest.mark.parametrize("box", [(50, 10, 53, 50), (30, 30, 70, 32), (5, 20, 95, 40)])
def test_a_solid_mark_on_clean_paper_is_not_taken_for_the_paper(box):
    mark = Image.new("L", (100, 60), 255)
    ImageDraw.Draw(mark).rectangle(box, fill=0)
    pixels = FRAMED.apply(mark).pixels
    assert np.median(pixels) == 1 and pixels.min() < 0.2


@pytest.mark.parametrize(("paper", "ink"), [(60, 30), (100, 82), (140, 127)])
def test_faint_writing_on_dark_paper_in_a_white_border_is_no_solid_mark(line, paper, ink):
    faint = line.point(lambda tone: ink + (tone - 40) * (paper - ink) // 160)
    assert round(FRAMED.apply(ImageOps.expand(faint, 30, 255)).pixels.max() * 255) == paper


@pytest.mark.parametrize("lefts", [(10, 40), (10, 40, 70), (10, 250)])
def test_a_row_of_ones_is_kept_whole(lefts):
    ones = Image.new("L", (300, 60), 200)
    for left in lefts:
        ImageDraw.Draw(ones).line([(left, 20), (left + 8, 10), (left + 8, 50)], fill=40, width=3)
    assert FRAMED.apply(ones).pixels[0, [0, -1]].min() > 0.7


def test_specks_far_from_a_line_do_not_enlarge_its_frame(line):
    loose = ImageOps.expand(line, 200, 200)
    for corner in (5, 450):
        loose.paste(40, (corner, corner, corner + 3, corner + 3))
    assert FRAMED.apply(loose).x_scale < 0.7 * loose.height / 32


def test_the_stretch_is_the_same_at_any_height(line):
    low, high = (replace(EVENED, height=height).apply(line).x_scale * height for height in (40, 80))
    assert low == pytest.approx(high, rel=0.1)
