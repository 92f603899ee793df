PYTHON ?= python3
WORLD ?= dark-tower
BIN := .venv/bin

.PHONY: play test lint bench

play: .venv/.app
	@$(BIN)/storyday play "$(WORLD)"

test: .venv/.test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	@$(BIN)/python -m compileall -q src
	@touch $@
