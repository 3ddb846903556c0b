# The size at which the ELAS studies are published here. The study's own recipe is the second
# stage's, in which a fusion learns; a study gives its single-frame models the first stage's.
extends: _base
sizes:
  development: &development # Design and tune at this size.
    data: generated
    geometry: {width: 128, height: 64, crop: [0, 0.5, 1, 1], top: 0.18, bottom: 0.99}
    head: {cells: 50}
    recipe:
      epochs: 2
      steps: 100
      patience: null
      whole: true
      optimiser: adamw
      decay: 0.03
      warmup: 20
      rate: 0.0002
      encoder_rate: 0.00003
      fusion_rate: 0.002
      augment: {geometric: 0, flip: 0.5, photometric: 0.3}
      tune: {min_rows: [3], degree: [0]}
    conditions: [occluded]
    generated: &roads
      ego_only: true
      one_camera: true
      train: {drives: 1600, frames: 3, fps: 15}
      val: {drives: 60, frames: 5, fps: 15}
      test: {drives: 50, frames: 20, fps: 15}
  sealed: {<<: *development, generated: {<<: *roads, sealed: true}}
