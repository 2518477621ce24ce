"""The `.htrlm` format, which needs no parsing: a JSON header, the automaton, the tree of the tokens, and a CRC-32."""

import json
import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from htr.core.errors import HtrError
from htr.decode.lm import library
from htr.decode.lm.model import LanguageModel, Profile, describe

FORMAT_VERSION = 2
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
    contents = b"".join([start, header, automaton, tree])
    return contents + zlib.crc32(contents).to_bytes(4, "little")


def read_model(path: Path, name: str) -> LanguageModel:
    """Read a `.htrlm` file. It is not mapped, so that it may be replaced while a server runs."""
    try:
        return open_model(memoryview(path.read_bytes()), name)
    except OSError as error:
        raise HtrError(f"{name}: cannot be read ({error.strerror}). Check the path.") from error


def open_model(contents: memoryview, name: str) -> LanguageModel:
    offsets = library.call("htr_model_open", library.File(library.Bytes.of(contents), library.Bytes.of_text(name)))
    header, automaton, tree, end = struct.unpack("4Q", offsets)
    handle = library.Model(library.Bytes.of(contents[automaton:tree]))
    try:
        fields = json.loads(bytes(contents[header:automaton]))
        profile = Profile(**fields["profile"])
        return LanguageModel(name, str(fields["hash"]), profile, contents[tree:end], lambda: handle, end)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise HtrError(f"{name}: the file is damaged. Copy or build it again.") from error
