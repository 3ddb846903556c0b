extends: _eigenlanes
title: SIGMA-Lane on VIL-100
question: >-
  On one frozen base detector, does SIGMA-Lane's gated Mamba2 beat OMR's ConvLSTM, and no memory at
  all? This is the paper's Table 1.
seeds: [1, 2, 3]
only: [eigen, omr, sigma]
comparisons:
  - {candidate: sigma, baseline: omr, metric: clean.f1}
  - {candidate: sigma, baseline: omr, metric: clean.miou, family: secondary}
  - {candidate: sigma, baseline: omr, metric: clean.flicker_rate, family: secondary}
  - {candidate: sigma, baseline: omr, metric: clean.missing_rate, family: secondary}
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.f1, family: secondary}
