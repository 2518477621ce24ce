import pytest
import torch

from htr.train.text.ctc import limited


def test_a_line_above_the_limit_counts_less_and_the_others_as_before():
    losses = torch.tensor([0.0, 9.0, 40.0], requires_grad=True)
    limited(losses, [[], [1] * 5, [1] * 5], limit=1).sum().backward()
    assert losses.grad.tolist() == pytest.approx([1, 1, 0.25])
