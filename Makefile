PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DATA_OPTION := $(if $(DATA),--data "$(DATA)")

.PHONY: install demo test test-restarting test-served test-others lint bench accuracy

install: $(VENV)/.installed-base

demo: install
	$(BIN)/themegraph up --detach
	$(BIN)/themegraph ingest examples --collection demo
	$(BIN)/themegraph show examples/floods.md --collection demo
	$(BIN)/themegraph topics --collection demo
	$(BIN)/themegraph search flood peak --collection demo --limit 2
	$(BIN)/themegraph status
	$(BIN)/themegraph link

# Tests that stop and start stacks mostly wait, so three groups of like length run side by side.
RESTARTING := tests/stack
SERVED := $(addprefix tests/,cli integrations pages server service store test_docs.py)

test: $(VENV)/.installed-dev
	$(BIN)/themegraph fetch
	$(MAKE) --jobs=3 --keep-going --output-sync test-restarting test-served test-others

test-restarting:
	$(BIN)/pytest $(RESTARTING)

test-served:
	$(BIN)/pytest $(SERVED)

test-others:
	$(BIN)/pytest $(addprefix --ignore=,$(RESTARTING) $(SERVED))

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-bench
	$(BIN)/python -m benchmarks.library $(DATA_OPTION)
	$(BIN)/python -m benchmarks.service $(DATA_OPTION)
	$(BIN)/python -m benchmarks.features $(DATA_OPTION)
	$(BIN)/python -m benchmarks.scale $(DATA_OPTION) --kind long
	$(BIN)/python -m benchmarks.scale $(DATA_OPTION) $(if $(PEER),--peer "$(PEER)")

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
	$(BIN)/python -m compileall -q themegraph cli cypher service workers
	touch $@
