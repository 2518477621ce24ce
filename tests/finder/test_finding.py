"""The bundled finder, on pages that are drawn here and on real ones."""

import math
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from htr.core.bundled import bundled_file
from htr.core.datasets import read_lines
from htr.core.errors import HtrError
from htr.core.metrics import count_errors
from htr.core.pages import Page
from htr.core.pages.cutting import cut_line
from htr.core.pages.geometry import Outline, bounding_box, box_polygon
from htr.decode import Recognizer
from htr.decode.finder import FoundPage
from htr.decode.scoring.matching import match_lines
from tests.data.pages import letter
from tests.planted import write_model


@pytest.fixture(scope="module")
def reader():
    return Recognizer(greedy=True, threads=1)


@pytest.fixture(scope="module")
def finder(reader):
    return reader.finder


def holds(polygon, points, size):
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon(polygon, fill=1)
    return [bool(mask.getpixel((round(x), round(y)))) for x, y in points]


def assert_finds(finder, image, ends):
    """Each polygon holds both ends of its own line and no other's, and its baseline runs from the first."""
    found, points = finder.find(image), [point for line in ends for point in line]
    assert len(found.lines) == len(ends) and not found.unread
    for number, (line, (start, end)) in enumerate(zip(found.lines, ends, strict=True)):
        assert holds(line.polygon, points, image.size) == [index // 2 == number for index in range(len(points))]
        assert math.dist(line.baseline[0], start) < math.dist(line.baseline[0], end)
    return found


def turned(image, ends, degrees, fill=225):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    new = image.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=fill)
    return new, (ends - np.divide(image.size, 2)) @ [[cos, -sin], [sin, cos]] + np.divide(new.size, 2)


@pytest.mark.parametrize("rows, pitch, scale", [(1, 60, 1), (2, 60, 3), (8, 60, 0.5), (12, 32, 1), (4, 200, 3)])
def test_lines_of_any_size_and_spacing(finder, rows, pitch, scale):
    image, ends = letter(rows, pitch)
    assert_finds(finder, ImageOps.scale(image, scale), np.multiply(ends, scale))


@pytest.mark.parametrize("degrees, turn", [(-12, 0), (3, 0), (90, 270), (180, 180), (270, 90)])
def test_skewed_and_turned_pages(finder, degrees, turn):
    assert assert_finds(finder, *turned(*letter(), degrees, fill=0)).turn == turn


def test_a_line_of_a_turned_page_is_cut_upright(finder, reader):
    image, _ = letter()
    pages = image, image.transpose(Image.Transpose.ROTATE_90), image.transpose(Image.Transpose.ROTATE_180)
    assert all("brown" in reader.read(cut_line(page, finder.find(page).lines[0])).text for page in pages)


@pytest.mark.parametrize("degrees", [0, 180])
def test_a_card_with_one_line_is_read_either_way_up(reader, degrees):
    line = Image.open(bundled_file("samples") / "line1.png").convert("L")
    card = ImageOps.expand(line, (40, 150), int(np.median(line)))
    (page,) = reader.read_document(card.rotate(degrees))
    assert count_errors([(reader.read(line).text, page.text)]).cer < 0.2
    assert bool(page.found) == bool(degrees)


def test_curved_lines(finder):
    image, ends = letter()
    sag = np.round(40 * np.sin(np.linspace(0, np.pi, image.width))).astype(int)
    curved = np.stack([np.roll(column, shift) for column, shift in zip(np.asarray(image).T, sag, strict=True)], axis=1)
    assert_finds(finder, Image.fromarray(curved), [[(x, y + sag[int(x)]) for x, y in line] for line in ends])


def test_borders_rules_and_stains_are_no_writing(finder):
    image, ends = letter()
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, *image.size), outline=10, width=30)
    for y in range(204, 740, 60):
        draw.line((40, y, 860, y), 150, 2)
    draw.ellipse((500, 650, 620, 740), 160)
    draw.ellipse((300, 35, 435, 155), outline=60, width=4)
    assert_finds(finder, image, ends)


@pytest.mark.parametrize("kind", ["squares", "fold", "shadow", "pale ink"])
def test_worn_pages(finder, kind):
    image, ends = letter()
    grey = np.array(image, float)
    match kind:
        case "squares":
            grey[::24] *= 0.6
            grey[:, ::24] *= 0.6
        case "fold":
            grey[:, 350:353] *= 0.6
            grey[:, 353:356] = 255
        case "shadow":
            grey *= np.interp(np.arange(image.width), [450, 520], [1, 0.3])
        case "pale ink":
            grey[280:340] = 225 - (225 - grey[280:340]) * 0.3
    assert_finds(finder, Image.fromarray(grey.astype(np.uint8)), ends)


def test_two_columns_are_read_one_after_the_other(finder):
    assert_finds(finder, *letter(columns=2))


def test_a_facing_page_that_the_image_cuts_off_is_reported_and_not_read(finder):
    image, _ = letter(columns=2)
    found = finder.find(image.crop((0, 0, 1010, image.height)))
    assert len(found.lines) == 8 and found.unread and all(left > 850 for left, *_ in found.unread)
    assert not finder.check(image.crop((0, 0, 1010, image.height)), found.lines)[1].unread  # but not if a file omits it


