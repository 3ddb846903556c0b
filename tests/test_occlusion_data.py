"Moving occluders, cuts, whole clips, and the obstacle and marking targets."

from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import avg_pool2d, max_pool1d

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


class Painted:
    "The two ego lines of `LINES`, in red and green, on blue."

    def read(self, numbers):
        image = np.full((*SIZE[::-1], 3), (0, 0, 255), np.uint8)
        for lane, colour in zip(LINES, [(255, 0, 255), (0, 255, 255)], strict=False):
            cv2.polylines(image, [lane.points.astype(np.int32)], False, colour, 7)
        return (image for _ in numbers)


def travelling(drives, crop=None, clip=6, **augment):
    return batches(drives, crop, clip=clip, augment=CALM | {"travel": 1} | augment)


@pytest.mark.parametrize("crop", [None, (0, 0.5, 1, 1)])
def test_a_travelling_still_has_targets_on_its_lines_and_none_where_it_has_no_pixels(crop):
    source = travelling([replace(drive(1), pictures=Painted())], crop, flip=0.5)
    for step in range(4):
        loaded = source.load(*source.clips(step))
        (batch,) = source.pieces(loaded)
        torch.testing.assert_close(batch.dts[:, 1:], torch.full((8, 5), 2 / 30))
        assert not batch.targets[:, 0].allclose(batch.targets[:, -1], atol=0.01, equal_nan=True)
        rows = torch.tensor(source.grid.anchors * 64).long()
        for clip, targets, warp in zip(batch.clips, batch.targets, loaded.warps, strict=True):
            for channel, slot in enumerate((2, 3) if warp[0, 0] > 0 else (3, 2)):
                t, row = (targets[:, slot] >= 0).nonzero().T
                columns = (targets[t, slot, row] * 128).long().clamp(max=127)
                assert len(t) > 60 and clip[t, channel, rows[row], columns].min() > 0.2
            black = max_pool1d(clip[:, 2].amax(2), 3, 1, 1)[:, rows] == 0
            assert targets.transpose(1, 2)[black].isnan().all()
        assert batch.targets.isnan().any() and (batch.targets[:, :, 0] == -1).any()


def test_obstacles_travel_with_the_pixels():
    (batch,) = pieces(travelling([drive(1)], geometric=1))
    white = avg_pool2d(batch.clips[:, :, 0], 4)
    assert (batch.obstacles - white).abs().sum() < 0.2 * white.sum()
    assert pieces(travelling([drive(1, mask=None)]))[0].obstacles.isnan().all()


def test_only_clips_with_one_label_travel():
    def moves(drives, supervise):
        settings = {"clip": 3, "whole": True, "augment": CALM | {"travel": 1}}
        (batch,) = pieces(batches(drives, supervise=supervise, **settings))
        return not torch.equal(batch.clips[:, 0], batch.clips[:, -1])

    sparse = replace(drive(), labels={7: Label(LINES)})
    assert moves([sparse], "all") and moves([drive(1)], "last")
    assert not moves([sparse], "last") and not moves([drive()], "all")


@given(st.integers(0, 2**31), st.integers(0, 4), st.sampled_from([None, (30, 70, 220, 120)]))
def test_any_still_travels_through_cuts_and_occluders(seed, lines, region):
    rng = np.random.default_rng(seed)
    lanes = [Lane(rng.uniform(-100, 400, (rng.integers(0, 5), 2))) for _ in range(lines)]
    still = replace(drive(1), labels={0: Label(Lanes(lanes, SIZE), region=region)})
    source = travelling([still, drive(1)], clip=4, cuts=0.5, occluders=0.5, geometric=0.5)
    clips, seeds = source.clips(seed % 1000)
    (batch,) = source.pieces(source.load(clips[:2], seeds[:2]))
    assert batch.clips.isfinite().all() and not batch.targets.isinf().any()
    assert (batch.dts[:, 1:] > 0).all()
