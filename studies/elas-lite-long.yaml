extends: _base
title: The lite family, trained longer
question: >-
  Trained from scratch for longer, does a lite model gain from earlier frames or only from its extra layers?
  And does training on long sequences let a recurrent one carry its state?
translations:
  pt-BR:
    title: A família lite, com treino mais longo
    question: >-
      Treinado do zero por mais tempo, um modelo lite ganha com os quadros anteriores ou apenas com
      as camadas extras? E treinar com sequências longas permite a um modelo recorrente manter o seu
      estado?
seeds: [1, 2]
recipe: {epochs: 16, patience: 4}
controls: [kalman, kalman-weighted, replaced-history]
models:
  lite:
  lite-warped: {start: lite, controls: [equal-training, static-history, kalman, kalman-weighted, replaced-history]}
  lite-convgru: {start: lite, controls: [kalman, kalman-weighted, replaced-history, carried]}
  lite-convgru-long:
    model: lite-convgru
    memory: carried
    start: lite
    controls: [equal-training, kalman, kalman-weighted, replaced-history, cached]
    recipe:
      clip: 16
      truncate: 4
      strides: [1, 2, 3]
      drop: 0.1
      supervise: all
      augment: {lasting: 0.5}
  lite-shift: {start: lite}
comparisons:
  - {candidate: lite-warped, baseline: lite-warped+static, metric: occluded.f1}
  - {candidate: lite-warped, baseline: lite-warped+equal, metric: occluded.f1, family: controls}
  - {candidate: lite-convgru-long, baseline: lite-convgru-long+equal, metric: occluded-episode.f1, family: controls}
  - {candidate: lite-convgru-long, baseline: "lite-convgru:carried", family: memory}
sizes:
  small:
    recipe: {epochs: 8}
    generated: {train: {drives: 400, frames: 30}, val: {drives: 20, frames: 30}}
    models:
      lite: {recipe: {steps: 800}} # From scratch, it takes over 1,000 steps to find any lane.
      lite-convgru-long: {recipe: {steps: 60}}