def test_a_line_up_the_margin_comes_after_the_text(finder):
    image, ends = letter()
    note, note_ends = turned(*letter(rows=1), 90)
    image.paste(note.crop((160, 150, 220, 900)), (10, 0))
    assert_finds(finder, image, [*ends, note_ends[0] - (150, 150)])


def test_small_print_beside_large_writing(finder):
    (small, small_ends), (large, large_ends) = letter(rows=2), letter(rows=4)
    image = ImageOps.scale(large, 2.5)
    image.paste(small.crop((0, 0, 900, 300)))
    assert_finds(finder, image, [*small_ends, *np.multiply(large_ends, 2.5)])


def test_writing_outside_the_given_lines_is_reported(finder):
    image, ends = letter()
    lines = finder.find(image).lines
    assert finder.check(image, lines) == (lines, FoundPage())
    boxes = finder.check(image, lines[:3] + lines[4:])[1].unread
    inside = [
        any(top < y < bottom and left < x + 99 < right for left, top, right, bottom in boxes) for (x, y), _ in ends
    ]
    assert inside == [number == 3 for number in range(8)]


@pytest.mark.parametrize("degrees, has_baselines", [(0, True), (90, False), (180, False), (180, True), (270, False)])
def test_a_file_of_a_turned_page_is_read_upright_and_keeps_its_shapes(reader, tmp_path, degrees, has_baselines):
    image = letter(rows=4)[0].rotate(degrees, expand=True)
    image.save(tmp_path / "page.png")
    boxes = [bounding_box(line.polygon) for line in reader.finder.find(image).lines[:3]]
    lines = [
        Outline(box_polygon(left, top, right, bottom), ((left, bottom - 9), (right, bottom - 9)))
        for left, top, right, bottom in boxes
    ]
    content = Page.from_regions("page.png", image.size, image.copy, [lines]).serialize("page", {})
    (file := tmp_path / "page.xml").write_bytes(content if has_baselines else re.sub(rb"<Baseline .*?>", b"", content))
    (page,) = reader.read_document(file)
    assert "brown" in page.lines[0].text and page.found.turn == -degrees % 360
    assert [line.polygon for line in page.lines] == [line.polygon for line in lines]
    assert len(page.found.unread) == 1 and "left unread" in page.notices[0]


def test_a_given_line_is_not_turned_unless_it_then_reads_better(finder, monkeypatch):
    image = letter(rows=2)[0].rotate(180)
    lines = [Outline(line.polygon) for line in finder.find(image).lines]
    monkeypatch.setattr(finder, "_judge", lambda line: 0.9)
    assert finder.check(image, lines)[0] == lines


def test_a_known_turn_is_not_guessed(finder):
    image = letter(rows=3)[0]
    assert [finder.find(image, turn=turn).turn for turn in (0, 180)] == [0, 180]


def test_clear_lines_stay_when_nothing_can_be_read(finder, monkeypatch):
    monkeypatch.setattr(finder, "_judge", lambda line: 0)
    assert_finds(finder, *letter(rows=3))


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (5000, 2), (400, 500)])
def test_blank_and_noisy_images_have_no_lines(finder, size):
    noise = np.random.default_rng(0).normal(200, 12, size[::-1]).clip(0, 255).astype(np.uint8)
    for image in (Image.new("L", size, 0), Image.new("RGB", size, "white"), Image.fromarray(noise)):
        found = finder.find(image)
        assert not found.lines and not found.unread


def test_writing_on_the_back_is_not_read(finder):
    image = Image.new("L", (900, 600), 225)
    for row in range(8):
        ImageDraw.Draw(image).text((90, 60 + 60 * row), "written on the other side", 205, ImageFont.load_default(44))
    assert not finder.find(ImageOps.scale(ImageOps.mirror(image).reduce(4), 4)).lines


def test_pages_are_told_from_loosely_cut_lines(finder):
    image, _ = letter()
    assert len(finder.find_if_page(letter(rows=2)[0]).lines) == 2
    assert finder.find_if_page(letter(rows=1)[0]) is None
    assert finder.find_if_page(ImageOps.scale(image.crop((90, 252, 500, 372)), 3)) is None
    assert finder.find_if_page(Image.new("L", (600, 800), 255)).lines == []


def test_a_recogniser_is_refused_as_a_finder(tmp_path):
    with pytest.raises(HtrError, match=r"other\.onnx: this model is no line finder"):
        Recognizer(finder=write_model(tmp_path / "other.onnx"))


def test_real_lines_are_not_taken_for_pages(finder, shared):
    lines = [line.load() for line in read_lines([shared / "handwriting/val.tsv"], transcribed=True)]
    assert not any(map(finder.find_if_page, lines))
    short = [ImageOps.scale(line, 3) for line in lines if line.width < 6 * line.height]
    assert len(short) > 20 and not any(map(finder.find_if_page, short))


def test_lines_of_real_pages_are_found(finder, shared):
    pages = {page.image_path: page for page in map(Page.from_xml, sorted(shared.glob("handwriting/pages/*/*.xml")))}
    matched = sum(
        len(match_lines([line.outline for line in page.lines], finder.find_if_page(page.load()).lines))
        for page in pages.values()
    )
    assert matched > 0.9 * sum(len(page.lines) for page in pages.values())
