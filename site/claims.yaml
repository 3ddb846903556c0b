# What the two papers claim, and what would test each claim. nbs/report/45_claims explains the keys.
# A test is [candidate, baseline, metric, the paper's figures]: those of both sides, or their difference.
- paper: The ELAS study
  source: Rodrigues, Laussac and Gomede (UTFPR)
  note: >-
    Its authors call their runs a pilot, with two or three seeds, and none of their comparisons
    reached significance. Their F1 is on three held-out scenes of ELAS.
  data: ELAS
  layout: elas
  claims:
    - text: When the current frame is occluded and the earlier ones are clean, gated fusion keeps the lanes better than UFLD.
      studies: [elas-full, elas-pilot]
      expect: better
      tests: [[ufld-gated, ufld, occluded.f1, [0.875, 0.761]]]
    - text: That gain does not come from the extra training.
      studies: [elas-pilot, elas-full]
      expect: better
      tests: [[ufld-gated, ufld-gated+equal, occluded.f1, [0.875, 0.742]]]
    - text: Aligned fusion and the ConvGRU gain under occlusion too.
      studies: [elas-pilot, elas-full]
      expect: better
      tests:
        - [ufld-aligned, ufld, occluded.f1, [0.864, 0.761]]
        - [ufld-convgru, ufld, occluded.f1, [0.802, 0.761]]
    - text: A weighted mean of the frames gains nothing under occlusion.
      studies: [elas-pilot, elas-full]
      expect: {at_most: 0.02}
      tests:
        - [ufld-weighted, ufld, occluded.f1, [0.756, 0.761]]
        - [ufld-coord, ufld, occluded.f1, [0.765, 0.761]]
    - text: On clean frames the temporal UFLD models match their baseline, and do not clearly beat it.
      studies: [elas-pilot, elas-full]
      expect: {at_least: -0.02, at_most: 0.02}
      tests:
        - [ufld-weighted, ufld, clean.f1, [0.872, 0.881]]
        - [ufld-gated, ufld, clean.f1, [0.883, 0.881]]
        - [ufld-coord, ufld, clean.f1, [0.880, 0.881]]
        - [ufld-aligned, ufld, clean.f1, [0.880, 0.881]]
        - [ufld-convgru, ufld, clean.f1, [0.895, 0.881]]
    - text: On clean frames the ConvGRU owes next to nothing to its history.
      studies: [elas-pilot, elas-full]
      expect: {at_most: 0.01}
      tests: [[ufld-convgru, "ufld-convgru:replaced-history", clean.f1, [0.005]]]
    - text: Earlier frames do not help when the current one is blurred, dark or noisy.
      studies: [elas-pilot, elas-full]
      expect: {at_most: 0.03}
      tests:
        - [ufld-gated, ufld, blurred.f1, [0.902, 0.891]]
        - [ufld-gated, ufld, dark.f1, [0.872, 0.869]]
        - [ufld-gated, ufld, noisy.f1, [0.893, 0.884]]
    - text: In the one test scene with real occlusions, the ConvGRU is ahead of UFLD.
      studies: [elas-pilot]
      quoted: [0.792, 0.741]
      note: One scene allows no test. A run on ELAS reports it under the tag occlusion.
    - text: A Kalman tracker lowers the jitter.
      studies: [elas-pilot, elas-full]
      expect: better
      tests: [["ufld:kalman", ufld, clean.jitter, [1.19, 1.51]]]
    - text: The tracker leaves F1 as it is, even when the current frame is damaged.
      studies: [elas-pilot, elas-full]
      expect: {at_least: -0.01, at_most: 0.01}
      note: The second quoted pair pools all four kinds of damage; ours is for occlusion alone.
      tests:
        - ["ufld:kalman", ufld, clean.f1, [0.881, 0.881]]
        - ["ufld:kalman", ufld, occluded.f1, [0.852, 0.850]]
    - text: Learned fusion does not steady the lanes.
      studies: [elas-pilot, elas-full]
      expect: {at_least: -0.1}
      tests: [[ufld-gated, ufld, clean.jitter, [1.58, 1.51]]]
    - text: A ConvGRU that was trained on three frames drifts when its state is carried through a drive.
      studies: [elas-pilot, elas-full]
      expect: worse
      tests: [["ufld-convgru:carried", ufld-convgru, clean.f1, [-0.028]]]
    - text: The lite ConvGRU drifts far more.
      bug: true
      studies: [elas-pilot, elas-lite-long, elas-full]
      expect: worse
      tests: [["lite-convgru:carried", lite-convgru, clean.f1, [-0.483]]]
    - text: The temporal lite models are far ahead of their single-frame baseline.
      bug: true
      studies: [elas-pilot, elas-lite-long, elas-full]
      expect: better
      tests:
        - [lite-warped, lite, clean.f1, [0.850, 0.322]]
        - [lite-convgru, lite, clean.f1, [0.561, 0.322]]
    - text: More training does not help the lite baseline.
      bug: true
      studies: [elas-lite-long, elas-pilot, elas-full]
      expect: {at_most: 0.02}
      tests: [[lite-warped+equal, lite, clean.f1, [0.322, 0.322]]]
    - text: On clean frames, lite-warped's lead comes from its extra layers and not from its history.
      bug: true
      studies: [elas-lite-long, elas-pilot, elas-full]
      expect: {at_most: 0.03}
      tests: [[lite-warped, "lite-warped:replaced-history", clean.f1, [0.004]]]
    - text: Under occlusion, lite-warped does use its history.
      bug: true
      studies: [elas-lite-long, elas-pilot, elas-full]
      expect: better
      tests: [[lite-warped, lite-warped+static, occluded.f1, [0.829, 0.554]]]
    - text: Under occlusion, lite-warped beats UFLD.
      bug: true
      studies: [elas-full, elas-pilot]
      expect: better
      tests: [[lite-warped, ufld, occluded.f1, [0.829, 0.761]]]
    - text: On clean frames it comes close to UFLD.
      bug: true
      studies: [elas-full, elas-pilot]
      expect: {at_least: -0.05}
      tests: [[lite-warped, ufld, clean.f1, [0.850, 0.881]]]
    - text: Geometric augmentation stops UFLD overfitting.
      overfitting: true
      studies: [elas-augmentation]
      expect: better
      tests: [[geometric, photometric, clean.f1, [0.858, 0.068]]]
    - text: Flips add nothing to it.
      note: The recipe with flips, there and here, also leaves out the zoom, the crop and the perspective.
      studies: [elas-augmentation]
      expect: {at_most: 0.02}
      tests: [[geometric-flip, geometric, clean.f1, [0.769, 0.858]]]
    - text: No other single remedy stops the overfitting.
      overfitting: true
      studies: [elas-augmentation]
      expect: {at_most: 0.2}
      tests:
        - [small-head, photometric, clean.f1, [0.210, 0.068]]
        - [photometric-extended, photometric, clean.f1, [0.150, 0.068]]
        - [more-scenes, photometric, clean.f1, [0.129, 0.068]]
        - [degradation, photometric, clean.f1, [0.094, 0.068]]
        - [frozen, photometric, clean.f1, [0.083, 0.068]]
        - [backbone-rate, photometric, clean.f1, [0.050, 0.068]]
    - text: Dropout, label smoothing and weight decay together make UFLD worse.
      overfitting: true
      studies: [elas-augmentation]
      expect: worse
      tests: [[regularised, photometric, clean.f1, [0.002, 0.068]]]
    - text: In the history ablation, three frames gain a little over one.
      studies: [elas-history]
      expect: better
      tests:
        - [frames3-step2, ufld, clean.f1, [0.029]]
        - [frames3-step5, ufld, clean.f1, [0.028]]
        - [frames3-step10, ufld, clean.f1, [0.027]]
    - text: Their spacing hardly matters.
      studies: [elas-history]
      expect: {at_least: -0.01, at_most: 0.01}
      tests: [[frames3-step10, frames3-step2, clean.f1, [-0.002]]]
    - text: Five frames are worse than three.
      studies: [elas-history]
      expect: worse
      tests: [[frames5-step5, frames3-step5, clean.f1, [-0.024]]]
    - text: lite-warped has about an eighth of UFLD's parameters.
      expect: {at_most: 0.14}
      tests: [[lite-warped, ufld, parameters, [2.84, 21.78]]]
    - text: With earlier frames' features kept, gated fusion costs next to nothing.
      expect: {at_most: 1.1}
      note: The quoted times are 95th percentiles on an RTX 3050, with preprocessing.
      tests:
        - [ufld-gated, ufld, parameters, [21.91, 21.78]]
        - [ufld-gated, ufld, latency, [22.6, 22.3]]
    - text: Of the models simulated on a Jetson AGX Orin, only lite keeps up with 30 frames a second.
      note: The study assumed the Jetson's slowdown. Nothing was measured on one, there or here.
      command: lane-temporal bench
      see: deployment
    - text: Exporting in FP16 or INT8 changes F1 by less than 0.02.
      note: The study exported checkpoints that had learned little. Each export here is checked on its own frames.
      expect: {at_least: -0.02, at_most: 0.02}
      tests: [[fp16, fp32, export, []], [int8, fp32, export, []]]
      command: lane-temporal export MODEL --out DIR --precision int8

