"""`htr-decode --report`: a collection's pages, the worst first, in one HTML file."""

from htr.decode.report.collection import Report, save_report

__all__ = ["Report", "save_report"]
