extends: _base
title: ELAS pilot
question: >-
  Can a lane detector that also looks at earlier frames beat the single-frame UFLD baseline?
  Every model of the ELAS study gets a short training. Two seeds show directions, and prove nothing.
translations:
  pt-BR:
    title: Piloto no ELAS
    question: >-
      Um detector de faixas que também olha para os quadros anteriores consegue superar a UFLD, a
      referência de um só quadro? Cada modelo do estudo no ELAS recebe um treino curto. Duas
      sementes indicam direções, mas não provam nada.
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
  - {candidate: lite-warped, baseline: lite-warped+equal, metric: occluded.f1, family: controls}
  - {candidate: lite-warped, baseline: lite-warped+static, metric: occluded.f1, family: controls}
  - {candidate: ufld-aligned, baseline: ufld, metric: occluded.f1, family: later-models}
  - {candidate: ufld-convgru, baseline: ufld, metric: occluded.f1, family: later-models}
  - {candidate: "ufld:kalman", baseline: ufld, metric: clean.jitter, family: tracker}
  - {candidate: "ufld-convgru:carried", baseline: ufld-convgru, family: carried}
  - {candidate: "lite-convgru:carried", baseline: lite-convgru, family: carried}
sizes:
  small:
    models:
      lite: {recipe: {steps: 1000}} # From scratch, it takes over 1,000 steps to find any lane.
