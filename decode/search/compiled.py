"""The `.htrlm` format, which is used where it lies: a JSON header, the automaton, and the tree of the tokens."""

import json
import mmap
import struct
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from htr.core.errors import HtrError
from htr.core.files import atomic_path
from htr.decode.search import library
from htr.decode.search.language_model import LanguageModel, Profile, describe

FORMAT_VERSION = 1
MAGIC = b"\x89HTRLM\r\n"
_START = struct.Struct("<8sIIQQ")  # the magic, the version, and the sizes of the three parts
_LINES_PER_CHUNK = 20_000


def compile_model(arpa_lines: Iterable[str], name: str, score_bits: int = library.EXACT_BITS) -> bytes:
    """Return the contents of the `.htrlm` file for the lines of an ARPA file."""
    import hashlib

    digest = hashlib.sha256()

    def chunks(lines: Iterator[str]) -> Iterator[bytes]:
        while batch := list(islice(lines, _LINES_PER_CHUNK)):
            chunk = ("\n".join(batch) + "\n").encode()
            digest.update(chunk)
            yield chunk

    try:
        automaton, tokens = library.compile_arpa(chunks(iter(arpa_lines)), score_bits)
        profile, tree = describe(library.Model(library.Bytes.of(automaton)), tokens, score_bits)
    except library.NativeError as error:
        raise HtrError(f"{name}{',' if str(error).startswith('line ') else ':'} {error}") from error
    header = json.dumps({"hash": digest.hexdigest(), "profile": asdict(profile)}).encode()
    start = _START.pack(MAGIC, FORMAT_VERSION, len(header), len(automaton), len(tree))
    return b"".join([start, header, automaton, tree])


def write_model(path: Path, contents: bytes) -> None:
    with atomic_path(path) as temporary:
        temporary.write_bytes(contents)


def map_model(path: Path, name: str) -> LanguageModel:
    """Open a `.htrlm` file. Only the pages that searches touch are ever read."""
    try:
        with path.open("rb") as file:
            return open_model(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), name)
    except (OSError, ValueError) as error:
        raise HtrError(f"{name}: cannot be mapped into memory ({error}). Copy it to a local disk.") from error


def open_model(contents: memoryview, name: str) -> LanguageModel:
    try:
        magic, version, header_size, automaton_size, tree_size = _START.unpack_from(contents)
        if magic == MAGIC and version > FORMAT_VERSION:
            raise HtrError(f"{name}: its format is version {version}, newer than this release reads. Upgrade.")
        header_end = _START.size + header_size
        if magic != MAGIC or len(contents) != header_end + automaton_size + tree_size:
            raise ValueError("its size is wrong")
        header = json.loads(bytes(contents[_START.size : header_end]))
        handle = library.Model(library.Bytes.of(contents[header_end : header_end + automaton_size]))
        tree = contents[header_end + automaton_size :]
        model = LanguageModel(name, str(header["hash"]), Profile(**header["profile"]), tree, lambda: handle)
        model.score_sentence([])  # has the library check the sizes of its tables
    except (struct.error, ValueError, KeyError, TypeError, RecursionError, library.NativeError) as error:
        raise HtrError(f"{name}: the file is damaged or cut short. Copy or build it again.") from error
    return model
