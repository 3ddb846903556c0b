extends: _eigenlanes
title: SIGMA-Lane on VIL-100
question: >-
  On one frozen base detector, does SIGMA-Lane's gated Mamba2 beat OMR's ConvLSTM, and no memory at
  all? This is the paper's Table 1.
translations:
  pt-BR:
    title: SIGMA-Lane no VIL-100
    question: >-
      Sobre o mesmo detector base congelado, o Mamba2 com portas do SIGMA-Lane supera a ConvLSTM do
      OMR, e a ausência de memória? É a Tabela 1 do artigo.
seeds: [1, 2, 3]
only: [eigen, omr, sigma]
comparisons:
  - {candidate: sigma, baseline: omr, metric: clean.f1}
  - {candidate: sigma, baseline: omr, metric: clean.miou, family: secondary}
  - {candidate: sigma, baseline: omr, metric: clean.flicker_rate, family: secondary}
  - {candidate: sigma, baseline: omr, metric: clean.missing_rate, family: secondary}
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.f1, family: secondary}
  - {candidate: sigma, baseline: omr, metric: clean.f1_80, family: strict, optional: true}
sizes:
  tiny: {only: [sigma]}
quoted:
  - source: Zhang et al. (2026), SIGMA-Lane, Table 1
    data: VIL-100
    layout: vil100
    note: The first four methods see one image. RF and RM are the flicker and missing rates.
    columns:
      mIoU: clean.miou
      F1@0.5: clean.f1
      F1@0.8: clean.f1_80
      Accuracy: clean.accuracy
      RF@0.5: clean.flicker_rate
      RM@0.5: clean.missing_rate
    rows:
      LaneNet: [0.633, 0.721, 0.222, 0.858, null, null]
      LSTR: [0.573, 0.703, 0.131, 0.884, null, null]
      LaneATT: [0.664, 0.823, null, 0.912, null, null]
      DiLane: [0.745, 0.837, 0.505, 0.884, null, null]
      MMA-Net: [0.705, 0.839, 0.458, 0.910, 0.042, 0.127]
      MLM-Net: [0.753, 0.904, 0.624, null, null, null]
      RVLD: [0.787, 0.924, 0.582, null, 0.038, 0.050]
      PHNet: [0.783, 0.915, 0.615, 0.908, null, null]
      OMR: [0.774, 0.936, 0.504, 0.948, 0.026, 0.038]
      LaneTCA: [0.796, 0.933, 0.621, 0.951, 0.039, 0.055]
      SIGMA-Lane: [0.801, 0.940, 0.595, 0.956, 0.023, 0.030]
    ours: {OMR: [omr], SIGMA-Lane: [sigma]}
