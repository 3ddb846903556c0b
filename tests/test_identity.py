"""Ids follow the generator's true lines, and decoding's short cuts change nothing."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lane_temporal.core.lanes import Lanes
from lane_temporal.data.generator.drives import generated_drives
from lane_temporal.deploy.identity import Identities
from lane_temporal.models.decode import Decoding, _choose, _longest_run


def test_ids_follow_noisy_lines_through_lane_changes_and_gaps():
    random, links, switches, changes = np.random.default_rng(0), 0, 0, 0
    for drive in generated_drives("val", 16, 100, (1280, 720), fps=10):
        identify, last = Identities(), {}
        for number, time in zip(drive.numbers, drive.times, strict=True):
            seen = [
                replace(a, points=a.points[np.argsort(-a.points[:, 1])] + random.normal(0, 3, 2))
                for a in drive.labels[number].lanes
                if len(a.points) > 1 and random.random() > 0.2
            ]
            named = identify(Lanes(seen, (1280, 720)), time)
            assert len({lane.id for lane in named}) == len(named)
            for true, ours in zip(seen, named, strict=True):
                before, slot, then = last.get(true.id, (None, None, -9))
                if time - then < 0.5:
                    links, switches = links + 1, switches + (ours.id != before)
                    changes += slot != true.slot
                last[true.id] = ours.id, true.slot, time
    assert changes >= 3 and switches < 0.005 * links, (changes, switches, links)


@given(st.integers(0, 10**6), st.sampled_from([0.002, 0.008, 0.015]), st.floats(-0.25, 0.25))
def test_only_lines_that_are_one_run_skip_the_search(seed, noise, slope):
    random = np.random.default_rng(seed)
    x = slope * np.arange(8) + random.normal(0, noise, (16, 8))
    presence = 1.0 * (random.random((16, 8)) > 0.05)
    used, spans, _ = _choose(x, presence, Decoding(smooth=1, min_rows=2))
    for slot in range(16):
        run = _longest_run(x[slot].tolist(), np.flatnonzero(presence[slot]).tolist())
        assert np.flatnonzero(used[slot]).tolist() == run and (slot in spans) == (len(run) > 1)
