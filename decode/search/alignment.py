"""Forced alignment: the likeliest CTC path that spells a known text."""

from collections.abc import Sequence

import numpy as np

from htr.core.alphabet import Alphabet, min_frames
from htr.core.errors import HtrError
from htr.decode.search.engine import Candidate, LogProbs
from htr.decode.search.greedy import from_path


def align(log_probs: LogProbs, labels: Sequence[int], alphabet: Alphabet) -> Candidate:
    frames = len(log_probs)
    if (needed := min_frames(labels)) > frames:
        raise HtrError(f"the text needs {needed} frames but the line has {frames}. Check that they belong together.")
    states = np.full(2 * len(labels) + 1, alphabet.blank, dtype=np.int32)
    states[1::2] = labels
    skip = np.where(states[2:] != states[:-2], 0, -np.inf)
    moves = np.zeros((frames, len(states)), dtype=np.int8)
    scores = np.where(np.arange(len(states)) == 0, 0, -np.inf)
    options = np.full((3, len(states)), -np.inf)
    for frame in range(frames):
        options[0], options[1, 1:], options[2, 2:] = scores, scores[:-1], scores[:-2] + skip
        moves[frame] = options.argmax(axis=0)
        scores = options.max(axis=0) + log_probs[frame, states]
    state = len(states) - 1 - int(scores[:-3:-1].argmax())
    score, path = float(scores[state]), np.empty(frames, dtype=np.int32)
    for frame in reversed(range(frames)):
        path[frame] = states[state]
        state -= int(moves[frame, state])
    return from_path(path, alphabet, score)
