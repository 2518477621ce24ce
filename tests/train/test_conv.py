import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from htr.train.ops.conv import ACTIVATIONS, ConvShape, conv, conv_reference


def pairs(low, high):
    return st.tuples(st.integers(low, high), st.integers(low, high))


def with_gradients(body, x, sizes, weight, bias, *options):
    x, weight, bias = (tensor.detach().requires_grad_() for tensor in (x, weight, bias))
    y = body(x, sizes, weight, bias, *options)
    assert ("NativeConv" in y.grad_fn.name()) == (body is conv)
    grad_y = torch.randn(y.shape, generator=torch.Generator().manual_seed(1))
    return y.detach(), *torch.autograd.grad(y, (x, weight, bias), grad_y)


@given(
    sizes=st.lists(pairs(1, 14), min_size=1, max_size=3),
    depths=pairs(1, 40),
    filter=pairs(1, 5),
    pool=pairs(1, 3),
    same=st.booleans(),
    activation=st.sampled_from(list(ACTIVATIONS)),
)
def test_matches_torch(sizes, depths, filter, pool, same, activation):
    torch.manual_seed(0)
    sizes = torch.tensor(sizes)
    shape = ConvShape(filter, tuple((size - 1) // 2 * same for size in filter), pool)
    x = torch.randn(len(sizes), *sizes.max(0).values.tolist(), depths[0])
    case = x, sizes, torch.randn(*filter, *depths) / 8, torch.randn(depths[1]), shape, activation
    torch.testing.assert_close(with_gradients(conv, *case), with_gradients(conv_reference, *case), rtol=1e-4, atol=1e-4)


def test_an_image_of_several_bands_matches_torch():
    torch.manual_seed(0)
    shape = ConvShape((3, 3), (0, 0), (2, 2))
    case = torch.randn(1, 31, 700, 24), torch.tensor([[31, 700]]), torch.randn(3, 3, 24, 8) / 16, torch.randn(8)
    got, want = (with_gradients(body, *case, shape, "tanh") for body in (conv, conv_reference))
    torch.testing.assert_close(got, want, rtol=1e-3, atol=1e-3)


@given(
    sizes=st.lists(st.tuples(st.integers(1, 9), st.integers(1, 120)), min_size=1, max_size=3),
    channels=st.sampled_from([16, 32, 48]),
    features=st.integers(1, 20),
    filter=pairs(1, 4),
    pool=pairs(1, 3).filter(lambda pool: pool != (1, 1)),
    same=st.booleans(),
    activation=st.sampled_from(list(ACTIVATIONS)),
)
def test_the_gradient_from_winners_alone_matches_torch(sizes, channels, features, filter, pool, same, activation):
    torch.manual_seed(0)
    sizes = torch.tensor(sizes * torch.get_num_threads())
    shape = ConvShape(filter, tuple((size - 1) // 2 * same for size in filter), pool)
    # Coarse values make the sums exact, so that both sides choose the same winners.
    x = torch.randint(-99, 99, (len(sizes), *sizes.max(0).values.tolist(), channels)) / 64
    weight = torch.randint(-99, 99, (*filter, channels, features)) / 1024
    case = x, sizes, weight, torch.full((features,), 2.0**-17), shape, activation
    torch.testing.assert_close(with_gradients(conv, *case), with_gradients(conv_reference, *case), rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("channels, skips_losers", [(16, True), (17, False)])
def test_only_whole_vectors_of_channels_skip_the_places_that_lost(channels, skips_losers):
    x = torch.ones(torch.get_num_threads(), 1, 2, channels)
    x[:, :, 1] = -torch.inf  # loses, and turns a dense product with its zero gradient into NaN
    case = torch.tensor([[1, 2]] * len(x)), torch.ones(1, 1, channels, 1), torch.zeros(1)
    _, _, grad_weight, _ = with_gradients(conv, x, *case, ConvShape((1, 1), (0, 0), (1, 2)), "identity")
    assert grad_weight.isfinite().all() == skips_losers


def test_wrong_channels_are_refused():
    with pytest.raises(ValueError, match="does not fit"):
        shape = ConvShape((1, 1), (0, 0), (1, 1))
        conv(torch.zeros(1, 2, 2, 3), torch.tensor([[2, 2]]), torch.zeros(1, 1, 4, 5), torch.zeros(5), shape, "relu")
