PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test slow containment lint audit bench clean

# The sample classes are our own code, so they may run on a machine that cannot confine them.
demo: $(INSTALLED)
	@rm -rf out/demo
	@$(BIN)/python -m tests.corpus out/demo/classes
	$(BIN)/grader batch out/demo/classes/topspin --out out/demo/topspin --unconfined
	@echo
	$(BIN)/grader batch out/demo/classes/jigsaw.zip --roster out/demo/classes/roster.csv \
		--rubric out/demo/classes/rubric.yaml --out out/demo/jigsaw --unconfined || test $$? = 1
	@echo
	@echo "To see what a student sees: $(BIN)/grader check out/demo/classes/topspin/shifts_swapped"
	@echo "The class report, to open in a browser: out/demo/jigsaw/report.html"
	@echo "To mark that class by hand, in your browser: $(BIN)/grader mark out/demo/jigsaw"

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not containment and not slow"

slow: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

containment: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --dist worksteal -m containment

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

audit: $(INSTALLED)
	$(BIN)/grader audit reference/topspin
	$(BIN)/grader audit reference/jigsaw

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks

clean:
	rm -rf .venv out dist

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@$(BIN)/python -m compileall -q grader
	@touch $@
