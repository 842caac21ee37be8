# Entry points. CMake and Ninja do the building; docs/testing.md has the options.

BUILD ?= build
PREFIX ?= /usr/local

BUILD_PACKAGES := clang-22 libclang-22-dev lld-22 llvm-22-dev ninja-build
DEMO_PACKAGES := $(BUILD_PACKAGES) gdb
ARM_PACKAGES := gdb-multiarch libc6-dev-arm64-cross libc6-dev-armhf-cross \
  libstdc++-12-dev-arm64-cross libstdc++-12-dev-armhf-cross qemu-user
TEST_PACKAGES := $(DEMO_PACKAGES) $(ARM_PACKAGES) \
  autoconf ccache chromium csmith distcc dwarves \
  dpkg-dev file libclang-rt-22-dev libcsmith-dev libgtest-dev lldb-22 llvm-15 \
  llvm-22-tools make meson python3 valgrind
FORMAT_PACKAGES := clang-format-22 git
LINT_PACKAGES := $(BUILD_PACKAGES) $(FORMAT_PACKAGES) clang-tidy-22 flake8 \
  libgtest-dev mypy

# The tests run without these, under Debian's gdb alone.
CONDA_PACKAGES := 'gdb>=18' sccache

TESTS ?= test unittests

# Ninja is parallel already, and two of it must not share a folder.
.NOTPARALLEL:
.PHONY: all conda-packages test install deb demo lint format clean

# $(call build,PACKAGES,TARGETS)
define build
@scripts/install-packages $(1)
@if [ ! -f $(BUILD)/build.ninja ] || [ -n "$(CMAKE_FLAGS)" ]; then \
  cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS); fi
@ninja -C $(BUILD) $(2)
endef

all:
	$(call build,$(BUILD_PACKAGES),all)

conda-packages:
	@scripts/install-conda-packages $(BUILD)/conda $(CONDA_PACKAGES)

test:
	@$(MAKE) --no-print-directory conda-packages || echo "Testing without $(CONDA_PACKAGES)"
	$(call build,$(TEST_PACKAGES),test-depends)
	@scripts/run-tests $(addprefix $(BUILD)/,$(TESTS))

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb:
	$(call build,$(BUILD_PACKAGES) dpkg-dev file,package)

demo:
	$(call build,$(DEMO_PACKAGES),all)
	@examples/crash/demo $(BUILD)

lint:
	$(call build,$(LINT_PACKAGES),SalvorPrecompiled)
	@scripts/lint $(BUILD) $(FILES)

format:
	@scripts/install-packages $(FORMAT_PACKAGES)
	@scripts/lint --format $(FILES)

clean:
	rm -rf $(BUILD)
