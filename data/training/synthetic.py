"""Makes the lines that the bundled model learns from beside real ones: text in fonts, and paper with no text.

python data/training/synthetic.py HANDWRITING_FOLDER FONT_FOLDER OUT --lines N --seed N
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from htr.core.data_tool.fonts import load_fonts
from htr.core.data_tool.synth import LIST_NAME, synthesize
from htr.core.datasets import read_lines
from htr.core.files import text_lines

HEIGHT = 64
EMPTY_SHARE = 0.04
ENGLISH_SHARE = 0.75  # the real English is all by one writer
# In these patterns # is a digit, A a capital and W a word. Novels have few figures, and none of the rarer characters.
PATTERNS = (
    "#", "##", "###", "####", "1###", "20##", "##/##/####", "##-##-##", "#:##", "###-####", "#,###", "##.##", "$##.##",
    "£###", "##%", "##°", "n° ##", "# + # = ##", "(W)", "(##)", '"W"', "« W »", "W & W", "W/W", "W?", "W!", "W:", "W;",
    "A. A.", "AAA", "A#A #A#",
)  # fmt: skip
ACCENTED = {"a": "àáâä", "e": "èéêë", "i": "íîï", "o": "óôö", "u": "ùûü", "n": "ñ", "c": "ç", "y": "ÿ"}


def texts(english: list[str], french: list[str], choices: random.Random) -> Iterator[str]:
    """Yield a few words at a time: mostly prose, and some that no knowledge of the language helps to read."""
    while True:
        words = choices.choice(english if choices.random() < ENGLISH_SHARE else french).split()
        count = choices.randint(1, 9)
        start = choices.randint(0, max(0, len(words) - count))
        words, kind = words[start : start + count], choices.random()
        if kind < 0.25:
            words = [filled(word, choices) if choices.random() < 0.4 else word for word in words]
        elif kind < 0.35:
            words = [misspelt(word, choices).capitalize() for word in words]
        elif kind < 0.42:
            words = [word.upper() if word.isascii() else word for word in words[:5]]
        yield " ".join(words)


def filled(word: str, choices: random.Random) -> str:
    options = {"#": "0123456789", "A": "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÇÈÉÊ", "W": [word]}
    return "".join(choices.choice(options.get(char, char)) for char in choices.choice(PATTERNS))


def misspelt(word: str, choices: random.Random) -> str:
    """Keeps the first letter, since few accented capitals are in the alphabet."""
    rest = (
        choices.choice(ACCENTED.get(char, "jkqvwxz")) if char.islower() and choices.random() < 0.2 else char
        for char in word[1:]
    )
    return word[:1] + "".join(rest)


def empty_paper(rng: np.random.Generator) -> Image.Image:
    """Return grain, stains or sheer noise, sometimes ruled."""
    size = (int(rng.integers(HEIGHT, 14 * HEIGHT)), HEIGHT)
    grey = np.full(size[::-1], rng.uniform(120, 250))
    for scale in rng.choice([1, 1, 2, 3, 6, 16, 48], rng.integers(1, 4)):
        shape = (HEIGHT // scale + 1, size[0] // scale + 1)
        noise = rng.normal(size=shape) if rng.random() < 0.6 else rng.uniform(-1.7, 1.7, shape)
        layer = Image.fromarray(noise.astype(np.float32)).resize(size, Image.Resampling.BICUBIC)
        grey += np.asarray(layer) * np.exp(rng.uniform(0, 4.4))
    paper = Image.fromarray(grey.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.15:
        left, right = rng.uniform(0.1, 0.9) * HEIGHT + rng.normal(0, 2, 2)
        ImageDraw.Draw(paper).line((0, left, size[0], right), int(rng.integers(120)), int(rng.integers(1, 3)))
    return paper.filter(ImageFilter.GaussianBlur(float(rng.choice([0, 0, 0.6, 1.2]))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("handwriting", "fonts", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--lines", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    english, french = (list(text_lines(args.handwriting / f"text/{name}.txt.gz")) for name in ("en", "fr"))
    alphabet = set("".join(line.text or "" for line in read_lines([args.handwriting / "train.tsv"], transcribed=True)))
    writable = (text for text in texts(english, french, random.Random(args.seed)) if set(text) <= alphabet)
    with tempfile.TemporaryDirectory() as work:
        file = Path(work, "text.txt")
        file.write_text("\n".join(next(writable) for _ in range(args.lines)), encoding="utf-8")
        synthesize([file], load_fonts([args.fonts]), args.out, count=None, height=HEIGHT, seed=args.seed)
    rng = np.random.default_rng(args.seed)
    with (args.out / LIST_NAME).open("a", encoding="utf-8") as table:
        for number in range(round(args.lines * EMPTY_SHARE)):
            empty_paper(rng).save(args.out / f"empty{number}.png")
            table.write(f"empty{number}.png\t\tempty\n")


if __name__ == "__main__":
    main()
