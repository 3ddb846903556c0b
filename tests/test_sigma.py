"""`sigma` against the paper's equations, and against the literal reading in `literal.py`."""

import literal
import numpy as np
import pytest
import torch
from torch.testing import assert_close

from lane_temporal.models.card import SigmaOptions
from lane_temporal.models.eigen_head import EigenHead
from lane_temporal.models.eigen_layers import STYLES
from lane_temporal.models.gates import Branch, Gates
from lane_temporal.models.omr import OMR
from lane_temporal.models.sigma import Motion, Sigma
from lane_temporal.models.table import card_of

SHAPE = 32, 6, 10
SWITCHES = ["input_gate", "output_gate", "warp", "retrieval", "token"]  # Table 4's columns
TABLE_4 = [[], SWITCHES[:1], SWITCHES[1:2], *(SWITCHES[:n] for n in range(2, 6))]


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def aggregator(window=8, **options):
    """Whatever its options, it has the same weights, none of them zero."""
    torch.manual_seed(0)
    whole = literal.shake(Sigma(SHAPE, card_of("sigma")), 0.5)
    part = Sigma(SHAPE, card_of("sigma", window=window, sigma=options))
    assert not part.load_state_dict(whole.state_dict(), strict=False).missing_keys
    return part.eval()


def video(length=10, seed=1):
    """Each frame's features, obstacle mask and decoded lane mask. The third has no lanes."""
    torch.manual_seed(seed)
    features, (hidden, lanes) = torch.randn(length, 1, *SHAPE), torch.rand(2, length, 1, 1, 6, 10)
    lanes[2:3] = 0
    return features, (1.4 * hidden - 0.2).clamp(0, 1), (lanes > 0.8).float()


def ours(sigma, clip):
    state, refined = sigma.start(clip[0].shape[1], "cpu"), []
    for features, hidden, lanes in zip(*clip, strict=True):
        out, (_, *rest) = sigma(features, state, torch.zeros(1), hidden)
        state = lanes, *rest
        refined.append(out)
    return torch.stack(refined)


def paper(sigma, clip, window=8, **options):
    memory, refined = literal.Aggregator(sigma.state_dict(), SigmaOptions(**options), window), []
    for n, (features, hidden, _) in enumerate(zip(*clip, strict=True)):
        refined.append(memory(features, hidden, clip[2][n - 1] if n else None))
    return torch.stack(refined)


def agree(a, b):
    assert_close(a, b, atol=1e-4, rtol=0)


def test_the_gates_two_limits():
    gates, (given, out) = literal.shake(Gates(SigmaOptions()), 0.5), torch.randn(2, 5, 8)
    clear, covered, severity = torch.zeros(5, 1), torch.ones(5, 1), torch.rand(1, 1)
    r = gates.retention(severity)
    assert 0 < r < 1 and r != gates.retention(severity / 2)
    assert torch.equal(gates.admit(given, clear), given) and not gates.admit(given, covered).any()
    assert_close(gates.mix(given, out, clear, severity), given + out)
    assert_close(gates.mix(given, out, covered, severity), r * given + out)


@pytest.mark.parametrize("scan", ["window", "carried"])
def test_a_covered_frame_is_never_written(scan):
    def last(change, cover, **options):
        torch.manual_seed(0)
        branch = Branch(16, SigmaOptions(scan=scan, **options))
        x, hidden = torch.randn(1, 2, 3, 4, 16), torch.zeros(1, 2, 3, 4, 1)
        x[..., 1, :] += change
        hidden[..., 1, :] = cover
        state = tuple(torch.zeros(1, torch.Size(s).numel(), 2, 3) for s in branch.mamba.shapes)
        for n in 2, 3, 4:
            out, state = branch(
                x.unbind(3)[:n], hidden.unbind(3)[:n], torch.ones(1, n), None, state
            )
        return out

    assert torch.equal(last(0, 1), last(3, 1))
    assert not torch.allclose(last(0, 0.5), last(3, 0.5))
    assert not torch.allclose(last(0, 1, input_gate=False), last(3, 1, input_gate=False))


