import errno
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import Future
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from htr.core.lines import Line
from htr.decode import HtrError, PageReading, Recognizer, recognizer
from htr.decode.opening import item_id
from tests.planted import command, line_image, run, write_lines, write_page, write_pdf

JOURNAL = Path(".out.tsv.progress")


def start_and_wait_for_rows(*args, rows):
    process = subprocess.Popen(command("htr-decode", *args, "--out", "out.tsv"), stderr=subprocess.DEVNULL)
    out = Path("out.tsv")
    while not out.exists() or out.read_bytes().count(b"\n") < rows:
        assert process.poll() is None, "it ended before it could be interrupted"
        time.sleep(0.005)
    return process


@pytest.fixture
def reads(monkeypatch):
    """The ids of the items that were opened."""
    ids, open_item = [], recognizer.open_item
    monkeypatch.setattr(
        recognizer, "open_item", lambda item, *args: ids.append(item_id(item)) or open_item(item, *args)
    )
    return ids


@pytest.fixture
def stop_after(monkeypatch):
    """Runs htr-decode, with Ctrl-C after so many items."""

    def stop(count, *args):
        read_items = Recognizer.read_items

        def interrupted(*args, **options):
            yield from islice(read_items(*args, **options), count)
            raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(Recognizer, "read_items", interrupted)
            run("htr-decode", *args, "--threads", 1, code=130)

    return stop


@pytest.fixture
def stopped_run(model, stop_after):
    """Stops a run over list.tsv midway, and gives the output of an unbroken one."""
    rows = write_lines(Path("lines"), 24) * 2
    Path("list.tsv").write_text(rows)
    stop_after(30, "list.tsv", "--out", "out.tsv")
    return rows


@pytest.fixture
def long_run(model):
    """A process that is well into list.tsv, and the output that it should give."""
    rows = write_lines(Path("lines"), 20).splitlines(keepends=True)
    Path("list.tsv").write_text(expected := "".join(rows + rows[10:] * 100))
    with start_and_wait_for_rows("list.tsv", rows=30) as process:
        yield process, expected
        process.kill()


def test_a_killed_run_carries_on(long_run):
    process, expected = long_run
    process.kill()
    assert process.wait() == -signal.SIGKILL and JOURNAL.exists()
    Path("lines/3.png").unlink()  # done already, so it must not be read again
    with Path("out.tsv").open("a") as out, JOURNAL.open("ab") as journal:
        out.write("half a ro")
        journal.write(b"torn")
    assert "Carrying on" in run("htr-decode", "list.tsv", "--out", "out.tsv", "--threads", 1).stderr
    assert Path("out.tsv").read_text() == expected and not list(Path().glob(".out*"))


def test_output_lost_in_a_power_cut_is_made_again(stopped_run):
    with Path("out.tsv").open("r+b") as out:
        out.seek(200)
        out.write(bytes(50))
    run("htr-decode", "list.tsv", "--out", "out.tsv")
    assert Path("out.tsv").read_text() == stopped_run


def test_changed_inputs_give_what_a_fresh_run_gives(stopped_run):
    rows = stopped_run.splitlines(keepends=True)
    changed = "".join(rows[:5] + rows[6:20])
    Path("list.tsv").write_text(changed)
    run("htr-decode", "list.tsv", "--out", "out.tsv")
    assert Path("out.tsv").read_text() == changed


def test_other_options_do_not_mix_with_a_stopped_run(stopped_run):
    before = Path("out.tsv").read_bytes()
    assert str(JOURNAL) in run("htr-decode", "list.tsv", "--out", "out.tsv", "--format", "jsonl", code=2).stderr
    assert Path("out.tsv").read_bytes() == before


def test_a_mistyped_input_loses_no_work(stopped_run):
    before = Path("out.tsv").read_bytes()
    assert "other inputs" in run("htr-decode", "lisst.tsv", "--out", "out.tsv", "--format", "tsv", code=2).stderr
    Path("list.tsv").rename("away.tsv")
    run("htr-decode", "list.tsv", "--out", "out.tsv", code=2)
    assert Path("out.tsv").read_bytes() == before
    Path("away.tsv").rename("list.tsv")
    Path("lines/3.png").unlink()
    run("htr-decode", "list.tsv", "--out", "out.tsv")
    assert Path("out.tsv").read_text() == stopped_run


