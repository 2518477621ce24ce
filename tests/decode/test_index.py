"""htr-decode --index, htr-find and Index."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from htr.core.alphabet import Alphabet
from htr.decode import HtrError, Index, Recognizer
from htr.decode.index import frames
from tests.planted import PlantedFinder, line_image, run, write_page

INDEX = "all.htrindex"


@pytest.fixture(autouse=True)
def scans(model, monkeypatch):
    monkeypatch.setattr("htr.decode.recognizer.LineFinder", lambda _: PlantedFinder())
    write_page(Path("scans"), ["cd?cdc", "ab céd", "d cdab", "cdab<&"], "a").unlink()


def add(*inputs, **options):
    return run("htr-decode", *inputs, "--index", INDEX, **options)


def find(*words, index=INDEX):
    return list(map(json.loads, run("htr-find", index, "--format", "jsonl", *words).stdout.splitlines()))


def corrected(text):
    xml = write_page(Path("scans"), ["dddd"], "b")
    xml.write_text(xml.read_text().replace('CONTENT="ab"', f'CONTENT="{text}"'), encoding="utf-8")
    return xml


def test_a_word_is_found_where_the_text_has_it_wrong():
    assert "line_1\tcdacdc\n" in add("scans").stdout
    (wrong, *_), (right, *_) = find("cdbcdc"), find("cdacdc")
    assert (wrong["id"], wrong["text"], wrong["page"]) == ("scans/a.png#line_1", "cdacdc", "scans/a.png")
    assert 0.1 < wrong["score"] < 1 and right["id"] == wrong["id"] and right["score"] > 0.3
    assert wrong["box"] == pytest.approx([120, 40, 234, 64], abs=8)


@pytest.mark.parametrize(
    "query, lines",
    [("CED", [2]), ("Ab, cèd", [2]), ("cda*", [1, 3, 4]), ("cdab", [3, 4]), ("ced d", [2]), ("x' OR 1=1; --", [])],
)
def test_queries(query, lines):
    add("scans")
    hits = find("--min-score", "0.3", query)
    assert sorted(int(hit["id"][-1]) for hit in hits) == lines
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)


def test_case_and_accents_count_if_asked():
    add("scans/a.png", corrected("Céd l'Été"))
    loose, exact = find("céd"), find("céd", "--exact")
    assert loose[0]["origin"] == "person" and {hit["origin"] for hit in exact} == {"model"}
    assert find("ced", "--exact")[0]["score"] < exact[0]["score"] / 2
    assert [find(query, "--exact")[0]["score"] for query in ("Céd", "Été", "Cé*", "E\u0301te\u0301")] == [1] * 4
    assert not find("été", "--exact") and not find("Ete", "--exact")


def test_what_is_often_read_alike_is_less_likely_to_be_misread():
    add("scans")
    once = find("cdbcdc")[0]["score"]
    shutil.copy("scans/a.png", "scans/again.png")
    add("scans")
    assert find("cdbcdc")[0]["score"] < once


def test_split_words_have_a_box_in_each_line():
    xml = write_page(Path("scans"), ["ab cd", "ab cd"], "b")
    texts = xml.read_text().replace('"ab"', '"à Mar-"', 1).replace('"ab"', '"seille, Œuvre"')
    xml.write_text(texts, encoding="utf-8")
    add("scans")
    (hit,) = find("marseille")
    assert (hit["id"], hit["read_as"], hit["score"]) == ("scans/b.xml#l0", "Mar- seille,", 1)
    assert [(part["id"], part["box"][1]) for part in hit["continued"]] == [("scans/b.xml#l1", 120)]
    assert find("oeuvre") and not find("marseilles") and not find("seilleoeuvre")
    assert find("cdacdcab")[0]["continued"][0]["id"] == "scans/a.png#line_2"  # with no hyphen


def test_corrected_text_outranks_and_replaces_the_models():
    xml = corrected("cdab")
    add("scans/a.png", "scans/b.png")
    assert find("dddd")[0]["page"] == "scans/b.png"
    add(xml)
    assert "keeps the corrected text" in add("scans/b.png").stderr
    assert [hit["origin"] for hit in find("cdab", "--limit", "3")] == ["person", "model", "model"]
    assert not find("dddd", "--min-score", "0.1")
    add(corrected("other words"))
    assert find("cdab")[0]["origin"] == "model" and len(find("other")) == 1
    assert b"cdab" not in Path(INDEX).read_bytes().replace(b"d cdab", b"").replace(b"cdab<&", b"")


def test_corrected_text_does_not_outlast_its_image():
    add(xml := corrected("words"))
    xml.unlink()
    shutil.copy("scans/a.png", "scans/b.png")
    assert "its image has changed" in add("scans/b.png").stderr
    assert not find("words") and find("cdab")[0]["page"] == "scans/b.png"


def test_a_document_keeps_only_the_pages_that_it_has():
    page = line_image("ab cd")
    for count, ids in [(3, ["#1", "#2", "#3"]), (2, ["#1", "#2"]), (1, [""]), (2, ["#1", "#2"])]:
        page.save("d.tif", save_all=True, append_images=[page] * (count - 1))
        add("d.tif", "--layout", "line")
        assert sorted(hit["id"] for hit in find("ab cd", "--min-score", "0.3")) == [f"d.tif{end}" for end in ids]


def test_aligned_pages_keep_their_other_lines():
    Path("scans/a.txt").write_text("cdbcdc ab ced")
    add("scans", "--align")
    assert [find(word)[0]["origin"] for word in ("cdbcdc", "cdab")] == ["aligned", "model"]


def test_python_gives_the_same(model):
    add("scans")
    index = Index("python.htrindex")
    assert index.add("scans", Recognizer(model)) == index.add("scans/a.png", Recognizer(model)) == []
    assert [hit.to_dict() for hit in index.find("cdab")] == find("cdab")
    with pytest.raises(HtrError, match=r"gone\.png"):
        index.add("gone.png", Recognizer(model))


def test_a_line_image_is_a_page_of_one():
    line_image("ab cd").save("line.png")
    add("line.png", "--layout", "line")
    hit = find("cd")[0]
    assert (hit["id"], hit["box"]) == ("line.png", pytest.approx([80, 0, 114, 24], abs=8))


def test_private_stays_private_and_the_index_moves_with_its_images(tmp_path):
    add(tmp_path / "scans")
    corrected("secret").chmod(0o600)
    add(tmp_path / "scans/b.xml")
    assert not Path(INDEX).stat().st_mode & 0o077 and tmp_path.name.encode() not in Path(INDEX).read_bytes()
    Path("moved").mkdir()
    for name in (INDEX, "scans"):
        shutil.move(name, "moved")
    count = len(find("<b>cdab", "cdab", "--report", "hits.html", index=f"moved/{INDEX}"))
    page = Path("hits.html").read_text()
    assert page.count("data:image/jpeg") >= count >= 2 and "cdab&lt;&amp;" in page and "<b>cdab" not in page
    assert not Path("hits.html").stat().st_mode & 0o077


def test_an_index_survives_a_kill():
    add(corrected("first"))
    script = f"""
