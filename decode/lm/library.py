"""The native search library, and its functions for models and trees, as in native/search/htr_search.h.

Calls release the GIL.
"""

import ctypes
import json
import weakref
from collections.abc import Iterable, Sequence
from ctypes import POINTER, Structure, byref, c_double, c_float, c_int32, c_size_t, c_uint32, c_void_p
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.labels import describe_labels
from htr.core.native import library_path
from htr.core.text import Direction

Buffer = bytes | memoryview | NDArray[Any]
Tokens = NDArray[np.uint32]

UNKNOWN, BEGIN, END = range(3)
SPECIAL_TOKENS = ("<unk>", "<s>", "</s>")
EXACT_BITS = 32

Step = ctypes.CFUNCTYPE(c_float, POINTER(c_uint32), c_uint32)


class NativeError(HtrError):
    """An error of the library. It names the file only where the call does."""


class Keeping(Structure):
    """Keeps alive what it was made from, and so the memory that it points to. Set its fields only when making it."""

    def __init__(self, *values: object, **named: object) -> None:
        super().__init__(*values, **named)
        self._kept = (values, named)


class Bytes(Keeping):
    _fields_ = (("data", c_void_p), ("size", c_size_t))

    @classmethod
    def of(cls, buffer: Buffer) -> "Bytes":
        array = np.ascontiguousarray(buffer) if isinstance(buffer, np.ndarray) else np.frombuffer(buffer, np.uint8)
        return cls(array.ctypes.data, array.nbytes, owner=array)

    @classmethod
    def of_text(cls, text: object) -> "Bytes":
        return cls.of(str(text).encode(errors="replace"))

    @classmethod
    def of_structures(cls, items: Sequence[Structure]) -> "Bytes":
        array = np.frombuffer(b"".join(map(bytes, items)), np.uint64).copy()  # aligned as pointers are
        return cls(array.ctypes.data, array.nbytes, owners=(array, items))


class _Output(Structure):
    _fields_ = (("bytes", Bytes), ("owner", c_void_p))


class Model(Keeping):
    _fields_ = (("compiled", Bytes), ("step", Step))


class File(Keeping):
    _fields_ = (("contents", Bytes), ("name", Bytes))


class NativeAlphabet:
    """Stands for an `htr_alphabet` in calls. That is made at the first, so greedy reading needs no library."""

    def __init__(self, alphabet: Alphabet, priors: Sequence[float] | None, direction: Direction) -> None:
        self._alphabet, self._fields = alphabet, {"priors": priors, "direction": direction}

    @cached_property
    def _as_parameter_(self) -> c_void_p:
        handle, description = c_void_p(), json.dumps(self._fields | {"labels": describe_labels(self._alphabet)})
        call("htr_alphabet_new", Bytes.of_text(description), byref(handle))
        weakref.finalize(self, load().htr_alphabet_delete, handle).atexit = False  # threads may still be reading
        return handle


_ARGUMENTS: dict[str, list[Any]] = {
    "htr_release": [],
    "htr_arpa_feed": [c_void_p, Bytes],
    "htr_arpa_compile": [c_void_p, c_int32],
    "htr_arpa_tokens": [c_void_p],
    "htr_model_scores": [POINTER(Model), Bytes, c_int32],
    "htr_model_lists": [POINTER(Model), Bytes],
    "htr_tree_build": [Bytes, Bytes, Bytes, c_int32],
    "htr_tree_find": [Bytes, Bytes],
    "htr_tree_list": [Bytes],
    "htr_alphabet_new": [Bytes, c_void_p],
    "htr_model_open": [POINTER(File)],
    "htr_plan": [c_void_p, Bytes],
    "htr_first_settings": [Bytes, c_int32, POINTER(File), Bytes],
    "htr_find_settings": [POINTER(File), c_void_p],
    "htr_add_settings": [POINTER(File), c_void_p, c_void_p],
    "htr_choose_language": [c_void_p, Bytes, Bytes, Bytes, c_int32],
    "htr_find_readings": [c_void_p, Bytes, c_void_p, c_void_p],
    "htr_line_scores": [c_void_p, Bytes, c_int32, c_double],
    "htr_find_words": [c_void_p, Bytes, Bytes, c_void_p, c_int32],
    "htr_find_features": [c_void_p, Bytes, Bytes, c_void_p],
    "htr_trust_in_emptiness": [Bytes],
    "htr_align": [c_void_p, Bytes],
    "htr_spot_pattern": [Bytes, Bytes, c_uint32, c_uint32],
}


