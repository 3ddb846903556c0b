title: Quickstart
question: >-
  Does a memory of lines help a small lane detector when something covers the road?
  Both models start from the bundled encoder with a new head, and learn from identical batches.
translations:
  pt-BR:
    title: Início rápido
    question: >-
      Uma memória de linhas ajuda um pequeno detector de faixas quando algo encobre a pista? Os dois
      modelos partem do codificador incluído, com uma cabeça nova, e aprendem com lotes idênticos.
seeds: [1, 2]
models:
  mobile: {geometry: {width: 256, height: 160, rows: 40, top: 0.0125, bottom: 0.9875}} # As sigma-lite
  sigma-lite:
start: bundled-encoder
recipe:
  epochs: 4
  steps: 110
  batch: 6
  clip: 3
  strides: [1]
  whole: true
  supervise: all
  frozen: [encoder]
  optimiser: adamw
  rate: 0.008
  fusion_rate: 0.003
  warmup: 20
  augment: {geometric: 0.2, flip: 0.5, photometric: 0, degradation: 0.4, occluders: 0.15}
generated:
  one_camera: true
  train: {drives: 600, frames: 3, fps: 15}
  val: {drives: 50, frames: 3, fps: 15}
  test: {drives: 100, frames: 6, fps: 15}
comparisons:
  - {candidate: sigma-lite, baseline: mobile, metric: occluded.f1}
sizes:
  small: {}
  tiny: # Checks an installation in seconds; it learns next to nothing.
    seeds: [1]
    recipe: {epochs: 1, steps: 4}
    generated:
      train: {drives: 4, frames: 5}
      val: {drives: 2, frames: 3}
      test: {drives: 2, frames: 4}
