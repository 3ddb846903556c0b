name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: bash .ci/run

  # Untried: no part of the project has run on Windows yet.
  windows:
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: lane-temporal doctor
      - run: python scripts/notebooks.py check
      - run: >-
          python -m pytest -m "not slow" tests/test_data_readers.py tests/test_end_to_end.py
          tests/test_metrics_official.py tests/test_models.py tests/test_training.py
      - run: lane-temporal run quickstart --size tiny
