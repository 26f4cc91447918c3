PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DATA_OPTION := $(if $(DATA),--data "$(DATA)")

.PHONY: install demo test test-restarting test-others lint bench accuracy

install: $(VENV)/.installed-base

demo: install
	$(BIN)/themegraph up --detach
	$(BIN)/themegraph ingest examples --collection demo
	$(BIN)/themegraph show examples/floods.md --collection demo
	$(BIN)/themegraph topics --collection demo
	$(BIN)/themegraph search flood peak --collection demo --limit 2
	$(BIN)/themegraph status
	$(BIN)/themegraph link

# Tests that stop and start stacks mostly wait, so they run beside the others.
RESTARTING := tests/stack tests/upgrades

test: $(VENV)/.installed-dev
	$(BIN)/themegraph fetch
	$(MAKE) --jobs=2 --output-sync test-restarting test-others

test-restarting:
	$(BIN)/pytest $(RESTARTING)

test-others:
	$(BIN)/pytest $(addprefix --ignore=,$(RESTARTING))

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-bench
	$(BIN)/python -m benchmarks.library $(DATA_OPTION)
	$(BIN)/python -m benchmarks.service $(DATA_OPTION)
	$(BIN)/python -m benchmarks.features $(DATA_OPTION)
	$(BIN)/python -m benchmarks.scale $(DATA_OPTION)

accuracy: $(VENV)/.installed-bench
	$(if $(DATA),,$(error Name the folder of corpora: make accuracy DATA=FOLDER))
	$(BIN)/python -m benchmarks.accuracy "$(DATA)"
	$(BIN)/python -m benchmarks.topics "$(DATA)" $(if $(PEER),--peer "$(PEER)")
	$(BIN)/python -m benchmarks.accuracy.served_topics "$(DATA)"
	$(BIN)/python -m benchmarks.accuracy.service "$(DATA)"

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable ".$(if $(filter base,$*),,[$*])"
	touch $@
