import json
import multiprocessing
import operator
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

from htr.core.datasets import iam, read_alphabet, read_lines, stored_alphabet
from htr.core.errors import HtrError

GOLDEN = Path(__file__).parents[1] / "golden" / "returnn"
TINY = GOLDEN / "tiny.h5"


def read(*paths, transcribed=True):
    return list(read_lines(paths, transcribed=transcribed))


def names(lines):
    return [Path(line.id).stem for line in lines]


@pytest.fixture
def corpus(tmp_path):
    return shutil.copytree(GOLDEN / "iam_like", tmp_path / "iam", copy_function=shutil.copyfile)


@pytest.fixture
def features(tmp_path):
    return shutil.copyfile(TINY, tmp_path / "features.h5")


def replace_dataset(path, name, values):
    with h5py.File(path, "r+") as file:
        del file[name]
        file[name] = values


def test_feature_file_gives_stored_pixels_sizes_and_labels():
    lines = read(TINY)
    with h5py.File(TINY) as file:
        assert [line.id.encode() for line in lines] == list(file["seqTags"])
        np.testing.assert_array_equal(np.concatenate([x.load().ravel() for x in lines]), 1 - file["inputs"][:, 0])
        stored = [file["labels"][number].decode() for number in file["targets/data/classes"]]
    assert [label for line in lines for label in line.labels] == stored
    for line in lines:
        assert line.load().shape == (1, *line.size[::-1])
        assert line.text == "".join(line.labels).replace("|", " ").strip()
    assert stored_alphabet([TINY]).labels == read_alphabet(TINY).labels == tuple("olxvt|")


def test_several_feature_files_load_in_a_spawned_process(features):
    lines = read(TINY, features)
    here = [line.load() for line in lines]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        there = pool.map(operator.call, [line.load for line in lines])
    assert len(there) == 8
    assert all(map(np.array_equal, here, there))


def test_feature_files_must_share_an_alphabet(features):
    replace_dataset(features, "targets/labels/classes", list("abcde|"))
    with pytest.raises(HtrError, match="different alphabets"):
        stored_alphabet([TINY, features])


@pytest.mark.parametrize(
    "name, values",
    [
        ("inputs", np.zeros((9, 1), "f4")),
        ("targets/data/sizes", [1, 2, 3]),
        ("targets/data/classes", [99] * 25),
        ("seqTags", ["one"]),
        ("seqTags", 1.5),
    ],
)
def test_inconsistent_feature_file_is_named(features, name, values):
    replace_dataset(features, name, values)
    with pytest.raises(HtrError, match=r"features\.h5.*damaged"):
        read(features)


@pytest.mark.parametrize("name, cause", [("tiny.001", "checkpoint"), ("tiny_posteriors.h5", "posteriors")])
def test_other_hdf5_files_are_told_apart(name, cause):
    with pytest.raises(HtrError, match=cause):
        read(GOLDEN / name)


def test_untranscribed_feature_file_takes_its_texts_from_lines_txt(features):
    replace_dataset(features, "targets/data/classes", np.empty(0, "i4"))
    replace_dataset(features, "seqTags", [f"testset/z01-000u-0{n}" for n in range(4)])
    assert [line.text for line in read(features, transcribed=False)] == [None] * 4
    with pytest.raises(HtrError, match="no transcriptions"):
        read(features)
    shutil.copyfile(GOLDEN / "iam_like/lines.txt", features.with_name("lines.txt"))
    assert read(features)[1].text == "We don 't row , Jo"


def test_iam_lines_match_the_recipe():
    expected = json.loads((GOLDEN / "iam_like/expected.json").read_text())["lines"]
    alphabet = read_alphabet(GOLDEN / "configs/chars.txt")
    lines = read(GOLDEN / "iam_like/lines.txt")
    assert set(expected) <= set(names(lines))
    assert "z01-000u-04" not in names(lines)
    for name, line in zip(names(lines), lines, strict=True):
        if want := expected.get(name):
            assert "".join(line.labels) == want["labels"]
            assert [alphabet.index[label] for label in line.labels] == want["indices"]
            assert (1 - np.asarray(line.load()) / 255).sum() == pytest.approx(want["pixel_sum"], rel=1e-5)
            assert line.convention == iam.CONVENTION


def test_form_id_does_not_stand_for_a_longer_one(corpus):
    assert names(read(corpus / "split/eval.txt")) == ["z01-000-00", "z01-000-01"]


def test_split_keeps_its_order_and_counts_absent_lines(corpus, caplog):
    (corpus / "trainset.txt").write_bytes(b"\xef\xbb\xbfz02-013-01\r\nq01-001-00\r\nz01-000-00 \r\n\r\n")
    assert names(read(corpus / "trainset.txt")) == ["z02-013-01", "z01-000-00"]
    assert "1 of its 3 ids" in caplog.text


def test_iam_with_flat_images_and_the_ascii_folder(corpus):
    (corpus / "IAM_lines").mkdir()
    (corpus / "ascii").mkdir()
    for image in (corpus / "lines").rglob("*.png"):
        shutil.copyfile(image, corpus / "IAM_lines" / image.name)
    shutil.rmtree(corpus / "lines")
    index = (corpus / "lines.txt").rename(corpus / "ascii/lines.txt")
    index.write_text(index.read_text().replace('"', "&quot;"))
    lines = read(corpus / "split/train.txt")
    assert lines[4].text == '" Hello ! " said Ida'
    assert lines[4].load().size == (268, 40)


def test_character_list_keeps_its_order_and_its_space(tmp_path):
    (tmp_path / "chars.txt").write_bytes("\ufeffb\r\n \r\n#\r\né\r\n\r\n".encode())
    assert read_alphabet(tmp_path / "chars.txt").labels == ("b", " ", "#", "é")


@pytest.mark.parametrize(
    "prose, tokens",
    [
        ('"We don’t row," said Mr. Pip.', '" We don \'t row , " said Mr. Pip .'),
        ("well-fed (1/2), 3,000.5 U.S. men...", "well-fed ( 1/2 ) , 3,000.5 U.S. men ..."),
        ("'Tis the owl's", "' Tis the owl 's"),
    ],
)
def test_prose_is_split_into_iam_tokens(prose, tokens):
    assert iam.tokenize(prose) == iam.tokenize(tokens) == tokens


def test_one_space_is_a_label_but_a_row_of_them_is_empty(tmp_path):
    (tmp_path / "chars.txt").write_text("a\n \nb\n   \n\t\n")
    assert read_alphabet(tmp_path / "chars.txt").labels == ("a", " ", "b")
