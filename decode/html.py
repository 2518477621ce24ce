"""What the HTML reports share."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

_STYLE = """
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; color: #22252b; font: 15px/1.5 system-ui, sans-serif }
figure { margin: 0; padding: .8rem 0; border-top: 1px solid #dedad1 }
figcaption { color: #646973; font-size: .85rem; overflow-wrap: anywhere }
figure p { margin: 0; font: 1.15rem/1.5 Georgia, serif }
"""


def html_head(title: str, style: str) -> str:
    """Return a page up to the end of its heading."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(title)}</title><style>{_STYLE}{style}</style><h1>{escape(title)}</h1>"
    )


def names_of(paths: Iterable[Path]) -> str:
    """Name some inputs for a title, without their folders."""
    names = [path.resolve().name for path in paths]
    return ", ".join(names[:3]) + ", ..." * (len(names) > 3)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
