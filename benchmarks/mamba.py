"""Every form of Mamba2 side by side, on many short sequences.

    python benchmarks/mamba.py [--sequences 3840] [--length 9] [--widths 32 128] [--device cuda]

Needs an idle machine. Each figure is the best of five. The kernels' rows need CUDA and the
mamba-ssm extra, and are untried.
"""

import argparse
import os
from functools import partial
from importlib.util import find_spec
from timeit import repeat

import torch

from lane_temporal.models.mamba import Mamba2
from lane_temporal.models.mamba_kernels import kernel, seconds

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
ROUNDS = 5


def stepper(layer, x):
    """The state after `x`, and a function that adds the first frame of its input to it."""
    state = tuple(x.new_zeros(len(x), *shape) for shape in layer.shapes)
    with torch.no_grad():
        for frame in x.unbind(1):
            _, state = layer.step(frame, state)
    return state, lambda x: layer.step(x[:, 0], state)[0]


def forms(layer, x):
    """Each form's name, module and function. The first is the one to compare with."""
    width, weights = x.shape[-1], layer.state_dict()
    if find_spec("transformers"):
        from transformers.models.mamba2.modeling_mamba2 import Mamba2Config, Mamba2Mixer

        config = Mamba2Config(
            hidden_size=width,
            state_size=layer.state,
            head_dim=layer.head,
            num_heads=layer.heads,
            n_groups=1,
            chunk_size=16 if x.is_cuda else min(x.shape[1], 32),  # No padding: its best case
        )
        mixer = Mamba2Mixer(config, 0).to(x.device).eval()
        mixer.load_state_dict(weights)
        yield "transformers", mixer, mixer
    kernels = x.is_cuda and kernel() is not None
    if kernels:
        from mamba_ssm import Mamba2 as Original

        fused = find_spec("causal_conv1d") is not None
        original = Original(
            width, layer.state, headdim=layer.head, chunk_size=16, use_mem_eff_path=fused
        ).to(x.device)
        original.load_state_dict(weights)
        yield "mamba-ssm", original, original
    for layer.backend in ["kernels"] * kernels + ["torch"]:
        yield f"forward, {layer.backend}", layer, layer
        yield f"last, {layer.backend}", layer, layer.last
    yield "one step", layer, stepper(layer, x)[1]


def in_onnx_runtime(layer, method, *inputs):
    """Seconds for one call."""
    import onnxruntime

    module = torch.nn.Sequential(layer).eval()
    module.forward = lambda *given: method(*given)
    model = torch.onnx.export(module, inputs, opset_version=18, verbose=False).model_proto
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    feed = {place.name: x.numpy() for place, x in zip(session.get_inputs(), inputs, strict=True)}
    return min(repeat(partial(session.run, None, feed), number=1, repeat=1 + ROUNDS))


def compare(sequences, length, width, device):
    layer = Mamba2(width).to(device)
    x, first = torch.randn(sequences, length, width, device=device, requires_grad=True), None
    print(f"\n{sequences} × {length} × {width}, ms and speed-up")
    print(" " * 20, *(f"{job:>16}" for job in ("inference", "training", "training, bf16")))
    for name, module, form in forms(layer, x):
        times = []
        for grad, mixed in (False, False), (True, False), (True, True):
            with torch.set_grad_enabled(grad), torch.autocast(device, torch.bfloat16, mixed):
                times.append(seconds(form, x, [*module.parameters()], ROUNDS))
        first = first or times
        cells = (f"{1000 * t:9.2f} {t0 / t:5.1f}×" for t, t0 in zip(times, first, strict=True))
        print(f"{name:20}", *cells, flush=True)
    if device == "cpu":
        x = x.detach()
        state = stepper(layer, x)[0]
        for name, *call in (
            ("last", layer.last, x),
            ("one step", lambda x, *state: layer.step(x, state), x[:, 0].clone(), *state),
        ):
            time = in_onnx_runtime(layer, *call)
            print(f"{name + ', ONNX':20} {1000 * time:9.2f} {first[0] / time:5.1f}×")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sequences", type=int, default=3840)
    parser.add_argument("--length", type=int, default=9)
    parser.add_argument("--widths", type=int, nargs="+", default=[32, 128])
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    given = parser.parse_args()
    threads = torch.get_num_threads()
    print(torch.cuda.get_device_name() if given.device == "cuda" else f"CPU threads: {threads}")
    for width in given.widths:
        compare(given.sequences, given.length, width, given.device)
