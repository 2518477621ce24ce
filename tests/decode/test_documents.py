"""PDFs and other files of several pages."""

import io
import weakref
import zlib
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from PIL import Image

from htr.core import documents
from htr.core.documents import document_pages
from htr.core.images import load_image
from htr.decode import HtrError, Recognizer
from tests.planted import line_image, run, write_page, write_pdf

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (211, 307), np.uint8))


def pixels(path):
    return [np.asarray(page.load().convert("L")) for page in document_pages(Path(path), "scan")]


def edited(path, change):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        change(pdf)
        pdf.save(path, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)


@pytest.mark.parametrize("dpi", [72, 96, 200, 301.7, 600])
def test_a_page_has_its_scans_own_pixels(tmp_path, dpi):
    np.testing.assert_array_equal(pixels(write_pdf(tmp_path / "a.pdf", [NOISE], dpi))[0], NOISE)


def test_turns_crops_and_forms_are_honoured_and_annotations_are_not(tmp_path):
    def change(pdf):
        turned, cropped, framed, stamped = pdf.pages
        turned.Rotate = 90
        cropped.CropBox = [0, 0, 100, 211]
        form = framed.as_form_xobject()
        form.write(framed.Contents.read_bytes())
        framed.Resources = {"/XObject": {"/Form": form}}
        framed.Contents = pdf.make_stream(b"0.5 0 0 0.5 0 0 cm /Form Do")
        framed.MediaBox = [0, 0, 307 / 2, 211 / 2]
        square = {"/Subtype": pikepdf.Name.Square, "/Rect": [0, 0, 99, 99], "/IC": [0, 0, 0], "/F": 4}
        stamped.Annots = [pdf.make_indirect(pikepdf.Dictionary(square))]

    edited(path := write_pdf(tmp_path / "a.pdf", [NOISE] * 4, 72), change)
    scan = np.asarray(NOISE)
    for got, want in zip(pixels(path), [np.rot90(scan, -1), scan[:, :100], scan, scan], strict=True):
        np.testing.assert_array_equal(got, want)


@pytest.mark.parametrize("mode", ["1", "L", "RGB", "P", "CMYK"])
def test_the_codings_of_other_writers_are_not_taken_for_damage(tmp_path, mode):
    NOISE.convert(mode).save(tmp_path / "a.pdf")
    assert pixels(tmp_path / "a.pdf")[0].shape == (211, 307)


def jpeg(mode="L", **options):
    NOISE.convert(mode).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def _cut_jpeg(page):
    page.Resources.XObject.Scan.write(jpeg()[:9000], filter=pikepdf.Name.DCTDecode)


def _zeroed_jpeg(page):
    page.Resources.XObject.Scan.write(jpeg()[:9000] + bytes(4096) + jpeg()[13096:], filter=pikepdf.Name.DCTDecode)


def _zeroed_flate(page):
    data = zlib.compress(NOISE.tobytes())
    page.Resources.XObject.Scan.write(data[:999] + bytes(99) + data[1098:], filter=pikepdf.Name.FlateDecode)


def _lost_image(page):
    del page.Resources.XObject.Scan


def _broken_instructions(page):
    page.Contents.write(b"junk", filter=pikepdf.Name.FlateDecode)


@pytest.mark.parametrize("damage", [_cut_jpeg, _zeroed_jpeg, _zeroed_flate, _lost_image, _broken_instructions])
def test_a_damaged_page_is_named_and_the_others_are_read(model, damage):
    write_pdf("a.pdf", [line_image("ab"), NOISE, line_image("cd")])
    edited("a.pdf", lambda pdf: damage(pdf.pages[1]))
    done = run("htr-decode", "a.pdf", code=1)
    assert done.stdout == "a.pdf#1\tab\na.pdf#3\tcd\n" and "a.pdf#2: the PDF is damaged" in done.stderr


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_with_a_hole_is_refused_and_one_with_padding_is_not(mode, options):
    whole = jpeg(mode, **options)
    for spare in (b"", b"abc", bytes(999)):
        assert load_image(whole[:-2] + spare + whole[-2:]).tobytes() == load_image(whole).tobytes()
    with pytest.raises(HtrError, match="damaged"):
        load_image(whole[:9000] + whole[13096:])


