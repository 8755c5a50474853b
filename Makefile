# Needs only Python 3.11 or later, git and make. uv is installed into .tools/ if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := $(UV) run --locked

.PHONY: demo test test-python lint samples bench fuzz

demo: | $(UV)
	$(RUN) --no-dev python -m samples.demo .tools/demo
	$(RUN) --no-dev turnpost -C .tools/demo audit --public
	$(RUN) --no-dev turnpost -C .tools/demo serve $(if $(PORT),--port $(PORT))

test: | $(UV)
	sh tests/system-packages.sh
	$(RUN) pytest -n auto

# Plays, audits and builds every game on another Python: make test-python ON=PATH/TO/python
test-python: | $(UV)
	UV_PROJECT_ENVIRONMENT=.tools/other-venv $(RUN) --python $(ON) pytest -n auto -m "not system" \
		tests/test_whole_game.py tests/test_format_?.py tests/test_samples.py tests/test_manual.py \
		tests/mail tests/readers tests/site/test_many_games.py

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy --strict engine benchmarks samples
	$(RUN) lint-imports

# Plays whichever scripted games are missing from events/.
samples: | $(UV)
	$(RUN) python -m samples.play

# Needs Linux and 4 GB of disk. With GAMES=FOLDER, the games are kept there for the next run.
bench: | $(UV)
	$(RUN) --group bench python -m benchmarks.run $(GAMES)

# Each reader in turn, for this many seconds.
SECONDS_EACH ?= 60
fuzz: | $(UV)
	$(RUN) --group fuzz python -m tests.fuzz.run $(SECONDS_EACH)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
