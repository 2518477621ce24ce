import pytest
import torch

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.train.augment import augment
from htr.train.layers import Dropout
from htr.train.network import Network
from htr.train.optimizers import _orthogonalize, learning_rate, make_optimizers
from htr.train.recipe import Training, load_recipe
from htr.train.specs import DropoutSpec


def build(name, labels=79):
    torch.manual_seed(0)
    recipe = load_recipe(name)
    return Network.create(recipe.layers, Alphabet(tuple(map(chr, range(40, 40 + labels)))), recipe.preparation).eval()


def test_iam_is_the_published_network():
    network = build("iam")
    assert sum(parameter.numel() for parameter in network.parameters()) == 2_627_660
    assert network.frames(torch.tensor([[119, 1691]])).tolist() == [205]
    assert (network.info.preparation.margin, network.info.preparation.height) == (15, None)
    assert load_recipe("iam").training.augment == 0


@pytest.mark.parametrize("name", ["small", "iam"])
@torch.no_grad()
def test_a_line_reads_the_same_alone_and_beside_larger_ones(name):
    network, images = build(name), torch.rand(3, 1, 70, 150)
    sizes = torch.tensor([[33, 90], [70, 150], [2, 3]])
    together, lengths = network(images, sizes)
    assert torch.equal(lengths, network.frames(sizes))
    for number, (height, width) in enumerate(sizes.tolist()):
        alone, _ = network(images[number, None, :, :height, :width], sizes[number, None])
        torch.testing.assert_close(alone[0], together[number, : lengths[number]])


@pytest.mark.parametrize("shade", [0.0, 1.0])
def test_a_plain_image_divides_by_no_zero(shade):
    assert build("small")(torch.full((1, 1, 32, 40), shade), torch.tensor([[32, 40]]))[0].isfinite().all()


@torch.no_grad()
def test_a_grown_alphabet_keeps_what_was_learnt():
    network, inputs = build("small", 5), (torch.rand(1, 1, 32, 60), torch.tensor([[32, 60]]))
    before = network(*inputs)[0]
    network.extend_alphabet(Alphabet((*network.info.alphabet.labels, "ß", "é")))
    after = network(*inputs)[0]
    assert network.info.alphabet.labels[5:] == ("ß", "é")
    torch.testing.assert_close(after[..., [0, 1, 2, 3, 4, 7]].log_softmax(-1), before)


@pytest.mark.parametrize("optimizer", ["muon", "adamw", "nadam"])
def test_every_parameter_has_one_optimizer(optimizer):
    network = build("small")
    groups = [group for each in make_optimizers(network, Training(optimizer=optimizer)) for group in each.param_groups]
    assert sorted(id(p) for group in groups for p in group["params"]) == sorted(map(id, network.parameters()))


@pytest.mark.parametrize("shape", [(2, 5, 30, 8), (1, 1, 8, 30)])
def test_muon_evens_out_the_singular_values(shape):
    torch.manual_seed(0)
    values = torch.linalg.svdvals(_orthogonalize(torch.randn(shape) * torch.logspace(0, 1, shape[-1])))
    assert values.min() > 0.6 and values.max() < 1.25


@pytest.mark.parametrize("rank", [1, 7, 64])
def test_muon_takes_the_same_step_as_the_plain_iteration(rank):
    torch.manual_seed(0)
    matrix = torch.randn(300, rank) @ torch.randn(rank, 64)
    x = matrix.double() / matrix.norm()
    for _ in range(5):
        gram = x.T @ x
        x = 3.4445 * x + x @ (2.0315 * gram @ gram - 4.775 * gram)
    assert (_orthogonalize(matrix[None, None])[0, 0] - x).norm() < 0.01 * x.norm()


@pytest.mark.parametrize("rows, columns", [(96, 16), (416, 80)])
def test_muon_stays_bounded_at_the_precision_of_tf32(rows, columns):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(rows, columns), full_matrices=False)
    matrix = left / torch.arange(1, columns + 1) ** 2 @ right
    step = _orthogonalize(matrix.half()[None, None])  # float16 has as many digits
    assert torch.linalg.svdvals(step.float()).max() < 1.3


@pytest.mark.parametrize("rate", [0, 0.1, 0.75])
def test_dropout_drops_its_share_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    y, _ = Dropout(DropoutSpec(rate=rate, per="column"))(torch.ones(3, 2, 401, 101), None)
    assert torch.equal(y[:, 0], y[:, 1])
    assert float((y == 0).float().mean()) == pytest.approx(rate, abs=0.005)
    assert float(y.mean()) == pytest.approx(1, abs=0.02)


def test_schedules():
    smooth = [learning_rate(Training(learning_rate=1), 1, done) for done in (0.015, 0.2, 0.65, 1)]
    assert smooth == pytest.approx([0.5, 1, 0.5, 0.01])
    stepped = Training(learning_rate=9, learning_rates={2: 5, 25: 3})
    assert [learning_rate(stepped, epoch, 0.5) for epoch in (1, 2, 24, 25, 99)] == [9, 5, 5, 3, 3]


def test_augmentation_changes_lines_but_leaves_room_for_their_text():
    torch.manual_seed(0)
    images, paper = torch.rand(40, 1, 16, 90), torch.full((40, 1, 1, 1), 0.5)
    sizes = torch.tensor([[16, 90]] * 40)
    changed, new_sizes = augment(images, sizes, paper, torch.full((40,), 88), 1)
    assert new_sizes[:, 1].min() == 88 and new_sizes[:, 1].max() == changed.shape[3] > 90
    untouched, same_sizes = augment(images, sizes, paper, torch.full((40,), 88), 0)
    torch.testing.assert_close((untouched, same_sizes), (images, sizes), atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("layers = [", "not valid TOML"),
        ("[training]\nepoch = 3", "training.epoch: unknown key"),
        ("[preparation]\nheigth = 3", "preparation.heigth: unknown key"),
        ("[preparation]\nheight = 0", "height 1 to 1024"),
        ("[training]\nlearning_rate = nan", "learning_rate"),
        ('layers = [{ type = "lstm" }]', "'lstm'"),
        ('layers = [{ type = "conv", features = 4, pad = [2, 2] }]', "under half the filter"),
        ("format_version = 2", "format_version"),
    ],
)
def test_a_bad_recipe_is_named_with_its_fault(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(HtrError, match=rf"bad\.toml: .*{cause}"):
        load_recipe(tmp_path / "bad.toml")


def test_a_recipe_saved_on_windows(tmp_path):
    (tmp_path / "a.toml").write_bytes('train = ["é.tsv"]\r\n[training]\r\nepochs = 3\r\n'.encode("utf-8-sig"))
    recipe = load_recipe(tmp_path / "a.toml")
    assert (recipe.train, recipe.training.epochs) == ((tmp_path / "é.tsv",), 3)
