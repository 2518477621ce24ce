"""Notices an ALTO or PAGE file that has its image's size but belongs to another page."""

from rapidfuzz.distance import Levenshtein

from htr.decode.page_reading import PageReading

_FEWEST_CHARACTERS = 60
_UNRELATED = 0.7  # the share of characters that differ; between two texts of one language it is about 0.8


def mismatch(record: PageReading) -> list[str]:
    """Return a notice if the text that people gave the lines has nothing to do with what was read on them."""
    given = {line.id: line.text for line in record.page.lines if line.origin != "model"} if record.page else {}
    pairs = [(text, reading.text) for reading in record.readings if (text := given.get(reading.id))]
    length = sum(max(map(len, pair)) for pair in pairs)
    if length < _FEWEST_CHARACTERS or sum(Levenshtein.distance(*pair) for pair in pairs) < _UNRELATED * length:
        return []
    return [f"{record.id}: its text is far from what the image seems to show. Check that the two are of one page."]
