"""The search's options, as they reach it from the commands and the API."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from htr.core.bundled import bundled_file
from htr.decode import HtrError, Recognizer
from tests.planted import line_image, run

SAMPLES = Path(__file__).parents[2] / "data" / "samples"


@pytest.fixture
def doubtful(model):
    """a.png, which reads as "dca" with "dcb" close behind."""
    line_image("dc?").save("a.png")


def text(*options):
    return run("htr-decode", "a.png", "--format", "text", *options).stdout.strip()


def test_each_source_of_knowledge_settles_a_doubt(doubtful):
    Path("words.txt").write_text("dcb\n" * 20 + "cc dd\n")
    run("htr-lm", "words.txt", "--unit", "word", "--order", 2, "--out", "words.arpa")
    assert text() == text("--beam", 8) == "dca"
    assert text("--lm", "words.arpa") == text("--hot-word", "dcb") == text("--hot-words", "words.txt") == "dcb"
    assert text("--hot-word", "dcb", "--weight", "hot_word=0") == "dca"
    Path("lexicon.txt").write_text("dcb\n")
    assert text("--lexicon", "lexicon.txt", "--closed-vocabulary") == "dcb"
    assert "no weight 'lm'" in run("htr-decode", "a.png", "--weight", "lm=1", code=2).stderr
    assert "absent.arpa" in run("htr-decode", "a.png", "--lm", "absent.arpa", code=2).stderr


def test_a_pattern_in_the_command_and_for_each_call(doubtful, model):
    Path("texts.txt").write_text("d.a\n\n dcb \n")
    assert text("--pattern", ".*b") == text("--one-of", "texts.txt") == "dcb"
    assert "not a regular expression" in run("htr-decode", "a.png", "--pattern", "(", code=2).stderr
    assert "greedy" in run("htr-decode", "a.png", "--pattern", "a", "--greedy", code=2).stderr
    held, free = Recognizer(model, pattern=".*b"), Recognizer(model)
    assert [held.read("a.png", pattern=own).text for own in (None, ".*a")] == ["dcb", "dca"]
    assert next(free.read_lines(["a.png"], pattern=".*b")).text == "dcb"
    assert next(free.read_document("a.png", pattern=".*b")).text == "dcb"
    assert held.fingerprint() != Recognizer(model, pattern=".*a").fingerprint()


def test_nbest_needs_no_other_option(doubtful, model):
    nbest = json.loads(run("htr-decode", "a.png", "--nbest", 3).stdout)["nbest"]
    assert {entry["text"] for entry in nbest[:2]} == {"dca", "dcb"}
    assert nbest[0]["score"] > nbest[1]["score"] > nbest[2]["score"]
    recognizer = Recognizer(model)
    assert [recognizer.read("a.png", hot_words=words).text for words in (["dcb"], [])] == ["dcb", "dca"]
    with pytest.raises(HtrError, match="beam search"):
        Recognizer(model, greedy=True).read("a.png", nbest=2)


def test_settings_tuned_for_another_search_are_not_used(doubtful, model, caplog):
    Path("data.tsv").write_text("a.png\tdcb\n")
    run("htr-eval", "data.tsv", "--beam", 4, "--tune", "--search", "beam.json")
    assert "Search settings: beam.json" in run("htr-decode", "a.png", "--beam", 4, "--search", "beam.json").stderr
    assert "not used" in run("htr-decode", "a.png", "--search", "beam.json").stderr
    Recognizer(model, search="beam.json")
    assert "beam.json is not used" in caplog.text


def test_a_model_brings_its_language_models(model, tmp_path):
    def language_models(*args, **options):
        return Recognizer(*args, **options).transcriber.summary()["language_models"]

    copy = shutil.copy(bundled_file("default.onnx"), tmp_path / "copy.onnx")
    assert language_models() == language_models(copy) == ["default"]  # despite ./model.onnx
    assert language_models(greedy=True) == language_models(copy, lm="none") == language_models(model) == []


def test_the_commands_say_when_a_model_is_left_without_a_language_model(model):
    line_image("ab").save("line.png")
    for options in ([], ["--greedy"], ["--lm", "default"], ["--model", "default"]):
        assert ("Language model: none" in run("htr-decode", "line.png", *options).stderr) == (not options)


def test_with_no_compiler_it_reads_greedily_or_says_once_what_is_missing(tmp_path):
    def decode(*args):
        script = "import htr.core.native as n; n.library_path = lambda name: None\n"
        script += "from htr.decode.cli.decode import main; main()"
        line = [sys.executable, "-c", script, SAMPLES, *args]
        return subprocess.run(line, capture_output=True, encoding="utf-8", cwd=tmp_path)

    done = decode()
    assert done.stdout == run("htr-decode", SAMPLES, "--greedy", cwd=tmp_path).stdout and done.returncode == 0
    assert "stock onnxruntime" in done.stderr and "language model is not used" in done.stderr
    for option in ("--align", "--beam=4"):
        done = decode(option)
        assert done.returncode == 2 and done.stderr.count("need the native library") == 1


def test_posteriors_are_searched_as_their_model_would_search(model):
    args = ["--format", "jsonl", "--threads", 1]
    from_images = run("htr-decode", SAMPLES / "line2.png", "--model", "default", "--posteriors", "p.h5", *args).stdout
    saved, greedy = (json.loads(run("htr-decode", "p.h5", *args, *more).stdout) for more in ([], ["--greedy"]))
    assert saved["words"] == json.loads(from_images)["words"] != greedy["words"]
