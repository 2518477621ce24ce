"""RETURNN's JSON configs."""

import ast
import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.images import is_image_name
from htr.train.recipe import Count, Positive, first_problem

# Settings of RETURNN's own machinery, which cannot change a result.
IGNORED_KEYS = ("device", "multiprocessing", "cache_size", "reinit", "log", "log_verbosity", "update_batch_size")
MAX_CHARACTERS = 1_000_000

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+")|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)


def _split_paths(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _parse_schedule(value: Any) -> Any:
    try:
        return ast.literal_eval(value.strip()) if isinstance(value, str) else value
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError) as error:
        raise ValueError('expected a string like "{1: 0.0005, 25: 0.0003}"') from error


Paths = Annotated[tuple[Path, ...], BeforeValidator(_split_paths)]


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    task: Literal["train", "forward"] = "train"
    train: Paths = ()
    dev: Paths = ()
    eval: Paths = ()
    num_inputs: Literal[1, 3] = 1
    num_outputs: dict[str, Annotated[list[int], Field(min_length=1)]] = {}
    network: dict[str, Any] = {}
    batch_size: Count = 600_000
    max_seqs: Count = 10_000
    batching: Literal["default", "sorted", "random"] = "default"
    nadam: bool = False
    learning_rate: Positive = 0.0005
    learning_rates: Annotated[dict[int, Positive], BeforeValidator(_parse_schedule)] = {}
    num_epochs: Count | None = None
    start_epoch: Count | Literal["auto"] = "auto"
    model: Path | None = None
    load: Path | None = None
    extract: Literal["log-posteriors"] = "log-posteriors"
    output_file: Path | None = None
    ctc_prior_file: Path | None = None


def is_config(path: Path) -> bool:
    """Whether a file starts as a RETURNN config does, in JSON or in Python, and not as a list with //server/1.png."""
    try:
        first = next((line.strip() for line in text_lines(path) if line.strip()), "") if path.is_file() else ""
    except HtrError:
        return False
    return first.startswith(("{", "//", "/*", "#!")) and not is_image_name(re.split("[\t,;]", first)[0])


def read_config(path: Path) -> Config:
    if path.stat().st_size > MAX_CHARACTERS:
        raise HtrError(f"{path}: a config may have at most {MAX_CHARACTERS:,} bytes. Is this the right file?")
    text = "\n".join(text_lines(path))
    if text.lstrip().startswith("#!"):
        raise HtrError(f"{path}: Python configs are never run. Write its settings as a JSON object.")
    try:
        # Comments become their own line breaks, so that errors name the right line.
        table = json.loads(_STRING_OR_COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text))
        if not isinstance(table, dict):
            raise ValueError("expected an object")
        config = Config.model_validate({key: value for key, value in table.items() if key not in IGNORED_KEYS})
    except ValidationError as error:
        raise HtrError(f"{path}: cannot honour {first_problem(error)}. docs/returnn.md lists the keys.") from error
    except (ValueError, RecursionError) as error:
        raise HtrError(f"{path}: this is not valid JSON ({error}). Correct it.") from error
    if ignored := [key for key in IGNORED_KEYS if key in table]:
        log.info("%s: these keys no longer matter: %s.", path, ", ".join(ignored))
    return config
