import pytest
import torch

from htr.train.text.ctc import ctc_losses

TEXTS = [[], [0], [1, 1, 1], [0, 1, 2, 2, 3] * 9, list(range(4)) * 60]
LENGTHS = torch.tensor([3, 1, 5, 70, 300])


def losses_and_gradient(logits):
    logits = logits.clone().requires_grad_()
    losses = ctc_losses(logits.log_softmax(-1), LENGTHS, TEXTS)
    (losses * torch.arange(1, 6)).sum().backward()
    return losses, logits.grad


@pytest.mark.parametrize("sharpness, tolerance", [(0.1, 2e-3), (3, 1e-2), (30, 0.1)])
def test_native_ctc_matches_torch_in_double(sharpness, tolerance):
    logits = torch.randn(5, 300, 19, generator=torch.Generator().manual_seed(0)) * sharpness
    (got, gradient), (want, wanted_gradient) = losses_and_gradient(logits), losses_and_gradient(logits.double())
    assert "NativeCtc" in got.grad_fn.name() and "NativeCtc" not in want.grad_fn.name()
    torch.testing.assert_close(got.double(), want, rtol=1e-5, atol=1e-5)
    torch.testing.assert_close(gradient.double(), wanted_gradient, rtol=0, atol=tolerance)


def test_too_few_frames_are_infinite_and_nan_stays_nan():
    log_probs = torch.zeros(3, 4, 3).log_softmax(-1)
    log_probs[1, 2] = torch.nan
    log_probs[2, :, 0] = -torch.inf
    losses = ctc_losses(log_probs, torch.tensor([4, 4, 4]), [[0, 0, 0], [0], [1]])
    assert losses[0] == torch.inf and losses[1].isnan() and losses[2].isfinite()


@pytest.mark.parametrize("length, label", [(5, 0), (-1, 0), (4, 2), (4, -1)])
def test_what_lies_outside_the_posteriors_is_refused(length, label):
    with pytest.raises(ValueError, match=r"longer|among"):
        ctc_losses(torch.zeros(1, 4, 3), torch.tensor([length]), [[label]])
