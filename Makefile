PYTHON ?= python3
QUALITY ?= m
BIN := .venv/bin
TORCH := torch==2.13.0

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

.PHONY: videos page posters smoke test lint bench setup

videos: setup
	$(BIN)/nettopo render $(VIDEOS) -q $(QUALITY) --lang en --lang ru --out renders

page: videos
	$(BIN)/nettopo publish renders

posters: videos
	$(BIN)/python -c "import pathlib, PIL.Image as I; [I.open(p).resize((640, 360), I.LANCZOS).save(f'renders/posters/{p.name[:-7]}.jpg', quality=88) for p in pathlib.Path('renders').glob('*.en.png')]"

smoke: setup
	$(BIN)/pytest -n 2 tests/test_smoke.py

test: setup
	$(call need,command -v chromium,chromium,--cask chromium)
	$(BIN)/pytest -n 2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports

bench: setup
	$(call need,command -v ffmpeg,ffmpeg,ffmpeg)
	$(call need,{ test "$$(uname)" = Darwin || pkg-config --exists egl gl; },libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri,mesa)
	$(BIN)/python benchmarks/run.py $(ONLY)

setup: .venv/ready

.venv/ready: pyproject.toml
	$(call need,{ pkg-config --exists cairo pangocairo && command -v cc; },build-essential pkg-config python3-dev python3-venv libcairo2-dev libpango1.0-dev,pkg-config cairo pango)
	$(PYTHON) -m venv .venv
	@# On Linux the default torch brings several GB of CUDA.
	[ "$$(uname)" = Linux ] && $(BIN)/pip install -q --retries 0 --timeout 15 --index-url https://download.pytorch.org/whl/cpu $(TORCH) 2>/dev/null \
	  || $(BIN)/pip install -q $(TORCH)
	$(BIN)/pip install -q -e '.[train,dev]'
	touch $@
