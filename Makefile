# Needs only Python 3.11+, git and make. Everything is installed into .venv, at pinned versions.
PYTHON ?= python3
BIN := .venv/bin
PINS := requirements/dev.txt
INSTALL := $(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python \
	--compile-bytecode --constraints $(PINS) --build-constraints $(PINS)
PAGE := $(shell find web/src -type f) web/package-lock.json

.PHONY: demo test lint pins

demo: .venv/.package
	$(BIN)/sweepscope demo

test: .venv/.package .venv/.tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --durations 10

lint: .venv/.package .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	export PATH="$(CURDIR)/$(BIN):$$PATH" && cd web && npm ci && npm run check && npm run lint

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --system-certs --universal --python-version 3.11 pyproject.toml \
		--all-extras --group dev --no-header --no-annotate --output-file $(PINS)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint $(PINS) uv

# Installing the package builds the page.
.venv/.package: pyproject.toml $(PINS) $(PAGE) | $(BIN)/uv
	$(INSTALL) --reinstall-package sweepscope --editable .
	touch $@

.venv/.tools: $(PINS) | $(BIN)/uv
	$(INSTALL) --requirements $(PINS)
	touch $@
