# Short names for the CMake presets. Each target first installs the Debian packages that it lacks;
# `make SETUP=true ...` skips that.
SETUP ?= scripts/setup.sh
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 600
PREFIX ?= /usr/local

.PHONY: all install deb demo test sanitize fuzz tsan soak bench lint format clean configure
.NOTPARALLEL:

all: configure
	cmake --build build --target diorama_installed diorama-bench

# The loader finds a new library in a system folder only once its cache is made again.
install: configure
	cmake --build build --target diorama_installed
	cmake --install build --prefix "$(PREFIX:~/%=$(HOME)/%)"
	@if [ -z "$(DESTDIR)" ] && [ -w /etc/ld.so.cache ]; then PATH="$$PATH:/sbin" ldconfig; fi

deb: configure
	@$(SETUP) deb
	cmake --build build --target diorama_installed
	cpack --config build/CPackConfig.cmake

demo: configure
	cmake --build build --target ember
	@scripts/demo.sh

test:
	@$(SETUP) build test
	@$(MAKE) --no-print-directory configure
	cmake --build --preset default
	ctest --preset default --parallel $(JOBS)

tsan:
	@$(SETUP) build test sanitize
	cmake --preset tsan
	cmake --build --preset tsan
	ctest --preset tsan --parallel $(JOBS)

soak: configure
	cmake --build build --target test_soak_soak
	SOAK=full ctest --preset default --tests-regex '^soak[.]soak$$' --verbose --timeout 1800

sanitize:
	@$(SETUP) build test sanitize
	cmake --preset sanitize -DDIORAMA_COVERAGE=ON
	cmake --build --preset sanitize
	rm -rf build-sanitize/profiles
	ctest --preset sanitize --parallel $(JOBS)
	scripts/check_coverage.py build-sanitize

# The tests run first, to leave their inputs as seeds.
fuzz:
	@$(SETUP) build sanitize
	mkdir -p build-fuzz/inputs
	@DIORAMA_KEEP_INPUTS=$(CURDIR)/build-fuzz/inputs $(MAKE) --no-print-directory test
	cmake --preset fuzz
	cmake --build --preset fuzz
	scripts/fuzz.sh build-fuzz -max_total_time=$(FUZZ_SECONDS) $(FUZZ_TARGETS)

bench: all
	build/diorama-bench

lint: configure
	@$(SETUP) lint
	cmake --build build --target diorama diorama_cli
	scripts/lint.sh

format:
	@$(SETUP) format
	scripts/format.sh

clean:
	rm -rf build build-sanitize build-tsan build-fuzz build-strict .mypy_cache

# After the first time, the build reconfigures itself when it needs to.
configure:
	@$(SETUP) build
	@test -f build/build.ninja || cmake --preset default
