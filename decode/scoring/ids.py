"""Pairs the ids that two tools gave to the same lines or pages, though their folders and suffixes differ."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from htr.core.images import IMAGE_SUFFIXES
from htr.core.text import normalize

_OTHER_SUFFIXES = (".pdf", ".parquet", ".xml", ".txt", ".htr", ".gt", ".pred", ".page", ".alto")
_ENDINGS = "|".join(map(re.escape, (*IMAGE_SUFFIXES, *_OTHER_SUFFIXES)))
_SUFFIXES = re.compile(f"(?:{_ENDINGS})+(?=#|$)", re.IGNORECASE)
_PAGE_OF_LINE = re.compile(rf"(?i)(.*(?:\.xml|(?:{_ENDINGS})(?:#\d+)?))(?:#.*)?")

_Key = tuple[str, ...]


def page_of(line_id: str) -> str:
    """Return `a.png` for `a.png#line_1`, and `a.pdf#2` for `a.pdf#2#line_1`."""
    match = _PAGE_OF_LINE.fullmatch(line_id)
    return match[1] if match else line_id.rpartition("#")[0] or line_id


def pair_ids(wanted: Mapping[int, str], offered: Mapping[int, str]) -> dict[int, int]:
    """Pair the numbers of the ids that share the longest ending, where nothing else shares it.

    Once two folders are known to correspond, what lies below them must do so too: with a/1 paired, b/2 is not c/2.
    """
    pairs: dict[int, int] = {}
    roots: set[tuple[_Key, _Key]] = set()
    for key_of in (_parts, _parts_without_suffix):
        used = set(pairs.values())
        left = {number: key_of(name) for number, name in wanted.items() if number not in pairs}
        right = {number: key_of(name) for number, name in offered.items() if number not in used}
        for depth in range(max(map(len, left.values()), default=0), 0, -1):
            theirs = _by_ending(right, depth)
            for ending, ours in sorted(_by_ending(left, depth).items(), key=lambda group: len(left[group[1][0]])):
                # An id that is listed twice on both sides is paired in order.
                if len(ours) != len(theirs[ending]) or len({left[number] for number in ours}) > 1:
                    continue
                for number, other in zip(ours, theirs[ending], strict=True):
                    folders = left[number][:-depth], right[other][:-depth]
                    if roots.isdisjoint(product(*map(_above, folders))):
                        pairs[number] = other
                        roots.add(folders)
                        del left[number], right[other]
    return pairs


def _above(folder: _Key) -> list[_Key]:
    return [folder[:length] for length in range(len(folder))]


def _parts(name: str) -> _Key:
    return tuple(re.split(r"[/\\]+", normalize(name)))


def _parts_without_suffix(name: str) -> _Key:
    return _parts(_SUFFIXES.sub("", name).replace("#", "-"))  # page 2 of scan.pdf is saved as scan-2


def _by_ending(keys: Mapping[int, _Key], depth: int) -> defaultdict[_Key, list[int]]:
    groups = defaultdict(list)
    for number, key in keys.items():
        groups[key[-depth:]].append(number)
    return groups
