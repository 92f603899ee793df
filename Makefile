PYTHON ?= python3
WORLD ?= dark-tower
BIN := .venv/bin
# Wheels only, so that a dependency that a game could not bundle as it is fails here, and in CI.
INSTALL := $(BIN)/python -m pip install -q --only-binary :all: --no-compile
# Python compiles the modules that are used, which takes far less time than compiling them all.
unexport PYTHONDONTWRITEBYTECODE
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null

.PHONY: play test lint bench

play: .venv/.app
	@$(BIN)/storyday play "$(WORLD)"

test: .venv/.test
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks

# An environment that is too old, or was left half made, is made again.
ifneq ($(shell $(BIN)/python $(NEW_ENOUGH) && $(BIN)/python -c 'import pip' 2>/dev/null && echo ok),ok)
.PHONY: .venv/pyvenv.cfg
endif

.venv/pyvenv.cfg:
	@$(PYTHON) $(NEW_ENOUGH) || { \
	    echo "storyday needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo older or missing)."; \
	    echo "Install one from python.org, and name it: make $(or $(MAKECMDGOALS),play) PYTHON=python3.13"; \
	    exit 1; } >&2
	@$(BIN)/python $(NEW_ENOUGH) || rm -rf .venv
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml .venv/pyvenv.cfg
	$(INSTALL) -e .
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml .venv/pyvenv.cfg
	$(INSTALL) -e ".[$*]"
	@touch $@