import os, sqlite3
index = sqlite3.connect("{INDEX}")
index.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 1; UPDATE lines SET text = 'First'")
index.execute("UPDATE frames SET entries = zeroblob(1000000)")
os._exit(1)
"""
    subprocess.run([sys.executable, "-S", "-c", script])
    assert Path(f"{INDEX}-wal").stat().st_size > 500_000
    shutil.copy(f"{INDEX}-wal", "log")
    assert find("first")[0]["text"] == "First"
    add("scans/a.png")
    assert find("first") and find("cdab") and [path.name for path in Path().glob(f"*{INDEX}*")] == [INDEX]
    Path(INDEX).unlink()
    Path("log").rename(f"{INDEX}-wal")
    add("scans/a.png")
    assert not find("first") and find("cdab")


def test_a_stopped_run_carries_on(monkeypatch):
    corrected("second")
    for pages_done in (2, 1):  # the second run has lost the index of the first
        Path(INDEX).unlink(missing_ok=True)
        with monkeypatch.context() as patch:
            calls = iter([*[int] * (pages_done - 1), sys.exit])
            patch.setattr("htr.decode.cli.decode_run._say_if_taken_for_a_page", lambda *_, c=calls: next(c)(130))
            add("scans", "--out", "all.tsv", "--threads", "1", code=130)
    assert "Carrying on" in add("scans", "--out", "all.tsv").stderr
    assert find("second") and find("cdab")


def test_bad_files_and_queries_are_named():
    Path(INDEX).write_text("my notes")
    assert "--force" in add("scans", code=2).stderr and Path(INDEX).read_text() == "my notes"
    assert "not an index" in run("htr-find", INDEX, "a", code=2).stderr
    assert "no such index" in run("htr-find", "gone", "a", code=2).stderr
    add("scans", "--force")
    done = run("htr-find", INDEX, "*", "c*b", "a" * 999, "cdab", code=1)
    assert done.stdout.startswith("cdab\t") and done.stderr.count("htr-find:") == 3
    Path("cut").write_bytes(Path(INDEX).read_bytes()[:10_000])
    assert "damaged" in run("htr-find", "cut", "a", code=2).stderr
    with closing(sqlite3.connect(INDEX)) as index:
        index.execute("PRAGMA user_version = 99")
    assert "newer release" in run("htr-find", INDEX, "a", code=2).stderr + add("scans", code=2).stderr


def test_ligatures_are_spelled_out():
    alphabet = Alphabet(tuple("cœßurÉ"))
    log_probs = np.where(np.eye(alphabet.classes)[[0, 1, 1, 6, 3, 2, 5]], 0, -20).astype(np.float32)
    gap = frames.line_break(False, False)
    entries = np.concatenate([gap, frames.FrameCoder(alphabet).of_line(log_probs)[0], gap]).tobytes()
    assert len(frames.spot(entries, " coeusse ", 0)) == 1 and not len(frames.spot(entries, " coeuse ", 1))


def plain_cost(costs, pattern):
    """The least cost of a CTC path that spells `pattern` on any run of frames."""
    labels, gaps, best = [np.inf] * len(pattern), [np.inf] * len(pattern), np.inf
    for frame in costs:
        for i in reversed(range(len(pattern))):
            entering = 0 if i == 0 else min(gaps[i - 1], np.inf if pattern[i] == pattern[i - 1] else labels[i - 1])
            gaps[i] = min(gaps[i], labels[i]) + (min(frame[:2]) if i and pattern[i] == " " else frame[0])
            labels[i] = min(labels[i], entering) + frame["_ ab".index(pattern[i])]
        best = min(best, labels[-1])
    return best


@pytest.mark.parametrize("pattern", [" a", " ab ", " abba ", " ba ab ", " aab"])
def test_the_native_scan_finds_the_cheapest_path(pattern):
    symbols = np.array([0, 1, *frames.of_text("ab")[0] % 2048])
    for costs in np.random.default_rng(0).integers(0, 16, (20, 15, 4)):
        entries = (costs * 2048 + symbols + [32768, 0, 0, 0]).astype("<u2").tobytes()
        best = plain_cost(costs.tolist(), pattern)
        for most in (best, 200):
            assert frames.spot(entries, pattern, (most + 0.5) * frames.COST_UNIT)["cost"].min() == best
