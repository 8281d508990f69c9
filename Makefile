# A front for CMake. `make help` lists the targets.
BUILD ?= build
DEPS ?= $(CURDIR)/.deps
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

ifdef SYSTEM_DEPS
TOOLS :=
DEPS_FLAGS :=
else
TOOLS := $(DEPS)/bin/
DEPS_FLAGS := -G Ninja "-DCMAKE_MAKE_PROGRAM=$(DEPS)/bin/ninja" "-DCMAKE_PREFIX_PATH=$(DEPS)"
endif
CMAKE := "$(TOOLS)cmake"
CTEST := "$(TOOLS)ctest"

.PHONY: pictures schema install package test-package fuzz test-fuzz stress
.PHONY: all deps configure run test test-asan test-tsan format lint clean help

all: configure ## build the libraries, build/mote, build/mote-bench and the examples
	@$(CMAKE) --build $(BUILD) --parallel $(JOBS) $(if $(BUILD_ONLY),--target $(BUILD_ONLY))

deps: ## install the pinned dependencies into .deps (SYSTEM_DEPS=1 uses the system's)
	@command -v $(firstword $(CC)) >/dev/null || \
		{ echo "Mote needs a C compiler: '$(CC)' is not on the PATH." >&2; exit 1; }
ifdef SYSTEM_DEPS
	@command -v cmake >/dev/null || \
		{ echo "With SYSTEM_DEPS=1, Mote needs cmake on the PATH." >&2; exit 1; }
else
	@cmp -s dependencies.txt "$(DEPS)/installed.txt" || \
		scripts/install-deps dependencies.txt "$(DEPS)"
endif

configure: deps
	@test -f $(BUILD)/compile_commands.json || \
		$(CMAKE) -S . -B $(BUILD) $(DEPS_FLAGS) $(CMAKE_FLAGS)

run: all ## show the flow field; with no display, render it to build/flow.png
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	cd $(BUILD) && if grep -q MOTE_VIEWER:BOOL=ON CMakeCache.txt; \
		then ./mote view flow; else examples/flow; fi
else
	$(BUILD)/mote render flow --set count=1000000 --size 1920x1080 --time 4 -o $(BUILD)/flow.png
endif

# The tests of windows and video run these. conda-forge lacks Xvfb and weston, so `deps` cannot help.
TEST_TOOLS := ffmpeg parallel Xvfb xdotool weston
MISSING_TOOLS = $(strip $(foreach tool,$(TEST_TOOLS),$(if $(shell command -v $(tool)),,$(tool))))

test: all ## run the tests (ONLY=REGEX picks some; ALL_TESTS=1 fails rather than leave any out)
	@$(CTEST) --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error \
		$(if $(ONLY),-R '$(ONLY)') $(if $(MISSING_TOOLS),-LE tools) $(CTEST_FLAGS)
	@if [ -n "$(MISSING_TOOLS)" ]; then \
		echo "The tests of windows and video did not run. They need: $(MISSING_TOOLS)" >&2; \
		test -z "$(ALL_TESTS)"; \
	fi

# Up to GCC 13, the leak check can misread the thread-local storage of a library that was loaded on
# demand, and crash (google/sanitizers#1322). The driver's compiler frees so much that, with the
# usual quarantine of 256 MB, a third of the time goes on new pages.
test_with_asan = LSAN_OPTIONS="suppressions='$(CURDIR)/tests/foreign-leaks.txt':print_suppressions=0" \
	ASAN_OPTIONS=intercept_tls_get_addr=0:quarantine_size_mb=32:allocator_release_to_os_interval_ms=-1:$(1) \
	VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1 \
	$(MAKE) --no-print-directory test BUILD=build-asan \
	CMAKE_FLAGS="$(CMAKE_FLAGS) -DMOTE_SANITIZE=address,undefined"

# Each process would spend half a second naming the functions in the driver's leaks. So only the
# tests that fail run again with names.
test-asan: ## run the tests under AddressSanitizer and UBSan
	@rm -f build-asan/Testing/Temporary/LastTestsFailed.log
	@$(call test_with_asan,symbolize=0) || { \
		test -f build-asan/Testing/Temporary/LastTestsFailed.log && \
		$(call test_with_asan,symbolize=1) CTEST_FLAGS=--rerun-failed; exit 1; }

test-tsan: ## run the tests of threaded code under ThreadSanitizer
	@$(MAKE) --no-print-directory test BUILD=build-tsan ONLY=threads BUILD_ONLY=threaded_tests \
		CMAKE_FLAGS="$(CMAKE_FLAGS) -DMOTE_SANITIZE=thread"

stress: all ## run the stress tests at their full length, for some minutes
	@for name in faults endurance; do MOTE_STRESS_LONG=1 $(BUILD)/tests/stress_$$name || exit 1; done
	@MOTE_STRESS_GAMES=200 $(BUILD)/tests/stress_calls

PREFIX ?= /usr/local

install: all ## install the headers, the libraries and the command under PREFIX
	@$(CMAKE) --install $(BUILD) --prefix "$(PREFIX)"

package: all ## make relocatable archives in build/dist
	@scripts/package $(BUILD) "$(DEPS)"

test-package: all ## use the archives, an install and FetchContent as a user would
	@scripts/package $(BUILD) "$(DEPS)" 1
	@tests/package/run $(BUILD) "$(DEPS)"

FUZZERS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600

# Usage: $(call fuzz_in,FOLDER,C_FLAGS,LIBFUZZER_FLAGS)
define fuzz_in
	@$(CMAKE) --build $(BUILD) --parallel $(JOBS) --target mote_io
	@$(CMAKE) -S tests/fuzz -B $(1) $(DEPS_FLAGS) -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=$(2) \
		"-DMOTE_BUILD=$(abspath $(BUILD))" >/dev/null
	@$(CMAKE) --build $(1) --parallel $(JOBS)
	@for name in $(FUZZERS); do tests/fuzz/run $(1) $$name $(3) || exit 1; done
endef

fuzz: configure ## fuzz each reader for FUZZ_SECONDS, with clang (FUZZERS=NAME picks one)
	$(call fuzz_in,build-fuzz,-O1,-max_total_time=$(FUZZ_SECONDS))

test-fuzz: configure ## a short round of fuzzing from a fixed seed
	@rm -rf build-fuzz-short/corpus
	$(call fuzz_in,build-fuzz-short,-O0,-seed=1 -runs=20000 -max_total_time=4)

schema: all ## write docs/effect.schema.json again, after a parameter table changes
	@$(BUILD)/mote schema > docs/effect.schema.json

pictures: all ## draw the manual's pictures and the gallery's thumbnails again, with ffmpeg
	@scripts/pictures $(BUILD)
	@scripts/thumbnails $(BUILD)

include web/web.mk

format: ## apply clang-format
	@scripts/lint --fix

lint: all ## check the layers, the format and clang-tidy
	@BUILD=$(BUILD) scripts/lint

clean: ## remove what was built, keeping the dependencies
	rm -rf build build-*

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 12
