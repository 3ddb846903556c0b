title: Quickstart
question: >-
  Does a small recurrent memory help a small lane detector when something covers the road?
  Both models start from the bundled encoder with a new head, and learn from identical batches.
seeds: [1, 2]
models: [mobile, mobile-convgru]
start: bundled-encoder
recipe:
  epochs: 4
  steps: 100
  batch: 6
  clip: 3
  strides: [1, 2]
  supervise: all
  frozen: [encoder]
  optimiser: adamw
  rate: 0.006
  fusion_rate: 0.002
  warmup: 20
  augment: {geometric: 0.3, flip: 0.5, photometric: 0, degradation: 0.5}
generated:
  train: {drives: 600, frames: 5}
  val: {drives: 50, frames: 4}
  test: {drives: 100, frames: 8}
comparisons:
  - {candidate: mobile-convgru, baseline: mobile, metric: occluded.f1}
sizes:
  small: {}
  tiny: # Checks an installation in seconds; it learns next to nothing.
    seeds: [1]
    recipe: {epochs: 1, steps: 4}
    generated:
      train: {drives: 4, frames: 5}
      val: {drives: 2, frames: 3}
      test: {drives: 2, frames: 4}
