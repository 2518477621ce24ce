import json
from pathlib import Path

import pytest

from htr.core.metrics import ErrorCounts
from htr.decode.evaluation import bootstrap_intervals
from tests.planted import line_image, run


def write_data(rows):
    """Each row is what the image shows, its transcription and its source."""
    for number, (shown, _, _) in enumerate(rows):
        line_image(shown).save(f"{number}.png")
    table = "".join(f"{number}.png\t{text}\t{source}\n" for number, (_, text, source) in enumerate(rows))
    Path("data.tsv").write_text(f"image\ttext\tsource\n{table}", encoding="utf-8")


def test_rates_are_over_the_corpus_and_by_source(model):
    write_data([("abc dé", "abc de\u0301", "x"), ("ab", "ad", "y"), ("cb a", "cd za", "y")])
    done = run("htr-eval", "data.tsv", "--json")
    summary = json.loads(done.stdout)
    assert (summary["cer"], summary["wer"], summary["lines"]) == (3 / 13, 3 / 5, 3)
    assert {name: rates["cer"] for name, rates in summary["sources"].items()} == {"x": 0, "y": 3 / 7}
    assert summary["confusions"] == [
        {"reference": "d", "reading": "b", "count": 2},
        {"reference": "z", "reading": "", "count": 1},
    ]
    assert summary["unknown_characters"] == {"z": 1} and "U+007A" in done.stderr


def test_an_unreadable_line_is_counted_apart(model):
    write_data([("ab", "ab", "x"), ("ab", "ab", "x")])
    Path("1.png").unlink()
    done = run("htr-eval", "data.tsv", code=1)
    assert "CER 0.00%" in done.stdout and "without 1 that could not be read" in done.stdout and "1.png" in done.stderr


def test_the_report_marks_differences_and_escapes_text(model):
    write_data([("ab", "ab", "x"), ("c<b", "c<d", "<script>"), ("aaa", "<img>", "x")])
    run("htr-eval", "data.tsv", "--report", "report.html")
    page = Path("report.html").read_text()
    assert "c&lt;<del>d</del>" in page and "c&lt;<ins>b</ins>" in page and "<script>" not in page
    assert page.count("data:image/jpeg") == 2 and page.index("2.png") < page.index("1.png")


def test_tuning_is_saved_and_then_used(model):
    write_data([("c? d", "cb d", "x"), ("ab", "ab", "x")] * 20)
    before = run("htr-decode", "0.png", "--format", "jsonl", "--posteriors", "p.h5")
    run("htr-eval", "data.tsv", "--tune")
    after = run("htr-decode", "0.png", "--format", "jsonl")
    assert "model.search.json" in after.stderr and "model.search.json" not in before.stderr
    assert run("htr-decode", "p.h5", "--format", "jsonl").stdout == after.stdout
    wrong, right = json.loads(after.stdout)["words"]
    assert after.stdout != before.stdout and wrong["confidence"] < 0.5 < right["confidence"]


def test_the_interval_is_that_of_a_binomial():
    # 400 one-word lines, half of them wrong: the standard error of the WER is 0.025.
    cer, wer = bootstrap_intervals([ErrorCounts(1, 10, 1, 1), ErrorCounts(0, 10, 0, 1)] * 200)
    assert wer == pytest.approx([0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], abs=0.008)
    assert cer == pytest.approx([edge / 10 for edge in wer])
    assert bootstrap_intervals([ErrorCounts()]) == [[0, 0], [0, 0]]
