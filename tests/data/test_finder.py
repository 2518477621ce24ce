import math

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from htr.core.datasets import read_lines
from htr.core.pages import Page, looks_like_page
from htr.core.pages.finder import find_lines
from tests.data.pages import letter


def holds(polygon, points, size):
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon(polygon, fill=1)
    return [bool(mask.getpixel((round(x), round(y)))) for x, y in points]


def assert_finds(image, ends):
    """Each polygon holds both ends of its own line, and no other's."""
    outlines, points = find_lines(image), [point for line in ends for point in line]
    assert len(outlines) == len(ends)
    for number, outline in enumerate(outlines):
        assert holds(outline.polygon, points, image.size) == [index // 2 == number for index in range(len(points))]


@pytest.mark.parametrize("rows, pitch", [(1, 60), (2, 60), (8, 60), (12, 32), (4, 200)])
@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_lines_of_any_size_and_spacing(rows, pitch, scale):
    image, ends = letter(rows, pitch)
    assert_finds(ImageOps.scale(image, scale), np.multiply(ends, scale))


@pytest.mark.parametrize("degrees", [-12, 3])
def test_skewed_page(degrees):
    image, ends = letter()
    cos, sin, centre = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), np.divide(image.size, 2)
    turned = image.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=0)
    assert_finds(turned, (ends - centre) @ [[cos, -sin], [sin, cos]] + centre)


def test_curved_lines():
    image, ends = letter()
    sag = np.round(40 * np.sin(np.linspace(0, np.pi, image.width))).astype(int)
    curved = np.stack([np.roll(column, shift) for column, shift in zip(np.asarray(image).T, sag, strict=True)], axis=1)
    assert_finds(Image.fromarray(curved), [[(x, y + sag[int(x)]) for x, y in line] for line in ends])


def test_borders_rules_stains_and_stamps_are_ignored():
    image, ends = letter()
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, *image.size), outline=10, width=30)
    for y in range(204, 740, 60):
        draw.line((40, y, 860, y), 150, 2)
    draw.ellipse((500, 650, 620, 740), 160)
    draw.ellipse((300, 35, 435, 165), outline=60, width=4)
    draw.text((318, 85), "POSTED", 60, ImageFont.load_default(26))
    assert_finds(image, ends)


def test_two_columns_are_read_one_after_the_other():
    assert_finds(*letter(columns=2))


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (600, 800)])
def test_blank_and_noisy_images_have_no_lines(size):
    noise = np.random.default_rng(0).normal(200, 12, size[::-1]).clip(0, 255).astype(np.uint8)
    for image in (Image.new("L", size, 0), Image.new("L", size, 255), Image.fromarray(noise)):
        assert find_lines(image) == []


def test_guess_tells_pages_from_loosely_cut_lines():
    image, _ = letter()
    assert looks_like_page(image) and looks_like_page(letter(rows=2)[0])
    assert not looks_like_page(letter(rows=1)[0])
    assert not looks_like_page(ImageOps.scale(image.crop((90, 252, 500, 372)), 3))


def test_real_lines_are_not_taken_for_pages(shared):
    lines = [line.load() for line in read_lines([shared / "handwriting/val.tsv"], transcribed=True)]
    assert not any(map(looks_like_page, lines))
    short = [ImageOps.scale(line, 3) for line in lines if line.width < 6 * line.height]
    assert len(short) > 20 and not any(map(looks_like_page, short))


def test_lines_of_real_pages_are_found(shared):
    found = total = 0
    for file in sorted(shared.glob("handwriting/pages/*/*.xml")):
        page = Page.from_xml(file)
        with Image.open(page.image_path) as image:
            assert looks_like_page(image)
            polygons = [np.divide(outline.polygon, 8).ravel().tolist() for outline in find_lines(image)]
        centres = [(np.min(x.outline.baseline, 0) + np.max(x.outline.baseline, 0)) / 16 - (0, 2) for x in page.lines]
        hits = np.array([holds(polygon, centres, (page.size[0] // 8, page.size[1] // 8)) for polygon in polygons])
        found, total = found + (hits.sum(axis=0) == 1).sum(), total + len(centres)
    assert found > 0.85 * total
