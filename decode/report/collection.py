"""Gathers the pages of a report, ranks them, and writes it."""

import heapq
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from html import escape
from importlib.resources import files
from pathlib import Path

from htr.core.console import progress_bar
from htr.core.cpus import available_cpus
from htr.core.files import shareable, shareable_message
from htr.core.outputs import write_output
from htr.decode.expected import ExpectedErrors, expected_errors
from htr.decode.html import counted, html_head, names_of
from htr.decode.opening import item_files
from htr.decode.page_reading import PageReading
from htr.decode.parallel import thread_map
from htr.decode.report.drawing import cut_out, drawn_page, marked_text
from htr.decode.report.sketch import Sketch, SketchedLine

LINES_TO_CORRECT = 20
LARGE_PICTURES = 200
_LARGE, _SMALL = 1400, 400  # pixels along a picture's longer side
_OPEN_PAGES = 3
_LEAST_CONFIDENCE = 0.4  # below it, a line is seldom writing that anyone could correct


class Report:
    """Keeps its pages in an unnamed database, which moves to a temporary file as it grows."""

    def __init__(self) -> None:
        self._pages = sqlite3.connect("")
        self._pages.execute("CREATE TABLE pages (badness, sketch)")
        self._counts, self._errors = Counter[str](), 0.0
        self._to_correct: list[tuple[float, int, int]] = []  # each line's worth, its page's row and its index

    def close(self) -> None:
        self._pages.close()

    def add(self, page: Sketch) -> None:
        expected = page.expected
        badness = 2 if page.is_unread else expected.rate
        row = self._pages.execute("INSERT INTO pages VALUES (?, ?)", (badness, page.to_json())).lastrowid or 0
        self._errors += expected.errors
        self._counts.update(
            pages=1,
            sheets=page.size is not None,
            lines=sum(line.text is not None for line in page.lines),
            characters=expected.characters,
            unread=page.is_unread,
            partly_read=bool(page.problems) and not page.is_unread,
            with_notices=bool(page.notices),
        )
        # Each further line of a page counts for less, since another hand or pen teaches more than the same again.
        best = heapq.nlargest(LINES_TO_CORRECT, ((_to_gain(line), index) for index, line in enumerate(page.lines)))
        worth = [(errors / place, row, index) for place, (errors, index) in enumerate(best, start=1) if errors >= 1]
        self._to_correct = heapq.nlargest(LINES_TO_CORRECT, self._to_correct + worth)

    def save(self, path: Path, inputs: list[Path], force: bool, threads: int) -> None:
        folders = list(dict.fromkeys(source.parent for source in inputs))
        with (
            write_output(path, inputs, force) as temporary,
            temporary.open("w", encoding="utf-8", errors="backslashreplace") as file,
        ):
            file.writelines(f"{part}\n" for part in self._html(names_of(inputs), folders, threads))

    def _html(self, title: str, folders: list[Path], threads: int) -> Iterator[str]:
        style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("style.css", "script.js"))
        yield f"{html_head(title, style)}<script>{script}</script>"
        yield self._summary()
        if self._to_correct:
            yield _ABOUT_LINES
            chosen = [(row, self._page(row), index) for _, row, index in self._to_correct]
            yield from thread_map(lambda one: _line_to_correct(*one, folders), chosen, threads)
        yield _ABOUT_PAGES
        rows = self._pages.execute("SELECT rowid FROM pages ORDER BY badness DESC, rowid")
        ranked = ((rank, row, self._page(row)) for rank, (row,) in enumerate(rows))
        entries = thread_map(lambda one: _entry(*one, self._counts["unread"], folders), ranked, threads)
        yield from progress_bar(iterable=entries, total=self._counts["pages"], desc="Report", unit=" pages")
        yield "</html>"

    def _page(self, row: int) -> Sketch:
        return Sketch.from_json(self._pages.execute("SELECT sketch FROM pages WHERE rowid = ?", (row,)).fetchone()[0])

    def _summary(self) -> str:
        counts = self._counts
        expected, unit = ExpectedErrors(self._errors, counts["characters"]), "page" if counts["sheets"] else "input"
        found = {
            "unread": "could not be read",
            "partly_read": "with lines that could not be read",
            "with_notices": "with a notice, such as of ink left unread",
        }
        problems = "; ".join(f"{counted(counts[key], unit)} {what}" for key, what in found.items() if counts[key])
        return (
            f"<p>{counted(counts['pages'], unit)}, {counted(counts['lines'], 'line')}. "
            f"Expect about <b>{expected.rate:.0%}</b> of the characters to be wrong: "
            f"{expected.errors:,.0f} of {expected.characters:,}. "
            "That is the model's own estimate, for the lines that it read. "
            "To measure it, transcribe a few pages and run <code>htr-eval --pages</code>.</p>"
            f'<p>Problems: {problems or "none"}. <a href="#pages">See the pages</a>.</p>'
        )