- paper: SIGMA-Lane
  source: Zhang et al. (2026), arXiv 2608.16338v1
  note: >-
    The paper gives one figure for each model, without seeds or intervals. It starts from OMR's
    published weights, whereas our studies train their own base detector.
  data: VIL-100
  layout: vil100
  claims:
    - text: On VIL-100, SIGMA-Lane is more accurate than OMR (Table 1).
      studies: [vil100, sigma-occlusion]
      expect: better
      tests:
        - [sigma, omr, clean.f1, [0.940, 0.936]]
        - [sigma, omr, clean.miou, [0.801, 0.774]]
    - text: Its largest gain there is at the stricter threshold (Table 1).
      studies: [vil100]
      expect: better
      tests: [[sigma, omr, clean.f1_80, [0.595, 0.504]]]
    - text: Its lanes flicker less and go missing less (Table 1).
      studies: [vil100, sigma-occlusion]
      expect: better
      tests:
        - [sigma, omr, clean.flicker_rate, [0.023, 0.026]]
        - [sigma, omr, clean.missing_rate, [0.030, 0.038]]
    - text: It has the best F1, accuracy and mIoU of the eleven methods compared on VIL-100 (Table 1).
      studies: [vil100]
      quoted: [0.940, 0.933]
      note: Of the others, only OMR is built here. The quoted F1 is against LaneTCA's.
    - text: On OpenLane-V, it has a higher F1 than OMR at both thresholds (Table 2).
      data: OpenLane-V
      studies: [openlane-v]
      expect: better
      tests:
        - [sigma, omr, clean.f1, [0.838, 0.836]]
        - [sigma, omr, clean.f1_80, [0.591, 0.582]]
    - text: It has the lowest missing rate there at the stricter threshold (Table 2).
      data: OpenLane-V
      quoted: [0.384, 0.393]
      note: Runs record this rate at an IoU of 0.5 only. The quoted rate is against OMR's.
      command: lane-temporal score TRUTH PREDICTIONS --protocol openlane-v --iou 0.8
    - text: It needs less computation than OMR, and far fewer parameters for its memory (Table 3).
      expect: {at_most: 1}
      note: >-
        The two columns count different things. The paper's figure for OMR matches twice the
        multiply-adds without the encoder, and its ConvLSTM alone. Ours are multiply-adds of the whole
        model, and all parameters that the memory adds.
      tests:
        - [sigma, omr, gmacs, [27.1, 54.6]]
        - [sigma, omr, added, [0.35, 3.54]]
    - text: OMR is the faster all the same (Table 3).
      expect: {at_most: 1}
      note: The quoted times are from 215.96 and 118.79 frames a second on an RTX 4090.
      tests: [[omr, sigma, latency, [4.6, 8.4]]]
    - text: Either gate raises the overlap, and both raise it more (Table 4).
      studies: [sigma-ablation]
      expect: better
      tests:
        - [row-2, row-1, clean.miou, [0.781, 0.775]]
        - [row-3, row-1, clean.miou, [0.778, 0.775]]
        - [row-4, row-1, clean.miou, [0.787, 0.775]]
    - text: The two gates give most of the gain in stability (Table 4).
      studies: [sigma-ablation]
      expect: better
      tests:
        - [row-4, row-1, clean.flicker_rate, [0.024, 0.052]]
        - [row-4, row-1, clean.missing_rate, [0.032, 0.084]]
    - text: The affine warp raises the overlap further (Table 4).
      studies: [sigma-ablation]
      expect: better
      tests: [[row-5, row-4, clean.miou, [0.794, 0.787]]]
    - text: So does the spatial retrieval (Table 4).
      studies: [sigma-ablation]
      expect: better
      tests: [[row-6, row-5, clean.miou, [0.798, 0.794]]]
    - text: And so does the start token (Table 4).
      studies: [sigma-ablation]
      expect: better
      tests: [[sigma, row-6, clean.miou, [0.801, 0.798]]]
    - text: Without its gates, the model loses F1 and misses more lines (Table 5).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: worse
      note: The paper does not say whether that model was trained without them. Ours was.
      tests:
        - [sigma-ungated, sigma, clean.f1, [-0.018]]
        - [sigma-ungated, sigma, clean.missing_rate, [0.074]]
    - text: The precision of the obstacle mask hardly matters (Table 5).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: {at_least: -0.005, at_most: 0.005}
      tests:
        - ["sigma:dilated-mask", sigma, clean.f1, [-0.0014]]
        - ["sigma:erased-mask", sigma, clean.f1, [0.0007]]
    - text: With its memory perturbed, the gated model misses far fewer lines than the ungated one (section 4.6).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: better
      note: The paper's main text does not define the perturbation, so ours may differ.
      tests: [["sigma:perturbed-memory", "sigma-ungated:perturbed-memory", clean.missing_rate, [0.182, 0.367]]]
    - text: It overlaps better than OMR under moderate and heavy occlusion (section 4.6).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: better
      tests:
        - [sigma, omr, moderate.miou, [0.028]]
        - [sigma, omr, heavy.miou, [0.028]]
    - text: Under light occlusion the two are comparable (section 4.6).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: {at_least: -0.01, at_most: 0.01}
      tests: [[sigma, omr, light.miou, []]]
    - text: The gates keep the lanes steady while vehicles hide them (abstract).
      data: OpenLane-V
      studies: [sigma-occlusion]
      expect: better
      tests:
        - [sigma, sigma-ungated, traffic-episode.missing_rate, []]
        - [sigma, sigma-ungated, traffic-episode.flicker_rate, []]
    - text: The input gate bounds the error that an occlusion leaves in the state (equation 9).
      data: OpenLane-V
      studies: [sigma-occlusion]
      note: This is a theorem about the linearised error. It is checked on one drive, beside the real error.
      see: contamination
    - text: The start token learns a prior that gathers on the lanes, and the refinement restores hidden ones (Figures 5 and 8).
      data: OpenLane-V
      studies: [sigma-occlusion]
      note: The paper shows pictures. Ours come with measurements, and no test.
      see: contamination
