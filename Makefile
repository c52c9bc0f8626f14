PYTHON ?= python$(shell cat .python-version)
QUALITY ?= m
BIN := .venv/bin
# Intel Macs have wheels only of older numba releases, and pip would try to compile the newest.
PIP := $(BIN)/pip install -q --prefer-binary
TORCH := torch==2.16.0

# $(call need,check,Debian packages,Homebrew packages): install them if we may, else print the line to run.
define need
	@$(1) >/dev/null 2>&1 || { \
	  if command -v apt-get >/dev/null; then \
	    [ "$$(id -u)" = 0 ] && root= || root="sudo -n"; \
	    $$root apt-get update -qq && $$root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(2) \
	      || { echo "Run this, then make again: sudo apt-get install $(2)" >&2; exit 1; }; \
	  elif command -v brew >/dev/null; then brew install $(3); \
	  else echo "Install your system's equivalents of these, then make again: $(2)" >&2; exit 1; fi; }
endef

.PHONY: videos page posters smoke test lint bench setup programs libraries

videos: setup
	$(BIN)/nettopo render $(VIDEOS) -q $(QUALITY) --lang en --lang ru --out renders

page: videos
	$(BIN)/nettopo publish renders --out site

posters: videos
	$(BIN)/python -c "import pathlib, PIL.Image as I; [I.open(p).resize((640, 360), I.LANCZOS).save(f'renders/posters/{p.name[:-7]}.jpg', quality=88) for p in pathlib.Path('renders').glob('*.en.png')]"
	$(BIN)/nettopo render disk_ring --beat learn -q l
	$(BIN)/python -c "from pathlib import Path; from nettopo.media.convert import write_gif; write_gif(Path('renders/beats/disk_ring.en.learn.mp4'), Path('renders/posters/hill.gif'), width=560, max_rate=12)"

smoke: .venv/tools
	$(BIN)/pytest -n 2 tests/test_smoke.py

test: .venv/tools node_modules/ready programs
	$(BIN)/pytest -n 2

# After the libraries, because apt runs only once at a time.
programs: libraries
	$(call need,$(PYTHON) tests/browser.py,chromium,--cask google-chrome)
	$(call need,command -v soffice,--no-install-recommends libreoffice-impress,--cask libreoffice)

lint: .venv/tools node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports
	npx biome check --error-on-warnings
	npx tsc

bench: setup node_modules/ready
	$(PIP) -e '.[voice]' transformers jiwer
	$(call need,command -v ffmpeg,ffmpeg,ffmpeg)
	$(call need,{ test "$$(uname)" = Darwin || pkg-config --exists egl gl; },libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri,mesa)
	$(BIN)/python benchmarks/run.py $(ONLY)

setup: .venv/ready

libraries:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null \
	  || { echo "nettopo needs Python 3.14; install it, or name it, as in: make PYTHON=/path/to/python3" >&2; exit 1; }
	$(call need,{ pkg-config --exists cairo pangocairo && command -v cc; },build-essential pkg-config python3-dev python3-venv libcairo2-dev libpango1.0-dev,pkg-config cairo pango)

.venv/ready: pyproject.toml | libraries
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	@# On Linux the default torch brings several GB of CUDA. Only training needs torch, so it may be missing.
	@{ [ "$$(uname)" = Linux ] && $(PIP) --retries 0 --timeout 15 --index-url https://download.pytorch.org/whl/cpu $(TORCH); } 2>/dev/null \
	  || $(PIP) $(TORCH) 2>/dev/null || true
	@$(PIP) -e '.[train]' 2>/dev/null || echo "torch could not be installed here: videos will render, but nothing can be trained." >&2
	touch $@

.venv/tools: .venv/ready
	$(PIP) -e '.[dev,voice]'
	touch $@

node_modules/ready: package.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 26))' 2>/dev/null \
	  || { echo "The tests and checks need Node.js 26 or later; install it, then make again" >&2; exit 1; }
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
