title: The bundled model
question: >-
  How well does mobile find lanes after training on generated drives alone?
  Its weights are the default of detect, and its encoder starts the quickstart.
seeds: [1]
models: [mobile]
start: imagenet
recipe:
  epochs: 8
  steps: 1750
  patience: null
  batch: 16
  optimiser: adamw
  rate: 0.003
  encoder_rate: 0.0015
  decay: 0.03
  warmup: 200
  augment: {geometric: 0.5, flip: 0.5, degradation: 0.08}
  tune: {threshold: [0.5, 0.4, 0.6], min_score: [0, 0.7, 0.8], min_rows: [3, 4]}
generated:
  train: {drives: 56000, frames: 1}
  val: {drives: 600, frames: 1}
  test: {drives: 300, frames: 5}
sizes:
  full: {}
  tiny: # Checks the machinery in seconds.
    start: random
    recipe: {epochs: 1, steps: 2}
    generated: {train: {drives: 16}, val: {drives: 2}, test: {drives: 2}}
