"""Makes the kinds of line that the corpus has too few of: rare characters, print, forms, deletions and empty paper.

python data/training/synthetic.py LINES TEXT FONTS --count N --seed N

FONTS holds the folders `hand` and `print`. The list is LINES/synthetic-SEED.tsv.
"""

import argparse
import random
import string
from pathlib import Path

import numpy as np
from forms import Field, empty_paper, in_field, struck_out
from line_lists import HEIGHT, Row, draw, read_rows, save_line, write_rows
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from wording import load_sentences, prose, varied

from htr.core.data_tool.fonts import X_HEIGHT, Font, load_fonts
from htr.core.data_tool.pen import write_line

SHARES = {
    "pen": 26, "figures": 4, "type": 7, "spaced": 3,
    "comb": 3, "field": 48, "struck": 3, "struck_by_hand": 2, "empty": 6,
}  # fmt: skip
FIELDS: dict[Field, int] = {"box": 1, "rule": 1, "dots": 3, "comb": 4}  # the harder, the more often
LONGEST_FIELD = 24  # characters

Sample = tuple[Image.Image, str]


class Maker:
    """Has a method for each kind in `SHARES`."""

    def __init__(self, lines: Path, text: Path, fonts: Path, seed: int) -> None:
        self.choices, self.rng = random.Random(seed), np.random.default_rng(seed)
        self.sentences = load_sentences(text)
        self.hands, self.prints = load_fonts([fonts / "hand"]), load_fonts([fonts / "print"])
        rows = [row for row in read_rows(lines / "train.tsv") if 2 < len(row.text) <= LONGEST_FIELD]
        self.short_lines = [(lines / row.image, row.text) for row in draw(rows, len(rows), self.rng)]

    def pen(self) -> Sample:
        text, font = self._text_in(self.hands)
        return write_line(text, font, HEIGHT, self.rng), text

    def figures(self) -> Sample:
        """A page's or an entry's number, and often a bare 1, which must not pass for the side of an empty box."""
        text = str(int(3000 ** self.rng.random() ** 1.5))
        font = self.choices.choice([font for font in self.hands if not font.lacks(text)])
        return write_line(text, font, HEIGHT, self.rng), text

    def type(self) -> Sample:
        text, font = self._text_in(self.prints)
        spacing = self.rng.uniform(0.1, 0.7) if text.isupper() and self.rng.random() < 0.5 else 0
        return self._set(text, font, spacing * X_HEIGHT, wobble=self.choices.choice([0, 0, 0.6])), text

    def spaced(self) -> Sample:
        text, font = self._text_in(self.hands, most=3, capitals=True)
        return self._set(text, font, self.rng.uniform(0.1, 1) * X_HEIGHT, wobble=1.5), text

    def comb(self) -> Sample:
        text, font = self._text_in(self.hands, most=2, capitals=self.rng.random() < 0.7)
        pitch = max(map(font.face.getlength, text)) * self.rng.uniform(1.1, 1.5)
        return in_field(self._set(text, font, 0, wobble=1.5, pitch=pitch), "comb", self.rng, len(text)), text

    def field(self) -> Sample:
        path, text = self.choices.choice(self.short_lines)
        (kind,) = self.choices.choices(list(FIELDS), list(FIELDS.values()))
        cells = max(2, round(len(text) * self.rng.uniform(0.6, 1.2)))
        return in_field(Image.open(path), kind, self.rng, cells), text

    def struck(self) -> Sample:
        """The label of the deleted word is random, so the network learns to write something there, and to doubt it."""
        words = prose(self.sentences["en"], self.choices, 1, 3)
        font = self.choices.choice([font for font in self.hands if not font.lacks("".join(words))] or self.prints)
        images, deleted = [write_line(word, font, HEIGHT, self.rng) for word in words], self.rng.integers(len(words))
        images[deleted] = struck_out(images[deleted], self.rng)
        words[deleted] = self._scrambled(words[deleted])
        even = [np.asarray(image) * (220 / np.median(image)) for image in images]
        spaced = [np.pad(word, ((0, 0), (0, HEIGHT // 4)), constant_values=220) for word in even]
        return Image.fromarray(np.hstack(spaced).clip(0, 255).astype(np.uint8)), " ".join(words)

    def struck_by_hand(self) -> Sample:
        path, text = self.choices.choice(self.short_lines)
        return struck_out(Image.open(path), self.rng), " ".join(map(self._scrambled, text.split()))

    def empty(self) -> Sample:
        if self.rng.random() < 0.55:
            return empty_paper(HEIGHT, self.rng), ""
        cells = self.choices.randint(3, 10)
        paper = Image.new("L", (cells * HEIGHT * 2 // 3, HEIGHT), self.choices.randint(170, 255))
        return in_field(paper, self.choices.choice(list(FIELDS)), self.rng, cells), ""

    def _scrambled(self, word: str) -> str:
        return "".join(self.choices.choices(string.ascii_lowercase, k=len(word)))

    def _text_in(self, fonts: list[Font], most: int = 7, capitals: bool = False) -> tuple[str, Font]:
        while True:
            text, font = varied(self.sentences, self.choices, most), self.choices.choice(fonts)
            if capitals:
                text = "".join(char if char in "ßÿøå" else char.upper() for char in text)
            if not font.lacks(text):
                return text, font

    def _set(self, text: str, font: Font, spacing: float, wobble: float, pitch: float = 0) -> Image.Image:
        """Set a text letter by letter, with extra `spacing` or in cells `pitch` wide, and wear it like old type."""
        steps = [pitch or font.face.getlength(char) + spacing * (2.5 if char == " " else 1) for char in text]
        ink = Image.new("L", (int(sum(steps)) + 1, 5 * X_HEIGHT))
        pen = ImageDraw.Draw(ink)
        for char, middle in zip(text, np.cumsum(steps) - np.divide(steps, 2), strict=True):
            x, y = self.rng.normal((middle, 3 * X_HEIGHT), wobble)
            pen.text((round(x), round(y)), char, self.choices.randint(190, 255), font.face, anchor="ms")
        _, top, _, bottom = ink.getbbox() or (0, 0, 0, ink.height)
        margin = max(self.choices.randint(2, 10), X_HEIGHT - (bottom - top) // 2)
        ink = ImageOps.expand(ink.crop((0, top, ink.width, bottom)), (0 if pitch else margin, margin))
        spread = np.asarray(ink.filter(ImageFilter.GaussianBlur(self.rng.uniform(0.3, 1.2)))) / 255
        worn = spread * self.rng.uniform(1, 2) * self.rng.normal(1, self.rng.uniform(0, 0.3), spread.shape)
        grey = self.rng.uniform(180, 255) * (1 - self.rng.uniform(0.55, 1) * worn.clip(0, 1))
        line = Image.fromarray(grey.astype(np.uint8))
        return line.resize((round(line.width * HEIGHT / line.height * self.rng.uniform(0.85, 1.2)) + 1, HEIGHT))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("lines", "text", "fonts"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    maker, name, rows = Maker(args.lines, args.text, args.fonts, args.seed), f"synthetic-{args.seed}", []
    for number, kind in enumerate(maker.choices.choices(list(SHARES), list(SHARES.values()), k=args.count)):
        line, text = getattr(maker, kind)()
        image = save_line(line, args.lines, f"{name}/{number}.jpg")
        rows.append(Row(image, text, "synthetic", "", image, f"synthetic/{kind}", "train"))
    write_rows(args.lines / f"{name}.tsv", rows)


if __name__ == "__main__":
    main()
