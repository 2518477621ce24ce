"""Scores readings, ours or another tool's, against the truth. Nothing here runs a model."""

from htr.decode.scoring.comparison import paired_difference
from htr.decode.scoring.matching import match_lines
from htr.decode.scoring.pages import PageScore, PageText, TextLine, checked_texts, score_page, summarize_pages
from htr.decode.scoring.saved import SavedReadings
from htr.decode.scoring.truth import true_pages

__all__ = [
    "PageScore",
    "PageText",
    "SavedReadings",
    "TextLine",
    "checked_texts",
    "match_lines",
    "paired_difference",
    "score_page",
    "summarize_pages",
    "true_pages",
]
