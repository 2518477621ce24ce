"""Keeps the compiled form of large ARPA files, so that each is parsed once."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.decode.search.compiled import FORMAT_VERSION, compile_model, map_model, open_model, write_model
from htr.decode.search.language_model import LanguageModel

MIN_CACHED_BYTES = 200_000
MAX_CACHED_MODELS = 12


def load_arpa(path: Path) -> LanguageModel:
    status = path.stat()
    if status.st_size < MIN_CACHED_BYTES:
        return open_model(memoryview(compile_model(text_lines(path), str(path))), str(path))
    # Named by the file's place and state, since reading it to hash it would take most of what the cache saves.
    place = _digest(path.resolve(), FORMAT_VERSION)
    state = _digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    cached = cache_folder() / f"{place}-{state}.htrlm"
    with suppress(HtrError):
        model = map_model(cached, str(path))
        with suppress(OSError):
            os.utime(cached)
        return model
    contents = compile_model(text_lines(path), str(path))
    try:
        write_model(cached, contents)
        model = map_model(cached, str(path))
    except (HtrError, OSError):
        log.warning("%s will be parsed at every start, as %s cannot be written. Set HTR_CACHE.", path, cached.parent)
        return open_model(memoryview(contents), str(path))
    log.info("Compiled %s into %s, which later runs will load at once.", path, cached)
    _evict(cached, place)
    return model


def cache_folder() -> Path:
    if chosen := os.environ.get("HTR_CACHE"):
        return Path(chosen)
    variable, fallback = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("XDG_CACHE_HOME", "~/Library/Caches"),
    }.get(sys.platform, ("XDG_CACHE_HOME", "~/.cache"))
    # Path.expanduser raises for a user with no home, as in many containers.
    return Path(os.environ.get(variable) or os.path.expanduser(fallback)) / "mdlstm-htr"  # noqa: PTH111


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _evict(newest: Path, place: str) -> None:
    """Delete older states of the same file, and the models that were used longest ago."""
    with suppress(OSError):
        others = set(newest.parent.glob(f"{'[0-9a-f]' * 16}-{'[0-9a-f]' * 16}.htrlm")) - {newest}
        stale = {path for path in others if path.name.startswith(place)}
        by_use = sorted(others - stale, key=lambda path: path.stat().st_mtime, reverse=True)
        for path in [*stale, *by_use[MAX_CACHED_MODELS - 1 :]]:
            path.unlink()