def test_replaced_and_repaired_images_are_read_again_and_no_others(model, stop_after, reads):
    expected = write_lines(Path("lines"), 6).replace("3.png\td", "3.png\tdad")
    Path("lines/1.png").write_bytes(b"broken")
    stop_after(5, "lines", "--out", "out.tsv")
    line_image("b").save("lines/1.png")
    line_image("dad").save("lines/3.png")
    reads.clear()
    run("htr-decode", "lines", "--out", "out.tsv")
    assert Path("out.tsv").read_text() == expected and sorted(reads) == ["lines/1.png", "lines/3.png", "lines/5.png"]


def test_a_row_that_was_corrected_in_a_stopped_run_is_not_replaced(stopped_run):
    corrected = Path("out.tsv").read_text().replace("\tc\n", "\tcorrected\n")
    Path("out.tsv").write_text(corrected)
    assert "--force" in run("htr-decode", "list.tsv", "--out", "out.tsv", code=2).stderr
    assert Path("out.tsv").read_text() == corrected
    run("htr-decode", "list.tsv", "--out", "out.tsv", "--force")
    assert Path("out.tsv").read_text() == stopped_run


def test_a_run_that_release_1_stopped_starts_again_and_loses_nothing(model):
    expected = write_lines(Path("lines"), 3)
    JOURNAL.write_bytes(b"htr-decode progress, version 1, job " + b"0" * 64 + b"\n" + bytes(20))
    Path("out.tsv").write_text("lines/0.png\tcorrected\n")
    assert "starts again" in run("htr-decode", "lines", "--out", "out.tsv").stderr
    assert Path("out.tsv").read_text() == expected and Path("out~1.tsv").read_text() == "lines/0.png\tcorrected\n"


@pytest.mark.parametrize("output_format, rows", [("tsv", "a.png\tab\n"), ("text", "\nab\n\n")])
def test_a_mistyped_input_leaves_finished_results_alone(model, output_format, rows):
    line_image("ab").save("a.png")
    run("htr-decode", "absent.png", "a.png", "absent.png", "--out", "out", "--format", output_format, code=1)
    run("htr-decode", "a.pgn", "--out", "out", "--format", output_format, code=2)
    assert Path("out").read_text() == rows


def test_two_runs_cannot_share_an_output(long_run):
    first, expected = long_run
    first.send_signal(signal.SIGSTOP)
    try:
        assert "another command" in run("htr-decode", "list.tsv", "--out", "out.tsv", code=2).stderr
    finally:
        first.send_signal(signal.SIGCONT)
    assert first.wait() == 0 and Path("out.tsv").read_text() == expected


def test_a_folder_of_pages_carries_on_and_keeps_corrections(model, stop_after, reads):
    for number in range(5):
        write_page(Path("in"), ["abcd"], f"page{number}")
    args = ["in", "--format", "page", "--out", "out"]
    stop_after(3, *args)
    corrected = Path("out/page1.xml").read_text().replace("abcd", "corrected")
    Path("out/page1.xml").write_text(corrected)
    Path("out/page2.xml").unlink()
    reads.clear()
    run("htr-decode", *args)
    assert {path.name for path in Path("out").iterdir()} == {f"page{number}.xml" for number in range(5)}
    assert sorted(reads) == [f"in/page{number}.xml" for number in (2, 3, 4)]
    assert "page1.xml is not an untouched output" in run("htr-decode", *args, code=1).stderr
    assert Path("out/page1.xml").read_text() == corrected
    run("htr-decode", *args, "--force")
    assert "corrected" not in Path("out/page1.xml").read_text()


def test_a_searchable_pdf_carries_on_within_its_document(model, stop_after, reads):
    write_pdf("in.pdf", map(line_image, ["ab", "cd", "dd"]))
    stop_after(2, "in.pdf", "--out", "out.pdf")
    assert not Path("out.pdf").exists()
    reads.clear()
    run("htr-decode", "in.pdf", "--out", "out.pdf")
    assert reads == ["in.pdf#3"]
    assert subprocess.check_output(["pdftotext", "out.pdf", "-"], text=True).split() == ["ab", "cd", "dd"]


