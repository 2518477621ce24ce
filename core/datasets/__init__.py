"""One reader for every kind of data set and input."""

from htr.core.datasets.alphabets import read_alphabet, stored_alphabet
from htr.core.datasets.reader import read_inputs, read_lines

__all__ = ["read_alphabet", "read_inputs", "read_lines", "stored_alphabet"]