@cache
def is_available() -> bool:
    try:
        load()
    except HtrError:
        return False
    return True


@cache
def load() -> ctypes.CDLL:
    path = library_path("htr_search")
    if path is None:
        raise HtrError(
            "beam search, language models, alignment and htr-find need the native library htr_search, which this "
            "install lacks. Install a C++ compiler and then mdlstm-htr again, or read greedily."
        )
    try:
        library = ctypes.CDLL(str(path))
        for name, arguments in _ARGUMENTS.items():
            getattr(library, name).argtypes = [*arguments, POINTER(_Output)]
    except (OSError, AttributeError) as error:
        raise HtrError(f"{path}: cannot be loaded ({error}). Install again, or read greedily.") from error
    library.htr_arpa_new.restype = c_void_p
    library.htr_arpa_delete.argtypes = library.htr_alphabet_delete.argtypes = [c_void_p]
    library.htr_arpa_delete.restype = library.htr_alphabet_delete.restype = library.htr_release.restype = None
    return library


def call(name: str, *arguments: object) -> bytes:
    """Call a function that has an output, and return that."""
    library, output = load(), _Output()
    try:
        failed = getattr(library, name)(*arguments, output)
        # Not string_at, whose size is a C int.
        result: bytes = (ctypes.c_char * output.bytes.size).from_address(output.bytes.data).raw
    finally:
        library.htr_release(output)
    if failed:
        raise NativeError(result.decode(errors="replace") + ".")
    return result


def compile_arpa(chunks: Iterable[bytes], score_bits: int) -> tuple[bytes, list[str]]:
    """Return the automaton and the tokens of ARPA text, which comes in chunks of whole lines."""
    reader = load().htr_arpa_new()
    try:
        for chunk in chunks:
            call("htr_arpa_feed", reader, Bytes.of(chunk))
        return call("htr_arpa_compile", reader, score_bits), _split(call("htr_arpa_tokens", reader))
    finally:
        load().htr_arpa_delete(reader)


def model_scores(model: Model, tokens: ArrayLike, *, apart: bool) -> NDArray[np.float32]:
    """Return each token's log10 probability after those before it or, if `apart`, with no history."""
    return np.frombuffer(call("htr_model_scores", model, Bytes.of(np.asarray(tokens, np.uint32)), apart), np.float32)


def model_lists(model: Model, tokens: ArrayLike) -> bool:
    """Tell whether the model has each token after those before it, and so never backs off."""
    return any(call("htr_model_lists", model, Bytes.of(np.asarray(tokens, np.uint32))))


def build_tree(spellings: Sequence[str], tokens: ArrayLike, scores: ArrayLike, score_bits: int = EXACT_BITS) -> bytes:
    numbers, log_probs = Bytes.of(np.asarray(tokens, np.uint32)), Bytes.of(np.asarray(scores, np.float32))
    return call("htr_tree_build", join_lines(spellings), numbers, log_probs, score_bits)


def find_in_tree(tree: Buffer, spellings: Sequence[str]) -> Tokens:
    return np.frombuffer(call("htr_tree_find", Bytes.of(tree), join_lines(spellings)), np.uint32)


def list_tree(tree: Buffer) -> list[str]:
    return _split(call("htr_tree_list", Bytes.of(tree)))


def join_lines(texts: Sequence[str]) -> Bytes:
    return Bytes.of("".join(text.replace("\n", " ") + "\n" for text in texts).encode(errors="replace"))


def _split(listing: bytes) -> list[str]:
    return listing.decode(errors="replace").split("\n")[:-1]
