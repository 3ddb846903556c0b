title: A small detector that remembers
question: >-
  While something covers the road, does sigma-lite find the ego lane better than UFLD, a network 15
  times its size? And better than its own network without a memory, trained as long and tracked?
  Both networks get the same 1,500 steps, which is little for UFLD.
translations:
  pt-BR:
    title: Um detector pequeno, com memória
    question: >-
      Enquanto algo encobre a pista, o sigma-lite encontra a faixa do veículo melhor que a UFLD, uma
      rede 15 vezes maior? E melhor que a sua própria rede sem memória, com o mesmo tempo de treino
      e um rastreador? As duas redes recebem os mesmos 1.500 passos, o que é pouco para a UFLD.
headline: true # It leads the site's front page
seeds: [1, 2, 3, 4, 5, 6, 7]
geometry: {width: 192, height: 128, slots: 2, rows: 32, top: 0.015625, bottom: 0.984375}
conditions: [occluded-episode, traffic-episode]
recipe:
  patience: null
  optimiser: adamw
  decay: 0.03
  tune: {threshold: [0.5, 0.4, 0.6], min_score: [0, 0.7]}
generated: # The task is the ELAS study's, for which UFLD was set up: one camera and two lines.
  ego_only: true
  one_camera: true
  val: {drives: 60, frames: 15, fps: 10}
  test: {drives: 80, frames: 30, fps: 10}
models:
  ufld:
    geometry: {rows: 18, top: 0.55, bottom: 0.99}
    head: {hidden: 512}
    recipe: &stills
      epochs: 5
      steps: 300
      batch: 16
      clip: 1
      rate: 0.001
      warmup: 50
      augment: {geometric: 0, flip: 0.5, photometric: 0.3, degradation: 0.15, occluders: 0.2}
    generated: &pictures
      train: {drives: 12000, frames: 1}
  still: # All of sigma-lite that sees one frame, on the same batches as ufld.
    model: sigma-lite
    memory: none
    recipe: {<<: *stills, rate: 0.003, encoder_rate: 0.0015, losses: {track: 0}}
    generated: *pictures
  sigma-lite: # Only its memory learns from the clips.
    start: still
    controls: [static-history, cached]
    recipe: &clips
      epochs: 2
      steps: 80
      batch: 4
      clip: 24
      strides: [1]
      whole: true
      supervise: all
      frozen: [encoder, head, obstacles, markings]
      rate: 0.008
      decay: 0
      warmup: 10
      clip_norm: 0.2
      losses: {rows: 0, obstacles: 0, markings: 0}
      augment: {geometric: 0, flip: 0.5, photometric: 0, degradation: 0.3, lasting: 1, occluders: 0.45, covers: 0.3}
    generated: &drives
      train: {drives: 300, frames: 26, fps: 10}
  mobile: # The same network, trained on the same clips, and then given the best tracker.
    start: still
    controls: [kalman-weighted]
    recipe: {<<: *clips, frozen: [encoder], rate: 0.0005, clip_norm: 1, losses: {}}
    generated: *drives
  mobile-convgru:
    start: still
    controls: [cached]
    recipe: {<<: *clips, frozen: [encoder], rate: 0.0005, fusion_rate: 0.002, clip_norm: 1, losses: {}}
    generated: *drives
  sigma-lite-ungated:
    model: sigma-lite
    start: still
    sigma: {input_gate: false, output_gate: false}
    recipe: *clips
    generated: *drives
comparisons:
  - {candidate: sigma-lite, baseline: ufld, metric: occluded-episode.f1}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", metric: occluded-episode.f1}
  - {candidate: sigma-lite, baseline: mobile-convgru, metric: occluded-episode.f1, family: controls}
  - {candidate: sigma-lite, baseline: sigma-lite-ungated, metric: occluded-episode.f1, family: controls}
  - {candidate: sigma-lite, baseline: sigma-lite+static, metric: occluded-episode.f1, family: controls}
  - {candidate: sigma-lite, baseline: ufld, metric: traffic-episode.f1, family: vehicles}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", metric: traffic-episode.f1, family: vehicles}
  - {candidate: sigma-lite, baseline: sigma-lite-ungated, metric: traffic-episode.f1, family: vehicles}
  - {candidate: sigma-lite, baseline: ufld, family: clean}
  - {candidate: sigma-lite, baseline: "mobile:kalman-weighted", family: clean}
  - {candidate: sigma-lite, baseline: "sigma-lite:cached", metric: occluded-episode.f1, family: carried}
  - {candidate: mobile-convgru, baseline: "mobile-convgru:cached", metric: occluded-episode.f1, family: carried}
sizes:
  full: {generated: {sealed: true}} # The published one. Design and tune at the next size.
  development: {}
  tiny: # Checks the machinery; it learns nothing.
    seeds: [1]
    only: [sigma-lite]
    geometry: {width: 64, height: 64}
    generated: {val: {drives: 1, frames: 3}, test: {drives: 2, frames: 6, fps: 5}}
    models:
      still:
        start: random
        recipe: {epochs: 1, steps: 1, batch: 2, tune: {threshold: [0.5], min_score: [0]}}
        generated: {train: {drives: 2}}
      sigma-lite:
        recipe: {epochs: 1, steps: 1, batch: 2, clip: 4}
        generated: {train: {drives: 2, frames: 5}}
