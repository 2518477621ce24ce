"""One reader for every kind of data set and input."""

from htr.core.datasets.reader import read_lines

__all__ = ["read_lines"]
