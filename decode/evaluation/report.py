"""An evaluation for people to read: as plain text, or as one HTML file with the worst lines or pages."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from htr.core.errors import HtrError
from htr.core.files import shareable
from htr.decode.evaluation.figures import Scored
from htr.decode.html import counted, html_head, names_of
from htr.decode.previews import data_url

Summary = dict[str, Any]

WORST_LINES = 100
WORST_PAGES = 20
_LINE_SIZE, _PAGE_SIZE = (2000, 96), (900, 1200)
_ROWS_IN_TEXT = 10
_PAGE_FIGURES = {"word_recall": "Word recall", "line_recall": "Line recall", "line_f1": "Line F1"}
_STYLE = """
table { display: inline-table; margin: 0 3rem 1rem 0; border-collapse: collapse; vertical-align: top }
th, td { padding: .1rem .7rem; border-bottom: 1px solid #dedad1; text-align: right }
:is(th, td):first-child { text-align: left }
img { display: block; max-width: 100%; max-height: 64px; margin: .3rem 0 }
figure p { white-space: pre-wrap }
figure p::before { content: attr(title); margin-right: .6rem; color: #646973; font: .75rem system-ui, sans-serif }
.pages figure { display: flow-root } .pages figure p { margin: .5rem 0; font-size: 1rem }
.pages img { float: left; width: 45%; max-height: none; margin-right: 1.5rem }
del, ins { border-radius: 2px; text-decoration: none }
del { background: #bfe8cd } ins { background: #ffc9c4 }
"""


def as_text(summary: Summary) -> str:
    parts = ["\n".join(_headlines(summary))]
    tables = (
        _source_rows(summary),
        _page_rows(summary, str)[: 1 + _ROWS_IN_TEXT],
        _confusion_rows(summary)[: 1 + _ROWS_IN_TEXT],
    )
    for rows in tables:
        if len(rows) > 1:
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
            parts.append("\n".join(map("  ".join, lines)))
    return "\n\n".join(parts)


def as_html(summary: Summary, scored: Sequence[Scored], data: list[Path]) -> str:
    name = partial(shareable, folders=list(dict.fromkeys(path.parent for path in data)))
    unit, most, size = ("pages", WORST_PAGES, _PAGE_SIZE) if "pages" in summary else ("lines", WORST_LINES, _LINE_SIZE)
    shown = {"with the most errors": _most(scored, most, lambda one: one.errors.character_errors)}
    if "pages" in summary:
        shown = {"with the highest error rates": _most(scored, most, lambda one: one.errors.cer)}
    if "against" in summary:
        shown = {"that differ most": _most(scored, most, _difference)} | shown
    title = f"{summary.get('model') or summary['readings']} on {names_of(data)}"
    tables = _source_rows(summary), _page_rows(summary, name), _confusion_rows(summary)
    page = [
        f'{html_head(title, _STYLE)}<main class="{unit}">',
        f"<p>{'<br>'.join(map(escape, [*_headlines(summary), *_search_lines(summary)]))}</p>",
        *(_html_table(rows) for rows in tables if len(rows) > 1),
        "<p>Marked below: <del>what was written but not read</del>, and <ins>what was read in its place</ins>.</p>",
    ]
    for heading, members in shown.items():
        page += [
            f"<h2>The {len(members)} {unit} {heading}</h2>",
            *(_figure(one, name(one.id), size) for one in members),
        ]
    return "\n".join([*page, "</main></html>"])


def _most(scored: Sequence[Scored], count: int, measure: Callable[[Scored], float]) -> list[Scored]:
    return heapq.nlargest(count, filter(measure, scored), key=measure)


def _difference(one: Scored) -> int:
    return abs(one.errors.character_errors - one.other_errors.character_errors)


def _headlines(summary: Summary) -> list[str]:
    count, unit = (len(summary["pages"]), "pages") if "pages" in summary else (summary["lines"], "lines")

    def interval(key: str, sign: str = "") -> str:
        low, high = summary[f"{key}_interval"]
        return f"95% interval {low:{sign}.2%} to {high:{sign}.2%}" if count > 1 else "no interval"

    def rate(key: str, part: str) -> str:
        counts = f"{summary[f'{part}_errors']:,} errors in {summary[f'{part}s']:,} {part}s"
        return f"{key.upper()} {summary[key]:.2%}  ({interval(key)}; {counts})"

    lines = [rate("cer", "character"), rate("wer", "word")]
    lines += [f"{title} {summary[key]:.2%}" for key, title in _PAGE_FIGURES.items() if key in summary]
    failed = f", without {summary['failed']:,} that could not be read" if summary["failed"] else ""
    lines.append(f"{count:,} {unit[:-1] if count == 1 else unit}{failed}")
    if both := summary.get("with_untouched"):
        lines.append(
            f"Left out: {counted(both['lines'], 'line')} of corrected pages, still as a model read them. "
            f"If they were checked and are right: CER {both['cer']:.2%}, WER {both['wer']:.2%}"
        )
    if before := summary.get("before_tuning"):
        lines.append(f"Before tuning on these lines: CER {before['cer']:.2%}, WER {before['wer']:.2%}")
    if learnt := summary.get("learnt_lines"):
        lines.append(f"A language model was built from {learnt:,} of these lines, so expect worse on other text.")
    if other := summary.get("against"):
        lines.append(f"Against {other['readings']}, which has CER {other['cer']:.2%} and WER {other['wer']:.2%}:")
        for key in ("cer", "wer"):
            difference = f"{key}_difference"
            lines.append(f"  {key.upper()} {summary[difference]:+.2%}  ({interval(difference, '+')})")
    for saved in (summary, summary.get("against", {})):
        if saved.get("missing"):
            lines.append(f"{saved['readings']} lacks {len(saved['missing']):,} of the {unit}, which count as unread.")
    return lines + [f"Text convention: {convention}" for convention in summary["conventions"]]


def _search_lines(summary: Summary) -> list[str]:
    if not (search := summary.get("search")):
        return []
    weights = ", ".join(f"{name} {value:g}" for name, value in search["weights"].items())
    return [
        f"Language models: {', '.join(search['language_models']) or 'none'}; lexicon: {search['lexicon'] or 'none'}",
        f"Search: {search['engine']}; beam: {search['beam'] or 'default'}; settings: {search['settings'] or 'default'}",
        *[f"Weights: {weights}"] * (search["engine"] != "greedy"),
    ]


def _page_rows(summary: Summary, name: Callable[[str], str]) -> list[list[str]]:
    columns = {"cer": "CER", "wer": "WER"} | {key: title for key, title in _PAGE_FIGURES.items() if key in summary}
    return [["worst pages", *columns.values()]] + [
        [name(page["id"]), *(f"{page[key]:.2%}" if key in page else "" for key in columns)]
        for page in sorted(summary.get("pages", ()), key=lambda page: -page["cer"])
    ]


def _source_rows(summary: Summary) -> list[list[str]]:
    return [["source", "lines", "CER", "WER"]] + [
        [name, f"{rates['lines']:,}", f"{rates['cer']:.2%}", f"{rates['wer']:.2%}"]
        for name, rates in summary["sources"].items()
    ]


def _confusion_rows(summary: Summary) -> list[list[str]]:
    names = {"": "(nothing)", " ": "(space)"}
    return [["written", "read as", "times"]] + [
        [*(names.get(entry[side], entry[side]) for side in ("reference", "reading")), f"{entry['count']:,}"]
        for entry in summary["confusions"]
    ]


def _html_table(rows: list[list[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return "<table>" + row("th", rows[0]) + "".join(row("td", cells) for cells in rows[1:]) + "</table>"


def _figure(scored: Scored, name: str, size: tuple[int, int]) -> str:
    written, read = _marked(scored.reference, scored.reading)
    rows = {"written": written, "read": read}
    caption = f"{name}: {scored.errors.character_errors} errors in {scored.errors.characters} characters"
    if scored.other is not None:
        rows["against"] = _marked(scored.reference, scored.other)[1]
        caption += f", against {scored.other_errors.character_errors}"
    try:
        image = f'<img alt="" src="{data_url(scored.load(), "JPEG", size)}">'
    except HtrError:
        image = "Its image cannot be read."
    texts = "".join(f'<p dir="auto" title="{title}">{text or " "}</p>' for title, text in rows.items())
    return f"<figure><figcaption>{escape(caption)}</figcaption>{image}{texts}</figure>"


def _marked(reference: str, reading: str) -> tuple[str, str]:
    written = read = ""
    for block in Levenshtein.opcodes(reference, reading):
        old, new = reference[block.src_start : block.src_end], reading[block.dest_start : block.dest_end]
        written += escape(old) if block.tag in ("equal", "insert") else f"<del>{escape(old)}</del>"
        read += escape(new) if block.tag in ("equal", "delete") else f"<ins>{escape(new)}</ins>"
    return written, read