def test_at_the_start_r_is_a_fifth_the_warp_is_the_identity_and_sigma_is_eigen():
    sigma, clip = Sigma(SHAPE, card_of("sigma")), video(3)
    for branch in sigma.temporal.fine, sigma.temporal.coarse:
        assert_close(branch.gates.retention(torch.rand(9, 1)), torch.full((9, 1), 0.2))
    features, hidden, lanes = (part[0] for part in clip)
    assert torch.equal(Motion(32)(features, lanes, -features)[0], torch.eye(2, 3))
    state = lanes, torch.randn(1, 7, 33, 6, 10), torch.ones(1, 7)
    agree(sigma.refine(features, hidden, state)[1], state)
    assert torch.equal(ours(sigma, clip), clip[0])


def test_features_and_both_masks_move_on_one_grid():
    features, hidden, _ = (part[0] for part in video(1))
    state = hidden, hidden[:, None].expand(1, 7, 33, 6, 10), torch.ones(1, 7)
    lanes, bank, _ = aggregator().refine(features, hidden, state)[1]
    assert (lanes - hidden).abs().max() > 0.05
    assert_close(bank, lanes[:, None].expand_as(bank))


@pytest.mark.parametrize("filled", [1, 2, 4])
def test_the_start_token_comes_first_and_is_not_gated(filled):
    branch, token = Branch(16, SigmaOptions()), torch.randn(2, 3, 16)
    live = (torch.arange(4) >= 4 - filled).float()[None]
    x, hidden = torch.randn(1, 2, 3, 4, 16) * live[..., None], torch.full((1, 2, 3, 4, 1), 0.75)

    def expected(first):
        sequence = torch.cat([first[:, :, None], 0.25 * x[0, :, :, -filled:]], 2).flatten(0, 1)
        return 0.4 * x[..., -1, :] + branch.mamba(sequence)[:, -1].view(1, 2, 3, 16)

    out, _ = branch(x.unbind(3), hidden.unbind(3), live, token, ())
    assert_close(out, expected(token))
    assert (out - expected(0.25 * token)).abs().max() > 1e-4


@pytest.mark.parametrize("row", TABLE_4, ids=lambda row: "+".join(row) or "plain")
def test_each_row_of_table_4_is_the_papers(row):
    options, clip = {name: name in row for name in SWITCHES}, video()
    sigma = aggregator(**options)
    agree(ours(sigma, clip), paper(sigma, clip, **options))


@pytest.mark.parametrize("options", [{s: False} for s in (*SWITCHES, "pyramid")] + [{"heads": 2}])
def test_each_switch_changes_the_output_as_the_paper_says(options):
    sigma, clip = aggregator(3, **options), video(5)
    agree(ours(sigma, clip), paper(sigma, clip, 3, **options))
    assert (ours(sigma, clip) - ours(aggregator(3), clip)).abs().max() > 0.005


@pytest.mark.parametrize("scan", ["window", "carried"])
def test_videos_in_a_batch_do_not_meet(scan):
    sigma, clips = aggregator(scan=scan), [video(4, seed) for seed in (1, 2)]
    clips[1][1].mul_(0.1)
    together = ours(sigma, [torch.cat(parts, 1) for parts in zip(*clips, strict=True)])
    agree(together, torch.cat([ours(sigma, clip) for clip in clips], 1))


@pytest.mark.parametrize("token", [True, False])
def test_the_carried_form_is_a_scan_of_all_raw_frames(token):
    """It differs from the window in what it remembers: raw frames, and all of them."""
    options = {"warp": False, "token": token}
    sigma, clip = aggregator(scan="carried", **options), video(12)
    for branch in sigma.temporal.fine, sigma.temporal.coarse:
        branch.gates.retention[0].weight.zero_()  # Its mask's mean is of two frames, not of all
    memory = literal.Aggregator(sigma.state_dict(), SigmaOptions(**options), window=99)
    carried = ours(sigma, clip)
    for n, (features, hidden, _) in enumerate(zip(*clip, strict=True)):
        memory.bank = [*clip[0][:n]]
        memory.retrieve = lambda now, _, lanes, n=n: literal.Aggregator.retrieve(
            memory, now, carried[n - 1], lanes
        )
        agree(carried[n], memory(features, hidden, clip[2][n - 1]))
    assert (carried - ours(aggregator(**options), clip))[1:].abs().max() > 0.01


