"""From any CTC model's posteriors to text: greedy reading, beam search with language models, alignment, tuning."""

from htr.decode.search.hypotheses import Character, Hypothesis, Word
from htr.decode.search.search import Search
from htr.decode.search.weights import Weights

__all__ = ["Character", "Hypothesis", "Search", "Weights", "Word"]
