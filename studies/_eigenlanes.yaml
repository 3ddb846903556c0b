# What the studies of SIGMA-Lane share: OMR's three stages on VIL-100, and its sizes.
# The study's own recipe is the third stage's, so an arm that sets nothing trains an aggregator.
# A study picks its arms with `only`.
data: null
start: eigen
eigen: {style: vil100}
conditions: [traffic-episode]
recipe:
  epochs: 200
  steps: 500 # An eighth of the clips
  halving: 15
  patience: null
  batch: 2
  clip: 8
  strides: [1]
  whole: true
  supervise: all
  frozen: [encoder, obstacles, head]
  optimiser: adamw
  rate: 0.0001
  decay: 0.0001
  warmup: 0
  augment: {geometric: 0, flip: 0.5, photometric: 0, degradation: 0, occluders: 1}
  tune: {threshold: [0.5]}
models:
  maps: # The encoder, the probability map and the obstacle head. It finds no lanes yet.
    model: eigen
    start: imagenet
    recipe:
      steps: null
      clip: 1
      choose: loss
      frozen: [head.coefficients]
      losses: {line_iou: 0}
      augment: {geometric: 0.7, photometric: 0.8, extended: true, occluders: 0}
  eigen: # The coefficient branch
    start: maps
    recipe:
      steps: null
      batch: 4
      clip: 1
      frozen: [encoder, obstacles, head.classifier]
      losses: {lanes: 0, obstacles: 0}
      augment: {occluders: 0}
  eigen-tuned: # The same weights, with the seeds' threshold chosen on validation in place of 0.5
    model: eigen
    recipe: {epochs: 0, clip: 1, frozen: [], tune: {threshold: [0.5, 0.55, 0.6, 0.65, 0.7]}}
  omr: {controls: []}
  sigma:
  sigma-ungated: {model: sigma, controls: [perturbed-memory], sigma: {input_gate: false, output_gate: false}}
  sigma-carried: {model: sigma, sigma: {scan: carried}}
  # The rows of the paper's Table 4. The seventh is sigma itself.
  row-1: {model: sigma, sigma: {input_gate: false, output_gate: false, warp: false, retrieval: false, token: false}}
  row-2: {model: sigma, sigma: {output_gate: false, warp: false, retrieval: false, token: false}}
  row-3: {model: sigma, sigma: {input_gate: false, warp: false, retrieval: false, token: false}}
  row-4: {model: sigma, sigma: {warp: false, retrieval: false, token: false}}
  row-5: {model: sigma, sigma: {retrieval: false, token: false}}
  row-6: {model: sigma, sigma: {token: false}}
sizes:
  published: {} # Needs --data, and a GPU.
  small: &small # Generated drives at 10 frames a second, for two cores.
    data: generated
    geometry: {width: 256, height: 96, crop: [0, 0.5, 1, 1], rows: 48, top: 0.01, bottom: 0.99}
    eigen: {style: vil100, width: 32}
    sigma: {heads: 2, pool: 2}
    recipe: {epochs: 2, steps: 200, halving: null, batch: 2, strides: [1], rate: 0.004, warmup: 20}
    generated:
      one_camera: true
      train: {drives: 1200, frames: 8, fps: 10}
      val: {drives: 40, frames: 8, fps: 10}
      test: {drives: 50, frames: 30, fps: 10}
    models:
      maps:
        recipe: &maps
          epochs: 3
          steps: 900
          batch: 8
          rate: 0.003
          encoder_rate: 0.001
          frozen: []
          losses: {line_iou: 1} # To save time, the coefficient branch starts learning here.
          augment: {geometric: 0, photometric: 0, occluders: 0.3}
        generated: {train: {drives: 8000, frames: 1}, val: {drives: 300, frames: 1}}
      eigen:
        recipe: &curves {epochs: 1, steps: 800, batch: 8, rate: 0.001, augment: {occluders: 0.3}}
        generated: {train: {drives: 8000, frames: 1}, val: {drives: 300, frames: 1}}
      eigen-tuned:
        generated: {train: {drives: 8000, frames: 1}, val: {drives: 300, frames: 1}}
  development: &development # Smaller still, to afford seeds. Design and tune at this size.
    <<: *small
    geometry: {width: 192, height: 64, crop: [0, 0.5, 1, 1], rows: 48, top: 0.01, bottom: 0.99}
    recipe: {epochs: 2, steps: 80, halving: null, rate: 0.004, warmup: 10}
    generated: &roads
      one_camera: true
      train: {drives: 400, frames: 8, fps: 10}
      val: {drives: 30, frames: 8, fps: 10}
      test: {drives: 40, frames: 24, fps: 10}
    models:
      maps:
        recipe: {<<: *maps, epochs: 2}
        generated: &stills {train: {drives: 6000, frames: 1}, val: {drives: 300, frames: 1}}
      eigen: {recipe: {<<: *curves, steps: 600}, generated: *stills}
      eigen-tuned: {generated: *stills}
  sealed: {<<: *development, generated: {<<: *roads, sealed: true}} # The one that is published here
  tiny: # Checks the machinery; it learns nothing.
    data: generated
    seeds: [1]
    geometry: {width: 64, height: 32, crop: [0, 0.5, 1, 1], rows: 12, top: 0.05, bottom: 0.95}
    eigen: {channels: 16, width: 8}
    recipe: {epochs: 1, steps: 1, clip: 3}
    generated:
      one_camera: true
      train: {drives: 2, frames: 4}
      val: {drives: 1, frames: 3}
      test: {drives: 2, frames: 6, fps: 5}
    models:
      maps: {start: random}
