import itertools
import logging
import threading
import time

import numpy as np
import onnx
import pytest
from PIL import Image

from htr.core.alphabet import Alphabet
from htr.core.checksum import with_checksum
from htr.decode import HtrError, Recognizer, Search, devices, session
from htr.decode.parallel import thread_map
from tests.planted import BAR, HEIGHT, PITCH, line_image, text_of, write_model, write_page


def test_reads_paths_bytes_images_and_arrays(model, tmp_path):
    image, path = line_image("abé <d"), tmp_path / "é.png"
    image.save(path)
    recognizer = Recognizer(model)
    for source in [path, str(path), path.read_bytes(), image, image.convert("RGB"), np.asarray(image) / 255]:
        assert recognizer.read(source).text == "abé <d"


@pytest.mark.parametrize("scale", [1, 3])
def test_positions_are_in_the_inputs_pixels(tmp_path, scale):
    reading = Recognizer(write_model(tmp_path / "m.onnx", height=HEIGHT)).read(line_image("abc dd", scale))
    characters = [character for word in reading.words for character in word.characters]
    middles = [(character.x0 + character.x1) / 2 / scale for character in characters]
    assert middles == pytest.approx([slot * PITCH + BAR / 2 for slot in (1, 2, 3, 5, 6)], abs=1.5)
    first, second = reading.words
    assert first.x0 <= PITCH * scale and (3 * PITCH + BAR) * scale <= first.x1 < second.x0


def test_a_doubtful_character_has_less_confidence(model):
    sure, doubtful = Recognizer(model).read(line_image("c?")).words[0].characters
    assert 0 < doubtful.confidence < sure.confidence <= 1


@pytest.mark.parametrize("size", [(1, 1), (1, 60), (3, 2), (900, 1), (200, 30)])
@pytest.mark.parametrize("grey", [0, 255])
def test_slivers_and_even_images_get_a_result(tmp_path, size, grey):
    reading = Recognizer(write_model(tmp_path / "m.onnx", height=HEIGHT)).read(Image.new("L", size, grey))
    assert reading.text in ("", "a") and 0 <= reading.confidence <= 1


def test_a_very_wide_line_is_read_whole(model):
    text = "abcd" * 1000
    assert Recognizer(model).read(line_image(text)).text == text


def test_read_lines_streams_in_order(model):
    images = (line_image(text_of(number)) for number in itertools.count())
    readings = Recognizer(model, threads=3).read_lines(images)
    assert [reading.text for reading in itertools.islice(readings, 60)] == list(map(text_of, range(60)))


def test_threads_and_look_ahead_are_bounded():
    workers, taken = set(), []

    def work(number):
        workers.add(threading.get_ident())
        time.sleep(0.05 * (number == 0))
        return number

    results = thread_map(work, (taken.append(number) or number for number in range(200)), threads=2)
    assert next(results) == 0 and len(taken) <= 16
    assert list(results) == list(range(1, 200)) and len(workers) == 2


def test_posteriors_feed_a_search_of_ones_own(model):
    recognizer = Recognizer(model)
    assert Search(recognizer.alphabet, engine="greedy").read(recognizer.posteriors(line_image("cab"))).text == "cab"


def test_align_places_the_given_text(model):
    reading = Recognizer(model).align(line_image("c? d"), "cb d")
    assert [word.text for word in reading.words] == ["cb", "d"]
    assert reading.words[1].x0 == pytest.approx(4 * PITCH, abs=4)


def test_read_page_gives_page_coordinates(model, tmp_path):
    first, second = Recognizer(model).read_page(write_page(tmp_path, ["ab", "c dd"]))
    assert (first.text, second.text) == ("ab", "c dd")
    assert second.words[1].box == pytest.approx((100 + 3 * PITCH, 120, 100 + 4 * PITCH + BAR, 120 + HEIGHT), abs=5)


def test_read_page_keeps_the_other_lines_of_a_page_and_names_the_bad_one(model, tmp_path, caplog):
    xml = write_page(tmp_path, ["ab", "cd"])
    xml.write_text(xml.read_text().replace('VPOS="40"', 'VPOS="9000"'))
    assert [line.text for line in Recognizer(model).read_page(xml)] == ["cd"] and "page.xml#l0" in caplog.text