def test_a_blank_page_is_a_notice_and_no_failure(model):
    with pikepdf.new() as pdf:
        pdf.add_blank_page(page_size=(100, 150))
        pdf.save("a.pdf")
    done = run("htr-decode", "a.pdf", "--layout", "page")
    assert not done.stdout and "a.pdf#1: the page is blank" in done.stderr


def test_unusable_pdfs_in_a_folder_are_named_with_the_cause(model, monkeypatch):
    Path("in").mkdir()
    with pikepdf.open(write_pdf("in/good.pdf", [line_image("ab")])) as pdf:
        pdf.save("in/locked.pdf", encryption=pikepdf.Encryption(user="secret", owner="secret"))
    Path("in/cut.PDF").write_bytes(Path("in/good.pdf").read_bytes()[:99])
    write_pdf("in/long.pdf", [line_image("a")] * 3)
    edited(write_pdf("in/huge.pdf", [NOISE]), lambda pdf: setattr(pdf.pages[0].Resources.XObject.Scan, "Width", 10**6))
    monkeypatch.setattr(documents, "MAX_PAGES", 2)
    done = run("htr-decode", "in", code=1)
    assert done.stdout == "in/good.pdf#1\tab\n"
    for cause in ["locked.pdf: the PDF is encrypted", "cut.PDF: the PDF is damaged", "long.pdf: its 3 pages", "pixels"]:
        assert cause in done.stderr
    with pytest.raises(HtrError, match="encrypted"):
        list(Recognizer(model).read_document("in/locked.pdf"))


def test_pages_stream_and_their_records_keep_no_pixels(model, monkeypatch):
    write_pdf("a.pdf", [line_image("ab").resize((300, 700))] * 4)
    rendered, render = [], documents._render

    def watched(*args, **options):
        rendered.append(weakref.ref(image := render(*args, **options)))
        return image

    monkeypatch.setattr(documents, "_render", watched)
    pages = Recognizer(model, threads=1).read_document("a.pdf", layout="page")
    first = next(pages)
    assert len(rendered) == 1
    records = [first, *pages]
    assert len(rendered) == len(records) == 4 and not any(image() for image in rendered)
    assert records[2].image().size == (300, 700)


def test_heic_is_read_in_a_folder(model):
    import pillow_heif

    Path("in").mkdir()
    pillow_heif.from_pillow(line_image("ab c").convert("RGB")).save("in/a.heic", quality=-1, chroma=444)
    assert run("htr-decode", "in").stdout == "in/a.heic\tab c\n"


@pytest.mark.parametrize("suffix", [".pdf", ".tif"])
def test_one_page_of_a_document_is_read_through_its_xml_and_the_others_bare(model, suffix):
    xml = write_page(Path("in"), ["cd", "dd"], "scan-2")
    xml.write_text(xml.read_text().replace("scan-2.png", f"scan{suffix}"))
    first, *others = line_image("ab"), Image.open("in/scan-2.png").copy(), line_image("ba")
    Path("in/scan-2.png").unlink()
    if suffix == ".pdf":
        write_pdf("in/scan.pdf", [first, *others])
    else:
        first.save("in/scan.tif", save_all=True, append_images=others)
    assert run("htr-decode", "in").stdout.splitlines() == [
        "in/scan-2.xml#l0\tcd",
        "in/scan-2.xml#l1\tdd",
        f"in/scan{suffix}#1\tab",
        f"in/scan{suffix}#3\tba",
    ]
    run("htr-decode", xml, "--out", "one.pdf")
    np.testing.assert_array_equal(pixels("one.pdf"), [others[0]])
    assert "has no page 4, only 3" in run("htr-decode", xml.rename("in/scan-4.xml"), code=2).stderr