def test_the_carried_state_moves_with_the_masks():
    sigma, (features, hidden, _) = aggregator(scan="carried"), (part[0] for part in video(1))
    state, given = list(sigma.start(1, "cpu")), []
    state[:5] = hidden, state[1], state[2] + 1, *(hidden.expand_as(part) for part in state[3:5])
    sigma.temporal.register_forward_pre_hook(lambda _, inputs: given.extend(inputs[-1][:2]))
    lanes = sigma.refine(features, hidden, tuple(state))[1][0]
    assert (lanes - hidden).abs().max() > 0.05 and len(given) == 2
    for part in given:
        assert_close(part, lanes.expand_as(part))


def test_the_aggregators_have_the_papers_parameters():
    shape = 128, 48, 80
    parts = Sigma(shape, card_of("sigma")), OMR(shape, card_of("omr")).lstm
    assert [round(sum(p.numel() for p in m.parameters()) / 1e6, 2) for m in parts] == [0.35, 3.54]


@pytest.mark.parametrize("style", STYLES)
def test_the_whole_detector_finds_the_literal_readings_lanes(style):
    grid = STYLES[style].geometry.model_copy(update={"width": 320, "height": 96})
    frames, targets = literal.generated(grid, 5)
    card = card_of(
        "sigma", geometry=grid, window=4, eigen={"style": style, "channels": 32, "width": 32}
    )
    detector = literal.posed(card, frames, targets)
    theirs, state = literal.Sigma.like(detector), detector.start(1)
    for frame in literal.as_input(frames)[:, None]:
        answer, (output, state) = theirs(frame), detector.step(frame, state, torch.zeros(1))
        agree(state[1][:, -1], torch.cat([answer.features, answer.obstacles], 1))
        agree(detector.head.parts(output)[0].sigmoid(), answer.probability)
        lanes = literal.lanes_of(*(part[0].numpy() for part in detector.head.decode(output)), 320)
        assert literal.shared(lanes, answer.lanes, 320) >= 3  # Of the four painted lines
        theirs.lane_mask = state[0]  # OpenCV's lines take a few more cells than ours


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("style", STYLES)
def test_suppression_keeps_the_lanes_that_opencv_does(style, corners):
    """Seven ridges with shoulders, of which one is too faint and one is only a stub."""
    card = card_of(
        "eigen", geometry=STYLES[style].geometry, eigen={"style": style, "corners": corners}
    )
    size = (96, 160) if style == "vil100" else (48, 80)
    head, down = EigenHead([(8, *size)], card), np.linspace(0.6, 1, 100, dtype=np.float32)
    host, random = literal.Base(style, head.basis, corners, 8, 8), np.random.default_rng(0)
    probability, coefficients = np.zeros(size, np.float32), np.zeros((6, *size), np.float32)
    for n, height in enumerate([0.8, 0.9, 0.25, 0.7, 0.99, 0.6, 0.85]):
        x = np.float32(0.3 * n - 0.89) * down
        line, near = (host.draw(x, size, thickness) > 0 for thickness in (1, 2))
        near[: -3 * (n == 4)] = line[: -3 * (n == 4)] = False
        probability[near], probability[line] = 0.7 * height, height
        coefficients[:, near] = (x @ host.basis)[:, None]
    probability *= random.uniform(0.98, 1, size)
    lanes, mask = host.suppress(probability, coefficients)

    curves = torch.from_numpy(coefficients).flatten(1).T @ head.basis.T
    found = head.suppress(torch.from_numpy(probability)[None], lambda seed: curves[seed])
    output = torch.cat([torch.zeros(1, probability.size), found.flatten(1)], 1)
    kept = literal.lanes_of(*(part[0].numpy() for part in head.decode(output)), 640)
    assert len(kept) == len(lanes) == literal.shared(kept, lanes, 640) >= 4
    drawn = head.lane_mask(output)[0, 0].numpy()
    assert (drawn * mask).sum() > 0.75 * np.maximum(drawn, mask).sum()
