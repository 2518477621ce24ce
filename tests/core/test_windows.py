"""What differs on Windows. .ci/windows runs these under wine, where nothing has to be pretended."""

import errno
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from htr.core import console, files
from htr.core.errors import HtrError


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that a reader has open, with Windows's rule that it cannot be replaced meanwhile."""
    (tmp_path / "page.xml").write_text("old")
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    with (tmp_path / "page.xml").open() as reader:
        if sys.platform != "win32":
            replace = Path.replace

            def refusing(source, target):
                if not reader.closed:
                    raise PermissionError(errno.EACCES, "Access is denied")
                return replace(source, target)

            monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
            monkeypatch.setattr(Path, "replace", refusing)
        yield reader


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    return console.sys


def test_a_writer_waits_for_a_passing_reader(held, monkeypatch):
    monkeypatch.setattr(files.time, "sleep", lambda _: held.close())
    with files.atomic_path(Path(held.name)) as temporary:
        temporary.write_text("new")
    assert held.closed and Path(held.name).read_text() == "new"


def test_a_file_that_stays_open_is_named_and_kept(held, tmp_path):
    refusal = pytest.raises(HtrError, match=r"page\.xml.*another program has it open")
    with refusal, files.atomic_path(Path(held.name)) as temporary:
        temporary.write_text("new")
    assert held.read() == "old" and [path.name for path in tmp_path.iterdir()] == ["page.xml"]


def test_wildcards_are_expanded_in_files_only(system, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b[1].png", "a.png", "a.txt"):
        Path(name).touch()
    parser = console.Parser()
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--pattern")
    args = parser.parse_args(["*.png", "b[1].*", "*.jpg", "--pattern", "a*"])
    assert (list(map(str, args.inputs)), args.pattern) == (["a.png", "b[1].png", "b[1].png", "*.jpg"], "a*")


def test_suggested_names_survive_the_shell(system):
    assert [console.quoted(name) for name in (r"C:\é\a.png", "a&b", "a (2)")] == [r"C:\é\a.png", '"a&b"', '"a (2)"']


def test_a_pipe_with_no_reader_is_no_failure(system, tmp_path):
    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(tmp_path / "pipe", "w") as pipe:
        system.stdout = SimpleNamespace(buffer=pipe, fileno=pipe.fileno)
        assert console.write_result(b"text") is False
