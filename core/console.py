"""What every command does alike: streams, notices, progress bars and exit codes."""

import argparse
import errno
import glob
import importlib.util
import io
import logging
import math
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from htr.core.errors import HtrError

if TYPE_CHECKING:
    from tqdm import tqdm

EXIT_DONE = 0
EXIT_SOME_FAILED = 1
EXIT_NOT_STARTED = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141

# Library code reports through this logger; commands print it on stderr.
log = logging.getLogger("htr")


@contextmanager
def _piping() -> Iterator[None]:
    """Windows calls a write to a pipe that has no reader an invalid argument."""
    try:
        yield
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            with _piping():
                if bars := sys.modules.get("tqdm"):
                    bars.tqdm.write(record.getMessage(), file=sys.stderr)
                else:
                    print(record.getMessage(), file=sys.stderr, flush=True)
        except BrokenPipeError:  # nobody reads the notices any more, which is no reason to stop
            _discard(sys.stderr)


class Parser(argparse.ArgumentParser):
    """Takes no abbreviations, and no second value for an option that has one: the first would be dropped unseen."""

    def __init__(self, *args: Any, **options: Any) -> None:
        options.setdefault("allow_abbrev", False)
        super().__init__(*args, **options)
        self.register("action", None, _StoreOnce)


class _StoreOnce(argparse.Action):
    _given_to: argparse.Namespace | None = None

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, values: Any, option: str | None = None
    ) -> None:
        if option and self._given_to is namespace:
            parser.error(f"{option} is given twice, but takes one value. Drop one of them.")
        self._given_to = namespace
        if sys.platform == "win32" and self.type is Path and isinstance(values, list):
            values = [match for path in values for match in _matches(path)]
        setattr(namespace, self.dest, values)


def _matches(path: Path) -> list[Path]:
    """Expand * and ?, which Windows's shells leave to the program, and which no name there can hold."""
    found = glob.glob(str(path).replace("[", "[[]")) if re.search(r"[*?]", str(path)) else []  # noqa: PTH207
    return [Path(name) for name in sorted(found)] or [path]


def run_command(name: str, command: Callable[[], int]) -> NoReturn:
    """Run `command` and exit with its code, turning the errors users can cause into one message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    if sys.platform == "win32" and isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # a pipe would get the locale's code page
    log.handlers = [_NoticeHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        code = command()
        with _piping():
            sys.stdout.flush()
    except HtrError as error:
        log.error("%s: %s", name, error)
        code = EXIT_NOT_STARTED
    except BrokenPipeError:
        _discard(sys.stdout)
        code = EXIT_BROKEN_PIPE
    except MemoryError:
        log.error("%s: the memory ran out. Use fewer --threads, or a machine with more memory.", name)
        code = EXIT_NOT_STARTED
    except OSError as error:
        log.error("%s: %s%s", name, f"{error.filename}: " if error.filename else "", error.strerror or error)
        code = EXIT_NOT_STARTED
    except KeyboardInterrupt:
        code = EXIT_INTERRUPTED
    sys.exit(code)


def write_result(data: bytes) -> bool:
    """Write to stdout. Return False if its reader, such as `head`, has had what it wanted and left."""
    try:
        with _piping():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        _discard(sys.stdout)
        return False
    return True


def _discard(stream: TextIO) -> None:
    """Keep later writes, and the flush at exit, from failing too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def quoted(argument: object) -> str:
    """Spell a file's name for a command that a message suggests, as this system's shell needs it."""
    if sys.platform != "win32":
        return shlex.quote(str(argument))
    return str(argument) if re.fullmatch(r"[\w.:/\\-]+", str(argument)) else f'"{argument}"'  # no name holds a quote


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
