# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# With no bytecode written, each of the hundreds of processes would compile the package, and pytest's plugins, again.
unexport PYTHONDONTWRITEBYTECODE
LEAST := tests/test_libraries.py tests/methods/search/test_caching.py specs/off_path_state.toml

# The tests of the language, the kernels and the verdict, nearly all of which run in one process.
QUICK := tests/puzzle tests/notation tests/claims tests/finite tests/logic tests/test_trust.py \
	tests/methods/automata tests/methods/induction tests/methods/test_seal.py \
	tests/prover/test_agreement.py tests/prover/test_verdicts.py tests/prover/test_stored_certificates.py

.PHONY: proofs quick test lean least lint bench

proofs: .venv/proofs.stamp
	$(BIN)/python -m pytest -m proofs

quick: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(QUICK)

test: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

# It needs Lean on PATH. Exit code 3 says that some specs were declined, as those with copies or more pegs always are.
lean: .venv/proofs.stamp
	@command -v lake >/dev/null || { echo "Lean is not installed: see docs/lean.md" >&2; exit 2; }
	$(BIN)/python -m hanoi_proofs export specs --timeout 600 --out build/lean || test $$? = 3
	cd build/lean && lake build && lake env leanchecker Hanoi Statements Proofs && lake env lean --run Audit.lean

# The least versions have wheels for Python 3.11.
least:
	$(PYTHON) -m venv .venv-least
	.venv-least/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
		--constraint constraints-least.txt --editable '.[fast,cvc5]' pytest hypothesis
	NUMBA_CACHE_DIR=.venv-least/numba .venv-least/bin/python -m pytest $(LEAST)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev.stamp
	$(BIN)/python benchmarks/automata.py
	$(BIN)/python benchmarks/bounded.py
	$(BIN)/python benchmarks/induction.py
	$(BIN)/python benchmarks/variants.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/check.py
	$(BIN)/python benchmarks/latency.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/proofs.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable . pytest
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@
