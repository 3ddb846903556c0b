extends: vil100
title: SIGMA-Lane on OpenLane-V
question: >-
  On one frozen base detector, does SIGMA-Lane's gated Mamba2 beat OMR's ConvLSTM, and no memory at
  all? This is the paper's Table 2, with the wider and coarser network of that benchmark.
translations:
  pt-BR:
    title: SIGMA-Lane no OpenLane-V
    question: >-
      Sobre o mesmo detector base congelado, o Mamba2 com portas do SIGMA-Lane supera a ConvLSTM do
      OMR, e a ausência de memória? É a Tabela 2 do artigo, com a rede mais larga e de menor
      resolução desse benchmark.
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
  tiny: {only: [omr, sigma]}
quoted:
  - source: Zhang et al. (2026), SIGMA-Lane, Table 2
    data: OpenLane-V
    layout: openlane-v
    note: >-
      The first five methods see one image. RF and RM are the flicker and missing rates, which our
      runs record at an IoU of 0.5 only.
    columns:
      mIoU: clean.miou
      F1@0.5: clean.f1
      F1@0.8: clean.f1_80
      RF@0.5: clean.flicker_rate
      RM@0.5: clean.missing_rate
      RF@0.8 ↓: null
      RM@0.8 ↓: null
    rows:
      MFIALane: [0.697, 0.723, 0.475, 0.061, 0.300, 0.080, 0.519]
      CondLaneNet: [0.698, 0.780, 0.450, 0.047, 0.239, 0.084, 0.531]
      GANet: [0.716, 0.801, 0.530, 0.048, 0.198, 0.082, 0.443]
      CLRNet: [0.735, 0.789, 0.554, 0.054, 0.224, 0.086, 0.430]
      DiLane: [0.740, 0.795, 0.573, 0.043, 0.232, 0.082, 0.409]
      ConvLSTM: [0.529, 0.641, 0.353, 0.058, 0.282, 0.091, 0.574]
      ConvGRUs: [0.540, 0.641, 0.355, 0.064, 0.288, 0.094, 0.576]
      MMA-Net: [0.574, 0.573, 0.328, 0.044, 0.461, 0.071, 0.671]
      RVLD: [0.727, 0.825, 0.566, 0.014, 0.167, 0.051, 0.406]
      OMR: [0.742, 0.836, 0.582, 0.016, 0.162, 0.055, 0.393]
      PHNet: [0.757, 0.804, 0.588, 0.025, 0.196, 0.064, 0.399]
      LaneTCA: [0.774, 0.822, 0.574, 0.050, 0.212, 0.084, 0.424]
      SIGMA-Lane: [0.761, 0.838, 0.591, 0.018, 0.162, 0.052, 0.384]
    ours: {OMR: [omr], SIGMA-Lane: [sigma]}
