"""The `.search.json` file: tuned weights and calibration, one entry for each set of language models."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from htr.core.errors import HtrError
from htr.core.files import atomic_path, text_lines
from htr.decode.search.confidence import Calibration
from htr.decode.search.weights import Weights

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Settings:
    weights: Weights
    calibration: Calibration


def load_settings(path: Path, key: str) -> Settings | None:
    """Return the entry for `key`, or None if the file has none."""
    entry = _read_entries(path).get(key)
    if entry is None:
        return None
    try:
        calibration = Calibration(**{name: tuple(values) for name, values in entry["calibration"].items()})
        return Settings(Weights(**entry["weights"]), calibration)
    except (HtrError, ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        raise _damaged(path, error) from error


def save_settings(path: Path, key: str, settings: Settings) -> None:
    """Write the entry for `key`, keeping the file's others."""
    entries = (_read_entries(path) if path.exists() else {}) | {key: asdict(settings)}
    with atomic_path(path) as temporary:
        text = json.dumps({"format_version": FORMAT_VERSION, "searches": entries}, indent=2)
        temporary.write_text(text + "\n", encoding="utf-8")


def _read_entries(path: Path) -> dict[str, Any]:
    try:
        fields = json.loads("\n".join(text_lines(path)))
        if (version := fields["format_version"]) > FORMAT_VERSION:
            raise HtrError(f"{path}: its format is version {version}, newer than this release reads. Upgrade.")
        return dict(fields["searches"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(path, error) from error


def _damaged(path: Path, error: Exception) -> HtrError:
    cause = f"{error} is missing" if isinstance(error, KeyError) else error
    return HtrError(f"{path}: these are not search settings ({cause}). Delete the file and run htr-eval --tune.")
