import io
import pickle
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lxml import etree
from PIL import Image, ImageDraw

from benchmarks.page_files import all_but_text, schema_checker
from htr.core.datasets import read_inputs, read_lines
from htr.core.errors import HtrError
from htr.core.pages import Page, box_polygon, page_image
from htr.core.pages.geometry import Outline
from tests.data.pages import Reading, Word, letter, reading_of

IMAGE = Image.new("L", (200, 100), 200)
BOX = box_polygon(10, 20, 110, 40)
SHAPE = '<Shape><Polygon POINTS="10 20 110 20 110 40 10 40"/></Shape>'
COORDS = '<Coords points="10,20 110,20 110,40 10,40"/>'
PAGE_NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/"


def alto(lines, unit="pixel", size='WIDTH="200" HEIGHT="100"', image="p.png", order=""):
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>{unit}</MeasurementUnit>'
        f"<sourceImageInformation><fileName>{image}</fileName></sourceImageInformation></Description>{order}"
        f"<Layout><Page {size}><PrintSpace><TextBlock>{lines}</TextBlock></PrintSpace></Page></Layout></alto>"
    )


def page(lines, order=""):
    return (
        f'<PcGts xmlns="{PAGE_NAMESPACE}2019-07-15"><Page imageFilename="p.png" imageWidth="200" imageHeight="100">'
        f'{order}<TextRegion id="r">{lines}</TextRegion></Page></PcGts>'
    )


def equiv(text, attributes=""):
    return f"<TextEquiv {attributes}><Unicode>{text}</Unicode></TextEquiv>"


ALTO = alto(f'<TextLine ID="a">{SHAPE}<String CONTENT="été"/></TextLine>')
PAGE = page(f'<TextLine id="a">{COORDS}{equiv("été")}</TextLine>')


def parse(xml, image=IMAGE):
    return Page.from_xml(xml if isinstance(xml, bytes) else xml.encode(), image, "p.xml")


def encoded(image, **options):
    image.save(buffer := io.BytesIO(), "PNG", **options)
    return buffer.getvalue()


