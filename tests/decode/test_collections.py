import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.planted import command, line_image, run, write_lines, write_page

JOURNAL = Path(".out.tsv.progress")


def start_and_wait_for_rows(*args, rows):
    process = subprocess.Popen(command("htr-decode", *args, "--out", "out.tsv"), stderr=subprocess.DEVNULL)
    out = Path("out.tsv")
    while not out.exists() or out.read_bytes().count(b"\n") < rows:
        assert process.poll() is None, "it ended before it could be interrupted"
        time.sleep(0.005)
    return process


@pytest.fixture
def stopped_run(model, tmp_path):
    """Kills a run over list.tsv midway, and gives the output of an unbroken one."""
    rows = write_lines(tmp_path / "lines", 100).splitlines(keepends=True)
    rows += rows[50:] * 20
    Path("list.tsv").write_text("".join(rows))
    process = start_and_wait_for_rows("list.tsv", rows=60)
    process.kill()
    assert process.wait() == -signal.SIGKILL and JOURNAL.exists()
    return "".join(rows)


def test_a_killed_run_carries_on(stopped_run):
    Path("lines/3.png").unlink()  # done already, so it must not be read again
    with Path("out.tsv").open("a") as out, JOURNAL.open("ab") as journal:
        out.write("half a ro")
        journal.write(b"torn")
    assert "Carrying on" in run("htr-decode", "list.tsv", "--out", "out.tsv", "--threads", 1).stderr
    assert Path("out.tsv").read_text() == stopped_run and not JOURNAL.exists()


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
    before = Path("out.tsv").read_bytes(), JOURNAL.read_bytes()
    run("htr-decode", "lisst.tsv", "--out", "out.tsv", "--format", "tsv", code=2)
    assert (Path("out.tsv").read_bytes(), JOURNAL.read_bytes()) == before


@pytest.mark.parametrize("output_format, rows", [("tsv", "a.png\tab\n"), ("text", "\nab\n\n")])
def test_a_mistyped_input_leaves_finished_results_alone(model, output_format, rows):
    line_image("ab").save("a.png")
    run("htr-decode", "absent.png", "a.png", "absent.png", "--out", "out", "--format", output_format, code=1)
    run("htr-decode", "a.pgn", "--out", "out", "--format", output_format, code=2)
    assert Path("out").read_text() == rows


def test_two_runs_cannot_share_an_output(stopped_run):
    first = start_and_wait_for_rows("list.tsv", rows=Path("out.tsv").read_bytes().count(b"\n") + 2)
    first.send_signal(signal.SIGSTOP)
    try:
        assert "another htr-decode" in run("htr-decode", "list.tsv", "--out", "out.tsv", code=2).stderr
    finally:
        first.send_signal(signal.SIGCONT)
    assert first.wait() == 0 and Path("out.tsv").read_text() == stopped_run


def test_an_interrupted_folder_of_pages_carries_on(model):
    for number in range(40):
        write_page(Path("in"), ["abcd"] * 8, f"page{number}")
    args = ["in", "--format", "page", "--out", "out"]
    process = subprocess.Popen(command("htr-decode", *args), stderr=subprocess.DEVNULL)
    while not Path("out/page3.xml").exists() and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    done = Path("out/page1.xml").stat().st_ino
    Path("out/page2.xml").unlink()
    run("htr-decode", *args)
    assert {path.name for path in Path("out").iterdir()} == {f"page{number}.xml" for number in range(40)}
    assert Path("out/page1.xml").stat().st_ino == done


def test_a_malformed_scheduler_address_is_one_message(model):
    pytest.importorskip("distributed")
    assert "Check the address" in run("htr-decode", "a.png", "--scheduler", "127.0.0.1:port", code=2).stderr


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(model, tmp_path):
    distributed = pytest.importorskip("distributed")
    Path("list.tsv").write_text(write_lines(tmp_path / "lines", 100) * 12)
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


def test_a_run_into_the_images_own_page_folder_carries_on(model):
    Path("in").mkdir()
    for number in range(300):
        line_image("abcd").save(f"in/{number}.png")
    args = ["in", "--format", "page", "--out", "in/page"]
    with subprocess.Popen(command("htr-decode", *args), stderr=subprocess.DEVNULL) as process:
        while not Path("in/page/2.xml").exists() and process.poll() is None:
            time.sleep(0.001)
        process.kill()
    assert "Carrying on" in run("htr-decode", *args).stderr
    assert len(list(Path("in/page").glob("*.xml"))) == 300
