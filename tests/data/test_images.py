import io
import struct
import sys

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError, count_pages, image_size, load_image

GREY = np.arange(0, 256, 5, dtype=np.uint8).reshape(4, 13)


def encoded(image, format, **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def raw_tiff(values, photometric=1):
    """Pillow cannot write every kind of sample that scanners do."""
    order = ">" if values.dtype.byteorder == ">" else "<"
    tags = {256: values.shape[1], 257: len(values), 258: 8 * values.itemsize, 262: photometric, 273: 8}
    tags |= {279: values.nbytes, 339: 3 if values.dtype.kind == "f" else 1}
    entries = b"".join(struct.pack(order + "HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    header = (b"MM" if order == ">" else b"II") + struct.pack(order + "HI", 42, 8 + values.nbytes)
    return header + values.tobytes() + struct.pack(order + "H", len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    "dtype, white", [("<u2", 65535), (">u2", 65535), ("<u2", 4095), ("<u4", 2**32 - 1), ("<f4", 1), ("<f4", 255)]
)
def test_deep_grey_is_scaled_not_clipped(dtype, white):
    values = (GREY / 255 * white).astype(dtype)
    for source in (values, raw_tiff(values)):
        np.testing.assert_array_equal(load_image(source), GREY)


def test_16_bit_png_and_white_is_zero_tiff():
    deep = GREY.astype("<u2") * 257
    np.testing.assert_array_equal(load_image(encoded(Image.fromarray(deep), "PNG")), GREY)
    np.testing.assert_array_equal(load_image(raw_tiff(65535 - deep, photometric=0)), GREY)


@pytest.mark.parametrize("mode, colour", [("LA", 0), ("RGBA", 0), ("RGBA", 255)])
def test_ink_drawn_only_in_alpha(mode, colour):
    paper = np.pad(GREY, 4, constant_values=255)
    layers = np.dstack([np.full_like(paper, colour)] * (len(mode) - 1) + [255 - paper])
    np.testing.assert_array_equal(load_image(encoded(Image.fromarray(layers), "PNG")).convert("L"), paper)


def test_transparent_palette_colour_is_paper():
    image = load_image(encoded(Image.fromarray(GREY).convert("P"), "PNG", transparency=0)).convert("L")
    assert [image.getpixel((x, 0)) for x in (0, 1)] == [255, 5]


@pytest.mark.parametrize("mode, format", [("1", "PNG"), ("1", "TIFF"), ("CMYK", "JPEG"), ("CMYK", "TIFF")])
def test_ink_stays_dark(mode, format):
    image = Image.new("RGB", (32, 16), "white")
    image.paste("black", (0, 0, 16, 16))
    grey = load_image(encoded(image.convert(mode), format)).convert("L")
    assert grey.getpixel((2, 8)) < 10 and grey.getpixel((30, 8)) > 245


@pytest.mark.parametrize("format", ["PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation, turns", [(0, 0), (1, 0), (3, 2), (6, 1), (8, 3), (99, 0)])
def test_exif_orientation_is_applied_once(format, orientation, turns):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(Image.fromarray(np.rot90(GREY, turns)), format, exif=exif, lossless=True)
    np.testing.assert_array_equal(load_image(load_image(data)).convert("L"), GREY)
    assert image_size(data) == (13, 4)


def test_unread_tiff_pages_are_mentioned(caplog):
    data = encoded(Image.new("L", (4, 4)), "TIFF", save_all=True, append_images=[Image.fromarray(GREY)])
    np.testing.assert_array_equal(load_image(data, page=1), GREY)
    assert not caplog.text
    assert load_image(data).size == (4, 4)
    assert "several pages" in caplog.text


@pytest.mark.parametrize("array", [GREY[:, :, None], GREY[None], np.asfortranarray(GREY), GREY.astype(int)])
def test_array_layouts(array):
    np.testing.assert_array_equal(load_image(array), GREY)


@pytest.mark.parametrize("value, grey", [(0.0, 0), (1.0, 255), (np.nan, 255), (True, 255)])
def test_uniform_arrays(value, grey):
    assert load_image(np.full((2, 2), value)).getextrema() == (grey, grey)


@pytest.mark.parametrize("source", [np.zeros(5), np.zeros((0, 5)), np.zeros((9, 9, 9)), Image.new("L", (0, 3)), None])
def test_what_is_no_image_is_refused(source):
    with pytest.raises(HtrError):
        load_image(source)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "BMP"])
@pytest.mark.parametrize("kept", [0, 0.05, 0.6])
def test_truncated_file_is_named(tmp_path, format, kept):
    data = encoded(Image.effect_noise((64, 64), 50), format)
    (tmp_path / "löst").write_bytes(data[: int(kept * len(data))])
    with pytest.raises(HtrError, match=r"löst.*damaged"):
        load_image(tmp_path / "löst")


def test_pixel_limit_is_applied_before_decoding():
    with pytest.raises(ImageTooLargeError, match="limit of 51 pixels"):
        load_image(GREY, max_pixels=51)
    for side in (13_000, 60_000):
        with pytest.raises(ImageTooLargeError, match="150,000,000"):
            load_image(f"P5 {side} {side} 255 ".encode())


@pytest.mark.parametrize("big_tiff", [False, True])
@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_thumbnails_are_no_pages_and_a_late_page_is_reached_directly(tmp_path, monkeypatch, big_tiff, compression):
    with TiffImagePlugin.AppendingTiffWriter(path := tmp_path / "a.tif", True) as file:
        for width in range(1, 41):
            options = {"tiffinfo": {254: width % 2}, "big_tiff": big_tiff and compression == "raw"}
            Image.new("L", (width, 3), width).save(file, "TIFF", compression=compression, **options)
            file.newFrame()
    assert count_pages(path) == count_pages(path.read_bytes()) == 20
    assert image_size(path) == load_image(path.read_bytes(), page=0).size == (2, 3)
    loads, load = [], TiffImagePlugin.ImageFileDirectory_v2.load
    monkeypatch.setattr(TiffImagePlugin.ImageFileDirectory_v2, "load", lambda *args: loads.append(load(*args)))
    assert load_image(path, page=19).getpixel((39, 0)) == 40
    assert len(loads) < 10
    with pytest.raises(HtrError, match="no page 21"):
        load_image(path, page=20)


XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'


@pytest.mark.parametrize(
    "name, options",
    [("a.tif", {"tiffinfo": {274: 6}}), ("b.tif", {"tiffinfo": {700: XMP}}), ("a.jpg", {"xmp": XMP, "quality": 100})],
)
def test_files_are_turned_as_their_tags_or_xmp_say(tmp_path, name, options):
    Image.fromarray(np.rot90(GREY)).save(tmp_path / name, **options)
    np.testing.assert_allclose(np.asarray(load_image(tmp_path / name), int), GREY, atol=2)
    assert image_size(tmp_path / name) == (13, 4)


def test_heic_gives_its_primary_image_or_names_the_extra(tmp_path, monkeypatch):
    import pillow_heif

    images = pillow_heif.from_pillow(Image.new("RGB", (64, 64)))
    images.add_from_pillow(Image.new("RGB", (96, 64), "white"))
    images.save(tmp_path / "a.heic", primary_index=1)
    assert load_image(tmp_path / "a.heic").getpixel((90, 0)) == (255, 255, 255)
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(HtrError, match=r"a\.heic: .*HEIC.*\[heic\]"):
        load_image(tmp_path / "a.heic")


@pytest.mark.parametrize("start, format", [(b"%PDF-1.4", "PDF"), (b"\0\0\0\x1cftypavif", "AVIF")])
def test_other_formats_are_named(start, format):
    with pytest.raises(HtrError, match=f"this is {format}"):
        load_image(start + bytes(50))


@pytest.mark.parametrize("mode, options", [("L", {}), ("RGB", {"subsampling": 2}), ("RGB", {"progressive": True})])
def test_a_jpeg_is_decoded_once_to_the_pixels_that_pillow_gives(tmp_path, monkeypatch, mode, options):
    noise = np.random.default_rng(0).integers(0, 256, (37, 53, 3), np.uint8)
    Image.fromarray(noise).convert(mode).save(path := tmp_path / "a.jpg", **options)
    with Image.open(path) as image:
        want = np.asarray(image, int)
    monkeypatch.setattr(type(image), "load", None)
    (got := load_image(path)).putpixel((0, 0), image.im.getpixel((0, 0)))  # and it may be drawn on
    assert got.mode == mode and np.abs(np.asarray(got) - want).max() <= 1
