# make          builds ./game_of_life; needs only a C compiler
# make run      builds everything into .venv, and plays
# make test     builds everything, then runs the C tests and the Python tests
# make test-oldest  runs the tests that touch other packages, with the oldest versions that pyproject.toml allows
# make test-foreign  tests with PyTorch, JAX and pandas, which it installs apart from .venv
# make test-gpu  runs the GPU's tests on a real one, and again under compute-sanitizer
# make test-windows  builds for Windows, and tests that under Wine; needs micromamba too
# make wheels   puts wheels for Linux and Windows in dist/, and tries them
# make check    runs every check in CHECKS; materials/README.md explains them
# make bench    races the peers; ONLY=... picks groups of workloads, or gives options
# make fuzz     fuzzes the parsers
# make clean    removes all that these made

PYTHON ?= python3
# Line numbers are enough for valgrind, and full debugging information takes half as long again to compile.
CFLAGS ?= -O3 -g1
VENV := .venv
BIN := $(VENV)/bin
# Many container images set this. Each of the many Pythons that the tests start would then compile every module anew.
unexport PYTHONDONTWRITEBYTECODE

# A check that needs other flags, or another compiler, runs make again with its own BUILD folder. For Windows,
# EXE is .exe.
BUILD := build/c
EXE :=
C_FLAGS = -std=c11 -D_GNU_SOURCE -Icsrc -pthread -fPIC -fvisibility=hidden -Wall -Wextra $(CFLAGS)
MAKEFLAGS += --no-print-directory
IN_PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,--jobs=$(shell getconf _NPROCESSORS_ONLN))

C_FILES := $(sort $(shell find csrc tests -name '*.[ch]'))
C_SOURCES := $(filter %.c,$(C_FILES))
TEST_SOURCES := $(filter tests/c/test_%,$(C_SOURCES))

objects = $(patsubst %.c,$(BUILD)/%.o,$(filter %.c,$(1)))
LIBRARY := $(call objects,$(filter-out csrc/standalone/% tests/%,$(C_SOURCES)))
STANDALONE := $(call objects,$(filter csrc/standalone/%,$(C_SOURCES)))
TEST_SUPPORT := $(call objects,$(filter-out $(TEST_SOURCES),$(filter tests/c/%,$(C_SOURCES))))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%$(EXE))
C_TESTS := $(TEST_SOURCES:tests/c/%.c=%)

CHECKS := cppcheck valgrind builds platforms sanitize sanitize-threads warnings clang-format cpplint style ruff mypy \
    eslint tsc
PLATFORMS := aarch64-macos x86_64-macos x86_64-linux-musl
.PHONY: run test test-oldest test-foreign c-tests $(C_TESTS) objects check $(CHECKS) format bench fuzz clean
.PHONY: test-gpu programs $(PLATFORMS) windows-c-tests test-windows wheels
.DELETE_ON_ERROR:

# ---- C ----

game_of_life $(BUILD)/game_of_life$(EXE): $(STANDALONE) $(LIBRARY) $(if $(EXE),csrc/standalone/windows.manifest)
	$(CC) $(C_FLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) -MMD -MP -c $< -o $@

$(TEST_PROGRAMS): %$(EXE): %.o $(TEST_SUPPORT) $(LIBRARY)
	@$(CC) $(C_FLAGS) $(LDFLAGS) $(filter-out $(REPLACED),$^) -o $@

$(BUILD)/tests/windows/console_driver.exe: %.exe: %.o
	$(CC) $(C_FLAGS) $(LDFLAGS) $< -o $@

# This test brings its own copy of the worker pool, which it can refuse threads.
$(BUILD)/tests/c/test_threads$(EXE): REPLACED := %/worker_pool.o

# These kernels' wide vectors never leave their files, so their calling convention does not matter.
$(BUILD)/tests/c/software_avx512.o $(BUILD)/tests/gpu/host_warp.o: C_FLAGS += -Wno-psabi

objects: $(call objects,$(C_SOURCES))

programs: $(BUILD)/game_of_life$(EXE) $(TEST_PROGRAMS) $(BUILD)/library.shared

# It shows that the library links by itself, as it must inside the extension.
$(BUILD)/library.shared: $(LIBRARY)
	$(CC) $(C_FLAGS) $(LDFLAGS) -shared $^ -o $@

