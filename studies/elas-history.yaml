extends: _elas
title: How far back to look
question: >-
  How many earlier frames should ufld-coord combine, and how far apart?
  All arms share one split and start from one baseline.
translations:
  pt-BR:
    title: Até onde olhar para trás
    question: >-
      Quantos quadros anteriores o ufld-coord deve combinar, e com que espaçamento? Todos os braços
      usam a mesma divisão dos dados e partem da mesma referência.
seeds: [1, 2]
recipe: {epochs: 4, patience: 2}
reader: {block: 180, gap: 60, history: 60}
conditions: [occluded, occluded-episode]
models: # Frames in the window, and the step between them.
  ufld:
  frames2-step1: {model: ufld-coord, start: ufld, window: 2, recipe: {strides: [1]}}
  frames2-step2: {model: ufld-coord, start: ufld, window: 2, recipe: {strides: [2]}}
  frames2-step5: {model: ufld-coord, start: ufld, window: 2, recipe: {strides: [5]}}
  frames2-step10: {model: ufld-coord, start: ufld, window: 2, recipe: {strides: [10]}}
  frames2-step15: {model: ufld-coord, start: ufld, window: 2, recipe: {strides: [15]}}
  frames3-step1: {model: ufld-coord, start: ufld, window: 3, recipe: {strides: [1]}}
  frames3-step2: {model: ufld-coord, start: ufld, window: 3, recipe: {strides: [2]}}
  frames3-step5: {model: ufld-coord, start: ufld, window: 3, recipe: {strides: [5]}}
  frames3-step10: {model: ufld-coord, start: ufld, window: 3, recipe: {strides: [10]}}
  frames3-step15: {model: ufld-coord, start: ufld, window: 3, recipe: {strides: [15]}}
  frames4-step1: {model: ufld-coord, start: ufld, window: 4, recipe: {strides: [1]}}
  frames4-step2: {model: ufld-coord, start: ufld, window: 4, recipe: {strides: [2]}}
  frames4-step5: {model: ufld-coord, start: ufld, window: 4, recipe: {strides: [5]}}
  frames4-step10: {model: ufld-coord, start: ufld, window: 4, recipe: {strides: [10]}}
  frames4-step15: {model: ufld-coord, start: ufld, window: 4, recipe: {strides: [15]}}
  frames5-step1: {model: ufld-coord, start: ufld, window: 5, recipe: {strides: [1]}}
  frames5-step2: {model: ufld-coord, start: ufld, window: 5, recipe: {strides: [2]}}
  frames5-step5: {model: ufld-coord, start: ufld, window: 5, recipe: {strides: [5]}}
  frames5-step10: {model: ufld-coord, start: ufld, window: 5, recipe: {strides: [10]}}
  frames5-step15: {model: ufld-coord, start: ufld, window: 5, recipe: {strides: [15]}}
comparisons: # The four arms that the ELAS study ran.
  - {candidate: frames3-step2, baseline: ufld}
  - {candidate: frames3-step5, baseline: ufld}
  - {candidate: frames3-step10, baseline: ufld}
  - {candidate: frames5-step5, baseline: ufld}
  - {candidate: frames5-step5, baseline: frames3-step5, family: length}
sizes:
  small:
    only: [ufld, frames3-step2, frames3-step5, frames3-step10, frames5-step5]
    conditions: [occluded, occluded-episode]
    generated: {train: {drives: 400, frames: 40}, val: {drives: 20, frames: 30}}
  tiny:
    only: [ufld, frames3-step2, frames2-step1, frames5-step15]
  development: &generated
    only: [ufld, frames3-step2, frames3-step5, frames3-step10, frames5-step5]
    conditions: [occluded]
    head: {hidden: 512}
    generated:
      train: {drives: 500, frames: 22, fps: 30}
      val: {drives: 16, frames: 30, fps: 30}
      test: {drives: 30, frames: 60, fps: 30}
    models:
      ufld:
        recipe: {epochs: 3, steps: 500, batch: 16, warmup: 50, rate: 0.006, encoder_rate: 0.0006}
        generated: {train: {drives: 12000, frames: 1, fps: 15}}
  sealed: *generated
