"""Runs mamba-ssm's Triton kernels on a CPU, and prints how far they are from our Mamba2.

A program of its own, since Triton must know of its interpreter before it is imported.
"""

import importlib.util
import json
import os
import sys
from contextlib import nullcontext
from unittest.mock import Mock, patch

os.environ["TRITON_INTERPRET"] = "1"
os.environ["MAMBA_DETERMINISTIC"] = "1"  # One configuration for each kernel, so nothing is timed

import torch

from lane_temporal.models import mamba_kernels
from lane_temporal.models.mamba import Mamba2


def gap(ours, theirs):
    assert ours.shape == theirs.shape and theirs.abs().max() > 0
    return (ours - theirs).abs().max().item()


def gaps():
    from mamba_ssm.modules.mamba2 import Mamba2 as Original

    torch.manual_seed(0)
    theirs = Original(32, d_state=16, headdim=16, chunk_size=16, use_mem_eff_path=False)
    ours, x = Mamba2(32, head=16), torch.randn(2, 40, 32)
    with torch.no_grad():
        for parameter in theirs.D, theirs.norm.weight, theirs.dt_bias:
            parameter.uniform_(-2, 1)
        ours.load_state_dict(theirs.state_dict())
        expected, state = theirs(x), tuple(torch.zeros(2, *shape) for shape in ours.shapes)
        for frame in x.unbind(1):
            stepped, state = ours.step(frame, state)
        yield "forward", gap(ours(x), expected)
        yield "last", gap(ours.last(x), expected[:, -1])
        yield "step", gap(stepped, expected[:, -1])

    live = (torch.arange(9) >= torch.tensor([[0], [4], [8]])).float()
    x, results = (torch.randn(3, 9, 32) * live[..., None]).requires_grad_(), []
    for ours.backend in "torch", "kernels":
        with patch.object(mamba_kernels, "tiling", lambda *shape: (16, 2)):  # Two launches
            with torch.no_grad():
                whole = ours(x)
            last = ours.last(x, live)
        grads = torch.autograd.grad(last.square().mean(), [x, *ours.parameters()])
        results.append((whole, last, torch.cat([grad.flatten() for grad in grads])))
    assert mamba_kernels.kernel.cache_info().hits
    for name, plain, kernels in zip(("forward", "last", "gradients"), *results, strict=True):
        yield f"{name} on kernels", gap(kernels, plain)


if __name__ == "__main__":
    # The package's own __init__ imports its compiled CUDA code, which Mamba2 does not use.
    sys.modules["mamba_ssm"] = importlib.util.module_from_spec(
        importlib.util.find_spec("mamba_ssm")
    )
    with (
        patch("torch.cuda.device", lambda index: nullcontext()),
        patch("torch.cuda.get_device_properties", return_value=Mock(multi_processor_count=1)),
    ):
        print(json.dumps(dict(gaps())))