def test_a_full_disk_stops_a_run_that_then_carries_on(model, monkeypatch, reads):
    def fsync(file, real=os.fsync):
        if Path("out/1.htr.txt").exists():
            raise OSError(errno.ENOSPC, "full")
        real(file)

    write_lines(Path("in"), 5)
    args = ["htr-decode", "in", "--format", "text", "--out", "out/", "--threads", 1]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert run(*args, code=2).stderr.count("cannot be written") == 1
    reads.clear()
    run(*args)
    assert reads == ["in/2.png", "in/3.png", "in/4.png"] and len(list(Path("out").iterdir())) == 5


def test_a_malformed_scheduler_address_is_one_message(model):
    assert "Check the address" in run("htr-decode", "a.png", "--scheduler", "127.0.0.1:port", code=2).stderr


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(model, tmp_path):
    import distributed

    Path("list.tsv").write_text(write_lines(tmp_path / "lines", 20) * 40)
    write_page(Path(), ["ab", "cd"])
    line_image("dad").save("last.png")
    inputs = ["list.tsv", "page.xml", "absent.png", "last.png"]
    expected = run("htr-decode", *inputs, code=1).stdout
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=0, **local) as cluster, distributed.Client(cluster) as client:
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        worker += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(worker, cwd=tmp_path / "lines", stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=60)
            process = start_and_wait_for_rows(*inputs, "--scheduler", cluster.scheduler_address, rows=100)
            workers[0].kill()
            assert Path("out.tsv").read_text() != expected
            assert process.wait(timeout=60) == 1
            assert any(name.startswith("htr-decode") for name in cluster.scheduler.task_prefixes)
        finally:
            for one in workers:
                one.kill()
                one.wait()
    assert Path("out.tsv").read_text() == expected


def test_a_cluster_names_what_kills_its_workers_and_does_not_wait_for_ever(monkeypatch):
    from distributed import KilledWorker

    from htr.decode.collection import cluster

    class Client:
        workers = 1

        def nthreads(self):
            return {"worker": 1} if self.workers else {}

        def submit(self, function, run_id, maker, options, packed, key):
            items, future = pickle.loads(packed), Future()
            if any(item.id == "fatal" for item in items):
                future.set_exception(KilledWorker(key, SimpleNamespace(address="worker"), 3))
            elif self.workers:
                future.set_result([PageReading(item, ()) for item in items])
            return future

    items = [Line.broken(name, "") for name in ("a", "fatal", "b")]
    records = list(cluster.read_on_cluster(Client(), Recognizer, None, items))
    assert [(record.id, len(record.problems)) for record in records] == [("a", 0), ("fatal", 1), ("b", 0)]
    Client.workers = 0
    monkeypatch.setattr(cluster, "MAX_SECONDS_WITHOUT_WORKERS", 0.01)
    with pytest.raises(HtrError, match="no worker"):
        list(cluster.read_on_cluster(Client(), Recognizer, None, items[:1]))


def test_a_run_into_the_images_own_page_folder_carries_on(model, stop_after):
    write_lines(Path("in"), 6)
    args = ["in", "--format", "page", "--out", "in/page"]
    stop_after(3, *args)
    assert "Carrying on" in run("htr-decode", *args).stderr
    assert len(list(Path("in/page").rglob("*.xml"))) == 6


def test_a_run_that_carries_on_reports_its_earlier_pages_without_reading_them(model, stop_after, reads):
    write_lines(Path("in"), 3)
    arguments = "in", "--out", "out.tsv", "--report", "r.html"
    stop_after(2, *arguments)
    reads.clear()
    run("htr-decode", *arguments)
    resumed = Path("r.html").read_text()
    assert reads == ["in/2.png"] and resumed.count("<details") == 3
    run("htr-decode", *arguments)
    assert Path("r.html").read_text() == resumed
