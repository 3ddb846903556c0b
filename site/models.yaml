# The words on the model cards. Their figures come from costs.json and from the runs.
- name: UFLD and its temporal variants
  common: ResNet-18 from ImageNet, and a head that picks one of 100 columns, or none, for each row of each line.
  models:
    ufld: Ultra-Fast Lane Detection (Qin et al., 2020). It sees one frame, and is the ELAS study's baseline.
    ufld-weighted: The ELAS study's v0.2. It averages three frames' features, with one learned weight for each frame.
    ufld-gated: The ELAS study's v0.3. A small network weighs the three frames cell by cell, so the past can fill in where the present is hidden.
    ufld-coord: The ELAS study's v0.4. It is ufld-weighted, trained with a further loss on the lines' positions.
    ufld-aligned: The ELAS study's v0.6. A learned flow moves earlier features onto the current frame, and a gate blends them in.
    ufld-convgru: The ELAS study's v0.7. A convolutional GRU reads the frames in order, and adds its state to the current features.
- name: The lite family
  common: Four convolutional blocks, trained from scratch, and one small classifier for all rows. The head has its authors' later correction.
  models:
    lite: The ELAS study's small baseline. It sees one frame.
    lite-warped: The ELAS study's v0.5. It has the flow and the gate of ufld-aligned.
    lite-convgru: The ELAS study's lite v0.6. It has the GRU of ufld-convgru.
    lite-shift: An eighth of each block's input channels come from the frame before. This adds no parameters.
- name: Eigenlanes, OMR and SIGMA-Lane
  common: ResNet-18 at three scales, an obstacle mask, and lines described by a few learned shapes.
  models:
    eigen: OMR's base detector. It sees one frame, and stays frozen under the other two.
    omr: OMR (Jin and Kim, 2024). A ConvLSTM refines the features, given the obstacle mask and the last frame's lanes.
    sigma: SIGMA-Lane (Zhang et al., 2026). The obstacle mask gates what is written to a Mamba2 memory, and what is passed around it.
- name: This project's small models
  common: MobileNetV4-small from ImageNet, and a map for each line.
  models:
    mobile: It sees one frame. With a Kalman tracker, it is the control that a memory has to beat.
    mobile-convgru: It adds a convolutional GRU over the features.
    sigma-lite: It adds an obstacle mask, and applies SIGMA-Lane's two gates to a memory of the lines themselves, which costs next to nothing.