-include $(C_SOURCES:%.c=$(BUILD)/%.d)

# ---- Python ----

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# The extension links the objects that are built already, rather than compile them again.
INSTALL = LIFE_OBJECTS="$(LIBRARY)" $(BIN)/python -m pip install --quiet --disable-pip-version-check

$(VENV)/.extension: pyproject.toml setup.py $(LIBRARY) | $(BIN)/python
	@$(INSTALL) -e .
	@touch $@

# Installing an extra builds the extension too, so recipes ask for .extension only afterwards.
$(VENV)/.with-%: pyproject.toml | $(BIN)/python $(LIBRARY)
	@$(INSTALL) --no-compile -e ".[$*]"
	@touch $@ $(VENV)/.extension

run: game_of_life $(VENV)/.extension
	$(BIN)/python -m life

bench: $(VENV)/.with-bench game_of_life
	@$(MAKE) --silent $(VENV)/.extension
	$(BIN)/python -m bench $(ONLY)

# ---- Tests ----

# `make test_NAME` runs tests/c/test_NAME.c alone. RUNNER is a program to run it under.
$(C_TESTS): %: $(BUILD)/tests/c/%$(EXE)
	$(RUNNER) $<

c-tests: $(C_TESTS)

# What builds the library again, or runs under valgrind, is left to `make check`.
test:
	@$(MAKE) $(IN_PARALLEL) $(VENV)/.with-dev game_of_life c-tests
	@$(MAKE) --silent $(VENV)/.extension
	$(BIN)/python -m pytest --numprocesses=auto --ignore=tests/builds --ignore=tests/programs/test_valgrind.py \
	    --ignore=tests/windows --ignore=tests/foreign

# This environment borrows the extension that .venv built. The packaging test builds one with the oldest tools.
# The oldest Dask has no query planner for arrays.
BORROW_EXTENSION = -c 'import site; print("$(CURDIR)", file=open(site.getsitepackages()[0] + "/life.pth", "w"))'
OLDEST := build/oldest
OLDEST_TESTS := tests/api tests/search/test_known_answers.py \
    tests/analysis/test_census_cluster.py tests/programs/test_cli_outputs.py \
    tests/project/test_release.py tests/builds/test_packaging.py::test_the_checkout_runs_once_it_is_installed

$(OLDEST)/.ready: pyproject.toml
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/python -m pip install --quiet --disable-pip-version-check hypothesis pyte pytest pytest-xdist \
	    $$(grep -o '[a-z][^" ]*>=[0-9.dev]*' $< | grep -v -e ziglang -e cupy | sed 's/>=/==/' | sort -u)
	$(OLDEST)/bin/python $(BORROW_EXTENSION)
	@touch $@

test-oldest: game_of_life $(VENV)/.extension $(OLDEST)/.ready
	$(OLDEST)/bin/python -m pytest --numprocesses=auto -k "not query_planner" $(OLDEST_TESTS)

# So does this one. On Linux, PyTorch brings gigabytes of CUDA unless pip finds its build for the processor.
FOREIGN := build/foreign

$(FOREIGN)/.ready: pyproject.toml
	$(PYTHON) -m venv --clear $(FOREIGN)
	$(FOREIGN)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
	    array-api-compat cffi hypothesis jax pandas pyte pytest torch==2.13.0
	$(FOREIGN)/bin/python $(BORROW_EXTENSION)
	@touch $@

test-foreign: game_of_life $(VENV)/.extension $(FOREIGN)/.ready
	$(FOREIGN)/bin/python -m pytest tests/foreign

# `make test` runs most of these too, on a processor. Those of PyTorch and JAX run if they are in .venv.
SANITIZED = LIFE_TEST_GPU=sanitized compute-sanitizer --error-exitcode=99 --report-api-errors=no

test-gpu: $(VENV)/.with-dev $(VENV)/.with-cuda
	@$(MAKE) --silent $(VENV)/.extension
	LIFE_TEST_GPU=plain $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=8 tests/gpu
	$(SANITIZED) --tool=memcheck $(BIN)/python -m pytest tests/gpu/test_kernels.py
	$(SANITIZED) --tool=initcheck $(BIN)/python -m pytest tests/gpu/test_kernels.py

