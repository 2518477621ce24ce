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


def test_wrong_channels_are_refused():
    with pytest.raises(ValueError, match="does not fit"):
        shape = ConvShape((1, 1), (0, 0), (1, 1))
        conv(torch.zeros(1, 2, 2, 3), torch.tensor([[2, 2]]), torch.zeros(1, 1, 4, 5), torch.zeros(5), shape, "relu")
