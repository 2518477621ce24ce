from itertools import chain

import pytest

from htr.decode import parallel


def sizes_of_chunks(monkeypatch, seconds_per_item, least=1, most=16):
    now = [0.0]
    monkeypatch.setattr(parallel, "perf_counter", lambda: now[0])

    def work(chunk):
        now[0] += sum(chunk)
        return chunk

    pace = parallel.Pace(least, most)
    done = [pace.timed(work, chunk) for chunk in pace.chunks(seconds_per_item)]
    assert list(chain(*done)) == seconds_per_item
    return [len(chunk) for chunk in done]


@pytest.mark.parametrize(
    ("seconds_per_item", "sizes"),
    [
        ([0.0] * 40, [1, 16, 16, 7]),
        ([0.03] * 8, [1, 3, 3, 1]),
        ([0.5] * 4, [1, 1, 1, 1]),
        ([0.03] + [0.5] * 5, [1, 3, 1, 1]),
    ],
    ids=["instant", "lines", "pages", "pages after a line"],
)
def test_only_quick_items_share_a_task(monkeypatch, seconds_per_item, sizes):
    assert sizes_of_chunks(monkeypatch, seconds_per_item) == sizes


def test_a_gpu_keeps_its_batches_however_slow(monkeypatch):
    assert sizes_of_chunks(monkeypatch, [0.5] * 10, least=4, most=4) == [4, 4, 2]
