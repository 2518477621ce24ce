"""From lines to a step's images: preparing them, cutting them into batches, and blots."""

import multiprocessing
import os
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import psutil
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from htr.core.alphabet import Alphabet
from htr.core.cpus import available_cpus
from htr.core.datasets import read_lines
from htr.core.files import cache_folder
from htr.core.lines import Line
from htr.core.preparation import Preparation
from htr.train.augment import add_blots
from htr.train.batching import fill_batches, pixels
from htr.train.network import Network
from htr.train.recipe import Training
from htr.train.specs import NormSpec
from htr.train.text import kept_lines
from htr.train.text import samples as corpus
from htr.train.text.batch import Batch
from htr.train.text.samples import Sample, prepare
from htr.train.text.store import PixelStore
from tests.training import draw, is_alive, started, wait_until

INFO = Network.create([NormSpec()], Alphabet(tuple("0123456789")), Preparation(height=16)).info


def test_prepared_lines_are_kept_until_their_file_changes(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(kept_lines, "MIN_LINES", 1)
    calls, apply = [], Preparation.apply
    monkeypatch.setattr(Preparation, "apply", lambda *arguments: calls.append(1) or apply(*arguments))

    def newly_prepared(names):
        (listing := tmp_path / "lines.tsv").write_text("".join(f"{name}.png\t{name}\n" for name in names))
        lines, results = list(read_lines([listing], transcribed=True)), []
        for from_files in (False, True):
            calls.clear()
            samples = prepare(lines, INFO, PixelStore(tmp_path), from_files)
            results.append([(sample.id, sample.digest, sample.load().tolist()) for sample in samples])
        assert results[0] == results[1]
        return len(calls)

    for name in "123":
        draw(name).save(tmp_path / f"{name}.png")
    assert [newly_prepared("121"), newly_prepared("321")] == [2, 1]
    draw("22").save(tmp_path / "2.png")
    assert [newly_prepared("123"), newly_prepared("123")] == [1, 0]
    monkeypatch.setattr(kept_lines, "MAX_BYTES", 0)
    assert [newly_prepared("123"), newly_prepared("123")] == [0, 3]
    next(cache_folder("lines").iterdir()).write_text("torn" * 100)
    assert newly_prepared("123") == 3 and caplog.text.count("are not kept") == 1


def prepare_for_ever():
    multiprocessing.set_start_method("fork", force=True)  # as in a command that a shell started
    corpus.LINES_PER_PROCESS = 20
    Preparation.apply = lambda *_: (Path(f"{os.getpid()}.busy").touch(), time.sleep(1000))


def draw_and_sign(folder, text):
    (folder / str(os.getpid())).touch()
    return draw(text)


@pytest.mark.skipif(available_cpus() < 2 or not corpus.FORKS, reason="needs two CPUs, and fork")
def test_other_processes_prepare_many_lines_as_this_one_would(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(corpus, "LINES_PER_PROCESS", 20)
    results, signatures = [], []
    for threads in (1, 2):
        (folder := tmp_path / str(threads)).mkdir()
        lines = [Line(str(n), partial(draw_and_sign, folder, str(n)), str(n)) for n in range(50)]
        lines[30] = Line.broken("30", "it is torn")
        torch.set_num_threads(threads)
        random_state = torch.get_rng_state()
        results.append([(sample.id, sample.load().tobytes()) for sample in prepare(lines, INFO, PixelStore(folder))])
        assert torch.equal(random_state, torch.get_rng_state())
        signatures.append({int(path.name) for path in folder.iterdir() if path.name.isdecimal()})
    assert signatures[0] == {os.getpid()} and len(signatures[1] - signatures[0]) == 2
    assert results[0] == results[1] and len(results[0]) == 49
    assert caplog.text.count("30: it is torn") == 2


@pytest.mark.skipif(available_cpus() < 2 or not corpus.FORKS, reason="needs two CPUs, and fork")
@pytest.mark.parametrize("victim", ["run", "worker"])
def test_a_kill_while_preparing_leaves_no_process_and_no_traceback(recipe, victim):
    draw("0" * 40).save("a.png")
    Path("lines.tsv").write_text("a.png\t0\n" * 100)
    with started("lines.tsv", "--net", recipe, "--threads", 2, before=prepare_for_ever) as process:
        run = psutil.Process(process.pid)
        wait_until(lambda: len(list(Path().glob("*.busy"))) == 2)
        workers = run.children()
        (run if victim == "run" else workers[0]).kill()
        wait_until(lambda: not any(is_alive(member.pid) for member in [run, *workers]))
    notices = Path("notices.txt").read_text()
    assert "Traceback" not in notices and ("Lower --threads" in notices) == (victim == "worker")


@pytest.mark.parametrize("kinds", ["bytes bytes", "bytes floats", "floats floats"])
def test_a_batch_has_the_same_tones_however_its_lines_are_kept(kinds):
    images = [np.full((1, 6, width), paper, np.uint8) for width, paper in [(40, 51), (60, 204)]]
    images[0][0, 0, 0] = 0
    kept = [
        image if kind == "bytes" else image / np.float32(255) for image, kind in zip(images, kinds.split(), strict=True)
    ]
    batch = Batch.of([Sample("", "", [], *image.shape[1:], image.copy) for image in kept]).as_floats("cpu")
    want = torch.tensor([0.2, 0.8]).view(2, 1, 1, 1).repeat(1, 1, 6, 60)
    want[0, 0, 0, 0] = 0
    torch.testing.assert_close(batch.images, want)
    torch.testing.assert_close(batch.paper, want[..., -1:, -1:])


@given(st.lists(st.integers(1, 30), max_size=40), st.integers(1, 6), st.integers(1, 80))
def test_batches_are_as_full_as_both_limits_allow(widths, most_lines, most_pixels):
    def fits(batch):
        return len(batch) <= most_lines and len(batch) * max(map(pixels, batch)) <= most_pixels

    samples = [Sample("", "", [], 1, width, None) for width in widths]
    batches = fill_batches(samples, Training(batch_lines=most_lines, batch_pixels=most_pixels))
    assert [sample for batch in batches for sample in batch] == samples
    assert all(len(batch) == 1 or fits(batch) for batch in batches)
    assert not any(fits([*batch, following[0]]) for batch, following in pairwise(batches))


@pytest.mark.parametrize("share", [0.03, 0.1])
def test_blots_darken_their_share_of_a_line(share):
    torch.manual_seed(0)
    images, paper = torch.ones(200, 1, 40, 400), torch.ones(200, 1, 1, 1)
    images[..., 0, 0] = 0
    darkened = images - add_blots(images, paper, share)
    middle = darkened[:, 0, 20]
    assert darkened.min() >= 0 and darkened.max() < 1
    assert (middle > 0.8 * middle.amax(1, keepdim=True)).float().mean() == pytest.approx(share, rel=0.4)
