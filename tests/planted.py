"""A tiny model that reads grey bars, one grey for each label, so that tests can plant any text in an image."""

import importlib
import io
import subprocess
import sysconfig
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import pytest
from PIL import Image

from htr.core.alphabet import Alphabet
from htr.core.console import log
from htr.core.model_info import METADATA_KEY, ModelInfo
from htr.core.pages.geometry import Outline, box_polygon
from htr.core.preparation import Preparation
from htr.decode.finder import FoundPage, FoundRegion

ALPHABET = Alphabet(tuple("abcdé<&, "))
GREYS = {label: 16 * number for number, label in enumerate(ALPHABET.labels)}
GREYS["?"] = 7.6  # between a and b, and a little nearer to a
BAR, PITCH, HEIGHT = 14, 20, 24  # pixels

_IN_PROCESS = {
    "htr-adapt": "htr.adapt.cli",
    "htr-export": "htr.export.cli",
    "htr-decode": "htr.decode.cli.decode",
    "htr-eval": "htr.decode.cli.evaluate",
    "htr-find": "htr.decode.cli.find",
    "htr-lm": "htr.decode.cli.lm",
}

# A frame is two columns. It is blank unless the darkest grey is even over five columns, so blurred edges do no harm.
_GRAPH = """
<ir_version: 8, opset_import: ["": 18]>
planted (float[N, 1, H, W] image, int64[N, 2] sizes) => (float[N, T, {classes}] log_probs, int64[N] lengths)
<int64[1] rows = {{2}}, int64 one = {{1}}, int64 two = {{2}}, float white = {{1}}, float even = {{0.02}},
 float sharpness = {{-700}}, float[{classes}] greys = {{{greys}}}>
{{
    darkest = ReduceMin<keepdims = 0>(image, rows)
    high = MaxPool<kernel_shape = [5], strides = [2], pads = [2, 2]>(darkest)
    negative = Neg(darkest)
    minus_low = MaxPool<kernel_shape = [5], strides = [2], pads = [2, 2]>(negative)
    spread = Add(high, minus_low)
    is_even = Less(spread, even)
    grey = Where(is_even, high, white)
    frames = Transpose<perm = [0, 2, 1]>(grey)
    distance = Sub(frames, greys)
    squared = Mul(distance, distance)
    logits = Mul(squared, sharpness)
    log_probs = LogSoftmax<axis = 2>(logits)
    widths = Gather<axis = 1>(sizes, one)
    rounded = Add(widths, one)
    lengths = Div(rounded, two)
}}
"""


def write_model(path, alphabet=ALPHABET, **preparation):
    greys = [GREYS[label] / 255 for label in ALPHABET.labels] + [1.0]
    model = onnx.parser.parse_model(_GRAPH.format(classes=len(greys), greys=", ".join(map(str, greys))))
    info = ModelInfo(alphabet, Preparation(**{"margin": 4} | preparation), (), frame_stride=2, frame_offset=-0.5)
    onnx.helper.set_model_props(model, {METADATA_KEY: info.to_json()})
    onnx.save(model, path)
    return path


def line_image(text, scale=1):
    """Character `i` covers BAR columns from (i + 1) * PITCH."""
    pixels = np.full((HEIGHT, PITCH * (len(text) + 2)), 255, np.uint8)
    for number, char in enumerate(text, start=1):
        width = 6 if char == "?" else BAR  # one frame, or a and b could take turns within it
        pixels[4:-4, number * PITCH : number * PITCH + width] = int(GREYS[char])
    return Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1))


def text_of(number):
    """A different text for every number."""
    return "".join("abcd"[int(digit)] for digit in np.base_repr(number, 4))


def write_lines(folder, count):
    """Write 0.png, 1.png, ... and return the TSV that reading `folder`'s name from its parent should give."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        line_image(text_of(number)).save(folder / f"{number}.png")
    return "".join(f"{folder.name}/{number}.png\t{text_of(number)}\n" for number in range(count))


def write_page(folder, texts, name="page"):
    """Write an image and its ALTO file, which is returned. Line `i` has the id `li`, and starts at (100, 40 + 80i)."""
    page = Image.new("L", (600, 80 * len(texts) + 400), 255)
    lines = ""
    for number, text in enumerate(texts):
        line, top = line_image(text), 40 + 80 * number
        page.paste(line, (100, top))
        box = f'HPOS="100" VPOS="{top}" WIDTH="{line.width}" HEIGHT="{HEIGHT}"'
        lines += f'<TextLine ID="l{number}" {box}><String CONTENT="ab" {box}/></TextLine>'
    folder.mkdir(parents=True, exist_ok=True)
    page.save(folder / f"{name}.png")
    (folder / f"{name}.xml").write_text(
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>pixel</MeasurementUnit>'
        f"<sourceImageInformation><fileName>{name}.png</fileName></sourceImageInformation></Description><Layout>"
        f'<Page ID="p" PHYSICAL_IMG_NR="1" WIDTH="{page.width}" HEIGHT="{page.height}"><PrintSpace>'
        f'<TextBlock ID="b">{lines}</TextBlock></PrintSpace></Page></Layout></alto>'
    )
    return folder / f"{name}.xml"


class PlantedFinder:
    """Finds the lines of `write_page`: two as a paragraph, and the next two as a row of a table."""

    def find(self, image, threads=1):
        a, b, c, d = (Outline(box_polygon(100, top, 260, top + HEIGHT)) for top in range(40, 360, 80))
        return FoundPage((FoundRegion(((a,), (b,))), FoundRegion(((c, d),), is_table=True)), unread=((1, 2, 3, 4),))

    def judged_by(self, session):
        return self

    def check(self, image, lines, threads=1):
        return lines, FoundPage()

    find_if_page = find
    content = b""


def write_pdf(path, images, dpi=200):
    """Write a scanned PDF that loses no pixel. Each page's image is named /Scan."""
    import pikepdf

    with pikepdf.new() as pdf:
        for image in images:
            width, height = (side * 72 / dpi for side in image.size)
            page = pdf.add_blank_page(page_size=(width, height))
            form = {"Width": image.width, "Height": image.height, "ColorSpace": pikepdf.Name.DeviceGray}
            scan = pdf.make_stream(image.tobytes(), Subtype=pikepdf.Name.Image, BitsPerComponent=8, **form)
            page.Resources = {"/XObject": {"/Scan": scan}}
            page.Contents = pdf.make_stream(f"q {width} 0 0 {height} 0 0 cm /Scan Do Q".encode())
        pdf.save(path)
    return path


def command(name, *args):
    return [str(Path(sysconfig.get_path("scripts")) / name), *map(str, args)]


def run(name, *args, code=0, **options):
    """Run a command, and check its exit code and that it did not crash. Only `options` make it start a process."""
    if options or name not in _IN_PROCESS:
        done = subprocess.run(command(name, *args), capture_output=True, encoding="utf-8", timeout=120, **options)
    else:
        done = _run_in_process(importlib.import_module(_IN_PROCESS[name]).main, list(map(str, args)))
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr
    return done


def _run_in_process(main, argv):
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    before = log.handlers, log.level, log.propagate
    try:
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
            main(argv)
    finally:
        log.handlers, log.propagate = before[0], before[2]
        log.setLevel(before[1])
    out.flush()
    return subprocess.CompletedProcess(argv, ended.value.code, out.buffer.getvalue().decode(), err.getvalue())
