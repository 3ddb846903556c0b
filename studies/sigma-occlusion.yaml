extends: _eigenlanes
title: SIGMA-Lane under occlusion
question: >-
  Does SIGMA-Lane's memory hold lanes through occlusion, and is it the gates that do it? Its mask is
  dilated and erased, its gates are removed and its memory is perturbed, as in the paper's Table 5
  and contamination test. Frames are also grouped by how much of a line is hidden.
translations:
  pt-BR:
    title: SIGMA-Lane sob oclusão
    question: >-
      A memória do SIGMA-Lane mantém as faixas durante a oclusão, e isso se deve às portas? A
      máscara é dilatada e apagada, as portas são removidas e a memória é perturbada, como na Tabela
      5 e no teste de contaminação do artigo. Os quadros também são agrupados pela parcela oculta da
      linha.
seeds: [1]
only: [eigen, eigen-tuned, omr, sigma, sigma-ungated]
controls: [dilated-mask, erased-mask, no-gates, perturbed-memory]
comparisons:
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.missing_rate}
  - {candidate: sigma, baseline: eigen, metric: traffic-episode.flicker_rate}
  - {candidate: sigma, baseline: sigma-ungated, metric: traffic-episode.missing_rate, family: gates}
  - {candidate: sigma, baseline: sigma-ungated, metric: traffic-episode.flicker_rate, family: gates}
  - {candidate: sigma, baseline: omr, metric: traffic-episode.f1, family: baseline}
  - {candidate: sigma, baseline: sigma-ungated, family: clean}
  - {candidate: sigma, baseline: sigma-ungated, metric: clean.missing_rate, family: clean}
  - {candidate: "sigma:perturbed-memory", baseline: "sigma-ungated:perturbed-memory", metric: clean.missing_rate, family: contamination}
  - {candidate: sigma, baseline: omr, metric: moderate.miou, family: levels}
  - {candidate: sigma, baseline: omr, metric: heavy.miou, family: levels}
  - {candidate: sigma, baseline: omr, family: table-1}
  - {candidate: sigma, baseline: omr, metric: clean.miou, family: table-1}
  - {candidate: sigma, baseline: omr, metric: clean.flicker_rate, family: table-1}
  - {candidate: sigma, baseline: omr, metric: clean.missing_rate, family: table-1}
contamination: {arm: sigma, ungated: sigma-ungated, condition: traffic-episode}
sizes:
  development: &generated {seeds: [1, 2, 3], borrow: sigma-ablation}
  sealed: *generated
  published: # The paper runs these tests on OpenLane-V.
    eigen: {style: openlane-v}
    recipe: {epochs: 30, steps: 2200, halving: 4, batch: 4}
    models:
      maps: {recipe: {batch: 2, halving: 3}}
      eigen: {recipe: {batch: 2, halving: 3}}
      omr: {recipe: {frozen: [encoder, obstacles, head.classifier]}}
quoted:
  - source: Zhang et al. (2026), SIGMA-Lane, Table 5
    data: OpenLane-V
    layout: openlane-v
    note: >-
      Changes from the whole model. The paper does not say whether its model without gates was
      trained so, and both readings are shown. RF and RM are the flicker and missing rates.
    columns: {Δ F1: clean.f1, Δ mIoU: clean.miou, Δ RF: clean.flicker_rate, Δ RM: clean.missing_rate}
    digits: 4
    minus: sigma
    rows:
      No gates: [-0.0180, -0.0150, 0.0362, 0.0740]
      Mask dilated by 7×7: [-0.0014, -0.0010, 0.0012, 0.0024]
      20% of the mask erased: [0.0007, -0.0005, 0.0008, -0.0010]
    ours:
      No gates: ["sigma:no-gates", sigma-ungated]
      Mask dilated by 7×7: ["sigma:dilated-mask"]
      20% of the mask erased: ["sigma:erased-mask"]
  - source: Zhang et al. (2026), SIGMA-Lane, section 4.6, on contamination
    data: OpenLane-V
    layout: openlane-v
    note: >-
      The paper gives the degradation without gates as 6.6 times that with them. Its main text does
      not define the perturbation, so ours may differ.
    columns: {RM@0.5: clean.missing_rate}
    rows:
      Gated: [0.162]
      Gated, memory perturbed: [0.182]
      Ungated: [0.236]
      Ungated, memory perturbed: [0.367]
    ours:
      Gated: [sigma]
      Gated, memory perturbed: ["sigma:perturbed-memory"]
      Ungated: [sigma-ungated]
      Ungated, memory perturbed: ["sigma-ungated:perturbed-memory"]
  - source: Zhang et al. (2026), SIGMA-Lane, section 4.6, on occlusion
    data: OpenLane-V
    layout: openlane-v
    note: >-
      For light occlusion the paper says only that the two are comparable. Its main text does not
      define the levels, so ours may differ.
    columns: {"Δ mIoU, light": light.miou, "Δ mIoU, moderate": moderate.miou, "Δ mIoU, heavy": heavy.miou}
    minus: omr
    rows:
      SIGMA-Lane minus OMR: [null, 0.028, 0.028]
    ours:
      SIGMA-Lane minus OMR: [sigma]
