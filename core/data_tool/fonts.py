"""Finds handwriting fonts, and tells which characters each can really write."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from PIL import ImageFont

from htr.core.errors import HtrError

X_HEIGHT = 26  # pixels at which every font is drawn, whatever its nominal size

_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
# Fonts do not reliably say that they are handwriting, so installed ones are known by their file names.
_HANDWRITING = re.compile(
    r"hand(?!el)|script|cursive|^(dkg|breip|ecolier|femkeklaver|kristi|delphine|caveat|indieflower|homemadeapple"
    r"|shadowsintolight|reeniebeanie|labelleaurore|zeyada|segoesc|segoepr|inkfree|noteworthy)",
    re.IGNORECASE,
)
_UNASSIGNED = "\U0010ffff"


class Font:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        try:
            with path.open("rb") as content:
                trial = ImageFont.truetype(content, 100)
            _, top, _, _ = trial.getbbox("xanr", anchor="ls")
        except OSError as error:
            cause = error.strerror or "it is not a font"
            raise HtrError(f"{path}: cannot be read ({cause}). Name a TrueType or OpenType file.") from error
        self.face = trial.font_variant(size=100 * X_HEIGHT / min(max(-top, 25), 75))
        self._missing_glyph = self._glyph(_UNASSIGNED)
        self._known: set[str] = {" "}
        self._lacking: set[str] = set()

    def lacks(self, text: str) -> set[str]:
        """Return the characters of `text` that this font would not draw as themselves."""
        characters = set(text)
        for char in characters - self._known:
            self._known.add(char)
            if not self._draws(char):
                self._lacking.add(char)
        return characters & self._lacking

    def _draws(self, char: str) -> bool:
        # The character map is not enough: fonts map é to an empty glyph or to e, and a to A.
        glyph = self._glyph(char)
        if not any(glyph):
            return unicodedata.category(char) == "Cf"
        stand_ins = {unicodedata.normalize("NFD", char)[0], char.upper()} - {char}
        return glyph != self._missing_glyph and all(glyph != self._glyph(other) for other in stand_ins)

    def _glyph(self, char: str) -> bytes:
        return bytes(self.face.getmask(char))


def load_fonts(paths: Iterable[Path]) -> list[Font]:
    """Load the named files and the fonts in the named folders; with none named, the installed handwriting fonts."""
    files = []
    for path in paths:
        found = _font_files(path) if path.is_dir() else [path]
        if not found:
            raise HtrError(f"{path}: the folder holds no fonts. Name TrueType or OpenType files.")
        files += found
    files = files or installed_fonts()
    if not files:
        raise HtrError(
            "no handwriting font is installed. Name some with --font, or on Debian run: "
            "apt install fonts-dkg-handwriting fonts-breip fonts-dancingscript fonts-kristi fonts-sjfonts"
        )
    return [Font(file) for file in files]


def installed_fonts() -> list[Path]:
    folders = [Path(os.path.expanduser(folder)) for folder in _FONT_FOLDERS]  # noqa: PTH111 - works without a home
    return [file for folder in folders for file in _font_files(folder) if _HANDWRITING.search(file.name)]


def _font_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("[!.]*") if file.suffix.lower() in _SUFFIXES)
