extends: vil100
title: SIGMA-Lane on OpenLane-V
question: >-
  On one frozen base detector, does SIGMA-Lane's gated Mamba2 beat OMR's ConvLSTM, and no memory at
  all? This is the paper's Table 2, with the wider and coarser network of that benchmark.
eigen: {style: openlane-v}
recipe: {epochs: 30, steps: 2200, halving: 4, batch: 4}
sizes:
  published:
    models:
      maps: {recipe: {batch: 2, halving: 3}}
      eigen: {recipe: {batch: 2, halving: 3}}
      omr: {recipe: {frozen: [encoder, obstacles, head.classifier]}} # It tunes the coefficients too.
  small:
    geometry: {width: 384, height: 160}
    eigen: {style: openlane-v, channels: 48}
