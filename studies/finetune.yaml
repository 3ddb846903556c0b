title: Fine-tuning
question: >-
  Is the bundled model better on this footage after learning from its labels? The head adapts and
  the memory follows slowly. The parts that tell obstacles and markings stay exactly as they are.
translations:
  pt-BR:
    title: Ajuste fino
    question: >-
      O modelo incluído melhora nestas filmagens depois de aprender com os rótulos delas? A cabeça
      se adapta, e a memória a acompanha devagar. As partes que reconhecem obstáculos e marcações
      ficam exatamente como estão.
data: null
start: bundled
decoding: {threshold: 0.4, min_score: 0.7, min_rows: 3} # The bundled model's own
recipe:
  epochs: 3
  steps: 100 # However many labels there are
  patience: null
  batch: 5
  clip: 4
  strides: [1, 2, 3]
  supervise: all
  # The head's three normalisations too: one camera's statistics would spoil it for others.
  frozen: [encoder, obstacles, markings, head.context.0.1, head.detail.1, head.merge.1]
  losses: {obstacles: 0, markings: 0}
  optimiser: adamw
  rate: 0.0005
  fusion_rate: 0.0001
  decay: 0
  warmup: 10
  augment: {geometric: 0.5, flip: 0.5, photometric: 0.5, degradation: 0.2, lasting: 1, occluders: 0.2, covers: 0.1, travel: 0.8}
  tune: {} # A few validation frames cannot choose a threshold, least of all with ego-only labels
models:
  as-bundled: {model: sigma-lite, recipe: {epochs: 0}}
  tuned: {model: sigma-lite}
comparisons:
  - {candidate: tuned, baseline: as-bundled}
  - {candidate: tuned, baseline: as-bundled, metric: occluded.f1, family: occlusion}
sizes:
  published: {} # Needs --data.
  small: # A rehearsal: one generated camera, with the ego lane alone labelled.
    data: generated
    generated:
      ego_only: true
      one_camera: true
      train: {drives: 200, frames: 5}
      val: {drives: 40, frames: 3}
      test: {drives: 60, frames: 6}
  tiny: # Checks the machinery; it learns nothing.
    data: generated
    recipe: {epochs: 1, steps: 1, batch: 2}
    generated:
      train: {drives: 2, frames: 1}
      val: {drives: 1, frames: 3}
      test: {drives: 2, frames: 4}
