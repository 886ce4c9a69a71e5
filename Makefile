PYTHON ?= python3
DATA ?= ../shared/data
ISSUES ?= $(wildcard $(DATA)/conversations.* $(DATA)/threads.* $(DATA)/unlabelled-* $(DATA)/train*)
BIN := .venv/bin
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: demo test test-heavy lint model ranker figures bench requirements

.venv/ready: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable ".[dev]"
	touch $@

.venv/ocr-ready: .venv/ready
	$(BIN)/pip install --quiet --constraint requirements-action-ocr.txt --editable ".[ocr]"
	touch $@

demo: .venv/ready
	$(BIN)/python -m fake_github.demo

test: .venv/ready
	$(BIN)/pytest -q -n 2 --dist loadgroup -m "not heavy"

test-heavy: .venv/ocr-ready
	$(BIN)/pytest -q -m heavy

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

model: .venv/ready
ifeq ($(ISSUES),)
	@echo "The training issues are other people's text, so they are not in this repository. Fetch them first:"
	@echo "  GITHUB_TOKEN=... $(BIN)/issue-medic export --manifest training_data/manifest.jsonl --out issues.jsonl"
	@echo "  make model ISSUES=issues.jsonl"
	@exit 1
else
	mkdir -p build
	$(BIN)/python training_data/assemble.py $(ISSUES) > build/training.jsonl
	OMP_NUM_THREADS=1 $(BIN)/issue-medic train build/training.jsonl --precision 0.5 --out models/category.joblib
endif

ranker: .venv/ready
	OMP_NUM_THREADS=1 $(BIN)/python -m judging fit $(ISSUES) judging/sets/typical-mistakes.jsonl

figures: .venv/ready
	$(BIN)/issue-medic evaluate $(DATA)/dev-*.jsonl.gz

requirements: .venv/ready
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) --group action --constraint requirements.txt -o requirements-action.txt
	$(PIN) --group action-ocr --constraint requirements.txt -o requirements-action-ocr.txt

bench: .venv/ready
	$(BIN)/python -m benchmarks.speed --data $(DATA)
	$(BIN)/python -m benchmarks.hostile
	$(BIN)/python -m benchmarks.encodings $(DATA)/dev-*.jsonl.gz
	$(BIN)/python -m benchmarks.training $(DATA)
	$(BIN)/python -m benchmarks.scaling $(DATA)
	$(BIN)/python -m benchmarks.related speed $(DATA)/*.jsonl.gz
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.receiver --rates 50,100 --burst 15
	$(BIN)/python -m benchmarks.faults
	$(BIN)/python -m benchmarks.server_memory
	$(BIN)/python -m benchmarks.project
	$(BIN)/python -m benchmarks.large_project
	$(BIN)/python -m benchmarks.digest outbreaks $(DATA)/conversations.jsonl.gz $(DATA)/train.jsonl.gz 1
	$(BIN)/python -m benchmarks.digest scaling $(DATA)/conversations.jsonl.gz
	$(BIN)/python -m benchmarks.page_flood
