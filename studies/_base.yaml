# What the ELAS, CULane and TuSimple studies share: the ELAS study's recipe, and three sizes.
data: null
recipe:
  fusion_rate: 0.0005
  tune: {threshold: [0.4, 0.5, 0.6], min_rows: [2, 3], degree: [0, 1]}
conditions: [
  occluded, blurred, dark, noisy, shadow, glare,
  occluded-always, blurred-always, dark-always, noisy-always, shadow-always, glare-always,
  occluded-episode, blurred-episode, dark-episode, noisy-episode, shadow-episode, glare-episode,
]
sizes:
  published: {} # Needs --data, and a GPU.
  small: # Generated drives, for two cores.
    data: generated
    geometry: {width: 192, height: 128}
    recipe: {epochs: 4, steps: 200, rate: 0.001, tune: {min_rows: [3], degree: [0]}}
    conditions: [occluded, shadow, glare, occluded-always, occluded-episode]
    generated:
      ego_only: true
      one_camera: true
      train: {drives: 1000, frames: 8}
      val: {drives: 40, frames: 6}
      test: {drives: 16, frames: 90}
  tiny: # Checks the machinery; it learns nothing.
    data: generated
    seeds: [1]
    start: random
    geometry: {width: 64, height: 64}
    recipe: {epochs: 1, steps: 1, batch: 2, tune: {threshold: [0.5], min_rows: [3], degree: [0]}}
    conditions: [occluded, occluded-episode]
    generated:
      ego_only: true
      one_camera: true
      train: {drives: 2, frames: 6}
      val: {drives: 1, frames: 3}
      test: {drives: 2, frames: 6, fps: 5}
