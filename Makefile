# Each target sets up its own environment. It needs only make and Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# CI sets this to `-c constraints.txt`.
PINS ?=

.PHONY: verify proofs test gate lint report bench clean

verify: $(VENV)/.core
	$(BIN)/labelproof verify $(ARGS)

proofs: $(VENV)/.core
	$(BIN)/labelproof verify --coq $(ARGS)

# Tests start hundreds of interpreters. With PYTHONDONTWRITEBYTECODE, each would compile the source.
test: $(VENV)/.test
	$(BIN)/python -m compileall -q algorithms symbolic verify
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

gate: $(VENV)/.core
	$(BIN)/labelproof gate $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" .ci/typecheck
	$(BIN)/lint-imports --no-cache

report: $(VENV)/.cvc5
	$(BIN)/labelproof report --coq --recheck --out reports $(ARGS)

bench: $(VENV)/.bench
	@status=0; for file in benchmarks/[a-z]*.py; do \
		echo "== $$file"; $(BIN)/python $$file || status=1; \
	done; exit $$status

clean:
	rm -rf $(VENV) build dist *.egg-info .hypothesis .pytest_cache .ruff_cache

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("labelproof needs Python 3.11 or later: run make with PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet $(PINS) -e .
	@touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet $(PINS) -e '.[$*]'
	@touch $@ $(VENV)/.core
