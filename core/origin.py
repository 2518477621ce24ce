"""Who wrote a text. What a model wrote carries a mark tied to its wording, so any change makes it a person's."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, get_args

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import cache_folder, checksum
from htr.core.lines import Line, Origin
from htr.core.outputs import is_own_output
from htr.core.text import normalize

MARK = re.compile(r"htr-(?:model|aligned|person)-[0-9a-f]{12}")

_L = TypeVar("_L", bound=Line)


def mark_for(text: str, origin: Origin) -> str | None:
    """Return the mark to store with `text`. A person's has none, unless they emptied the line, which must stay so."""
    digest = checksum(normalize(text).encode(errors="replace"))
    return None if origin == "person" and text else f"htr-{origin}-{digest[:12]}"


def origin_of(text: str, marks: str) -> Origin:
    """Decide a line's origin from its text and from whatever was stored where its mark would be."""
    found = MARK.findall(marks)
    machine_made: tuple[Origin, ...] = ("model", "aligned")
    return next((origin for origin in machine_made if found and mark_for(text, origin) in found), "person")


def is_unread(text: str, marks: str) -> bool:
    """Tell a line that nobody has read yet from one in which a model or a person found nothing."""
    return not text.strip() and not any(mark_for("", origin) in MARK.findall(marks) for origin in get_args(Origin))


def origin_of_file(path: Path) -> Origin:
    """Decide the origin of all lines of a list or a transcript, which has no room for marks."""
    try:
        return "model" if is_own_output(path) and not _persons_note(checksum(path)).exists() else "person"
    except OSError:
        return "person"


def remember_if_persons(transcript: Path, output: bytes) -> None:
    """Note that an output of ours equals a person's transcript, whose later copies must not pass for that output."""
    with suppress(OSError):
        if transcript.read_bytes() == output and not is_own_output(transcript):
            _persons_note(checksum(output)).touch(mode=0o600)


def _persons_note(digest: str) -> Path:
    return cache_folder("transcripts") / digest


def persons_lines(lines: Iterable[_L]) -> Iterator[_L]:
    """Yield the lines that can serve as truth. A model's own readings are left out, and counted."""
    kept, left_out, example = 0, 0, None
    for line in lines:
        if line.origin == "model":
            left_out, example = left_out + 1, example or line.id
        else:
            kept += line.problem is None
            yield line
    if left_out and not kept:
        raise HtrError(
            f"the texts, such as that of {example}, are a model's own untouched output, so they are no truth to "
            "score against. Correct them first."
        )
    if left_out:
        log.warning(
            "Left out %d lines whose text is a model's own untouched output, such as %s. "
            "If they were checked and are right, the true error rate is lower.",
            left_out,
            example,
        )
