"""Tells what a file holds from its first bytes and rows."""

import re
from itertools import islice
from pathlib import Path
from typing import Literal

from htr.core.datasets import iam, pylaia
from htr.core.documents import is_document_name
from htr.core.errors import HtrError
from htr.core.files import first_bytes, text_lines

Kind = Literal["image", "hdf5", "parquet", "xml", "xml list", "jsonl", "iam index", "iam split", "pylaia", "table"]

_KINDS_BY_MAGIC: dict[tuple[bytes, ...], Kind] = {
    (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8", b"RIFF", b"%PDF", b"\0\0\0\x0cjP"): "image",
    (b"\x89HDF",): "hdf5",
    (b"PAR1",): "parquet",
}
_UNREAD_BY_MAGIC: dict[bytes | tuple[bytes, ...], str] = {
    b"PK\3\4": "a zip file or a workbook. Unpack it, or save the sheet as CSV (UTF-8)",
    b"\xd0\xcf\x11\xe0": "an old Office file. Save the sheet as CSV (UTF-8)",
    b"ARROW1": "an Arrow file, as kraken compiles them, which is not read. Give the ALTO, PAGE or images that it was "
    "made from",
    b"\xff\xff\xff\xff": "an Arrow stream, as Hugging Face's save_to_disk writes them, which is not read. Save the "
    "data set with to_parquet",
    b"version https://git-lfs": "only a Git LFS pointer to the file. Fetch that with: git lfs pull",
    b"SQLite format": "an SQLite database, which is not read. Export a CSV list of images and texts",
    b"\x93NUMPY": "a NumPy array, which is not read. Save its lines as images",
    (b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "a compressed archive. Unpack it",
}
_XML_START = re.compile(rb"^\W*<(\?xml|(\w+:)?(alto|PcGts)\b)")
_ROWS_TO_INSPECT = 100


def kind_of(path: Path) -> Kind:
    start = first_bytes(path)
    if unread := next((what for magic, what in _UNREAD_BY_MAGIC.items() if start.startswith(magic)), None):
        raise HtrError(f"{path}: this is {unread}.")
    if start[257:262] == b"ustar" or path.name.lower().endswith((".tar.gz", ".tgz")):
        raise HtrError(f"{path}: this is a tar archive. Unpack it.")
    if is_document_name(path.name):
        return "image"
    if kind := next((kind for magic, kind in _KINDS_BY_MAGIC.items() if start.startswith(magic)), None):
        return kind
    if path.suffix.lower() == ".xml" or _XML_START.search(start.replace(b"\0", b"")):
        return "xml"
    return _kind_of_text(path)


def _kind_of_text(path: Path) -> Kind:
    top = islice(text_lines(path, strict=False), _ROWS_TO_INSPECT)
    rows = [row for line in top if (row := line.strip()) and not row.startswith("#")]
    if rows and re.match(r'\{\s*"[^"]*"\s*:', rows[0]):
        return "jsonl"
    if iam.is_index(rows):
        return "iam index"
    if iam.is_split(rows) and (iam.find_index(path.parent) or not pylaia.is_table(path, rows)):
        return "iam split"
    if rows and all(row.strip('"').lower().endswith(".xml") and "\t" not in row for row in rows):
        return "xml list"
    return "pylaia" if path.suffix.lower() != ".csv" and pylaia.is_table(path, rows) else "table"
