# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: proofs test lint bench

proofs: .venv/proofs.stamp
	$(BIN)/python -m pytest -m proofs

test: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev.stamp
	$(BIN)/python benchmarks/automata.py
	$(BIN)/python benchmarks/bounded.py
	$(BIN)/python benchmarks/induction.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/check.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/proofs.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable . pytest
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@
