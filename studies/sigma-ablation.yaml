extends: _eigenlanes
title: SIGMA-Lane's ablation
question: >-
  What does each part of SIGMA-Lane add? Row 1 is a plain Mamba2. Rows 2 to 4 add the input gate,
  the output gate and both; row 5 the warp; row 6 the retrieval; and sigma the start token.
  This is the paper's Table 4, with our carried state beside it.
translations:
  pt-BR:
    title: A ablação do SIGMA-Lane
    question: >-
      O que cada parte do SIGMA-Lane acrescenta? A linha 1 é um Mamba2 simples. As linhas 2 a 4
      acrescentam a porta de entrada, a de saída e ambas; a linha 5, o alinhamento; a 6, a
      recuperação; e o sigma, o token inicial. É a Tabela 4 do artigo, com o nosso estado contínuo
      ao lado.
seeds: [1, 2, 3]
only: [row-1, row-2, row-3, row-4, row-5, row-6, sigma, sigma-carried]
comparisons:
  - {candidate: row-4, baseline: row-1, metric: traffic-episode.missing_rate}
  - {candidate: row-4, baseline: row-1, metric: clean.flicker_rate, family: stability}
  - {candidate: row-4, baseline: row-1, metric: clean.missing_rate, family: stability}
  - {candidate: row-2, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-3, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-4, baseline: row-1, metric: clean.miou, family: parts}
  - {candidate: row-5, baseline: row-4, metric: clean.miou, family: parts}
  - {candidate: row-6, baseline: row-5, metric: clean.miou, family: parts}
  - {candidate: sigma, baseline: row-6, metric: clean.miou, family: parts}
  - {candidate: sigma-carried, baseline: sigma, metric: traffic-episode.f1, family: carried}
sizes:
  tiny: {only: [row-1, row-4, sigma-carried]}
quoted:
  - source: Zhang et al. (2026), SIGMA-Lane, Table 4
    data: VIL-100
    layout: vil100
    note: RF and RM are the flicker and missing rates.
    columns:
      mIoU: clean.miou
      F1@0.5: clean.f1
      Accuracy: clean.accuracy
      RF@0.5: clean.flicker_rate
      RM@0.5: clean.missing_rate
    rows:
      1. Plain Mamba2: [0.775, 0.926, 0.942, 0.052, 0.084]
      2. Input gate: [0.781, 0.930, 0.947, 0.036, 0.045]
      3. Output gate: [0.778, 0.929, 0.946, 0.040, 0.053]
      4. Both gates: [0.787, 0.935, 0.950, 0.024, 0.032]
      5. And the warp: [0.794, 0.937, 0.952, 0.025, 0.035]
      6. And the retrieval: [0.798, 0.938, 0.953, 0.024, 0.033]
      7. And the start token: [0.801, 0.940, 0.956, 0.023, 0.030]
    ours:
      1. Plain Mamba2: [row-1]
      2. Input gate: [row-2]
      3. Output gate: [row-3]
      4. Both gates: [row-4]
      5. And the warp: [row-5]
      6. And the retrieval: [row-6]
      7. And the start token: [sigma, sigma-carried]
