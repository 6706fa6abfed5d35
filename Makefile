PYTHON ?= python3
BIN := .venv/bin
LOWEST_TESTS := tests/test_libraries.py tests/test_stored.py tests/exact/numbers tests/exact/check/test_drat.py

.PHONY: verify test test-lowest lint benchmark

verify: .venv/core
	@$(BIN)/reductions verify $(ARGS)

# The tests start hundreds of commands, which would each compile the source where Python is told
# to write no bytecode.
test: .venv/dev
	$(BIN)/python -m compileall -q exact reductions
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

# A quick test on the oldest libraries that pyproject.toml allows.
test-lowest: .venv-lowest/installed
	.venv-lowest/bin/pytest -q $(LOWEST_TESTS) $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/benchmarks
	@$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev .venv/benchmarks: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$(@F)]'
	@touch $@ .venv/core

.venv-lowest/installed: pyproject.toml .ci/lowest_versions.py
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) .ci/lowest_versions.py > .venv-lowest/pins.txt
	.venv-lowest/bin/python -m pip install --quiet --no-compile -r .venv-lowest/pins.txt --editable .
	@touch $@
