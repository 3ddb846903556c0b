"""The loop's promises, and properties of the targets and frames that feed it."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lane_temporal.core.drive import Label
from lane_temporal.core.files import InputError
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.augment import Augment, homographies
from lane_temporal.data.generator.dice import Dice
from lane_temporal.data.generator.drives import (
    CPU,
    VERSION,
    Amount,
    Generated,
    generated_drives,
    render_frames,
)
from lane_temporal.models.decode import Decoding, to_lanes
from lane_temporal.models.rows import ABSENT, Grid, encode
from lane_temporal.models.table import build, card_of
from lane_temporal.models.tampering import TAMPERINGS
from lane_temporal.studies.scoring import Scoring
from lane_temporal.training import loop
from lane_temporal.training.batches import Batches
from lane_temporal.training.loss import Diverged
from lane_temporal.training.recipe import Recipe
from lane_temporal.training.trainer import Trainer

SMALL = Grid(width=64, height=64, rows=8)
TRAIN, VAL = generated_drives("train", 3, 8), generated_drives("val", 2, 2)


def model(name="mobile-convgru"):
    torch.manual_seed(0)
    return build(card_of(name, geometry=SMALL))


def fit(detector, progress=lambda *_: None, resume=None, **recipe):
    recipe = Recipe(**{"epochs": 3, "steps": 2, "batch": 2, "tune": {}} | recipe)
    return loop.train(detector, TRAIN, VAL, recipe, 1, resume=resume, progress=progress)


@pytest.mark.parametrize("name", ["mobile-convgru", "lite-warped"])  # The second has dropout
def test_an_interrupted_run_ends_with_the_same_weights(name, tmp_path):
    def interrupt(stage, done, total):
        if stage.startswith("epoch 2"):
            raise KeyboardInterrupt

    unbroken, resumed = model(name), model(name)
    curve = fit(unbroken)
    with pytest.raises(KeyboardInterrupt):
        fit(model(name), interrupt, tmp_path / "state")
    stages = []
    assert fit(resumed, lambda stage, *_: stages.append(stage), tmp_path / "state") == curve
    assert not any(stage.startswith("epoch 1") for stage in stages)
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), atol=0, rtol=0)
    with pytest.raises(InputError, match="other settings"):
        fit(model(name), resume=tmp_path / "state", rate=0.1)


@pytest.mark.parametrize(
    "scores, epochs, kept", [([0.9, 0.5, 0.6, 1], 3, 0), ([0.1, 0.5, 0.2, 0.3, 1], 4, 1)]
)
def test_it_stops_early_and_keeps_the_best_epoch_even_if_that_is_zero(
    scores, epochs, kept, monkeypatch
):
    weights = []

    def scripted(detector, *_):
        weights.append(detector.head.paint.weight.clone())
        return {"val_f1": scores[len(weights) - 1], "val_loss": 1.0}

    monkeypatch.setattr(loop, "validate", scripted)
    detector = model("mobile")
    assert len(fit(detector, epochs=9, patience=2)) == epochs
    assert torch.equal(detector.head.paint.weight, weights[kept])
    assert not torch.equal(weights[kept], weights[-1])


def test_a_loss_that_is_not_finite_names_its_term_and_frames():
    detector = model("mobile")
    detector.head.register_forward_hook(lambda head, _, out: out / (not head.training))
    with pytest.raises(Diverged, match=r"'rows' is nan at step 0, on road-\d frame \d, road-"):
        fit(detector)


def test_frozen_modules_keep_their_weights_and_statistics():
    detector = model("mobile")
    before = {key: value.clone() for key, value in detector.state_dict().items()}
    recipe = Recipe(batch=2, frozen=("encoder",))
    Trainer(detector, Batches(TRAIN, detector.card, recipe, 1)).update()
    moved = {k.split(".")[0] for k, v in detector.state_dict().items() if (v != before[k]).any()}
    assert moved == {"head"}


def test_truncation_carries_the_state_and_cuts_only_the_gradient():
    def gradient_and_loss(truncate):
        detector, plain = model(), Augment(geometric=0, photometric=0, degradation=0)
        torch.nn.init.normal_(detector.fusion.write.weight)
        norms = [n for n, m in detector.named_modules() if isinstance(m, torch.nn.BatchNorm2d)]
        keys = {"clip": 4, "strides": (1,), "supervise": "all", "mixed_precision": False}
        recipe = Recipe(batch=2, truncate=truncate, augment=plain, frozen=norms, **keys)
        trainer = Trainer(detector, Batches(TRAIN, detector.card, recipe, 1))
        loss = trainer.update()
        return detector.fusion.gates.weight.grad, loss

    (whole, whole_loss), (cut, cut_loss) = gradient_and_loss(None), gradient_and_loss(2)
    assert cut_loss == pytest.approx(whole_loss, rel=1e-5)
    assert (whole - cut).norm() > 0.01 * whole.norm()


def test_memory_never_crosses_a_long_pause_and_a_still_has_no_clean_past():
    paused = [replace(TRAIN[0], times=[0, 0.1, 0.2, 0.3, 0.4, 3, 3.1, 3.2])]
    recipe = Recipe(batch=8, augment=Augment(photometric=0, degradation=1))
    batches = Batches(paused, model().card, recipe, 1)
    clips, seeds = batches.clips(0)
    assert [(0, 5), (0, 5), (0, 7)] in clips and batches.frames.gap((0, 5)) is None
    (batch,) = batches.pieces(batches.load(clips, seeds))
    still, moving = (batch.clips[[c[-1] for c in clips].index((0, p))] for p in (5, 7))
    assert torch.equal(still[0], still[2]) and not torch.equal(moving[0], moving[2])


def test_unlabelled_frames_are_history_and_never_targets():
    sparse = [replace(TRAIN[0], labels={6: TRAIN[0].labels[6]})]
    batches = Batches(sparse, model().card, Recipe(batch=1, supervise="all"), 1)
    clips, seeds = batches.clips(0)
    assert clips == [[(0, 2), (0, 4), (0, 6)]]
    (batch,) = batches.pieces(batches.load(clips, seeds))
    assert batch.targets.shape[1] == 1 and not batch.targets.isnan().any()


@given(st.integers(0, 2**31), st.floats(0.1, 0.45))
def test_targets_follow_any_augmentation(seed, foot):
    grid, size = Grid(), (1280, 720)
    lane = Lane(np.array([[foot, 0.98], [0.48, 0.45]]) * size - 0.5, slot=-1)
    (warp,) = homographies(Dice([seed]), Augment(geometric=1, flip=0.5), 5 / 3)
    target = encode(Label(Lanes([lane], size)), grid, warp)
    slot = 3 if np.linalg.det(warp) < 0 else 2
    rows = target[slot] >= 0
    assert rows.sum() > 10 and (np.delete(target, slot, 0) == ABSENT).all()
    back = np.c_[target[slot], grid.anchors, np.ones(48)][rows] @ np.linalg.inv(warp).T
    x, y = grid.to_source(back[:, :2] / back[:, 2:], size).T
    np.testing.assert_allclose(x, lane.x_at(y), atol=1e-3)


@given(st.integers(0, 2**31), st.sampled_from([0, 3]), st.integers(0, 3), st.integers(1, 4000))
def test_any_lane_tensors_decode_to_lanes_inside_the_frame(seed, smooth, degree, width):
    rng, grid = np.random.default_rng(seed), Grid()
    points = np.stack(np.broadcast_arrays(rng.random((6, 48)), grid.anchors), -1)
    decoding = Decoding(smooth=smooth, degree=degree, min_rows=2)
    for lane in to_lanes(points, rng.random((6, 48)) ** 3, grid, decoding, (width, 720)):
        assert (lane.points >= 0).all() and (lane.points <= [width - 1, 719]).all()
        assert (np.diff(lane.points[:, 1]) <= 0).all() and 0.5 <= lane.score <= 1


@given(st.integers(0, 9_000_000), st.integers(0, 100_000))
def test_any_generated_frame_renders_alone_with_sound_labels(seed, number):
    (drive,) = generated_drives("train", 1, 1, first=seed)
    frames = [(drive.pictures, number), (TRAIN[0].pictures, 3)]
    alone, together = (render_frames(f, (64, 32), CPU)[0].int() for f in (frames[:1], frames))
    assert (alone - together).abs().max() <= 1
    lanes = drive.pictures.label(number).lanes
    slots = [lane.slot for lane in lanes]
    assert slots == sorted(set(slots)) and all(0 < abs(slot) <= 3 for slot in slots)


def test_the_generator_is_the_one_that_its_version_names():
    """If this fails on purpose, raise VERSION: cached frames and runs depend on it."""
    drives = generated_drives("val", 24, 1)
    frames = render_frames([(d.pictures, 7) for d in drives], (96, 64), CPU).double()
    x = sum(lane.points[:, 0].mean() for d in drives for lane in d.pictures.label(7).lanes)
    assert (VERSION, frames.mean().item(), x) == pytest.approx((2, 82.259, 26648.9), rel=1e-4)


def test_validation_and_saving_are_tried_before_the_first_update(monkeypatch, tmp_path):
    monkeypatch.setattr(Trainer, "update", lambda _: pytest.fail("trained first"))
    (tmp_path / "file").touch()
    with pytest.raises(OSError):
        fit(model(), resume=tmp_path / "file/state")
    monkeypatch.setattr(loop, "f1_of", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        fit(model())


def test_a_batch_in_parts_gives_the_gradient_of_the_whole():
    def gradients(accumulate):
        detector = model("mobile")
        norms = [n for n, m in detector.named_modules() if isinstance(m, torch.nn.BatchNorm2d)]
        plain = Augment(geometric=0, photometric=0, degradation=0)
        keys = {"frozen": norms, "augment": plain, "mixed_precision": False}
        recipe = Recipe(batch=4, accumulate=accumulate, **keys)
        Trainer(detector, Batches(TRAIN, detector.card, recipe, 1)).update()
        return torch.cat([p.grad.flatten() for p in detector.parameters() if p.grad is not None])

    whole = gradients(1)
    assert (gradients(2) - whole).norm() < 1e-3 * whole.norm()


@pytest.mark.parametrize("size", [(320, 180), (1640, 590)])
def test_a_short_curve_is_never_stretched_to_the_bottom(size):
    curve = Lane(np.array([[0.45, 0.5], [0.4, 0.6], [0.25, 0.7]]) * size, slot=-1)
    grid = Grid(slots=2)
    target = encode(Label(Lanes([curve], size)), grid)[0]
    assert (target[(grid.anchors > 0.52) & (grid.anchors < 0.68)] > 0).all()
    assert not (target[(grid.anchors < 0.48) | (grid.anchors > 0.72)] >= 0).any()


def test_a_tampering_draws_alike_whatever_conditions_came_before(monkeypatch):
    def erased(hidden, state, dice):
        draws.append(torch.rand(1, generator=dice).item())
        return hidden, state

    draws, grid = [], Grid(width=96, height=64)
    monkeypatch.setitem(TAMPERINGS, "erased-mask", erased)
    detector = build(card_of("omr", geometry=grid, eigen={"channels": 16, "width": 8}))
    data = Generated(size=(96, 64), test=Amount(drives=1, frames=2)).open()
    Scoring(detector, data, "lanes").score(["clean", "dark-always"], ["erased-mask"])
    assert len(draws) == 4 and draws[:2] == draws[2:]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("name", ["ufld-gated", "sigma-lite", "sigma"])
@pytest.mark.parametrize("width", [128, 320])  # Made on the CPU, and on the GPU
def test_a_gpu_gets_the_cpus_batches_and_learns_from_them(name, width):
    card = card_of(name, geometry=Grid(width=width, height=128))
    augment = Augment(occluders=1, degradation=0)
    recipe = Recipe(epochs=1, steps=12, batch=2, clip=3, warmup=0, rate=1e-4, augment=augment)
    on_cpu, on_gpu = (Batches(TRAIN, card, recipe, 1, torch.device(d)) for d in ("cpu", "cuda"))
    (plain,), (moved,) = (b.pieces(b.load(*b.clips(0))) for b in (on_cpu, on_gpu))
    assert (plain.clips - moved.clips.cpu()).abs().mean() < 0.002
    torch.manual_seed(0)
    detector = build(card).cuda()
    detector.head.fit(lambda: loop.sample_targets(TRAIN, on_gpu.ends, card).cuda())
    trainer = Trainer(detector, on_gpu)
    parts = trainer.load(0)
    losses = [trainer.learn(parts) for _ in range(12)]
    assert losses[-1] < losses[0]