@pytest.mark.parametrize("xml", [ALTO, PAGE])
@pytest.mark.parametrize(
    "save",
    [
        lambda xml: xml.replace("v4", "v2").replace("2019-07-15", "2013-07-15"),
        lambda xml: re.sub(r' xmlns="[^"]*"', "", xml),
        lambda xml: re.sub(r"<(/?)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: ('<?xml version="1.0" encoding="UTF-16"?>' + xml).encode("utf-16"),
        lambda xml: ('\r\n<?xml version="1.0" encoding="ISO-8859-1"?>' + xml).encode("latin-1"),
        lambda xml: "\ufeff" + xml.replace("><", "><!-- note -->\r\n<").replace("é", "e\u0301"),
    ],
)
def test_any_version_prefix_or_encoding(xml, save):
    document = parse(save(xml))
    (line,) = document.lines
    assert (line.id, line.text, line.polygon) == ("p.xml#a", "été", BOX)
    assert parse(document.serialize(document.format, {line.id: reading_of(line, "à b")})).lines[0].text == "à b"


@pytest.mark.parametrize("points", ["10,20 110,20 110,40 10,40", "(10,20) (110.0,20)\n(1.1e2, 40) (10,40.00)"])
def test_spellings_of_points(points):
    assert parse(ALTO.replace("10 20 110 20 110 40 10 40", points)).lines[0].polygon == BOX


def test_point_elements_of_old_page_files_are_read_and_written():
    points = "".join(f'<Point x="{x}" y="{y}"/>' for x, y in BOX)
    document = parse(PAGE.replace(COORDS, f"<Coords>{points}</Coords>"))
    assert document.lines[0].polygon == BOX
    assert document.serialize("page", {"p.xml#a": reading_of(document.lines[0], "a")}).count(b"<Point ") == 8


@pytest.mark.parametrize(
    "unit, size, factor",
    [
        ("mm10", 'WIDTH="400" HEIGHT="200"', 2),
        ("inch1200", 'WIDTH="800" HEIGHT="400"', 4),
        ("pixel", 'WIDTH="100" HEIGHT="50"', 0.5),
        ("pixel", "", 1),
        ("inch1200", "", 4),
    ],
)
def test_units_are_scaled_to_pixels_and_back(unit, size, factor):
    box = 'HPOS="{:g}" VPOS="{:g}" WIDTH="{:g}" HEIGHT="{:g}"'.format(*(factor * n for n in (10, 20, 100, 20)))
    document = parse(alto(f'<TextLine ID="a" {box}/>', unit, size), encoded(IMAGE, dpi=(300, 300)))
    np.testing.assert_allclose(document.lines[0].polygon, BOX, atol=0.01)
    assert f'"w" {box}' in document.serialize("alto", {"p.xml#a": reading_of(document.lines[0], "w")}).decode()


def test_physical_units_with_nothing_to_scale_by():
    with pytest.raises(HtrError, match="WIDTH and HEIGHT"):
        parse(alto("", "mm10", ""))


@pytest.mark.parametrize("turns", [0, 1])
def test_coordinates_may_follow_or_ignore_exif(turns):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = IMAGE.copy()
    image.paste(0, (10, 20, 110, 40))
    assert np.median(parse(ALTO, encoded(image.rotate(90 * turns, expand=True), exif=exif)).lines[0].load()) == 0


def test_lines_with_poor_geometry_leave_the_rest_readable(caplog):
    lines = parse(
        alto(
            '<TextLine ID="words"><String HPOS="10" VPOS="20" WIDTH="9" HEIGHT="9"/>'
            '<String HPOS="100" VPOS="30" WIDTH="10" HEIGHT="10"/></TextLine>'
            '<TextLine ID="base" BASELINE="10 35 110 35"/><TextLine BASELINE="10 55 110 55"/>'
            f'<TextLine ID="dot" BASELINE="10 35">{SHAPE}</TextLine><TextLine ID="old" BASELINE="35">{SHAPE}</TextLine>'
            '<TextLine ID="empty" HPOS="10" VPOS="20" WIDTH="100" HEIGHT="20"><Shape><Polygon POINTS=""/></Shape>'
            '</TextLine><TextLine ID="none" BASELINE="1 nan 2 3"/>'
            '<TextLine ID="far" HPOS="900" VPOS="20" WIDTH="100" HEIGHT="20"/>'
        )
    ).lines
    assert [lines[index].polygon for index in (0, 3, 4, 5)] == [BOX] * 4
    assert lines[1].polygon == box_polygon(10, 21, 110, 41)
    assert re.findall(r"p\.xml#(\w+)", caplog.text) == ["dot", "empty"]
    assert all(line.load().size == line.size for line in lines[:6])
    for line, cause in zip(lines[6:], ["p.xml#none: .*no usable", "p.xml#far: .*outside"], strict=True):
        with pytest.raises(HtrError, match=cause):
            line.load()


@pytest.mark.parametrize(
    "words, text",
    [
        ('<String CONTENT="a"/><SP/><String CONTENT="b "/><String CONTENT="c"/>', "a b c"),
        ('<String CONTENT="hand" SUBS_TYPE="HypPart1" SUBS_CONTENT="handy"/><HYP CONTENT="-"/>', "hand-"),
        ('<String CONTENT="hand-"/><HYP CONTENT="&#173;"/>', "hand-"),
        ('<String CONTENT="y" SUBS_TYPE="HypPart2" SUBS_CONTENT="handy"/>', "y"),
        ('<String CONTENT=""/>', None),
    ],
)
def test_alto_text(words, text):
    assert parse(alto(f"<TextLine>{SHAPE}{words}</TextLine>")).lines[0].text == text


@pytest.mark.parametrize(
    "content, text",
    [
        (f"<Word>{equiv('word')}</Word>{equiv('line')}", "line"),
        (f"<Word>{equiv('a')}</Word><Word>{equiv('b')}</Word>{equiv('')}", "a b"),
        (equiv("second", 'index="2"') + equiv("first", 'index="1"'), "first"),
        ("<TextEquiv><Unicode/></TextEquiv>", None),
    ],
)
def test_page_text(content, text):
    assert parse(page(f"<TextLine>{COORDS}{content}</TextLine>")).lines[0].text == text


def order_of(xml):
    return "".join(line.element_id for line in parse(xml).lines)


def test_page_reading_order():
    def line(name, index):
        return f'<TextLine id="{name}" custom="readingOrder {{index:{index};}}">{COORDS}</TextLine>'

    lines = f'{line("d", 0)}</TextRegion><TextRegion id="s">{line("c", 10)}{line("b", 9)}</TextRegion>'
    order = (
        '<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="s"/><UnorderedGroupIndexed index="0">'
        '<RegionRef regionRef="t"/></UnorderedGroupIndexed></OrderedGroup></ReadingOrder>'
    )
    assert order_of(page(f'{lines}<TextRegion id="t">{line("a", 0)}', order)) == "abcd"


def test_alto_reading_order():
    blocks = "".join(
        f'</TextBlock><TextBlock ID="{name.upper()}" {link}><TextLine ID="{name}">{SHAPE}</TextLine>'
        for name, link in [("b", 'IDNEXT="C"'), ("c", ""), ("a", 'IDNEXT="B"')]
    )
    order = '<ReadingOrder><OrderedGroup><ElementRef REF="C"/><ElementRef REF="a"/></OrderedGroup></ReadingOrder>'
    assert (order_of(alto(blocks)), order_of(alto(blocks, order=order))) == ("abc", "cab")


def test_file_without_lines_gets_a_warning(caplog):
    assert parse(alto("")).lines == ()
    assert "p.xml holds no text lines" in caplog.text


@pytest.mark.parametrize(
    "xml, cause",
    [
        ("", "well-formed"),
        (ALTO[:-9], "well-formed"),
        ("<a>" * 5000, "well-formed"),
        ("<mets/>", "root is <mets>"),
        (ALTO.replace("</Page>", "</Page><Page/>"), "2 pages"),
        ('<!DOCTYPE x [<!ENTITY e "text">]>' + ALTO.replace("été", "&e;"), "entities"),
        (alto("<TextLine/>" * 10_001), "limit of 10,000"),
        (alto('<TextLine HPOS="0" VPOS="0" WIDTH="9999" HEIGHT="9999"/>' * 60), "cover the page"),
    ],
    ids=range(8),
)
def test_unusable_xml_is_refused(xml, cause):
    with pytest.raises(HtrError, match=f"p.xml: .*{cause}"):
        parse(xml)


def test_bytes_never_open_what_they_name(tmp_path):
    IMAGE.save(tmp_path / "p.png")
    with pytest.raises(HtrError, match="needs the image"):
        parse(alto("", image=tmp_path / "p.png"), None)
    (tmp_path / "other.txt").write_text("other")
    with pytest.raises(HtrError, match="entities"):
        parse(f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>' + PAGE.replace("été", "&e;"))


@pytest.mark.parametrize("baseline", ["20,40 180,80", "180,80 20,40"])
def test_tilted_line_is_cut_level_on_its_own_paper(baseline):
    image = Image.new("L", (200, 100), 0)
    draw = ImageDraw.Draw(image)
    draw.polygon([(23, 14), (190, 56), (180, 90), (13, 47)], 180)
    draw.ellipse((37, 35, 43, 41), 0)
    geometry = f'<Coords points="25,20 185,60 179,84 19,44"/><Baseline points="{baseline}"/>'
    (line,) = parse(PAGE.replace(COORDS, geometry), image).lines
    pixels = np.asarray(pickle.loads(pickle.dumps(line)).load())
    dark = np.flatnonzero((pixels < 90).any(axis=0))
    assert pixels.shape == (27, 171)
    assert pixels[0, 0] == 180 and 18 <= dark[0] < dark[-1] <= 26
    np.testing.assert_allclose(line.boxes([(dark[0], dark[-1] + 1)])[0], (35, 24, 48, 50), atol=2)


@pytest.mark.parametrize("stated", ["C:\\scans\\é 1.png", "file:///x/%C3%A9%201.png", "é 1.tif", "renamed.jpg", ""])
def test_image_is_found_after_an_export_was_moved(tmp_path, stated):
    IMAGE.save(tmp_path / "é 1.png")
    (tmp_path / "é 1.alto.xml").write_text(ALTO.replace("p.png", stated), encoding="utf-8")
    assert Page.from_xml(tmp_path / "é 1.alto.xml").image_path == tmp_path / "é 1.png"


def test_threads_decode_each_page_once(tmp_path, monkeypatch):
    for number in range(3):
        IMAGE.save(tmp_path / f"{number}.png")
        (tmp_path / f"{number}.xml").write_text(ALTO, encoding="utf-8")
    decoded, in_step = [], threading.Barrier(6, timeout=30)
    monkeypatch.setattr(page_image, "load_page", lambda path, *_, **__: decoded.append(path.name) or IMAGE)

    def load_in_turns(line):
        for _ in range(3):
            line.load()
            in_step.wait()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(load_in_turns, read_lines([tmp_path, tmp_path], transcribed=True)))
    assert sorted(decoded) == ["0.png", "1.png", "2.png"]


def test_transkribus_export_folder(tmp_path):
    files = {
        "page/p.xml": PAGE,
        "alto/p.xml": ALTO,
        "mets.xml": "<mets/>",
        "page/q.xml": PAGE.replace("p.png", "q.png"),
    }
    for name, xml in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(xml, encoding="utf-8")
    IMAGE.save(tmp_path / "p.png")
    IMAGE.save(tmp_path / "z.png")
    good, lost = read_lines([tmp_path], transcribed=True)
    assert (good.id, good.text, good.load().size) == (f"{tmp_path / 'page/p.xml'}#a", "été", good.size)
    assert "q.png" in lost.problem
    first, second, _, bare = read_inputs([tmp_path])
    assert (first.format, second.format, bare.id) == ("alto", "page", str(tmp_path / "z.png"))


@pytest.mark.parametrize("source", [ALTO, PAGE])
@pytest.mark.parametrize("format", ["alto", "page"])
@pytest.mark.parametrize("text, back", [('<a> & "b"', '<a> & "b"'), ("a\x01", "a\ufffd"), ("", None)])
def test_text_stays_text(source, format, text, back):
    document = parse(source)
    written = document.serialize(format, {"p.xml#a": reading_of(document.lines[0], text)})
    assert [(line.id, line.text, line.polygon) for line in parse(written).lines] == [("p.xml#a", back, BOX)]


def test_page_words_confidences_and_region_text():
    lines = f'<TextLine id="a">{COORDS}{equiv("old")}<TextStyle/></TextLine><TextLine id="a_w1">{COORDS}{equiv("kept")}'
    document = parse(page(f"{lines}</TextLine>{equiv('old kept')}"))
    root = etree.fromstring(document.serialize("page", {"p.xml#a": Reading("new", 0.75, [Word("new", 0.5, 12, 52)])}))
    _, word, text, style = root.find(".//{*}TextLine")
    assert (word[0].get("points"), word[1].get("conf"), text.get("conf")) == (
        "20,20 60,20 60,40 20,40",
        "0.500",
        "0.750",
    )
    assert word.get("id") != "a_w1" and style.tag.endswith("TextStyle")
    assert root.findtext(".//{*}TextRegion/{*}TextEquiv/{*}Unicode") == "new\nkept"


@pytest.fixture(scope="module")
def schema_errors(shared):
    return schema_checker(shared / "schemas")


def test_real_exports_are_written_back_and_converted(shared, schema_errors):
    files = sorted(shared.glob("handwriting/pages/*/*.xml"))
    assert len(files) == 10
    for file in files:
        document = Page.from_xml(file)
        readings = {line.id: reading_of(line, "new words"[: 9 * (n % 5)]) for n, line in enumerate(document.lines)}
        written = document.serialize(document.format, readings)
        assert all_but_text(written) == all_but_text(file.read_bytes())
        assert schema_errors(written) == schema_errors(file.read_bytes())
        converted = document.serialize("page" if document.format == "alto" else "alto", readings)
        assert schema_errors(converted) == []
        for content in (written, converted):
            again = Page.from_xml(content, document.image_path, document.name)
            assert [(x.id, x.text or "", x.polygon) for x in again.lines] == [
                (x.id, readings[x.id].text, x.polygon) for x in document.lines
            ]


@pytest.mark.parametrize("format", ["alto", "page"])
@pytest.mark.parametrize(
    "polygons, count",
    [([box_polygon(9, y, 800, y + 50) for y in (9, 99)], 2), ([box_polygon(-5, 0, 900, 70)], 1), ([], 0)],
)
def test_new_files_are_valid(schema_errors, format, polygons, count):
    image = letter()[0]
    document = Page.from_regions("scans/letter.jpg", image.size, lambda: image, [list(map(Outline, polygons))])
    content = document.serialize(format, {line.id: reading_of(line, "a b") for line in document.lines})
    assert schema_errors(content) == []
    assert re.search(rb'[">]letter\.jpg["<]', content)
    assert content.lower().count(b"baseline") == len(document.lines) == count


def test_real_straight_lines_are_cut_as_another_program_cut_them(shared):
    folder = shared / "handwriting"
    rows = [row.split("\t") for row in (folder / "page-lines.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    lines = {line.id: line for line in read_lines([folder / "pages"], transcribed=False)}
    straight = [row for row in rows if len(lines[f"{folder / row[0]}#{row[1]}"].outline.baseline) == 2]
    assert len(straight) > 30
    for xml, name, image, _ in straight[::4]:
        theirs, ours = Image.open(folder / image), lines[f"{folder / xml}#{name}"].load().convert("L")
        assert ours.width / ours.height == pytest.approx(theirs.width / theirs.height, rel=0.03)
        assert np.corrcoef(np.ravel(ours.resize(theirs.size)), np.ravel(theirs))[0, 1] > 0.8


@pytest.mark.parametrize("format, other", [("alto", "page"), ("page", "alto")])
@pytest.mark.parametrize("origin", ["model", "aligned", "person"])
def test_origin_lasts_until_the_text_is_changed(format, other, origin):
    document = parse(ALTO)
    assert document.lines[0].origin == "person"
    written = document.serialize(format, {"p.xml#a": reading_of(document.lines[0], "one two")}, origin=origin)
    assert parse(written).lines[0].origin == parse(parse(written).serialize(other, {})).lines[0].origin == origin
    assert parse(written.replace(b"two", b"too")).lines[0].origin == "person"


def test_claims_about_the_old_text_are_dropped():
    def rewritten(xml):
        document = parse(xml)
        return document.serialize(document.format, {"p.xml#a": reading_of(document.lines[0], "new")}).decode()

    tags = "readingOrder {index:0;} place {offset:0; length:3;} structure {type:title;}"
    relation = '<Relations><Relation><RegionRef regionRef="w"/><RegionRef regionRef="r"/></Relation></Relations>'
    metadata = '<Metadata><LastChange>1999</LastChange><TranskribusMetadata status="DONE"/></Metadata><Page '
    xml = page(f'<TextLine id="a" custom="{tags}">{COORDS}<Word id="w"/></TextLine>', relation)
    written = rewritten(xml.replace("<Page ", metadata))
    assert not re.search("place|DONE|>1999|Relation", written)
    assert 'custom="readingOrder {index:0;} structure {type:title;} htr ' in written
    order = '<ReadingOrder><OrderedGroup><ElementRef REF="s t"/></OrderedGroup></ReadingOrder>'
    xml = alto(f'<TextLine ID="a" CS="true">{SHAPE}<String ID="s"/><String ID="t"/></TextLine>', order=order)
    written = rewritten(xml.replace("<TextBlock", '<TextBlock CS="true"'))
    assert "CS=" not in written and 'REF="a"' in written


@pytest.mark.parametrize("version", [2013, 2019])
def test_types_and_languages_survive_conversion(schema_errors, version):
    line = f'<TextLine id="a" custom="structure {{type:a\\u003bb:c;}}">{COORDS}</TextLine>'
    document = parse(page(line).replace('id="r"', 'id="r" type="heading" primaryLanguage="German"'))
    for format in ("alto", "page"):
        readings = {"p.xml#a": reading_of(document.lines[0], "a b")}
        written = document.serialize(format, readings, language="en", page_version=version)
        document = parse(written)
        assert schema_errors(written) == []
        assert [(x.type, x.region_type, x.language) for x in document.lines] == [("a;b:c", "heading", "de")]
    assert f"{version}-07-15".encode() in written
    assert b'<Word id="a_w2" custom="readingOrder {index:1;}">' in written


def test_page_2013_is_given_when_asked_for_and_kept_when_found():
    assert b"2013-07-15" in (older := parse(PAGE).serialize("page", {}, page_version=2013))
    assert parse(older).serialize("page", {}) == older


@pytest.mark.parametrize("angle", [90, 180, -90])
@pytest.mark.parametrize("xml, block", [(ALTO, "<TextBlock ROTATION="), (PAGE, "<TextRegion orientation=")])
def test_a_turned_block_is_cut_upright(xml, block, angle):
    upright = Image.new("L", (100, 20), 200)
    upright.paste(0, (0, 0, 30, 10))
    image, turned = IMAGE.copy(), upright.rotate(angle, expand=True)
    image.paste(turned, (10, 0))
    points = " ".join(f"{x},{y}" for x, y in box_polygon(10, 0, 10 + turned.width, turned.height))
    xml = re.sub('(?i)(?<=points=")[^"]*', points, xml).replace(block.split()[0], f'{block}"{angle}"')
    cut = parse(xml, image).lines[0].load()
    assert [cut.getpixel(point) for point in ((15, 5), (15, 17), (90, 5))] == [0, 200, 200]


def export(folder, stated, name="page/p.xml", **images):
    for image, size in images.items():
        (folder / image).parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", size).save(folder / f"{image}.png")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(PAGE.replace("p.png", str(stated)), encoding="utf-8")
    return folder / name


def test_the_image_that_fits_is_chosen_and_a_doubt_is_told(tmp_path, caplog):
    xml = export(tmp_path, "old.png", p=(200, 100), old=(204, 100))
    assert Page.from_xml(xml).image_path.name == "p.png" and not caplog.text
    export(tmp_path, "old.png", old=(200, 100))
    assert Page.from_xml(xml).image_path.name == "old.png" and "both" in caplog.text
    export(tmp_path, "old.png", p=(100, 200), old=(100, 200))
    with pytest.raises(HtrError, match=r"200 x 100, but .*old\.png is 100 x 200"):
        Page.from_xml(xml)


def test_a_stale_absolute_path_loses_to_the_image_beside_the_file(tmp_path):
    xml = export(tmp_path, tmp_path / "before/x.png", "x.xml", **{"before/x": (200, 100), "x": (200, 100)})
    assert Page.from_xml(xml).image_path == tmp_path / "x.png"


@pytest.mark.parametrize("stated", ["../../private/diary.png", "..%2F..%2Fprivate%2Fdiary.png", "{}/private/diary.png"])
def test_a_name_is_not_followed_out_of_the_export(tmp_path, stated):
    xml = export(tmp_path, stated.format(tmp_path), "export/page/p.xml", **{"private/diary": (200, 100)})
    with pytest.raises(HtrError, match="missing" if "%" in stated else "outside its export"):
        Page.from_xml(xml, export=tmp_path / "export")
    if "%" not in stated:
        assert Page.from_xml(xml, export=tmp_path).image_path.name == "diary.png"


@pytest.mark.parametrize("format", ["alto", "page"])
def test_xml_saved_elsewhere_finds_that_image_and_no_other(tmp_path, schema_errors, format):
    document = Page.from_xml(export(tmp_path, "p.png", "a/b/p.xml", **{"a/b/p": (200, 100)}))
    document = Page.from_xml(document.serialize("alto", {}), document.image_path, "p")
    document.save(out := tmp_path / "c/d/read.xml", format, {})
    assert b"../../a/b/p.png" in out.read_bytes() and schema_errors(out.read_bytes()) == []
    assert Page.from_xml(out).image_path.samefile(tmp_path / "a/b/p.png")
    Image.new("L", (200, 100), 9).save(tmp_path / "a/b/p.png")
    with pytest.raises(HtrError, match="outside its export"):
        Page.from_xml(out)


def test_a_page_of_a_tiff_is_never_taken_for_the_first(tmp_path):
    IMAGE.save(tmp_path / "scan.tif", save_all=True, append_images=[Image.new("L", (200, 100), 77)])
    second = Page.from_xml(export(tmp_path, "scan.tif", "scan-2.xml"))
    second.save(tmp_path / "out/two.xml", "page", {})
    saved = Page.from_xml(tmp_path / "out/two.xml")
    assert saved.image_path == tmp_path / "out/two.png" and saved.load().getpixel((0, 0)) == 77
    with pytest.raises(HtrError, match="several pages"):
        Page.from_xml(export(tmp_path, "scan.tif", "other.xml"))
