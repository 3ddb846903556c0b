"""Paired statistics against the ELAS study's published tables, and against SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lane_temporal.metrics.paired import (
    compare,
    drive_bootstrap,
    holm,
    interval,
    lower_is_better,
    pooled_f1,
    seeds_needed,
    wilcoxon,
)

# Held-out lane F1 of seeds 1 and 2, wherever the study quotes single seeds.
WARPED, STATIC = np.array([0.844, 0.856]), np.array([0.877, 0.627])
HALF = 0.0005  # What rounding to three decimals can hide
T = 12.706  # For two seeds the interval is mean ± T × half their gap, which magnifies the rounding


@pytest.mark.parametrize(
    ("seeds", "mean", "deviation"),
    [
        (WARPED, 0.850, 0.009),
        (STATIC, 0.752, 0.177),
        ([0.865, 0.886], 0.875, None),  # Occluded: UFLD v0.3
        ([0.857, 0.871], 0.864, None),  # UFLD v0.6
        ([0.753, 0.768], 0.761, None),  # UFLD
        ([0.817, 0.840], 0.829, None),  # Lite v0.5
        ([0.648, 0.461], 0.554, None),  # Its static control
    ],
)
def test_the_published_means_and_deviations(seeds, mean, deviation):
    centre, _, high = interval(seeds)
    assert centre == pytest.approx(mean, abs=2 * HALF)
    if deviation:
        assert (high - centre) / T * 2**0.5 == pytest.approx(deviation, abs=HALF * (1 + 2**0.5))


def test_the_published_capacity_control():
    np.testing.assert_allclose(WARPED - STATIC, [-0.033, 0.229], atol=1e-9)
    # The lite baseline is published as 0.322 ± 0.018; its seeds' order is told by the interval.
    baseline = 0.322 + np.array([-1, 1]) * 0.018 / 2**0.5
    tables = [
        compare([("f1", STATIC - baseline), ("f1", WARPED - STATIC)]),
        compare([("f1", WARPED - baseline)] * 2)[:1],
    ]
    published = [(0.430, -1.324, 2.184, 0.5), (0.098, -1.575, 1.770, 1), (0.528, 0.446, 0.609, 0.5)]
    for row, (difference, low, high, p) in zip(sum(tables, []), published, strict=True):
        assert row.difference == pytest.approx(difference, abs=3 * HALF)
        assert (row.low, row.high) == pytest.approx((low, high), abs=HALF * (3 + 2 * T))
        assert (row.seeds, row.p, row.p_holm, row.verdict) == (2, p, 1, "underpowered")


def test_the_published_gains_under_occlusion():
    gated, warped = compare(
        [
            ("f1", np.subtract([0.865, 0.886], [0.753, 0.768])),
            ("f1", np.subtract([0.817, 0.840], [0.648, 0.461])),
        ]
    )
    assert gated.difference == pytest.approx(0.114, abs=3 * HALF)
    assert warped.difference == pytest.approx((0.17 + 0.38) / 2, abs=0.005)
    assert gated.ahead == warped.ahead == 2 and gated.verdict == warped.verdict == "underpowered"


def test_the_published_pilot_table():
    """Two seeds' differences follow from their interval; the p-values must follow from those."""
    rows = [(-0.081, 0.063, 0.5), (-0.138, 0.143, 1), (-0.218, 0.216, 1), (-0.110, 0.109, 1)]
    rows += [(-0.123, 0.151, 0.5), (0.283, 0.683, 0.5), (0.133, 0.513, 0.5)]
    family = [("f1", (a + b) / 2 + np.array([-1, 1]) * (b - a) / 2 / T) for a, b, _ in rows]
    found = [(row.p, row.p_holm, row.verdict) for row in compare(family)]
    assert found == [(p, 1, "underpowered") for *_, p in rows]


