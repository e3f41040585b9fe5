PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve site test bench phrases

serve: .venv/installed
	$(BIN)/bloodied serve

site: .venv/installed
	$(BIN)/bloodied build

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux --cache-dir .mypy_cache/linux
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

phrases: .venv/installed
	$(BIN)/python -m generator.language.extracting

bench: .venv/installed .bench/installed
	$(BIN)/python -m benchmarks .bench/venv $(PARTS)

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[dev]'
	touch $@

.bench/installed: benchmarks/requirements.txt
	$(PYTHON) -m venv .bench/venv
	.bench/venv/bin/python -m pip install --quiet -r $<
	touch $@
