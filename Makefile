# Every target first makes .venv from the pinned constraints, if it is missing or out of date.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
READY := .venv/.installed
NEW_ENOUGH := 'import sys; sys.exit(sys.version_info < (3, 14))'
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt

.PHONY: help install quickstart lab export lint test test-full

help: ## List these commands
	@sed -n 's/^\([a-z-]*\):.*## /make \1|/p' Makefile | awk -F'|' '{printf "%-17s%s\n", $$1, $$2}'

install: $(READY) ## Only make .venv

$(READY): .python-version settings.ini constraints.txt
	@$(PYTHON) -c $(NEW_ENOUGH) \
	  || { echo 'Python 3.14 is needed. Name yours: make PYTHON=/path/to/python ...' >&2; exit 1; }
	test -x $(BIN)/pip && $(BIN)/python -c $(NEW_ENOUGH) || $(PYTHON) -m venv --clear .venv
	$(INSTALL) --editable '.[dev]'
	$(BIN)/python -m compileall -q lane_temporal
	touch $@

# The tests compare with mamba-ssm's Triton kernels, on the CPU. That needs none of its CUDA code
# or its requirements. The wheel stays out of pip's cache, where a full install would find it.
.venv/.mamba-ssm: $(READY)
	MAMBA_SKIP_CUDA_BUILD=TRUE MAMBA_FORCE_BUILD=TRUE \
	  $(INSTALL) --no-deps --no-build-isolation --no-cache-dir mamba-ssm
	touch $@

ifeq ($(shell uname -s),Linux) # Triton runs nowhere else
test: .venv/.mamba-ssm
test: export LANE_TEMPORAL_TEST_MAMBA_SSM = required
endif

.venv/.dev-full: $(READY)
	$(INSTALL) --editable '.[dev-full]'
	touch $@

quickstart: $(READY) ## Train two small models; print their results and the site's path
	$(BIN)/lane-temporal run quickstart

lab: $(READY) ## Open the workbench in JupyterLab, on this machine only and without update checks
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter lab --ip=127.0.0.1 --allow-root \
	  --LabApp.news_url=None --LabApp.extension_manager=readonly \
	  --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate \
	  --LabApp.default_url=/lab/tree/nbs/guide/workbench.ipynb

export: $(READY) ## After editing: format and clean the notebooks, and write lane_temporal/
	$(BIN)/ruff check --quiet --select I --fix
	$(BIN)/ruff format --quiet
	$(BIN)/python scripts/notebooks.py export

lint: $(READY) ## Check style, types, and that lane_temporal/ matches the notebooks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python scripts/notebooks.py check
	$(BIN)/mypy

test: lint ## The same, the notebooks' own checks and the quick tests
	$(BIN)/python scripts/notebooks.py test
	$(BIN)/python -m pytest -m 'not slow'

test-full: test .venv/.dev-full ## The same, the manual's examples and the slow tests
	$(BIN)/python scripts/notebooks.py guide
	$(BIN)/python -m pytest -m slow
