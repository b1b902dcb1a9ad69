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

# These tests fork thousands of times, and a fork is slow in a process that has imported every
# library. So each of the two groups has a run of its own, and a last run takes all other tests.
GATE_TESTS := $(filter-out %/test_shipped.py %/test_skactiveml.py,$(wildcard tests/verify/gate/test_*.py))
PROVER_TESTS := $(addprefix tests/verify/,base claims document evidence kernel language proving steps suite)
PYTEST := $(BIN)/pytest -n auto --dist worksteal

# Tests start hundreds of interpreters. With PYTHONDONTWRITEBYTECODE, each would compile the source.
test: $(VENV)/.test
	$(BIN)/python -m compileall -q algorithms symbolic verify
ifdef ARGS
	$(PYTEST) $(ARGS)
else
	$(PYTEST) $(PROVER_TESTS)
	$(PYTEST) $(GATE_TESTS)
	$(PYTEST) $(addprefix --ignore=,$(PROVER_TESTS) $(GATE_TESTS))
endif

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
