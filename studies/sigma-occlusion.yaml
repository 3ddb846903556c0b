extends: _eigenlanes
title: SIGMA-Lane under occlusion
question: >-
  Does SIGMA-Lane's memory hold lanes through occlusion, and is it the gates that do it? Its mask is
  dilated and erased, its gates are removed and its memory is perturbed, as in the paper's Table 5
  and contamination test. Frames are also grouped by how much of a line is hidden.
seeds: [1]
only: [eigen, omr, sigma, sigma-ungated]
controls: [replaced-history, dilated-mask, erased-mask, no-gates, perturbed-memory]
comparisons:
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.missing_rate}
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.flicker_rate}
  - {candidate: sigma, baseline: sigma-ungated, metric: traffic-episode.missing_rate, family: gates}
  - {candidate: sigma, baseline: sigma-ungated, metric: traffic-episode.flicker_rate, family: gates}
  - {candidate: sigma, baseline: omr, metric: traffic-episode.f1, family: baseline}