@given(st.lists(st.floats(-1, 1).map(lambda x: round(x, 6)), min_size=2, max_size=40, unique=True))
def test_the_interval_is_scipys(values):
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert interval(values)[1:] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seeds", [1, 2, 6, 7, 20, 50, 200])
def test_wilcoxon_is_scipys_exact_test(seeds):
    differences = np.random.default_rng(seeds).normal(0.2, 1, seeds)
    expected = stats.wilcoxon(differences, method="exact").pvalue
    assert wilcoxon(differences) == pytest.approx(expected, rel=1e-6)


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=7).filter(any))
def test_zeros_and_ties_agree_with_every_sign_pattern(steps):
    expected = stats.wilcoxon(steps, method=stats.PermutationMethod(np.inf)).pvalue
    baseline = np.linspace(0.3, 0.6, len(steps))  # Its rounding errors must not break ties
    assert wilcoxon((baseline + np.array(steps) / 100) - baseline) == pytest.approx(expected)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=9), st.floats(0.001, 0.999))
def test_holm_rejects_what_the_step_down_procedure_does(p_values, level):
    rejected = set()
    for done, i in enumerate(np.argsort(p_values)):
        if p_values[i] * (len(p_values) - done) >= level:
            break
        rejected.add(i)
    assert set(np.flatnonzero(holm(p_values) < level)) == rejected


@pytest.mark.parametrize(("size", "needed"), [(1, 6), (2, 7), (3, 7), (4, 8), (13, 10)])
def test_seeds_needed_is_just_enough(size, needed):
    assert seeds_needed(size) == needed
    for seeds, verdict in (needed - 1, "underpowered"), (needed, "better"):
        assert {row.verdict for row in compare([("f1", np.ones(seeds))] * size)} == {verdict}


def test_the_direction_follows_the_score():
    lower = "jitter jitter_truth flicker_rate missing_rate fp fn fp_rate fn_rate dark.jitter"
    higher = "f1 f1_35 pixel_f1 recall ego_recall precision accuracy miou tp missing-paint.f1"
    for scores, up, down in (lower, "worse", "better"), (higher, "better", "worse"):
        for score in scores.split():
            assert lower_is_better(score) == (up == "worse")
            assert [compare([(score, [d] * 6)])[0].verdict for d in (1, -1)] == [up, down]


def test_undefined_seeds_are_dropped_but_their_comparison_counts():
    full, empty = compare([("f1", [0.1] * 6 + [np.nan]), ("f1", [])])
    assert (full.seeds, full.p_holm, full.verdict) == (6, 2 / 32, "underpowered")
    assert (empty.seeds, empty.p, empty.verdict) == (0, 1, "underpowered")
    assert compare([("f1", np.zeros(8))])[0].verdict == "not significant"


def test_equal_models_are_rarely_told_apart():
    families = np.random.default_rng(0).normal(size=(300, 2, 9))
    alarms = [any(r.p_holm < 0.05 for r in compare([("f1", d) for d in f])) for f in families]
    assert 0.01 < np.mean(alarms) < 0.07


def test_the_bootstrap_is_scipys():
    rng = np.random.default_rng(1)
    baseline = rng.integers(5, 90, (3, 30, 3))
    candidate = baseline + rng.integers(0, 20, (1, 30, 3))

    def gain(drives, axis):
        sums = np.array([candidate, baseline])[:, :, drives].sum(-2)
        ours, theirs = (2 * sums[..., 0] / (sums.sum(-1) + sums[..., 0])).mean(1)
        return ours - theirs

    options = {"method": "percentile", "n_resamples": 20_000, "batch": 2000, "random_state": rng}
    low, high = stats.bootstrap([np.arange(30)], gain, **options).confidence_interval
    found = drive_bootstrap(candidate, baseline, 50_000)
    assert found == pytest.approx((low, high), abs=0.02 * (high - low))
    assert drive_bootstrap(baseline, baseline) == (0, 0)  # Both sides get the same draws


def test_the_bootstrap_needs_drives_with_lanes():
    one, laneless = np.ones((2, 1, 3)), np.tile([0, 3, 0], (2, 4, 1))
    assert np.isnan([drive_bootstrap(one, one), drive_bootstrap(laneless, laneless)]).all()
    np.testing.assert_equal(pooled_f1([[0, 3, 0], [0, 0, 2], [3, 1, 1]]), [np.nan, 0, 0.75])
