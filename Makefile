# Needs make, Node, and uv or any python3. The Python of .python-version is found or downloaded,
# and everything else is installed into .venv, at pinned versions.
BIN := .venv/bin
PINS := requirements/dev.txt
UV := $(or $(shell command -v uv),.uv/bin/uv)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python \
	--compile-bytecode --constraints $(PINS) --build-constraints $(PINS)
PAGE := $(shell find web/src -type f) $(wildcard web/*.js web/*.json web/*.py)

export UV_SYSTEM_CERTS := true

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
	cd web && npm ci && PATH="$(CURDIR)/$(BIN):$$PATH" npm run check && npm run lint

pins: | .venv/.python
	$(UV) pip compile --quiet --universal --python $(BIN)/python --python-version $$(cat .python-version) \
		pyproject.toml --all-extras --group dev --upgrade --no-header --no-annotate --output-file $(PINS)

# From outside the checkout, so that pyenv does not look for a Python that is not there yet.
.uv/bin/uv:
	cd / && python3 -m venv "$(CURDIR)/.uv"
	.uv/bin/python -m pip install --quiet --constraint $(PINS) uv

.venv/.python: .python-version | $(UV)
	$(UV) venv --quiet --clear --no-project --python $$(cat .python-version) .venv
	touch $@

# Installing the package builds the page.
.venv/.package: .venv/.python pyproject.toml $(PINS) $(PAGE)
	$(INSTALL) --reinstall-package sweepscope --editable .
	touch $@

.venv/.tools: .venv/.python $(PINS)
	$(INSTALL) --requirements $(PINS)
	touch $@
