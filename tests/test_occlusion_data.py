"Moving occluders, cuts, whole clips, and the obstacle and marking targets."

from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import avg_pool2d

from lane_temporal.core.drive import Drive, Label
from lane_temporal.core.lanes import Lane, Lanes
from lane_temporal.data.augment import Augment
from lane_temporal.data.conditions import Condition
from lane_temporal.data.corrupt import covered, traffic
from lane_temporal.data.generator.dice import Dice
from lane_temporal.data.generator.drives import Rendered, generated_drives
from lane_temporal.data.occluders import occluders, paint
from lane_temporal.models.rows import Grid
from lane_temporal.models.table import card_of
from lane_temporal.training.batches import Batches
from lane_temporal.training.recipe import Recipe

SIZE = (256, 128)
BLOCK = np.zeros(SIZE[::-1], bool)
BLOCK[72:112, 40:104] = True
LINES = Lanes(
    [
        Lane([[60, 127], [120, 60]], slot=-1, marking="yellow-solid"),
        Lane([[200, 127], [136, 60]], slot=1, marking="white-dashed"),
        Lane([[255, 100], [150, 60]], slot=2, marking="unmarked"),
        Lane([[0, 100], [100, 60]], slot=-2, marking="white-solid-dashed"),
    ],
    SIZE,
)
CALM = {"geometric": 0, "photometric": 0, "degradation": 0}


class Blocks:
    "A white block on black."

    def read(self, numbers):
        return (np.dstack([BLOCK.astype(np.uint8) * 255] * 3) for _ in numbers)

    def stamp(self, numbers):
        return "blocks"


def drive(frames=8, mask=lambda: BLOCK, fps=10):
    labels = dict.fromkeys(range(frames), Label(LINES, obstacles=mask))
    return Drive("blocks", range(frames), np.arange(frames) / fps, Blocks(), labels)


def batches(drives, crop=None, terms=("obstacles", "markings"), augment=CALM, **settings):
    card = card_of("mobile", geometry=Grid(width=128, height=64, crop=crop))
    settings = {"epochs": 0, "supervise": "all", "losses": dict.fromkeys(terms, 1)} | settings
    return Batches(drives, card, Recipe(augment=Augment(**augment), **settings), 1)


def pieces(source, step=0):
    return list(source.pieces(source.load(*source.clips(step))))


def test_extra_targets_come_only_with_their_terms_and_change_nothing_else():
    augment = {"occluders": 1, "degradation": 1}
    (plain,), (rich,) = (
        pieces(batches([drive()], terms=terms, clip=3, augment=augment))
        for terms in [(), ("obstacles", "markings")]
    )
    assert plain.obstacles is None and plain.markings is None
    assert rich.obstacles.shape == (8, 3, 16, 32) and torch.equal(plain.clips, rich.clips)


@pytest.mark.parametrize("crop", [None, (0, 0.5, 1, 1), (0.1, 0.3, 0.8, 0.95)])
def test_the_obstacle_target_follows_the_crop_and_the_warp(crop):
    (batch,) = pieces(batches([drive()], crop, augment=CALM | {"geometric": 1, "flip": 0.5}))
    white = avg_pool2d(batch.clips[:, :, 0], 4)
    assert (batch.obstacles - white).abs().sum() < 0.15 * white.sum()


def test_all_that_is_painted_is_an_obstacle_and_the_rest_is_unknown_without_a_mask():
    augment = CALM | {"occluders": 1}
    empty, (clean,) = np.zeros_like(BLOCK), pieces(batches([drive()], clip=4))
    (known,) = pieces(batches([drive(mask=lambda: empty)], clip=4, augment=augment))
    changed = avg_pool2d((known.clips != clean.clips).any(2).float(), 4)
    assert changed.any() and known.obstacles[changed > 0].min() > 0
    (unknown,) = pieces(batches([drive(mask=None)], clip=4, augment=augment))
    assert torch.equal(unknown.obstacles == 1, known.obstacles == 1)
    assert torch.equal(unknown.obstacles.isnan(), known.obstacles < 1)


@pytest.mark.parametrize("change", ["photometric", "degradation"])
def test_erased_patches_and_boxes_are_obstacles(change):
    (batch,) = pieces(batches([drive(mask=None)], batch=40, augment=CALM | {change: 1}))
    cells = batch.clips[:, 0].unflatten(3, (-1, 4)).unflatten(2, (-1, 4))
    solid = (cells.amax((3, 5)) == cells.amin((3, 5))).all(1)
    marked = batch.obstacles[:, 0] == 1
    assert 2 <= marked.flatten(1).any(1).sum() <= 20 and solid[marked].float().mean() > 0.9


