title: The bundled model
question: >-
  Does a memory of lines hold the lanes through occlusion better than the same network with a tuned
  tracker? All arms learn from generated drives alone. sigma-lite's weights are the default of detect.
translations:
  pt-BR:
    title: O modelo incluído
    question: >-
      Uma memória de linhas mantém as faixas durante a oclusão melhor que a mesma rede com um
      rastreador ajustado? Todos os braços aprendem apenas com percursos gerados. Os pesos do
      sigma-lite são o padrão do detect.
seeds: [1]
geometry: {width: 256, height: 160, rows: 40, top: 0.0125, bottom: 0.9875}
conditions: [covered-episode, traffic-episode, occluded-episode]
recipe:
  patience: null
  optimiser: adamw
  decay: 0.03
  tune: {threshold: [0.5, 0.4, 0.6], min_score: [0, 0.7, 0.8], min_rows: [3, 4]}
generated:
  val: {drives: 40, frames: 45, fps: 15}
  test: {drives: 80, frames: 45, fps: 15}
models:
  still: # All of sigma-lite that sees one frame.
    model: sigma-lite
    memory: none
    start: imagenet
    recipe:
      epochs: 10
      steps: 2500
      batch: 16
      clip: 1
      rate: 0.003
      encoder_rate: 0.0015
      warmup: 200
      losses: {track: 0}
      augment: {geometric: 0.5, flip: 0.5, degradation: 0.06, occluders: 0.2}
    generated: &pictures
      train: {drives: 80000, frames: 1}
      val: {drives: 800, frames: 1, fps: 30}
  sigma-lite: # Its memory, on long clips at 10 to 60 frames a second.
    start: still
    controls: [no-gates]
    decoding: &chosen {threshold: 0.4, min_score: 0.7, min_rows: 3} # As still chose, on 800 roads
    recipe: &clips
      epochs: 2
      steps: 220
      batch: 5
      clip: 40
      strides: [1]
      drop: 0.05
      whole: true
      supervise: all
      frozen: [encoder, head, obstacles, markings]
      rate: 0.006
      decay: 0
      warmup: 10
      clip_norm: 0.2
      losses: {rows: 0, obstacles: 0, markings: 0}
      augment: {geometric: 0.3, flip: 0.5, photometric: 0, degradation: 0.2, lasting: 1, occluders: 0.45, covers: 0.5, cuts: 0.15}
    generated: &drives
      train: {drives: 500, frames: 44, fps: [10, 15, 20, 25, 30, 30, 60]}
  mobile: # The same network, trained on the same clips, and then given the best tracker.
    start: still
    controls: [kalman, kalman-weighted]
    decoding: *chosen
    recipe: {<<: *clips, frozen: [encoder], rate: 0.0002, clip_norm: 1, losses: {}}
    generated: *drives
  ufld: # On the first of still's pictures, and for far fewer steps: it is no equal control.
    start: imagenet
    geometry: {slots: 6}
    head: {hidden: 512}
    recipe: {epochs: 2, steps: 700, batch: 16, rate: 0.001, warmup: 50, augment: {geometric: 0, flip: 0.5, degradation: 0.06}}
    generated: {<<: *pictures, train: {drives: 11200, frames: 1}}
comparisons:
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", metric: covered-episode.f1}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", metric: covered-episode.missing_rate}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", metric: covered-episode.flicker_rate}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", family: clean}
  - {candidate: sigma-lite, baseline: ufld, family: clean}
sizes:
  full: {}
  tiny: # Checks the machinery in seconds.
    geometry: {width: 64, height: 64}
    conditions: [covered-episode]
    generated: {val: {drives: 1, frames: 3}, test: {drives: 2, frames: 6, fps: 5}}
    models:
      still: &brief
        start: random
        recipe: {epochs: 1, steps: 1, batch: 2, tune: {threshold: [0.5], min_score: [0], min_rows: [3]}}
        generated: {train: {drives: 2}, val: {drives: 2}}
      ufld: *brief
      sigma-lite: &short
        recipe: {epochs: 1, steps: 1, batch: 2, clip: 4}
        generated: {train: {drives: 2, frames: 5}}
      mobile: *short
