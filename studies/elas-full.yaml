extends: elas-pilot
title: ELAS, the full protocol
question: >-
  With the same search budget for every model and enough seeds to reach significance,
  does a temporal model keep the lanes better than UFLD when the current frame is occluded?
translations:
  pt-BR:
    title: ELAS, o protocolo completo
    question: >-
      Com o mesmo orçamento de busca para todos os modelos e sementes suficientes para atingir
      significância, um modelo temporal mantém as faixas melhor que a UFLD quando o quadro atual
      está ocluído?
seeds: [1, 2, 3, 4, 5, 6, 7]
recipe:
  epochs: 50
  patience: 10
  tune: {threshold: [0.3, 0.4, 0.5, 0.6, 0.7], min_rows: [2, 3, 4], degree: [0, 1, 2]}
search:
  trials: 20
  epochs: 10
  frames: 2000
  space:
    rate: {low: 0.00001, high: 0.001, log: true}
    decay: {low: 0.000001, high: 0.001, log: true}
    fusion_rate: {low: 0.0001, high: 0.001, log: true}
    losses.consistency: {low: 0, high: 0.05}
    losses.column: {low: 0.05, high: 0.8}
comparisons:
  - {candidate: ufld-gated, baseline: ufld, metric: occluded.f1}
  - {candidate: lite-warped, baseline: ufld, metric: occluded.f1, family: secondary}
  - {candidate: lite-warped, baseline: lite-warped+static, metric: occluded.f1, family: secondary}
sizes:
  small:
    search: {trials: 6, epochs: 2, frames: 400}
    recipe: {tune: {threshold: [0.4, 0.5, 0.6]}}
  development: &generated
    seeds: [1, 2, 3, 4, 5, 6, 7]
    search: {trials: 6, epochs: 2, frames: 400}
  sealed: *generated
  tiny:
    seeds: [1, 2]
    only: [ufld, ufld-gated, lite, lite-warped]
    search: {trials: 2, epochs: 1, frames: 2}
