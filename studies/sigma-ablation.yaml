extends: _eigenlanes
title: SIGMA-Lane's ablation
question: >-
  What does each part of SIGMA-Lane add? Row 1 is a plain Mamba2. Rows 2 to 4 add the input gate,
  the output gate and both; row 5 the warp; row 6 the retrieval; and sigma the start token.
  This is the paper's Table 4, with our carried state beside it.
seeds: [1, 2, 3]
only: [row-1, row-2, row-3, row-4, row-5, row-6, sigma, sigma-carried]
comparisons:
  - {candidate: row-4, baseline: row-1, metric: traffic-episode.missing_rate}
  - {candidate: row-2, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-3, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-4, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-5, baseline: row-4, metric: clean.miou, family: parts}
  - {candidate: row-6, baseline: row-5, metric: clean.miou, family: parts}
  - {candidate: sigma, baseline: row-6, metric: clean.miou, family: parts}
  - {candidate: sigma-carried, baseline: sigma, metric: traffic-episode.f1, family: carried}
