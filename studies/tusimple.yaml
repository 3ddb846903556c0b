extends: _base
title: TuSimple
question: >-
  Each labelled TuSimple frame ends a clip of twenty. Does a model that sees that history
  beat the same model trained as long without it?
translations:
  pt-BR:
    title: TuSimple
    question: >-
      Cada quadro rotulado do TuSimple encerra um clipe de vinte. Um modelo que vê esse histórico
      supera o mesmo modelo com igual tempo de treino, mas sem o histórico?
seeds: [1, 2, 3]
# The anchors are the labelled rows, 160 to 710 of 720.
geometry: {width: 800, height: 288, slots: 6, rows: 56, top: 0.22291666667, bottom: 0.98680555556}
recipe: {epochs: 100, patience: 20, batch: 16}
conditions: [occluded, occluded-always]
controls: [equal-training, kalman-weighted]
models:
  ufld:
  ufld-gated: {start: ufld}
  mobile: {recipe: {optimiser: adamw, rate: 0.002, decay: 0.02}}
  mobile-convgru:
    start: mobile
    recipe: {optimiser: adamw, rate: 0.001, decay: 0.02, clip: 8, truncate: 4, strides: [1, 2]}
comparisons:
  - {candidate: ufld-gated, baseline: ufld-gated+equal, metric: occluded.f1}
  - {candidate: mobile-convgru, baseline: mobile-convgru+equal, metric: occluded.f1}
sizes:
  small:
    geometry: {rows: 24, top: 0.55}
    recipe: {batch: 8}
    conditions: [occluded, occluded-always]
    generated: {ego_only: false, train: {frames: 20, drives: 500, fps: 20}, test: {drives: 50, frames: 20, fps: 20}, val: {fps: 20}}
  tiny:
    conditions: [occluded]
    generated: {ego_only: false}