def save_report(pages: Iterable[PageReading], path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write what `htr-decode --report` writes for these pages."""
    with closing(Report()) as report:
        inputs: dict[Path, None] = {}
        for page in pages:
            report.add(Sketch.of(page))
            inputs |= dict.fromkeys(item_files(page.item))
        report.save(Path(path), list(inputs), force, available_cpus())


def _to_gain(line: SketchedLine) -> float:
    """Return the errors that correcting the line would show the model."""
    if not line.text or line.is_transcribed or line.confidence < _LEAST_CONFIDENCE:
        return 0
    return expected_errors([(line.text, line.confidence)]).errors


def _line_to_correct(row: int, page: Sketch, index: int, folders: list[Path]) -> str:
    line = page.lines[index]
    link = f'<a href="#page-{row}">{escape(shareable(page.id, folders))}</a>'
    caption = f"{link}{f', line {index + 1}' * (len(page.lines) > 1)}: about {counted(round(_to_gain(line)), 'error')}"
    text = f'<p dir="auto">{marked_text(line)}</p>'
    return f"<figure><figcaption>{caption}</figcaption>{cut_out(page, line)}{text}</figure>"


def _entry(rank: int, row: int, page: Sketch, unread_pages: int, folders: list[Path]) -> str:
    rank -= unread_pages  # which come first, and show only their cause
    expected = page.expected
    figures = [f"{expected.rate:.0%}", f"{expected.errors:,.0f}"] if expected.characters else ["", ""]
    cells = [shareable(page.id, folders), *figures, f"{len(page.lines):,}", _state(page)]
    summary = "".join(f"<span>{escape(cell)}</span>" for cell in cells)
    messages = "".join(
        f'<p class="{kind}">{escape(shareable_message(message, folders))}</p>'
        for kind, some in (("problem", page.problems), ("notice", page.notices))
        for message in some
    )
    is_open = -_OPEN_PAGES <= rank < _OPEN_PAGES
    drawing = drawn_page(page, _LARGE if rank < LARGE_PICTURES else _SMALL)
    attributes = ' class="flagged"' * bool(messages) + " open" * is_open
    body = drawing if is_open else f"<noscript>{drawing}</noscript>"
    return f'<details id="page-{row}"{attributes}><summary>{summary}</summary>{messages}{body}</details>'


def _state(page: Sketch) -> str:
    if page.problems:
        return "not read" if page.is_unread else "partly read"
    return "ink left unread" if page.unread else "" if not page.notices else "notice" if page.lines else "blank"


_ABOUT_LINES = """<h2>Lines to correct first</h2>
<p>These have the most errors to learn from, and are spread over the pages. Correct them in ALTO or PAGE, or with
<code>htr-serve</code>, and run <code>htr-adapt</code>.
<mark>Marked</mark> words are more likely wrong than right.</p>"""

_ABOUT_PAGES = """<h2 id="pages">Pages, worst first</h2>
<p>Lines are numbered in reading order: <span class="key sure">read well</span>
<span class="key doubtful">doubtful</span> <span class="key unread">left unread</span></p>
<input type="checkbox" id="flagged"> <label for="flagged">Show only those with a problem or a notice</label>
<div class="columns"><span>Name</span><span>Share wrong</span><span>Errors to expect</span><span>Lines</span>
<span>Problem</span></div>"""