fuzz:
	tests/fuzz/run

# ---- Windows, under Wine ----

ZIG = $(shell $(BIN)/python -c 'import ziglang; print(ziglang.__path__[0])')/zig
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
WINE_ENVIRONMENT := WINEPREFIX="$(CURDIR)/build/wine" WINEDEBUG=-all
WINDOWS_PYTHON = $(WINE_ENVIRONMENT) HOST_ZIG="$(ZIG)" tests/windows/wine build/windows/python/python.exe
WINDOWS_PIP = $(WINDOWS_PYTHON) -m pip --isolated --quiet --disable-pip-version-check --no-cache-dir
# Wine's pip takes its packages from a folder, in which ziglang is a stand-in.
FROM_FOLDER := --no-index --find-links build/windows/packages
WINDOWS_TESTING := dask[array] hypothesis psutil pytest pytest-rerunfailures pytest-xdist python-sat

# Programs that start at once would each try to make the prefix.
build/wine/.ready:
	@mkdir -p $(@D)
	$(WINE_ENVIRONMENT) wine winecfg -v win10
	@$(WINE_ENVIRONMENT) wineserver --wait
	@touch $@

# Later Pythons ask Wine for a service that it lacks. pip reads markers for the system that it runs on, so our
# dependencies are listed without theirs, and colorama is named.
build/windows/python/.ready: pyproject.toml tests/windows/zig/ziglang/__main__.py \
    | build/wine/.ready $(VENV)/.with-dev
	rm -rf $(@D) build/windows/packages build/windows/zig
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(@D)" --platform win-64 --channel conda-forge python=3.11
	ln -s include $(@D)/Include  # as Python spells it, for a compiler that minds the case
	$(PIP) download --platform win_amd64 --python-version 3.11 --only-binary :all: --dest build/windows/packages \
	    $$(sed -n '/^dependencies/,/^]/s/^ *"\([a-z-]*\).*/\1/p' $<) colorama setuptools $(WINDOWS_TESTING)
	cp -R tests/windows/zig build/windows/zig
	$(PIP) wheel --no-build-isolation --wheel-dir build/windows/packages build/windows/zig
	$(WINDOWS_PYTHON) -m ensurepip --altinstall
	$(WINDOWS_PIP) install --no-compile --no-warn-script-location $(FROM_FOLDER) $(WINDOWS_TESTING) ziglang
	@touch $@

windows-c-tests: $(VENV)/.with-dev | build/wine/.ready
	@$(WINE_ENVIRONMENT) $(MAKE) --silent $(IN_PARALLEL) BUILD=build/windows EXE=.exe RUNNER=wine \
	    CC="$(ZIG) cc -target x86_64-windows-gnu" CFLAGS="-O3 -Werror" LDFLAGS=-s programs c-tests \
	    build/windows/tests/windows/console_driver.exe

# With PYTHONSAFEPATH the tests import the installed wheel, and not the checkout. Error 1359 is Wine's own
# failure to start a process.
test-windows: windows-c-tests dist/.windows game_of_life
	@$(MAKE) --silent $(VENV)/.extension
	$(BIN)/python -m pytest tests/windows --ignore=tests/windows/test_wheels.py
	PYTHONSAFEPATH=1 GAME_OF_LIFE="Z:$(CURDIR)/build/windows/game_of_life.exe" \
	    $(WINDOWS_PYTHON) -m pytest -q -rfE --numprocesses=auto --reruns=1 --only-rerun='WinError 1359'

# ---- Wheels ----

# Each is built from the sdist, which has no links and nothing left over from another build.
build/sdist/.ready: $(C_FILES) $(shell find life patterns -type f ! -name '*.pyc' ! -name '*.so') setup.py \
    $(VENV)/.with-dev
	rm -rf $(@D) *.egg-info/SOURCES.txt
	$(BIN)/python -m build --quiet --sdist --no-isolation --outdir $(@D)
	@touch $@

# Zig links against an old glibc, so the wheel runs on far older systems than this one.
MANYLINUX_CC = $(ZIG) cc -target $(shell uname -m)-linux-gnu.2.17

