# How Quarto turns notebooks into HTML. `lane-temporal report` stages them beside a copy of this
# file, renders them, and sets each result in the frame in site/.
project:
  type: default
  output-dir: _site
  render: ["staged/*.ipynb"]

execute:
  enabled: false

format:
  html:
    minimal: true # No theme and no scripts
    section-divs: false
    code-fold: true
    html-math-method: mathml # The other methods load scripts from outside
    html-table-processing: none
