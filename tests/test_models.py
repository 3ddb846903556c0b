"""What must hold for every row of the model table."""

from dataclasses import replace
from functools import cache

import pytest
import torch

from lane_temporal.data.augment import Augment
from lane_temporal.data.conditions import Condition
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.models.checkpoint import load, save, warm_start
from lane_temporal.models.rows import ABSENT, Grid
from lane_temporal.models.table import MODELS, build, card_of
from lane_temporal.training.batches import Batch
from lane_temporal.training.evaluate import frames_for, logits_of, recomputed_logits
from lane_temporal.training.loop import best_epoch, train
from lane_temporal.training.loss import loss_terms, loss_weights
from lane_temporal.training.recipe import Recipe

GRID = Grid(width=96, height=64, slots=2, rows=8, top=0.4)
TEMPORAL = [name for name, row in MODELS.items() if row.memory != "none"]
every_model = pytest.mark.parametrize("name", MODELS)
temporal_models = pytest.mark.parametrize("name", TEMPORAL)


def small(name, **changes):
    """A model's card at a size for tests."""
    if "eigen" in MODELS[name].card:
        changes |= {"eigen": {"style": "vil100", "channels": 16, "width": 16}, "window": 3}
    return card_of(name, **changes)


@cache
def stirred(name, memory=None):
    """A model with no layer left at zero, so that its memory shows in its output."""
    torch.manual_seed(0)
    changes = {"memory": memory} if memory else {}
    detector = build(small(name, geometry=GRID, head={"hidden": 32}, **changes))
    for parameter in detector.parameters():
        if not parameter.any():
            torch.nn.init.normal_(parameter, std=0.1)
    for module in detector.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = None
        if isinstance(module, torch.nn.Linear):
            torch.nn.init.kaiming_normal_(module.weight)
    with torch.no_grad():
        if detector.card.eigen:
            detector.head.classifier[-1].bias.zero_()  # So that it finds lanes
        if hasattr(detector.fusion, "cut"):
            detector.fusion.cut[0] = 2  # Or it would take each random frame for a cut
        detector(clip(9), detector.start(2), dts(9))  # Gives the batch norms real statistics
    return detector.eval().requires_grad_(False)


def clip(frames, seed=0):
    coarse = torch.rand(2 * frames, 3, 4, 6, generator=torch.Generator().manual_seed(seed))
    return torch.nn.functional.interpolate(coarse, (64, 96)).unflatten(0, (2, frames))


def dts(frames):
    return torch.tensor([[1 / 30] * frames, ([1 / 25, 1 / 10] * frames)[:frames]])


def answers(detector, frames):
    return detector(frames, detector.start(len(frames)), dts(frames.shape[1])[: len(frames)])[0]


def same(a, b):
    torch.testing.assert_close(a, b, atol=3e-4, rtol=1e-4)


@every_model
def test_stepping_equals_the_whole_clip(name):
    detector, frames = stirred(name), clip(7)
    whole, state = answers(detector, frames), detector.start(2)
    shapes = [part.shape for part in state]
    for t in range(7):
        logits, state = detector.step(frames[:, t], state, dts(7)[:, t])
        same(logits, whole[:, t])
        assert [part.shape for part in state] == shapes
    same(detector(frames, detector.start(2, 7), dts(7))[0], whole)


@every_model
def test_no_output_depends_on_a_later_frame_or_another_stream(name):
    detector, frames = stirred(name), clip(6)
    changed = frames.clone()
    changed[0, 4:], changed[1] = clip(2, seed=1)[0], clip(6, seed=2)[1]
    before, after = answers(detector, frames), answers(detector, changed)
    same(after[0, :4], before[0, :4])
    assert (after[0, 4:] - before[0, 4:]).abs().max() > 0.01


@temporal_models
def test_the_past_matters_but_not_to_the_controls(name):
    frames = clip(5)
    changed = torch.cat([clip(4, seed=1), frames[:, 4:]], 1)
    for memory in None, "static", "none":
        before, after = (answers(stirred(name, memory), f)[:, -1] for f in (frames, changed))
        assert ((after - before).abs().max() > 1e-3) == (memory is None)


@temporal_models
@pytest.mark.parametrize("condition", ["clean", "occluded", "dark-always"])
def test_cached_equals_recomputed(name, condition):
    cached = stirred(name, "cached")
    carried = build(cached.card.model_copy(update={"memory": "carried"}))
    carried.load_state_dict(cached.state_dict())
    frames = frames_for(cached, generated_drives("val", 2, 7))
    ((_, fast),) = logits_of(cached, frames, Condition.named(condition))
    ((_, slow),) = recomputed_logits(carried, frames, Condition.named(condition))
    same(fast, slow)


