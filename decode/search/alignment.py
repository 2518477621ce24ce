"""Forced alignment: the likeliest CTC path that spells a known text."""

from collections.abc import Sequence
from ctypes import byref, c_int32

import numpy as np

from htr.core.alphabet import Alphabet, min_frames
from htr.core.errors import HtrError
from htr.decode.lm import library
from htr.decode.search.engine import ROW, Candidate, LogProbs


class _Line(library.Keeping):
    _fields_ = (("log_probs", library.Bytes), ("classes", c_int32), ("separator", c_int32))


def align(log_probs: LogProbs, labels: Sequence[int], alphabet: Alphabet) -> Candidate:
    if (needed := min_frames(labels)) > (frames := len(log_probs)):
        raise HtrError(f"the text needs {needed} frames but the line has {frames}. Check that they belong together.")
    numbers = library.Bytes.of(np.array(labels, dtype=np.int32))
    line = _Line(library.Bytes.of(np.asarray(log_probs, np.float32)), log_probs.shape[1], alphabet.index.get(" ", -1))
    rows = np.frombuffer(library.call("htr_align", byref(line), numbers), ROW)
    return Candidate(rows[1:], float(rows["score"][0]))