dist/.manylinux: build/sdist/.ready
	rm -rf build/manylinux dist/*manylinux*.whl
	CC="$(MANYLINUX_CC)" LDSHARED="$(MANYLINUX_CC) -shared -s" \
	    $(PIP) wheel --no-deps --no-build-isolation --no-cache-dir --wheel-dir build/manylinux build/sdist/*.tar.gz
	PATH="$(CURDIR)/$(BIN):$$PATH" auditwheel repair --plat manylinux_2_17_$(shell uname -m) --only-plat \
	    --wheel-dir dist build/manylinux/*.whl
	@touch $@

dist/.windows: build/sdist/.ready build/windows/python/.ready
	rm -f dist/*win_amd64.whl
	$(WINDOWS_PIP) wheel --no-deps $(FROM_FOLDER) --wheel-dir dist build/sdist/*.tar.gz
	$(WINDOWS_PIP) uninstall --yes life-engine
	$(WINDOWS_PIP) install --no-warn-script-location $(FROM_FOLDER) dist/*win_amd64.whl
	@touch $@

wheels: dist/.manylinux dist/.windows
	$(BIN)/python -m pytest tests/windows/test_wheels.py

# ---- Checks ----

check: $(CHECKS)

warnings:
	@$(MAKE) --silent BUILD=build/warnings CC=gcc CFLAGS="-O2 -Werror" objects

platforms: $(PLATFORMS)

# The tests for musl also run, on a machine that can run them. Every name is exported, or the linker would drop
# the whole library as unused.
RUNS_HERE = $(filter $(shell uname -m)-$(shell uname -s | tr A-Z a-z)-musl,$@)

$(PLATFORMS): $(VENV)/.with-dev
	@$(MAKE) --silent $(IN_PARALLEL) BUILD=build/$@ CC="$(ZIG) cc -target $@" LDFLAGS=-s \
	    CFLAGS="$(if $(RUNS_HERE),-O1,-O0) -g0 -fno-sanitize=undefined -fvisibility=default -Werror" \
	    programs $(if $(RUNS_HERE),c-tests)

clang-format:
	@clang-format --dry-run --Werror $(C_FILES)

cppcheck:
	@cppcheck --quiet --enable=all --error-exitcode=1 --suppress=missingIncludeSystem --std=c11 -Icsrc \
	    $(C_SOURCES)

cpplint: $(VENV)/.with-dev
	@$(BIN)/cpplint --quiet --recursive csrc tests

style:
	@$(PYTHON) materials/check_style.py $(C_FILES)

ruff: $(VENV)/.with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check

mypy: $(VENV)/.with-dev
	$(BIN)/mypy
	$(BIN)/mypy --platform=win32 --exclude=^bench/

# Debian's eslint finds its own modules this way under any node.
eslint:
	NODE_PATH=/usr/share/nodejs eslint --format unix life/_web

tsc:
	tsc --checkJs --project life/_web/jsconfig.json

VALGRIND := valgrind --quiet --error-exitcode=99 --leak-check=full --show-leak-kinds=all \
    --errors-for-leak-kinds=all

valgrind: game_of_life $(TEST_PROGRAMS) $(VENV)/.with-dev
	@$(MAKE) RUNNER="$(VALGRIND)" c-tests
	VALGRIND="$(VALGRIND)" $(BIN)/python -m pytest --numprocesses=auto tests/programs/test_valgrind.py

# Packages, the NEON kernel, and these checks themselves on a tiny project.
builds: game_of_life $(VENV)/.with-dev
	@$(MAKE) --silent $(VENV)/.extension
	$(BIN)/python -m pytest --numprocesses=auto tests/builds

sanitize:
	@$(MAKE) --silent BUILD=build/sanitize \
	    CFLAGS="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" c-tests

sanitize-threads:
	@$(MAKE) --silent BUILD=build/sanitize-threads CFLAGS="-O1 -g -fsanitize=thread" test_threads

format: $(VENV)/.with-dev
	@clang-format -i $(C_FILES)
	$(BIN)/ruff format

clean:
	rm -rf game_of_life build dist $(VENV) *.egg-info .hypothesis .*_cache
	find . \( -name '*.so' -o -name __pycache__ \) -prune -exec rm -r {} +