@temporal_models
@pytest.mark.parametrize(("lot", "condition"), [(99, "occluded"), (10, "clean")])
def test_drives_evaluated_side_by_side_get_their_own_answers(name, lot, condition, monkeypatch):
    def logits(drives):
        found = logits_of(
            stirred(name), frames_for(stirred(name), drives), Condition.named(condition)
        )
        return torch.cat([part for _, part in found])

    def lots(frames):
        return (frames.places[i : i + lot] for i in range(0, len(frames.places), lot))

    drives = [generated_drives("val", 1, n, first=i)[0] for i, n in enumerate([1, 3, 3, 2, 3])]
    alone = torch.cat([logits([drive]) for drive in drives])
    monkeypatch.setattr("lane_temporal.training.evaluate._lots", lots)
    same(logits(drives), alone)


@every_model
@pytest.mark.parametrize("empty", [ABSENT, torch.nan])
def test_empty_targets_give_a_finite_loss(name, empty):
    detector = build(stirred(name).card)
    batch = Batch(clip(3), dts(3), torch.full((2, 1, 2, 8), empty), [])
    for name, shape in ("obstacles", (2, 1, 16, 24)), ("markings", (2, 1, 2, 2)):
        if name in loss_weights(detector, {}):
            batch = replace(batch, **{name: torch.full(shape, torch.nan)})
    terms, _ = loss_terms(detector, batch, detector.start(2, 3), consistency=True)
    assert set(loss_weights(detector, {})) <= set(terms)
    total = sum(terms.values())
    total.backward()
    assert total.isfinite()
    assert all(p.grad.isfinite().all() for p in detector.parameters() if p.grad is not None)


@every_model
def test_a_checkpoint_gives_the_same_model(name, tmp_path):
    save(stirred(name), tmp_path / "model.safetensors")
    assert torch.equal(answers(load(tmp_path), clip(3)), answers(stirred(name), clip(3)))


@pytest.mark.parametrize("name", ["ufld-convgru", "lite-convgru", "mobile-convgru", "sigma"])
def test_a_warm_start_begins_as_its_baseline(name, tmp_path):
    baseline = stirred(name.split("-")[0].replace("sigma", "eigen"))
    save(baseline, tmp_path / "base.safetensors")
    detector = build(stirred(name).card).eval()
    inherited = ["encoder", "head", "obstacles"][: 2 + (name == "sigma")]
    assert warm_start(detector, tmp_path / "base.safetensors") == inherited
    same(answers(detector, clip(4)), answers(baseline, clip(4)))


def test_an_official_ufld_checkpoint_gives_the_official_answers(tmp_path):
    """The official network, rebuilt from torchvision's ResNet and its published layer names."""
    from torchvision.models import resnet18

    torch.manual_seed(0)
    official = torch.nn.Module()
    official.model, official.pool = resnet18(), torch.nn.Conv2d(512, 8, 1)
    del official.model.fc
    layers = torch.nn.Linear(1800, 2048), torch.nn.ReLU(), torch.nn.Linear(2048, 201 * 18 * 4)
    official.cls = torch.nn.Sequential(*layers)
    torch.save({"model": official.eval().state_dict()}, tmp_path / "culane_18.pth")

    detector, frame = load(tmp_path / "culane_18.pth"), torch.rand(1, 3, 288, 800)
    trunk = torch.nn.Sequential(*list(official.model.children())[:-1])
    features = official.pool(trunk(detector.encoder.normalised(frame)))
    expected = official.cls(features.view(-1, 1800)).view(-1, 201, 18, 4)
    same(detector.step(frame, (), torch.zeros(1))[0], expected.permute(0, 3, 2, 1))


@pytest.mark.slow
@every_model
def test_it_can_overfit_a_few_clips(name):
    torch.manual_seed(0)
    grid = GRID.model_copy(update={"rows": 16})
    detector = build(small(name, geometry=grid, head={"hidden": 128, "dropout": 0}))
    drives = generated_drives("train", 2, 3, (640, 360), ego_only=True)
    plain = Augment(geometric=0, photometric=0, degradation=0)
    recipe = Recipe(epochs=2, steps=60, batch=6, rate=2e-3, warmup=5, augment=plain, tune={})
    if name in ("omr", "sigma"):  # Their own losses presume a trained base; here it learns too
        changes = {"losses": {"line_iou": 1}, "supervise": "all", "strides": (1,), "whole": True}
        changes |= {"epochs": 5 if name == "omr" else 3, "batch": 2, "rate": 3e-3}
        recipe = recipe.model_copy(update=changes)
    curve = train(detector, drives, drives, recipe, 1, progress=lambda *_: None)
    assert curve[0]["val_f1"] < 0.3 and curve[best_epoch(curve)]["val_f1"] > 0.9
