extends: _elas
title: What stops UFLD overfitting
question: >-
  Each arm tries one remedy on a recipe that has only photometric augmentation.
  Which change lets UFLD find lanes on roads that it has not seen?
translations:
  pt-BR:
    title: O que reduz o sobreajuste da UFLD
    question: >-
      Cada braço testa uma solução em uma receita que só tem aumento de dados fotométrico. Qual
      mudança permite à UFLD encontrar as faixas em estradas que nunca viu?
seeds: [1, 2, 3]
recipe: {epochs: 4, patience: 2, augment: {geometric: 0, degradation: 0}}
conditions: [occluded]
models:
  photometric: {model: ufld}
  none: {model: ufld, recipe: {augment: {photometric: 0}}}
  geometric: {model: ufld, recipe: {augment: {geometric: 0.7}}}
  geometric-flip: # A sideways shift, a rotation and a flip; not `geometric` plus a flip.
    model: ufld
    recipe: {augment: {geometric: 0.7, flip: 0.5, zoom: 0, shift: [0.08, 0], crop: 0, corners: 0}}
  degradation: {model: ufld, recipe: {augment: {degradation: 0.3}}}
  photometric-extended: {model: ufld, recipe: {augment: {extended: true}}}
  regularised: {model: ufld, head: {dropout: 0.3, smoothing: 0.05}, recipe: {decay: 0.0005}}
  backbone-rate: {model: ufld, recipe: {encoder_rate: 0.00004}}
  frozen: {model: ufld, recipe: {frozen: [encoder.net.conv1, encoder.net.bn1, encoder.net.layer1]}}
  small-head: {model: ufld, head: {hidden: 256}}
  more-scenes:
    model: ufld
    reader:
      train_scenes: [
        BR_S01, GRI_S01, ROD_S03, VIX_S03, VIX_S04, VIX_S07, VIX_S11,
        ROD_S01, ROD_S02, VIX_S01, VIX_S02, VIX_S06, VIX_S08, VIX_S09, VIX_S10,
      ]
comparisons:
  - {candidate: geometric, baseline: photometric}
  - {candidate: none, baseline: photometric, family: others}
  - {candidate: geometric-flip, baseline: photometric, family: others}
  - {candidate: degradation, baseline: photometric, family: others}
  - {candidate: photometric-extended, baseline: photometric, family: others}
  - {candidate: regularised, baseline: photometric, family: others}
  - {candidate: backbone-rate, baseline: photometric, family: others}
  - {candidate: frozen, baseline: photometric, family: others}
  - {candidate: small-head, baseline: photometric, family: others}
  - {candidate: more-scenes, baseline: photometric, family: others}
sizes:
  small: # Few roads, seen many times, as in ELAS.
    conditions: [occluded]
    generated: {train: {drives: 70, frames: 30}, test: {drives: 100, frames: 4}}
    models:
      backbone-rate: {recipe: {encoder_rate: 0.0001}}
      more-scenes: {generated: {train: {drives: 150}}}
  tiny:
    conditions: [occluded]
    models:
      more-scenes: {generated: {train: {drives: 4}}}
  development: &generated # Few roads, seen many times, as in ELAS.
    seeds: [1, 2]
    recipe:
      epochs: 4 # With half as many updates, even the geometric arm does not learn the task.
      steps: 300
      batch: 16
      warmup: 50
      rate: 0.006
      encoder_rate: 0.0006
      augment: {flip: 0, photometric: 0.8, degradation: 0}
    head: {hidden: 512}
    generated:
      train: {drives: 21, frames: 60, fps: 10}
      val: {drives: 200, frames: 1}
      test: {drives: 500, frames: 1}
    models:
      regularised: {recipe: {decay: 0.15}}
      backbone-rate: {recipe: {encoder_rate: 0.00006}}
      small-head: {head: {hidden: 64}}
      more-scenes: {generated: {train: {drives: 45}}}
  sealed: *generated
