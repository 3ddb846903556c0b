"""Mamba2 agrees with two other implementations, with itself in every form, and with its export."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import onnxruntime
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close
from torch.utils.checkpoint import checkpoint
from torch.utils.flop_counter import FlopCounterMode

from lane_temporal.core.files import InputError
from lane_temporal.models import mamba_kernels
from lane_temporal.models.mamba import Mamba2, shares


def varied(*sizes, **named):
    """A layer with no parameter at a neutral value, and steps long enough to matter."""
    torch.manual_seed(0)
    layer = Mamba2(*sizes, **named)
    with torch.no_grad():
        for parameter in layer.D, layer.norm.weight, layer.dt_bias, layer.A_log:
            parameter.uniform_(-2, 1)
    return layer


def start(layer, x):
    return tuple(x.new_zeros(len(x), *shape) for shape in layer.shapes)


def stepped(layer, x):
    state, outputs = start(layer, x), []
    for frame in x.unbind(1):
        y, state = layer.step(frame, state)
        outputs.append(y)
    assert tuple(part.shape[1:] for part in state) == layer.shapes
    return torch.stack(outputs, 1)


FORMS = {
    "forward": Mamba2.forward,
    "step": stepped,
    "last": lambda layer, x: layer.last(x)[:, None],
}


@st.composite
def cases(draw, longest):
    """A layer and an input for it, in double precision."""
    head, heads, expand = draw(st.integers(1, 8)), draw(st.integers(1, 3)), draw(st.integers(1, 2))
    layer = varied(head * heads, draw(st.integers(1, 8)), head, expand).double()
    shape = draw(st.integers(1, 3)), draw(st.integers(1, longest)), head * heads
    return layer, torch.randn(shape).double()


@pytest.mark.skipif(
    not (os.environ.get("LANE_TEMPORAL_TEST_MAMBA_SSM") or find_spec("mamba_ssm")),
    reason="needs mamba-ssm, which `make test` installs and requires on Linux",
)
def test_agrees_with_mamba_ssm_and_runs_on_its_kernels():
    program = Path(__file__).with_name("mamba_ssm_on_cpu.py")
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    gaps = json.loads(done.stdout)
    assert len(gaps) == 6 and all(gap < 1e-5 for gap in gaps.values()), gaps


@pytest.mark.parametrize("form", FORMS)
def test_outputs_and_gradients_agree_with_transformers(form):
    from transformers.models.mamba2.modeling_mamba2 import Mamba2Config, Mamba2Mixer

    sizes = dict(hidden_size=32, state_size=16, head_dim=16, num_heads=4, n_groups=1, chunk_size=8)
    theirs, ours = Mamba2Mixer(Mamba2Config(**sizes), 0).eval(), varied(32, head=16)
    theirs.load_state_dict(ours.state_dict())
    x = torch.randn(3, 37, 32, requires_grad=True)
    y = FORMS[form](ours, x)
    expected, probe = theirs(x)[:, -y.shape[1] :], torch.randn_like(y)
    assert_close(y, expected, atol=1e-5, rtol=0)

    def gradients(layer, output):
        leaves = {"x": x, **dict(layer.named_parameters())}
        return dict(
            zip(leaves, torch.autograd.grad(output, [*leaves.values()], probe), strict=True)
        )

    found = gradients(ours, y)
    for name, wanted in gradients(theirs, expected).items():
        assert (found[name] - wanted).abs().max() < 1e-5 * wanted.abs().max(), name


@given(cases(longest=70))
def test_stepping_scanning_and_the_last_output_are_equal(case):
    layer, x = case
    scanned = layer(x)
    assert_close(stepped(layer, x), scanned)
    assert_close(layer.last(x), scanned[:, -1])
    assert_close(layer.last(x.permute(1, 2, 0).contiguous().permute(2, 0, 1)), scanned[:, -1])


@given(cases(longest=10), st.data())
def test_padding_in_front_changes_nothing(case, data):
    layer, x = case
    firsts = [data.draw(st.integers(0, x.shape[1] - 1)) for _ in x]
    live = torch.arange(x.shape[1]) >= torch.tensor(firsts)[:, None]
    alone = torch.cat(
        [layer(one[None, first:])[:, -1] for one, first in zip(x, firsts, strict=True)]
    )
    for mask in live, live.double():
        assert_close(layer.last(x * live[..., None], mask), alone)


def test_pace_scales_the_step():
    layer, x = varied(16), torch.randn(1, 16).expand(4, -1)
    state = tuple(torch.randn(shape).expand(4, *shape) for shape in layer.shapes)
    paces = torch.tensor([[0.0], [1], [2], [1]])
    y, (_, memory) = layer.step(x, state, paces)
    assert torch.equal(memory[0], state[1][0])
    assert_close(y[1], layer.step(x, state)[0][1])
    written = layer.step(x, (state[0], 0 * state[1]), paces)[1][1]
    kept = memory - written
    assert_close(written[2], 2 * written[1])
    assert_close(kept[2] * state[1][0], kept[1] ** 2)


def test_it_starts_as_mamba_ssm_does():
    torch.manual_seed(0)
    layer = Mamba2(128, head=1)
    delta, rate = torch.nn.functional.softplus(layer.dt_bias), layer.A_log.exp()
    assert 0.000999 < delta.min() < 0.002 and 0.05 < delta.max() < 0.1001
    assert 0.005 < delta.median() < 0.02 and 1 <= rate.min() < 2 and 15 < rate.max() <= 16
    exempt = {name for name, p in layer.named_parameters() if hasattr(p, "_no_weight_decay")}
    assert exempt == {"dt_bias", "A_log", "D"} and (layer.D == 1).all()
    assert sum(p.numel() for p in Mamba2(128).parameters()) == 105_144


@pytest.mark.parametrize("form", FORMS)
def test_autocast_stays_close_and_trains(form):
    layer, x = varied(32), torch.randn(20, 9, 32)
    with torch.autocast("cpu", torch.bfloat16):
        y = FORMS[form](layer, x)
    exact = FORMS[form](layer, x)
    assert y.dtype == torch.bfloat16 and (y - exact).norm() < 0.02 * exact.norm()
    rough, fine = (torch.autograd.grad(t.square().sum(), [*layer.parameters()]) for t in (y, exact))
    assert all((a - b).norm() < 0.1 * b.norm() for a, b in zip(rough, fine, strict=True))


def test_autocast_keeps_decays_in_full_precision(monkeypatch):
    def spy(delta, a, match):
        seen.extend([delta.dtype, a.dtype])
        return shares(delta, a, match)

    layer, x, seen = varied(16), torch.randn(2, 9, 16), []
    monkeypatch.setattr("lane_temporal.models.mamba.shares", spy)
    with torch.autocast("cpu", torch.bfloat16):
        layer.last(x)
        _, (_, memory) = layer.step(x[:, 0], start(layer, x))
    assert [*seen, memory.dtype] == [torch.float32] * 3


@pytest.mark.parametrize("form", FORMS)
def test_huge_inputs_give_finite_gradients(form):
    layer = varied(16)
    FORMS[form](layer, 1e3 * torch.randn(2, 40, 16)).sum().backward()
    assert all(p.grad.isfinite().all() for p in layer.parameters())


def test_a_long_scan_is_exact_and_linear_in_cost():
    layer, x, costs = varied(16), torch.randn(1, 3200, 16), []
    for length in 320, 3200:
        with torch.no_grad(), FlopCounterMode(display=False) as counter:
            y = layer(x[:, :length])
        costs.append(counter.get_total_flops())
    assert costs[1] < 10.5 * costs[0]
    assert_close(y[:, -1], layer.double().last(x.double()).float(), atol=1e-5, rtol=0)


def test_mistakes_are_named(monkeypatch):
    with pytest.raises(ValueError, match="do not divide"):
        Mamba2(24)
    with pytest.raises(ValueError, match="length ≥ 1"):
        Mamba2(16).last(torch.zeros(2, 0, 16))
    for backend, message in ("fast", "auto, torch or kernels"), ("kernels", "needs a CUDA device"):
        monkeypatch.setenv("LANE_TEMPORAL_MAMBA", backend)
        monkeypatch.setattr(mamba_kernels, "kernel", lambda: None)
        with pytest.raises(InputError, match=message):
            Mamba2(16)(torch.zeros(1, 2, 16))


@given(st.integers(1, 100_000), st.sampled_from([16, 256, 4096]), st.sampled_from([4, 16, 128]))
def test_a_launch_fits_the_grid(length, inner, state):
    chunk, most = mamba_kernels.tiling(length, inner, state)
    assert 0 < most * -(-length // chunk) <= 65_535 and most * length * inner < 2**31


class Race:
    """Forms that cost what they are told to, on a clock of their own."""

    def __init__(self, monkeypatch):
        self.layer, self.now = varied(16), 0
        monkeypatch.setattr(mamba_kernels, "perf_counter", lambda: self.now)
        monkeypatch.setattr(mamba_kernels, "_kernels_won", {})

    def form(self, cost):
        def run(x):
            self.now += cost(x)
            return self.layer.last(x)

        return run

    def winner(self, plain, kernels, x):
        return mamba_kernels.faster(plain, kernels, x, [*self.layer.parameters()], "last")


def test_the_faster_form_is_measured_once_for_each_shape(monkeypatch):
    race, few, many = Race(monkeypatch), torch.randn(2, 9, 16), torch.randn(8, 9, 16)
    forms = race.form(len), race.form(lambda x: 5)
    for spent in True, False:
        before = race.now
        assert (race.winner(*forms, few), race.winner(*forms, many)) == forms
        assert (race.now > before) == spent
    assert all(p.grad is None for p in race.layer.parameters())


def test_the_measurement_hides_from_activation_checkpointing(monkeypatch):
    race, x = Race(monkeypatch), torch.randn(2, 9, 16, requires_grad=True)
    forms = race.form(len), race.form(len)
    y = checkpoint(lambda x: race.winner(*forms, x)(x), x, use_reentrant=False)
    assert_close(*(torch.autograd.grad(t.sum(), x) for t in (y, race.layer.last(x))))


def test_kernels_that_fail_lose_with_a_warning(monkeypatch):
    race = Race(monkeypatch)
    plain = race.form(len)
    with pytest.warns(UserWarning, match="runs without it"):
        assert race.winner(plain, race.form(lambda x: 1 / 0), torch.randn(2, 9, 16)) is plain


class Method(torch.nn.Module):
    def __init__(self, layer, name):
        super().__init__()
        self.layer, self.name = layer, name

    def forward(self, x, *rest):
        if self.name == "last":
            return (self.layer.last(x, *rest),)
        y, state = self.layer.step(x, rest[:2], rest[2])
        return y, *state


@pytest.fixture(scope="module", params=["step", "last"])
def exported(request):
    """The ONNX model of one method, inputs that it was not traced with, and torch's outputs."""

    def inputs():
        if request.param == "last":
            live = (torch.arange(9) >= torch.randint(9, (5, 1))).float()
            return torch.randn(5, 9, 32) * live[..., None], live
        return torch.randn(5, 32), *(torch.randn(5, *s) for s in layer.shapes), torch.rand(5, 1)

    layer = varied(32)
    module, fresh = Method(layer, request.param).eval(), inputs()
    with torch.no_grad():
        expected, layer.backend = module(*fresh), "kernels"  # Which an export must ignore
        program = torch.onnx.export(module, inputs(), opset_version=18, verbose=False)
    return program.model_proto, fresh, expected


def test_onnx_runtime_agrees(exported):
    model, inputs, expected = exported
    session = onnxruntime.InferenceSession(model.SerializeToString())
    feed = {place.name: x.numpy() for place, x in zip(session.get_inputs(), inputs, strict=True)}
    assert_close(
        [torch.from_numpy(y) for y in session.run(None, feed)], expected, atol=1e-5, rtol=0
    )
    assert not {node.op_type for node in model.graph.node} & {"Loop", "If", "ScatterND", "Shape"}


@pytest.mark.slow
def test_tensorrt_builds_it(exported):
    trt = pytest.importorskip("tensorrt_rtx")
    logger = trt.Logger(trt.Logger.ERROR)
    builder = trt.Builder(logger)
    network = builder.create_network()
    parser = trt.OnnxParser(network, logger)
    assert parser.parse(exported[0].SerializeToString()), parser.get_error(0)
    assert builder.build_serialized_network(network, builder.create_builder_config()).nbytes
