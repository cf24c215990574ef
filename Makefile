# Unless one is named, the first that onnxruntime has a wheel for.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11
BIN := .venv/bin

.PHONY: install demo test lint chaos bench real-model pins

install: .venv/installed

# Compiling now saves every first start some ten seconds.
.venv/installed: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/uv
	grep -h == requirements.txt requirements-dev.txt | \
	$(BIN)/uv pip install --python $(BIN)/python --compile-bytecode -r - -e .
	touch $@

$(BIN)/uv:
	python=$$(sh .ci/find-python $(PYTHON)) && "$$python" -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

pins: | $(BIN)/uv
	bash .ci/pin

demo: install
	$(BIN)/tellonce demo

# A file's tests stay together, since some share a server that is slow to start.
test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: install
	$(BIN)/python -m bench.chaos

bench: install
	$(BIN)/python -m bench.speed

# Needs `ollama` on the PATH, and downloads a model of 270 MB.
real-model: install
	$(BIN)/python -m tests.conversations.with_ollama
