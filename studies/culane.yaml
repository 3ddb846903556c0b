extends: _base
title: CULane
question: >-
  How do the single-frame models compare on CULane, by its official F1? Its stored frames are
  seconds apart, so memory has nothing to add. The checkpoints can start a study on other data.
translations:
  pt-BR:
    title: CULane
    question: >-
      Como os modelos de um só quadro se comparam no CULane, pelo F1 oficial? Os quadros armazenados
      têm segundos de intervalo, e por isso a memória nada acrescenta. Os pesos podem servir de
      ponto de partida para um estudo com outros dados.
seeds: [1, 2, 3]
geometry: {width: 800, height: 288, slots: 4, rows: 18, top: 0.4229, bottom: 0.9992}
recipe: {epochs: 50, patience: 10, batch: 32, augment: {degradation: 0}}
conditions: [occluded]
models:
  ufld: {head: {cells: 200}}
  lite:
  mobile: {geometry: {rows: 42}, recipe: {optimiser: adamw, rate: 0.002, decay: 0.02}}
comparisons:
  - {candidate: mobile, baseline: ufld}
sizes:
  small:
    recipe: {batch: 8}
    conditions: [occluded]
    generated: {ego_only: false, train: {drives: 6000, frames: 1}, test: {drives: 400, frames: 1}}
  tiny:
    conditions: [occluded]
    generated: {ego_only: false}