def test_markings_follow_their_slots_through_a_flip():
    nan = float("nan")
    expected = torch.tensor([[nan, nan], [nan, 0], [0, 1], [1, 0], [nan, nan], [nan, nan]])
    for flip in 0, 1:
        (batch,) = pieces(batches([drive()], augment=CALM | {"flip": flip}))
        found = batch.markings[0, 0]
        torch.testing.assert_close(found.flip(0) if flip else found, expected, equal_nan=True)


def test_occluders_and_their_targets_run_on_across_pieces():
    settings = {"clip": 7, "strides": (1,), "augment": CALM | {"occluders": 1}}
    (whole,), cut = (pieces(batches([drive()], truncate=n, **settings)) for n in (None, 3))
    for name in "clips", "obstacles":
        assert torch.equal(torch.cat([getattr(p, name) for p in cut], 1), getattr(whole, name))
    last = pieces(batches([drive()], truncate=3, supervise="last", **settings))
    assert [p.obstacles.shape[1] for p in last] == [p.markings.shape[1] for p in last] == [0, 0, 1]


def test_occluders_move_in_seconds_and_end_at_a_cut():
    times = np.arange(30) / 10
    for seed in range(30):
        things = occluders(seed, times, 2, cut=1.5)
        assert 1 <= len(things) <= 3 and all(t.start >= 1.5 or t.stop <= 1.5 for t in things)
        fast, slow = torch.zeros(30, 3, 16, 32), torch.zeros(10, 3, 16, 32)
        paint(fast, times, things)
        paint(slow, times[::3], things)
        assert torch.equal(fast[::3], slow)


def test_a_cut_joins_two_drives_with_an_ordinary_gap_and_their_own_targets():
    bare = replace(drive(20), labels=dict.fromkeys(range(20), Label(Lanes([], SIZE))))
    settings = {"clip": 6, "strides": (1,), "whole": True, "augment": CALM | {"cuts": 1}}
    source = batches([drive(20), bare], **settings)
    sides = torch.tensor([[i for i, _ in clip] for clip in source.clips(0)[0]])
    (batch,) = pieces(source)
    assert (sides.diff().abs().sum(1) == 1).all()
    assert torch.equal((batch.targets >= 0).flatten(2).any(2), sides == 0)
    torch.testing.assert_close(batch.dts[:, 1:], torch.full((8, 5), 0.1))
    assert len(pieces(batches([drive()], **settings))) == 1


def test_whole_clips_repeat_no_frame_unless_none_fits():
    settings = {"clip": 8, "strides": (1, 2, 5), "drop": 0.3, "whole": True}
    source = batches([drive(20), drive(5)], **settings)
    gaps = np.diff([[p for _, p in clip] for step in range(9) for clip in source.clips(step)[0]])
    assert source.ends == [(0, p) for p in range(7, 20)] and set(gaps.flat) == {1, 2, 4}
    assert len(batches([drive(5)], **settings).ends) == 5


def test_generated_masks_are_rendered_once(monkeypatch):
    source = batches(generated_drives("train", 2, 4), epochs=9)
    first = pieces(source)[0].obstacles
    monkeypatch.setattr(Rendered, "mask", lambda *_: pytest.fail("rendered again"))
    again = batches(generated_drives("train", 2, 4), epochs=9)
    assert torch.equal(pieces(again)[0].obstacles, first) and first.isfinite().all()


@pytest.mark.parametrize("height", [48, 96])
def test_the_test_corruptions_hide_the_road_in_a_whole_frame_or_its_lower_half(height):
    blank, dice = torch.full((20, 3, height, 128), 2.0), Dice(range(20))
    for age in np.zeros((20, 1)), np.full((20, 1), 3.0):
        hidden = covered(blank, dice, age)[:, 0] <= 1
        left, right = hidden[..., :56].flatten(1), hidden[..., 72:].flatten(1)
        assert (left.all(1) != right.all(1)).all() and 3 < left.all(1).sum() < 17
        assert hidden[:, : height // 2, 64].all()
        assert (traffic(blank, dice, age)[:, 0, height // 2 :] <= 1).flatten(1).any(1).all()
    assert Condition.named("covered-episode") == Condition("covered", "episode")
