"""What every command does alike: streams, notices, progress bars and exit codes."""

import argparse
import importlib.util
import io
import logging
import math
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from htr.core.errors import HtrError

if TYPE_CHECKING:
    from tqdm import tqdm

EXIT_DONE = 0
EXIT_SOME_FAILED = 1
EXIT_NOT_STARTED = 2
EXIT_INTERRUPTED = 130

# Library code reports through this logger; commands print it on stderr.
log = logging.getLogger("htr")


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if bars := sys.modules.get("tqdm"):
            bars.tqdm.write(record.getMessage(), file=sys.stderr)
        else:
            print(record.getMessage(), file=sys.stderr, flush=True)


def run_command(name: str, command: Callable[[], int]) -> NoReturn:
    """Run `command` and exit with its code, turning the errors users can cause into one message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    log.handlers = [_NoticeHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        code = command()
        sys.stdout.flush()
    except HtrError as error:
        log.error("%s: %s", name, error)
        code = EXIT_NOT_STARTED
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = EXIT_DONE
    except OSError as error:
        log.error("%s: %s%s", name, f"{error.filename}: " if error.filename else "", error.strerror or error)
        code = EXIT_NOT_STARTED
    except KeyboardInterrupt:
        code = EXIT_INTERRUPTED
    sys.exit(code)


def progress_bar(**options: Any) -> "tqdm[Any]":
    """Return a tqdm bar on stderr that draws only on a terminal, and not where notices are silenced."""
    from tqdm import tqdm

    return tqdm(file=sys.stderr, disable=log.level > logging.INFO or None, leave=False, dynamic_ncols=True, **options)


def require_extra(extra: str, *modules: str) -> None:
    """Raise an error with the install command unless all `modules` are installed."""
    if missing := [name for name in modules if importlib.util.find_spec(name) is None]:
        raise HtrError(
            f"this needs {' and '.join(missing)}, from the '{extra}' extra. "
            f'In the folder of the mdlstm-htr source, run: pip install ".[{extra}]"'
        )


def positive_int(text: str) -> int:
    """An argparse type."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, got {text!r}")
    return int(text)


def positive_float(text: str) -> float:
    """An argparse type."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, got {text!r}")
    return value
