PYTHON ?= python3

.PHONY: run dev test types

run: .venv/.app
	.venv/bin/python __main__.py $(ARGS)

dev: .venv/.dev
	.venv/bin/watchfiles ".venv/bin/python __main__.py --server.headless=true $(ARGS)" core pages streamlit_app.py

test: .venv/.dev
	OMP_NUM_THREADS=1 .venv/bin/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

types: .venv/.app
	.venv/bin/python .ci/write_types.py

.venv/.app: requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.app pyproject.toml
	.venv/bin/python -m pip install --quiet "pip>=25.1"
	.venv/bin/python -m pip install --quiet --group dev
	touch $@