def test_a_model_file_may_be_replaced_while_it_is_in_use(model):
    recognizer = Recognizer(model, threads=2)
    model.write_text("not a model")
    assert recognizer.read(line_image("ab")).text == "ab"


def test_batches_by_width_give_what_single_lines_give(model, monkeypatch):
    network = session.ModelSession(model)
    texts = [text_of(number**3) for number in (9, 1, 30, 2, 30, 5, 200)]
    lines = [network.info.preparation.apply(line_image(text)).pixels for text in texts]
    alone = network.run(lines)
    real, shapes = network._session(1), []

    class SmallGpu:
        def run(self, names, feed):
            shapes.append(feed["image"].shape)
            if len(feed["image"]) > 2:
                raise RuntimeError("out of memory")
            return real.run(names, feed)

    network.device, network._sessions = "cuda", {1: SmallGpu()}
    monkeypatch.setattr(session, "GPU_BATCH_PIXELS", 20_000)
    for got, want in zip(network.run(lines), alone, strict=True):
        np.testing.assert_allclose(got, want, atol=1e-4)
    assert max(shape[0] for shape in shapes) > 2 and max(map(np.prod, shapes)) <= 20_000


def test_without_the_op_library_it_runs_and_says_so_once(model, monkeypatch, caplog):
    monkeypatch.setattr(session, "library_path", lambda name: None)
    monkeypatch.setattr(logging.getLogger("htr"), "propagate", True)
    session._say_op_is_missing.cache_clear()
    assert [Recognizer(model).read(line_image("ab")).text for _ in range(2)] == ["ab", "ab"]
    assert caplog.text.count("stock onnxruntime") == 1


def test_both_onnxruntime_packages_are_noticed(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("htr"), "propagate", True)
    for name, noticed in [("onnxruntime_gpu-1.20.0.dist-info", False), ("onnxruntime-1.20.0.dist-info", True)]:
        (tmp_path / name).mkdir()
        devices._check_one_runtime(tmp_path)
        assert ("both installed" in caplog.text) == noticed


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_runtime_without_a_gpu(model, monkeypatch):
    if Recognizer(model).device == "cuda":
        pytest.skip("this machine has a GPU")
    monkeypatch.setattr(session, "choose_device", lambda device: "cuda")
    assert Recognizer(model, device="auto").device == "cpu"
    with pytest.raises(HtrError, match="no usable GPU"):
        Recognizer(model, device="cuda")


def test_unusable_models_are_named_with_the_cause(model, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(model.read_bytes()[:300])
    (tmp_path / "model.pt").write_bytes(b"PK\x03\x04 and so on")
    write_model(tmp_path / "narrow.onnx", Alphabet(("a", "b")))
    foreign = onnx.load(model)
    del foreign.metadata_props[:]
    onnx.save(foreign, tmp_path / "foreign.onnx")
    (tmp_path / "flipped.onnx").write_bytes(with_checksum(model.read_bytes()).replace(b"planted", b"plantes"))
    causes = {
        "flipped.onnx": "damaged",
        "absent.onnx": "no such model",
        "cut.onnx": "cannot load",
        "model.pt": "htr-export",
        "narrow.onnx": "10 outputs.* make 3",
        "foreign.onnx": "no 'htr' metadata",
    }
    for name, cause in causes.items():
        with pytest.raises(HtrError, match=f"{name}: .*{cause}"):
            Recognizer(name)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"threads": 0}, "threads is 0"),
        ({"device": "tpu"}, "no device 'tpu'"),
        ({"greedy": True, "beam": 5}, "greedy"),
        ({"search": "absent.json"}, "absent.json"),
    ],
)
def test_bad_arguments(model, options, cause):
    with pytest.raises(HtrError, match=cause):
        Recognizer(model, **options)


def test_the_fingerprint_changes_with_invert(model):
    assert (
        Recognizer(model).fingerprint()
        == Recognizer(model).fingerprint()
        != Recognizer(model, invert=True).fingerprint()
    )
