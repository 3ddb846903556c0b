extends: _elas
title: The ELAS study's models
question: >-
  Can a lane detector that also looks at earlier frames beat the single-frame UFLD baseline?
  Every model of the ELAS study gets a short training. A comparison with two or three seeds shows a
  direction, and proves nothing.
translations:
  pt-BR:
    title: Os modelos do estudo no ELAS
    question: >-
      Um detector de faixas que também olha para os quadros anteriores consegue superar a UFLD, a
      referência de um só quadro? Cada modelo do estudo no ELAS recebe um treino curto. Uma
      comparação com duas ou três sementes indica uma direção, mas não prova nada.
seeds: [1, 2]
recipe: {epochs: 4, patience: 2}
controls: [kalman, kalman-weighted, replaced-history]
models:
  ufld:
  ufld-weighted: {start: ufld}
  ufld-gated: {start: ufld, controls: [equal-training, kalman, kalman-weighted, replaced-history]}
  ufld-coord: {start: ufld}
  ufld-aligned: {start: ufld}
  ufld-convgru: {start: ufld, controls: [kalman, kalman-weighted, replaced-history, window, carried]}
  lite:
  lite-warped: {start: lite, controls: [equal-training, static-history, kalman, kalman-weighted, replaced-history]}
  lite-convgru: {start: lite, controls: [kalman, kalman-weighted, replaced-history, window, carried]}
  lite-shift: {start: lite, controls: [kalman, kalman-weighted, replaced-history, window]}
comparisons:
  - {candidate: ufld-gated, baseline: ufld, metric: occluded.f1}
  - {candidate: ufld-weighted, baseline: ufld, family: clean}
  - {candidate: ufld-gated, baseline: ufld, family: clean}
  - {candidate: ufld-coord, baseline: ufld, family: clean}
  - {candidate: ufld-aligned, baseline: ufld, family: clean}
  - {candidate: ufld-convgru, baseline: ufld, family: clean}
  - {candidate: lite-warped, baseline: lite, family: clean}
  - {candidate: lite-convgru, baseline: lite, family: clean}
  - {candidate: lite-shift, baseline: lite, family: clean}
  - {candidate: ufld-gated, baseline: ufld-gated+equal, metric: occluded.f1, family: controls}
  - {candidate: ufld-gated, baseline: "ufld:kalman-weighted", metric: occluded.f1, family: controls}
  - {candidate: lite-warped, baseline: lite-warped+equal, metric: occluded.f1, family: lite-controls}
  - {candidate: lite-warped, baseline: lite-warped+static, metric: occluded.f1, family: lite-controls}
  - {candidate: lite-warped, baseline: ufld, metric: occluded.f1, family: small-against-large}
  - {candidate: ufld-aligned, baseline: ufld, metric: occluded.f1, family: later-models}
  - {candidate: ufld-convgru, baseline: ufld, metric: occluded.f1, family: later-models}
  - {candidate: "ufld:kalman", baseline: ufld, metric: clean.jitter, family: tracker}
  - {candidate: "ufld-convgru:carried", baseline: ufld-convgru, family: carried}
  - {candidate: "lite-convgru:carried", baseline: lite-convgru, family: carried}
sizes:
  small:
    models:
      lite: {recipe: {steps: 1000}} # From scratch, it takes over 1,000 steps to find any lane.
  development: &generated
    seeds: [1, 2, 3]
    conditions: [occluded, blurred, dark, noisy]
    recipe: {strides: [1]} # At 15 frames a second, this is the ELAS study's spacing.
    models:
      ufld:
        seeds: &seven [1, 2, 3, 4, 5, 6, 7]
        head: &ufld {hidden: 512}
        recipe: {epochs: 3, steps: 500, batch: 16, warmup: 50, rate: 0.006, encoder_rate: 0.0006}
        generated: &stills {train: {drives: 12000, frames: 1}}
      ufld-weighted: {head: *ufld}
      ufld-gated: {head: *ufld, seeds: *seven}
      ufld-coord: {head: *ufld}
      ufld-aligned: {head: *ufld}
      ufld-convgru: {head: *ufld}
      lite: # From scratch, it takes over 1,000 steps to find any lane.
        head: &plain {dropout: 0}
        recipe: {epochs: 4, steps: 1000, batch: 16, warmup: 50, rate: 0.002, encoder_rate: null}
        generated: *stills
      lite-warped: &lite {head: *plain, recipe: {steps: 150, encoder_rate: null}}
      lite-convgru: *lite
      lite-shift: *lite
  sealed: *generated
